import { drafts } from "./drafts.js";
import { setText } from "./editor.js";
import { connect } from "./kernel.js";

const MOST_KNOWN = 8;
const SETTLE = 600; // ms; the editor's own saves change the file too, so a look waits until the changes stop

/** Keeps an editor and its file in step. Python decides what is written; see notebook/work_file.py. */
export function saving(model, editor, { onView, onStatus }) {
  const first = model.get("view");
  const store = drafts(first.key);
  const neighbours = new BroadcastChannel(`euleragent-kit:${first.key}`);
  const typed = () => editor.state.doc.toString().toWellFormed();
  // What the file may hold if nobody else has touched it: the text last seen there, then each one sent since.
  let known = first.known;
  let keep = null; // whose version wins a conflict, once the learner has said
  let kept = true;
  let look = null;

  function note() {
    const text = typed();
    if (known.every((version) => version === text)) return store.drop();
    kept = store.keep({ text, known });
  }

  function question() {
    const asked = { text: typed(), known, keep };
    keep = null;
    if (!known.includes(asked.text)) known = [known[0], ...known.slice(1).slice(-MOST_KNOWN), asked.text];
    note();
    return asked;
  }

  function onAnswer(view, asked) {
    if (!asked) return;
    const untouched = typed() === asked.text;
    // A change from disk that came too late to be shown stays unknown, so the next edit is a conflict.
    if (view.saved && (untouched || view.text === asked.text)) known = [view.text];
    if (view.saved && untouched) setText(editor, view.text);
    if (view.wrote) neighbours.postMessage("wrote");
    note();
    onView(view, typed() === view.text);
    onStatus(!view.saved ? "unsaved" : untouched ? "saved" : "saving");
    if (view.saved && untouched) recover();
  }

  function recover() {
    const draft = store.inherit();
    if (!draft) return;
    known = draft.known;
    setText(editor, draft.text);
    sync();
  }

  function onSilence() {
    const safe = known.every((version) => version === typed());
    onStatus(safe ? "silent" : kept ? "kept" : "at risk");
  }

  function sync() {
    note();
    kernel.ask(question);
  }

  function onFileChange() {
    clearTimeout(look);
    look = setTimeout(sync, SETTLE);
  }

  const kernel = connect(model, { onAnswer, onNews: onFileChange, onSilence });
  neighbours.onmessage = sync;
  return {
    sync,
    start() {
      recover();
      sync();
    },
    resolve(whose) {
      keep = whose;
      sync();
    },
    close() {
      clearTimeout(look);
      kernel.close();
      neighbours.close();
    },
  };
}
