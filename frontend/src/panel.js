// The stepper and the route tester. Python sends the HTML of each region; a button carries its own question.
import { canvas } from "./canvas.js";
import { fill, frame, fullScreenButton, h } from "./dom.js";
import { connect } from "./kernel.js";

const SILENT = "The kernel is busy, or not answering. If it was restarted, run this cell again.";

function render({ model, el }) {
  const first = model.get("view");
  const root = frame(el, first.kind);
  root.innerHTML = first.layout;
  const picture = canvas();
  const region = (name) => root.querySelector(`[data-region="${name}"]`);
  const fields = () => Object.fromEntries([...root.querySelectorAll("[name]")].map((f) => [f.name, f.value]));
  const notice = h("div", { class: "ek-notice", role: "alert" });
  root.querySelector(".ek-bar").append(fullScreenButton(root));
  root.querySelector(".ek-bar").after(notice);
  root.querySelector("[data-canvas]")?.replaceWith(picture.element);

  function show(view) {
    const focused = root.contains(document.activeElement) && document.activeElement;
    notice.textContent = view.notice ?? "";
    for (const [name, html] of Object.entries(view.regions)) fill(region(name), html);
    if (view.diagram) picture.draw(view.diagram);
    if (view.current) picture.reveal(view.current);
    for (const list of root.querySelectorAll("[data-newest-last]")) list.scrollTop = list.scrollHeight;
    if (focused && !focused.isConnected) refocus(focused);
  }

  /** A button that was replaced hands the focus on, so that the keyboard never has to start again. */
  function refocus(old) {
    const buttons = [...root.querySelectorAll("button[data-ask]:enabled")];
    const same = buttons.find((button) => button.textContent === old.textContent && !button.closest("[data-choices]"));
    (same ?? root.querySelector("[data-choices] button") ?? buttons[0])?.focus({ preventScroll: true });
  }

  const kernel = connect(model, { onAnswer: show, onSilence: () => (notice.textContent = SILENT) });
  root.onclick = ({ target }) => {
    const ask = target.closest("button")?.dataset.ask;
    if (ask) kernel.ask(() => ({ ...fields(), ...JSON.parse(ask) }));
  };
  root.oninput = ({ target }) => kernel.ask(() => ({ ...fields(), ...JSON.parse(target.dataset.ask) }));
  show(first);
  return kernel.close;
}

export default { render };
