import { canvas } from "./canvas.js";
import { SILENT, button, fill, frame, fullScreenButton, h } from "./dom.js";
import * as cm from "./editor.js";
import { saving } from "./saving.js";
import { split } from "./split.js";
import { tabs } from "./tabs.js";

const LARGE_SVG = 60_000; // characters; drawing more than this between two keys would be felt
const PAUSE = 250; // ms
const SILENCES = {
  silent: SILENT,
  kept: `${SILENT} What you typed is kept in this browser until then.`,
  "at risk": `${SILENT} Copy your text first: this browser cannot keep it.`,
};
const STATUSES = { saved: "Saved", saving: "Saving…", silent: "No kernel" };

function render({ model, el, signal }) {
  const root = frame(el, "workbench", signal);
  let view = model.get("view");
  let fresh = true; // whether `view` describes the text now in the editor
  let drawn = null; // the view whose diagram is showing
  let lastKey = 0;
  let drawing = null;

  const label = `${view.name}. To leave the editor, press Escape, then Tab.`;
  const editor = cm.yamlEditor(view.text, label, { onUpdate, words: () => view.words, bounds: root });
  const listings = { ir: cm.listing("IR", false), code: cm.listing("LangGraph code", true) };
  const picture = canvas();
  const problems = h("div", { class: "ek-problems", onclick: onProblemClick });
  const pages = tabs({ Diagnostics: problems, IR: listings.ir.dom, "LangGraph code": listings.code.dom }, onTab);
  const selected = h("span", { class: "ek-selected", "aria-live": "polite" });
  const verdict = h("span", { role: "status" });
  const status = h("span", { class: "ek-status ek-quiet" });
  const notice = h("div", { class: "ek-notice", role: "alert", onclick: onNoticeClick });
  const undo = button("Undo", "Undo the last change or fix", () => (cm.undo(editor), editor.focus()));
  const redo = button("Redo", "Redo it", () => (cm.redo(editor), editor.focus()));
  const file = saving(model, editor, { onView: show, onStatus });

  picture.element.append(selected);
  const title = h("b", { class: "ek-title", title: view.name }, view.name);
  const controls = h("span", { class: "ek-controls" }, status, undo, redo, fullScreenButton(root));
  const texts = split("ek-down", "Drag to resize the editor", h("div", { class: "ek-editor" }, editor.dom), pages);
  root.append(
    h("div", { class: "ek-top" }, title, verdict, controls),
    notice,
    split("ek-across", "Drag to resize the diagram", texts, picture.element),
  );

  /** The IR and the code are long, so they start with more of the room. */
  function onTab(index) {
    texts.classList.toggle("ek-reading", index > 0);
    cm.reveal(editor, editor.state.selection.main.head);
    follow();
  }

  function onUpdate(update) {
    undo.disabled = !cm.undoDepth(update.state);
    redo.disabled = !cm.redoDepth(update.state);
    if (update.docChanged) {
      fresh = false;
      lastKey = performance.now();
      if (status.textContent === STATUSES.saved) onStatus("saving");
      file.sync();
    } else if (update.selectionSet) {
      queueMicrotask(follow);
    }
  }

  function onStatus(state) {
    status.textContent = STATUSES[state] ?? "Not saved";
    if (state in SILENCES) fill(notice, SILENCES[state]);
  }

  function show(latest, current) {
    [view, fresh] = [latest, current];
    fill(notice, view.notice);
    fill(verdict, view.verdict);
    fill(problems, view.problems);
    if (fresh) cm.squiggle(editor, view.diagnostics);
    draw();
  }

  /** For a large graph, this waits for a pause in the typing. */
  function draw() {
    clearTimeout(drawing);
    const wait = view.diagram?.svg.length > LARGE_SVG && drawn ? lastKey + PAUSE - performance.now() : 0;
    if (wait > 0) return (drawing = setTimeout(draw, wait));
    if (view.diagram) picture.draw(view.diagram);
    for (const [name, listing] of Object.entries(listings)) cm.setText(listing, view[name]);
    drawn = view;
    picture.caption.textContent = view.caption;
    picture.element.classList.toggle("ek-stale", Boolean(view.caption));
    follow();
  }

  /** The node or edge under the cursor: the one with the shortest span there. */
  function partAtCursor() {
    const { head } = editor.state.selection.main;
    const line = editor.state.doc.lineAt(head);
    const start = line.from + line.text.match(/^[\s-]*/)[0].length;
    const at = Math.max(head, start);
    const spans = view.parts.flatMap((part) => part.yaml.map(([from, to]) => ({ part, from, to })));
    const here = spans.filter(({ from, to }) => from <= at && at <= to);
    return here.sort((a, b) => a.to - a.from - (b.to - b.from))[0]?.part;
  }

  /** The cursor is the selection: mark its node or edge in the diagram, the YAML, the IR and the code. */
  function follow() {
    if (!fresh || drawn !== view) return;
    const part = partAtCursor();
    selected.textContent = part?.label ?? "";
    cm.mark(editor, part?.yaml ?? []);
    for (const [name, listing] of Object.entries(listings)) {
      cm.mark(listing, part?.[name] ?? []);
      if (part?.[name].length) cm.reveal(listing, part[name][0][0]);
    }
    picture.choose(part?.tag);
  }

  function choose(part) {
    if (part && fresh) cm.goTo(editor, part.yaml[0][0]);
  }

  /** An arrow is too thin to hit, so a click counts for whatever is within a few pixels. */
  picture.scroller.onclick = ({ clientX, clientY }) => {
    const around = [0, 3, -3, 6, -6].flatMap((by) => [[by, 0], [0, by]]);
    const near = around.map(([x, y]) => document.elementFromPoint(clientX + x, clientY + y)?.closest(".node, .edge"));
    const shape = near.find(Boolean);
    choose(view.parts.find((part) => shape?.classList.contains(part.tag)));
  };
  picture.scroller.onkeydown = (event) => {
    const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    choose(view.parts.at((view.parts.indexOf(partAtCursor()) + by) % view.parts.length));
  };

  function onProblemClick({ target }) {
    const { found, fix, text } = target.closest("button")?.dataset ?? {};
    if (!(found || text) || !fresh) return;
    if (text) cm.applyFix(editor, [{ from: editor.state.doc.length, insert: text }]);
    else if (fix) cm.applyFix(editor, view.diagnostics[found].fixes[fix]);
    else cm.goTo(editor, view.diagnostics[found].from);
    editor.focus();
  }

  /** Undo and redo work wherever in the workbench the focus is. The editor has taken its own keys already. */
  root.onkeydown = (event) => {
    const key = event.key.toLowerCase();
    if (event.defaultPrevented || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? cm.redo : cm.undo)(editor);
  };

  function onNoticeClick({ target }) {
    if (!target.dataset.keep) return;
    file.resolve(target.dataset.keep);
    editor.focus();
  }

  // The file may have changed while the learner was elsewhere.
  root.onpointerenter = editor.contentDOM.onfocus = file.sync;
  show(view, true);
  if (view.diagnostics.length) cm.reveal(editor, view.diagnostics[0].from);
  file.start();
  return () => {
    clearTimeout(drawing);
    file.close();
    for (const each of [editor, ...Object.values(listings)]) each.destroy();
  };
}

export default { render };
