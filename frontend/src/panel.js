// The stepper and the route tester. Python sends the HTML of each region; a button carries its own question.
import { canvas } from "./canvas.js";
import { SILENT, fill, frame, fullScreenButton } from "./dom.js";
import { connect } from "./kernel.js";
import { split } from "./split.js";

function render({ model, el, signal }) {
  const first = model.get("view");
  const root = frame(el, first.kind, signal);
  root.innerHTML = first.layout;
  const picture = canvas();
  const region = (name) => root.querySelector(`[data-region="${name}"]`);
  const fields = () => Object.fromEntries([...root.querySelectorAll("[name]")].map((f) => [f.name, f.value]));
  const notice = root.querySelector(".ek-notice");
  const [side, other = picture.element] = root.querySelectorAll(".ek-side");
  root.querySelector(".ek-top").append(fullScreenButton(root));
  root.append(split("ek-across", "Drag to resize", side, other));

  function showNewest() {
    for (const list of root.querySelectorAll("[data-newest-last]")) list.scrollTop = list.scrollHeight;
  }
  for (const list of root.querySelectorAll("[data-newest-last]")) new ResizeObserver(showNewest).observe(list);

  function fillAll(regions) {
    const focused = root.contains(document.activeElement) && document.activeElement;
    for (const [name, html] of Object.entries(regions)) fill(region(name), html);
    showNewest();
    if (focused && (!focused.isConnected || focused === root)) refocus(focused);
  }

  function show(view) {
    notice.textContent = view.notice ?? "";
    fillAll(view.regions);
    if (!view.diagram) return;
    picture.draw(view.diagram);
    picture.mark(view.marks);
    picture.choose(view.current);
  }

  /** A button that was replaced hands the focus on, so that the keyboard never has to start again. */
  function refocus(old) {
    const buttons = [...root.querySelectorAll("button[data-ask]:enabled:not([data-decides])")];
    const same = buttons.find((button) => button.textContent === old.textContent);
    (same ?? root.querySelector("[data-choices] button") ?? root).focus({ preventScroll: true });
  }

  const kernel = connect(model, {
    onAnswer: show,
    // News that was on its way when the answer came is stale.
    onNews: ({ after, regions }) => regions && after === model.get("view").number && fillAll(regions),
    onSilence: () => (notice.textContent = SILENT),
  });
  root.onclick = ({ target }) => {
    const ask = target.closest("button")?.dataset.ask;
    if (ask) kernel.send({ ...fields(), ...JSON.parse(ask) });
  };
  root.oninput = ({ target }) => "live" in target.dataset && kernel.ask(fields);
  show(first);
  return kernel.close;
}

export default { render };
