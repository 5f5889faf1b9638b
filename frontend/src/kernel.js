const PATIENCE = 2500; // ms

/** Asks Python one question at a time. Each answer comes back as the model's `view`, with the question's id. */
export function connect(model, { onAnswer, onSilence }) {
  const name = Math.random().toString(36).slice(2);
  let count = 0;
  let asked = null;
  let next = null;
  let timer = null;

  function flush() {
    if (timer !== null || !next) return;
    asked = { ...next(), id: `${name}.${++count}` };
    next = null;
    timer = setTimeout(giveUp, PATIENCE);
    try {
      model.send(asked);
    } catch {
      // The kernel is gone. The timer will say so.
    }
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

  model.on("change:view", receive);
  return {
    /** `question` is a function, called when its turn comes. A later one replaces one that is still waiting. */
    ask(question) {
      next = question;
      flush();
    },
    close() {
      clearTimeout(timer);
      model.off("change:view", receive);
    },
  };
}
