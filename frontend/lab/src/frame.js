// What is put round a code cell: its editor's language and, for an exercise, the task and a button for the starter.
import { Compartment } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { exerciseName, hasExercises, homeworkOf, magicOf, textOf } from "./cells.js";
import { ask } from "./server.js";
import { editing } from "./yaml.js";

const YAML_MAGIC = /^%%(graph\b|writefile\s.*\.ya?ml["']?$)/;
const PUT_ASIDE = "euleragent_answer_before_restore"; // in the cell's metadata, so that it outlasts the page
const BAR = `<div class="ek-bar"><b>Your answer</b><span></span><button type="button"></button></div>`;
const frames = new WeakMap();

export const frameOf = (cell) => frames.get(cell);

export function frameCells(notebook, languages) {
  notebook.toggleClass("ek-lesson", hasExercises(notebook));
  for (const cell of notebook.widgets) {
    if (cell.model.type === "code" && !frames.has(cell)) frames.set(cell, new Frame(cell, notebook, languages));
  }
}

class Frame {
  checked = null; // the cell's text when it last ran
  #magic = "";
  #starter = null;
  #language = new Compartment();
  #node = document.createElement("div");

  constructor(cell, notebook, languages) {
    Object.assign(this, { cell, notebook, languages });
    this.#node.className = "ek-head";
    cell.model.contentChanged.connect(this.#update, this);
    cell.model.stateChanged.connect(this.#update, this);
    this.#update();
  }

  /** Whether the verdict below the cell is that of the answer as it stands. */
  get isChecked() {
    return this.checked === textOf(this.cell) && this.cell.model.outputs.length > 0;
  }

  ran(text) {
    this.checked = text;
    this.#update();
  }

  #update() {
    if (this.cell.isDisposed) return;
    const magic = magicOf(this.cell);
    if (magic !== this.#magic) {
      this.#magic = magic;
      this.ready = this.#dress(magic);
    }
    this.cell.toggleClass("ek-exercise", Boolean(exerciseName(this.cell)));
    this.cell.toggleClass("ek-predict", (this.cell.model.getMetadata("tags") ?? []).includes("predict"));
    this.cell.toggleClass("ek-never-run", this.cell.model.executionCount === null);
    if (this.#starter === null) return;
    this.cell.toggleClass("ek-edited", this.checked !== null && !this.isChecked);
    const [, advice, button] = this.#node.lastChild.children;
    advice.textContent = this.isChecked ? "Shift+Enter again moves on" : "Shift+Enter checks it";
    button.textContent = this.#canUndo ? "Undo: bring my answer back" : "Restore the starter";
    button.disabled = textOf(this.cell).trimEnd() === this.#starter.trimEnd() && !this.#canUndo;
  }

  async #dress(magic) {
    const { cell } = this;
    const reply = exerciseName(cell) ? await ask("exercise", { cell: magic, homework: homeworkOf(this.notebook) }) : {};
    const language = YAML_MAGIC.test(magic) ? "yaml" : reply.language;
    const extension = await editing(language, this.languages);
    await cell.ready;
    if (cell.isDisposed || magic !== this.#magic) return;

    const view = cell.editor.editor;
    const wrapping = exerciseName(cell) ? EditorView.lineWrapping : []; // a starter's fault may be at a line's end
    if (this.#language.get(view.state) === undefined) cell.editor.injectExtension(this.#language.of([]));
    view.dispatch({ effects: this.#language.reconfigure([extension, wrapping]) });
    cell.toggleClass("ek-yaml", language === "yaml");

    this.#starter = reply.starter ?? null;
    cell.toggleClass("ek-framed", this.#starter !== null);
    cell.toggleClass("ek-has-task", Boolean(reply.task));
    if (this.#starter === null) return this.#node.remove();
    this.#node.innerHTML = `<div class="ek-task jp-RenderedHTMLCommon">${reply.task}</div>${BAR}`; // Python escaped it
    this.#node.querySelector(".ek-bar button").onclick = (event) => event.detail < 2 && this.#restoreOrUndo();
    cell.node.querySelector(".jp-CellHeader").append(this.#node);
    this.#update();
  }

  get #canUndo() {
    return textOf(this.cell) === this.#starter && typeof this.cell.model.getMetadata(PUT_ASIDE) === "string";
  }

  #restoreOrUndo() {
    const { model } = this.cell;
    const text = this.#canUndo ? model.getMetadata(PUT_ASIDE) : this.#starter;
    if (this.#canUndo) model.deleteMetadata(PUT_ASIDE);
    else model.setMetadata(PUT_ASIDE, textOf(this.cell));
    model.sharedModel.undoManager?.stopCapturing(); // so that Ctrl+Z takes back this, and not the last typing too
    model.sharedModel.updateSource(0, textOf(this.cell).length, text);
    model.sharedModel.undoManager?.stopCapturing();
    model.outputs.clear();
    this.cell.editor.focus();
    this.#update();
  }
}
