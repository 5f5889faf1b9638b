// A widget fills the screen, and so pushes off the numbered steps that say what to do in it.

const WIDGET = "application/vnd.jupyter.widget-view+json";

function hasWidget({ model }) {
  if (model.type !== "code") return false;
  return Array.from({ length: model.outputs.length }, (_, index) => model.outputs.get(index)).some(({ data }) => WIDGET in data);
}

/** The numbered list just above the widget that covers the middle of the screen, or null. */
function stepsInUse(notebook) {
  if (!notebook?.isVisible) return null;
  const view = notebook.outerNode.getBoundingClientRect();
  const middle = (view.top + view.bottom) / 2;
  const index = notebook.widgets.findIndex(({ node }) => {
    const { top, bottom } = node.getBoundingClientRect();
    return top <= middle && middle < bottom;
  });
  if (index < 1 || !hasWidget(notebook.widgets[index])) return null;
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
