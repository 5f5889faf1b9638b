// Reading a notebook's cells.

export const textOf = (cell) => cell.model.sharedModel.getSource();

const codeCells = (notebook) => notebook.widgets.filter((cell) => cell.model.type === "code");

/** A code cell's first line that is not blank or a comment, if it is a cell magic. Otherwise "". */
export function magicOf(cell) {
  if (cell.model.type !== "code") return "";
  const first = textOf(cell).match(/^[ \t]*([^#\s].*)/m)?.[1] ?? "";
  return first.startsWith("%%") ? first.trim() : "";
}

export function exerciseName(cell) {
  return magicOf(cell).match(/^%%exercise\s+([^\s#]+)/)?.[1];
}

export const hasExercises = (notebook) => notebook.widgets.some(exerciseName);

export const hasCode = (notebook, pattern) => codeCells(notebook).some((cell) => pattern.test(textOf(cell)));

/** The text of the cell that holds a homework notebook's exercises, or "". */
export function homeworkOf(notebook) {
  return codeCells(notebook).map(textOf).find((text) => text.includes("= Homework(")) ?? "";
}
