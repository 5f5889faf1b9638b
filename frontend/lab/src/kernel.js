// After a restart, a cell of the kit's works without the cells above it.
import { hasCode, homeworkOf, magicOf, textOf } from "./cells.js";

/** Called as a cell is queued, so this request reaches the kernel first. It runs none of the notebook's own code. */
export function prepareKernel(panel, cell) {
  const run = (code) => panel.sessionContext.session?.kernel?.requestExecute({ code, silent: true, stop_on_error: false });
  if (/^%%(exercise|graph)\b/.test(magicOf(cell))) {
    const exercise = '__import__("importlib").import_module("euleragent_kit.notebook.exercise")';
    run(`${exercise}.prepare(${JSON.stringify(homeworkOf(panel.content))})`);
  } else if (/\bek\./.test(textOf(cell)) && hasCode(panel.content, /^import euleragent_kit as ek$/m)) {
    run('globals().setdefault("ek", __import__("euleragent_kit"))');
  }
}
