const PATIENCE = 2500; // ms

/** Talks to notebook/widget.py. Each answer comes back as the model's `view`, with the question's id. */
export function connect(model, { onAnswer, onNews, onSilence }) {
  const name = Math.random().toString(36).slice(2);
  let count = 0;
  let asked = null;
  let next = null;
  let timer = null;

  function send(question) {
    asked = { ...question, id: `${name}.${++count}` };
    wait();
    try {
      model.send(asked);
    } catch {
      // The kernel is gone. The timer will say so.
    }
  }

  function wait() {
    clearTimeout(timer);
    timer = setTimeout(giveUp, PATIENCE);
  }

  function flush() {
    if (timer !== null || !next) return;
    const question = next;
    next = null;
    send(question());
  }

  function giveUp() {
    timer = null;
    onSilence();
    flush();
  }

  function receive() {
    const view = model.get("view");
    const mine = view.id === asked?.id;
    if (mine) {
      clearTimeout(timer);
      timer = null;
    }
    onAnswer(view, mine ? asked : null);
    flush();
  }

  function hear() {
    if (timer !== null) wait(); // the kernel is alive
    onNews(model.get("news"));
  }

  model.on("change:view", receive);
  model.on("change:news", hear);
  return {
    /** For a click: it goes at once, and nothing that follows can replace it. */
    send,
    /** For typing: `question` is a function, called when its turn comes. A later one replaces one that is waiting. */
    ask(question) {
      next = question;
      flush();
    },
    close() {
      clearTimeout(timer);
      model.off("change:view", receive);
      model.off("change:news", hear);
    },
  };
}
