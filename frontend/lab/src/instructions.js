// A widget or a long answer fills the screen, and so pushes off the words that say what to do in it.

const WIDGET = "application/vnd.jupyter.widget-view+json";

function hasWidget({ model }) {
  if (model.type !== "code") return false;
  return Array.from({ length: model.outputs.length }, (_, index) => model.outputs.get(index)).some(({ data }) => WIDGET in data);
}

/** Whether half of a cell is on screen, or it fills half of the screen. */
function isInUse({ node }, view) {
  const { top, bottom, height } = node.getBoundingClientRect();
  const shown = Math.min(bottom, view.bottom) - Math.max(top, view.top);
  return shown > Math.min(height, view.height) / 2;
}

/** The task of the exercise in hand, once it has left the screen. Or the numbered list above a widget in use. Or null. */
function instructionsIn(notebook) {
  if (!notebook?.isVisible) return null;
  const view = notebook.outerNode.getBoundingClientRect();
  const task = notebook.activeCell?.node.querySelector(".ek-task > div");
  if (task && isInUse(notebook.activeCell, view) && task.getBoundingClientRect().top < view.top) return task;
  const index = notebook.widgets.findIndex((cell) => hasWidget(cell) && isInUse(cell, view));
  if (index < 1) return null;
  return notebook.widgets[index - 1].node.querySelector(".jp-RenderedMarkdown > ol:last-of-type");
}

/** Calls `show` with those, whenever the notebook on screen scrolls, grows or gives way to another. */
export function followInstructions(tracker, show) {
  const update = () => show(instructionsIn(tracker.currentWidget?.content));
  const sizes = new ResizeObserver(update);
  const watch = (panel) => {
    const { outerNode, viewportNode } = panel.content;
    outerNode.addEventListener("scroll", update, { passive: true });
    sizes.observe(viewportNode);
    panel.disposed.connect(() => sizes.unobserve(viewportNode));
  };
  tracker.forEach(watch);
  tracker.widgetAdded.connect((_, panel) => watch(panel));
  tracker.currentChanged.connect(update);
  tracker.activeCellChanged.connect(update);
}
