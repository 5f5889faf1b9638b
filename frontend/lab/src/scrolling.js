// JupyterLab scrolls to the next cell before a cell's output has come. These scroll to what the learner must read.
import { watchLearner } from "./learner.js";

const MARGIN = 12;
const FIRM_MS = 700; // JupyterLab's own scrolling is over by then
const SETTLING_MS = 8000; // pictures, widgets and the cells above take their size late
let holds = 0;

/** Keep a span of the page in view until the layout settles or the learner acts. If it is too tall, its top wins. */
function hold(notebook, cell, span) {
  const turn = ++holds; // only the latest one counts
  const started = performance.now();
  const hasActed = watchLearner();
  const active = notebook.activeCell;
  const scroller = notebook.outerNode;
  let lastHeight;
  const adjust = () => {
    const waited = performance.now() - started;
    if (turn !== holds || hasActed()) return;
    if (waited > SETTLING_MS || cell.isDisposed || notebook.activeCell !== active) return;
    if (waited < FIRM_MS || scroller.scrollHeight !== lastHeight) {
      const view = scroller.getBoundingClientRect();
      const [top, bottom] = span(view.height - 2 * MARGIN);
      const down = Math.min(Math.max(bottom + MARGIN - view.bottom, 0), top - MARGIN - view.top);
      if (bottom > top && Math.abs(down) > 1) scroller.scrollTop += down;
    }
    lastHeight = scroller.scrollHeight;
    requestAnimationFrame(adjust);
  };
  requestAnimationFrame(adjust);
}

/** The whole cell if it fits. Otherwise its output, and above that the end of the answer. */
export function showOutput(notebook, cell, isAnswer) {
  hold(notebook, cell, (room) => {
    const { top, bottom } = cell.node.getBoundingClientRect();
    const output = cell.outputArea.node.getBoundingClientRect();
    const context = isAnswer ? room / 3 : room / 10;
    return [Math.max(top, Math.min(bottom - room, output.top - context)), bottom];
  });
}

/** The whole cell if it fits, and otherwise its beginning. */
export function showCell(notebook, cell) {
  hold(notebook, cell, () => {
    const { top, bottom } = cell.node.getBoundingClientRect();
    return [top, bottom];
  });
}

/** Scroll towards a cell's end, by a screen at most. False if the end is in view already, or cannot be reached. */
export function pageThrough(notebook, cell) {
  const scroller = notebook.outerNode;
  const view = scroller.getBoundingClientRect();
  const hidden = cell.node.getBoundingClientRect().bottom - view.bottom;
  if (hidden <= MARGIN) return false;
  const before = scroller.scrollTop;
  scroller.scrollTop += Math.min(hidden + MARGIN, view.height * 0.85);
  return scroller.scrollTop > before;
}
