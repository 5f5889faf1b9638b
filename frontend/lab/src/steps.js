// A widget fills the screen, and so pushes off the numbered steps that say what to do in it.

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

/** The numbered list just above the widget that is in use, or null. */
function stepsInUse(notebook) {
  if (!notebook?.isVisible) return null;
  const view = notebook.outerNode.getBoundingClientRect();
  const index = notebook.widgets.findIndex((cell) => hasWidget(cell) && isInUse(cell, view));
  if (index < 1) return null;
  return notebook.widgets[index - 1].node.querySelector(".jp-RenderedMarkdown > ol:last-of-type");
}

/** Calls `show` with those steps, or with null, whenever the notebook on screen scrolls, grows or gives way to another. */
export function followSteps(tracker, show) {
  const update = () => show(stepsInUse(tracker.currentWidget?.content));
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
}
