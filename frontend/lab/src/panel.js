// The course in the sidebar. Python writes its HTML; this keeps it fresh and makes its links work.
import { LabIcon } from "@jupyterlab/ui-components";
import { Widget } from "@lumino/widgets";
import { ask } from "./server.js";

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path class="jp-icon3" fill="#616161"
  d="M12 3 1 9l11 6 9-4.9V17h2V9zM5 13.5V17l7 4 7-4v-3.5l-7 3.8z"/></svg>`;

export class CoursePanel extends Widget {
  #notebook = "";
  #asked = 0;
  #instructions = null;

  /** `open(path, exercise)` follows a link. */
  constructor(open) {
    super();
    this.id = "euleragent-course";
    this.title.icon = new LabIcon({ name: "euleragent-kit:course", svgstr: ICON });
    this.title.caption = "Course";
    this.node.addEventListener("click", (event) => {
      const link = event.target.closest("a[data-path]");
      if (!link) return;
      event.preventDefault();
      open(link.dataset.path, link.dataset.exercise);
    });
  }

  /** Returns the server's reply. A reply that a later one has overtaken is not shown. */
  async refresh() {
    const turn = ++this.#asked;
    const reply = await ask("panel", { notebook: this.#notebook });
    if (turn !== this.#asked) return reply;
    if (reply.html) this.#show(reply.html);
    if (reply.error) this.node.dataset.error = `These ticks may be out of date. ${reply.error}`;
    else delete this.node.dataset.error;
    return reply;
  }

  /** Mark the lesson that is on screen, and unfold its exercises. */
  follow(notebook) {
    this.#notebook = notebook;
    for (const lesson of this.#lessons) {
      lesson.open = lesson.dataset.lesson === notebook;
      lesson.classList.toggle("ek-current", lesson.open);
      if (lesson.open) lesson.scrollIntoView({ block: "nearest" });
    }
  }

  /** `instructions` is the part of the lesson that says what to do in the cell on screen, or null. */
  showInstructions(instructions) {
    if (instructions === this.#instructions) return;
    this.#instructions = instructions;
    this.#fillInstructions();
  }

  #fillInstructions() {
    const copy = this.#instructions ? [this.#instructions.cloneNode(true)] : [];
    this.node.querySelector("aside > div")?.replaceChildren(...copy);
  }

  onAfterShow() {
    this.follow(this.#notebook);
  }

  get #lessons() {
    return [...this.node.querySelectorAll("nav details")];
  }

  #show(html) {
    const unfolded = this.#lessons.filter((lesson) => lesson.open).map((lesson) => lesson.dataset.lesson);
    const scrolled = this.node.querySelector("nav")?.scrollTop;
    if (html === this.html) return;
    this.node.innerHTML = this.html = html;
    this.#fillInstructions();
    this.follow(this.#notebook);
    if (scrolled === undefined) return;
    for (const lesson of this.#lessons) lesson.open = unfolded.includes(lesson.dataset.lesson);
    this.node.querySelector("nav").scrollTop = scrolled;
  }
}
