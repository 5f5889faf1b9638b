// The course in JupyterLab: exercises that keep task, answer and verdict in view, YAML cells, and the course panel.
import { ILabShell } from "@jupyterlab/application";
import { IEditorLanguageRegistry } from "@jupyterlab/codemirror";
import { PageConfig } from "@jupyterlab/coreutils";
import { IDocumentManager } from "@jupyterlab/docmanager";
import { INotebookTracker } from "@jupyterlab/notebook";
import { exerciseName } from "./cells.js";
import { frameCells, frameOf } from "./frame.js";
import { followInstructions } from "./instructions.js";
import { watchLearner } from "./learner.js";
import { CoursePanel } from "./panel.js";
import { bindShiftEnter, watchRuns } from "./running.js";
import { showCell } from "./scrolling.js";

const RESUMED = "euleragent:resumed";

const cells = {
  id: "euleragent-kit:cells",
  description: "Frames exercises, keeps their verdicts in view, and edits YAML cells as YAML.",
  autoStart: true,
  requires: [INotebookTracker, IEditorLanguageRegistry, IDocumentManager],
  activate(app, tracker, languages, documents) {
    const watch = async ({ content: notebook, context }) => {
      await context.ready;
      frameCells(notebook, languages);
      notebook.model.cells.changed.connect(() => frameCells(notebook, languages));
      notebook.activeCellChanged.connect((_, cell) => {
        const byKeyboard = !notebook.node.matches(":active");
        if (cell && exerciseName(cell) && byKeyboard) showCell(notebook, cell);
      });
    };
    tracker.forEach(watch);
    tracker.widgetAdded.connect((_, panel) => watch(panel));
    watchRuns(tracker);
    bindShiftEnter(app.commands, tracker, documents);
  },
};

async function openExercise(commands, path, name) {
  const hasActed = watchLearner();
  const panel = await commands.execute("docmanager:open", { path });
  if (!name || !panel) return;
  await panel.context.ready;
  await panel.revealed;
  const notebook = panel.content;
  const index = notebook.widgets.findLastIndex((cell) => exerciseName(cell) === name); // the last is the one that counts
  if (index < 0 || hasActed()) return;
  const cell = notebook.widgets[index];
  notebook.deselectAll();
  notebook.activeCellIndex = index;
  await notebook.scrollToItem(index, "start").catch(() => {}); // refused if another scroll overtakes it
  await frameOf(cell)?.ready;
  if (hasActed()) return;
  cell.node.focus({ preventScroll: true });
  showCell(notebook, cell);
}

const course = {
  id: "euleragent-kit:course",
  description: "Lists the lessons and exercises in the sidebar, with a tick for each that is solved.",
  autoStart: true,
  requires: [INotebookTracker],
  optional: [ILabShell],
  activate(app, tracker, shell) {
    if (!shell) return; // Notebook 7 has a page for each notebook, and no sidebar to share
    const panel = new CoursePanel((path, name) => openExercise(app.commands, path, name));
    followInstructions(tracker, (instructions) => panel.showInstructions(instructions));
    const refresh = async () => {
      const reply = await panel.refresh();
      if (reply.html && !panel.parent) {
        shell.add(panel, "left", { rank: 0 });
        shell.activateById(panel.id);
      }
      return reply;
    };
    const follow = () => {
      panel.follow(tracker.currentWidget?.context.path ?? "");
      return refresh();
    };
    app.restored.then(async () => {
      const hasActed = watchLearner();
      tracker.currentChanged.connect(follow);
      app.serviceManager.contents.fileChanged.connect((_, { oldValue, newValue }) => {
        if ([oldValue?.path, newValue?.path].some((path) => path?.endsWith(".ipynb"))) refresh();
      });
      const { next } = await follow();
      // `learn` opens the lesson of the next unsolved exercise. Go on to the exercise, but not at every reload.
      const isOpen = next && PageConfig.getOption("treePath") === next.path;
      const isFresh = !sessionStorage.getItem(RESUMED) && !hasActed();
      if (isOpen && isFresh) openExercise(app.commands, next.path, next.exercise);
      sessionStorage.setItem(RESUMED, "yes");
    });
  },
};

export default [cells, course];
