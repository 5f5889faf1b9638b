// Working through a lesson with Shift+Enter, so that no verdict, output or paragraph goes by unseen.
import { NotebookActions } from "@jupyterlab/notebook";
import { exerciseName, hasExercises, textOf } from "./cells.js";
import { frameOf } from "./frame.js";
import { prepareKernel } from "./kernel.js";
import { pageThrough, showCell, showOutput } from "./scrolling.js";

const STEP = "euleragent:step";
const USUAL = "notebook:run-cell-and-select-next";

/** However a cell was run: by a key, the toolbar or a menu. */
export function watchRuns(tracker) {
  const sent = new WeakMap();
  NotebookActions.executionScheduled.connect((_, { notebook, cell }) => {
    const panel = tracker.find((one) => one.content === notebook);
    if (panel && cell.model.type === "code") prepareKernel(panel, cell);
    sent.set(cell, textOf(cell));
  });
  NotebookActions.executed.connect((_, { notebook, cell, success }) => {
    if (cell.isDisposed || !frameOf(cell) || !hasExercises(notebook)) return;
    frameOf(cell).ran(success ? sent.get(cell) : null);
    const cellsOn = notebook.activeCellIndex - notebook.widgets.indexOf(cell);
    if (cellsOn === 0 || cellsOn === 1) showOutput(notebook, cell, Boolean(exerciseName(cell)));
  });
}

/** The key first checks an answer, or scrolls to the end of a text. Once there is nothing left to see, it moves on. */
export function bindShiftEnter(commands, tracker, documents) {
  async function check({ content: notebook, context }) {
    const { mode } = notebook;
    const running = commands.execute("notebook:run-cell");
    notebook.mode = mode; // running leaves the editor, and what the learner typed next would be taken for shortcuts
    await running;
    if (documents.autosave && context.contentsModel?.writable) await context.save(); // so that the tick comes now
  }

  function moveOn(notebook) {
    if (notebook.activeCell === notebook.widgets.at(-1)) return commands.execute(USUAL);
    notebook.mode = "command";
    notebook.activeCellIndex++;
    notebook.activeCell.node.focus({ preventScroll: true });
    showCell(notebook, notebook.activeCell);
  }

  commands.addCommand(STEP, {
    label: "Check the answer, or move on",
    describedBy: { args: { type: "object", properties: {} } },
    execute() {
      const panel = tracker.currentWidget;
      const { activeCell: cell, selectedCells } = panel.content;
      if (selectedCells.length > 1) return commands.execute(USUAL);
      if (cell.model.type === "markdown") return pageThrough(panel.content, cell) || moveOn(panel.content);
      if (cell.model.executionState === "running") return; // a second press must not skip a verdict that is on its way
      return frameOf(cell)?.isChecked ? moveOn(panel.content) : check(panel);
    },
  });
  for (const selector of [".jp-Notebook .ek-exercise", ".ek-lesson .jp-MarkdownCell.jp-mod-rendered"]) {
    commands.addKeyBinding({ command: STEP, keys: ["Shift Enter"], selector });
  }
}
