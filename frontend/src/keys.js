// Keys pressed in a widget belong to it, but for those that run the cell or save the notebook.

const runs = (event) => event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
const saves = (event) => event.key === "s" && (event.ctrlKey || event.metaKey);

export function guardKeys(root, signal) {
  root.tabIndex = -1; // or a click on plain text would give the keys to the cell, where `x` cuts it

  /** On the window, as Notebook 7 hears a key on its way down, before the widget does. */
  function beforeJupyter(event) {
    if (!root.contains(event.target)) return;
    // On the target itself: Jupyter tests that against its shortcuts before it looks at anything round it.
    event.target.setAttribute("data-lm-suppress-shortcuts", "");
    if (runs(event) || saves(event)) passToNotebook(event);
  }

  function passToNotebook(event) {
    event.preventDefault();
    event.stopPropagation();
    const cell = root.closest(".jp-Cell") ?? root.parentElement;
    if (runs(event)) cell.focus({ preventScroll: true });
    cell.dispatchEvent(new KeyboardEvent("keydown", event));
  }

  /** The browser has one undo list for the page. When the widget's share runs out, a cell's code would be next. */
  function keepUndoInside(event) {
    if (!event.inputType.startsWith("history") || !undoing || root.contains(event.target)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  let undoing = false; // whether a key that was pressed in the widget is being handled
  root.addEventListener("keydown", (event) => {
    event.stopPropagation();
    undoing = true;
    setTimeout(() => (undoing = false));
  });
  window.addEventListener("keydown", beforeJupyter, { capture: true, signal });
  window.addEventListener("beforeinput", keepUndoInside, { capture: true, signal });
}
