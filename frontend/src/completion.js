// What can be typed at the cursor. The words come from Python (notebook/completion.py); this finds the place.
// It reads the lines itself, because a parser's tree is of little use in the half-typed line that matters here.

const TOKEN = /"(?:[^"\\]|\\.)*"?|(?<![^\s[{,])'[^']*'?|(?<!\S)#.*|[[\]{},]|[^\s[\]{},:]+:(?=\s|$)/g;

/** The keys and brackets that are open at the end of `lines`, outermost first. */
function openAt(lines) {
  let open = [];
  const bracket = () => open.findLastIndex((entry) => entry.bracket);
  for (const [number, line] of lines.entries()) {
    const last = number === lines.length - 1;
    if (!last && /^\s*(#|$)/.test(line)) continue;
    const column = line.match(/^[\s-]*/)[0].length;
    // A new item or section also ends a bracket that was left open.
    if (bracket() < 0 || /^(\s*- |\w)/.test(line)) open = open.filter((entry) => entry.column < column);
    for (const [token] of line.matchAll(TOKEN)) {
      if ("[{".includes(token)) open.push({ bracket: token, column });
      else if ("]}".includes(token)) open = bracket() < 0 ? open : open.slice(0, bracket());
      else if (token === ",") open = bracket() < 0 ? open : open.slice(0, bracket() + 1);
      else if (/^[^"'#].*:$/.test(token)) open.push({ key: token.slice(0, -1), column, onThisLine: last });
    }
  }
  return open;
}

/** A CodeMirror completion source. `words()` gives the latest tree of fields and values. */
export const completions = (words) => (context) => {
  const before = context.state.sliceDoc(0, context.pos);
  const lines = before.slice(Math.max(before.search(/\n\w(?![^]*?\n\w)/), 0)).split("\n");
  const open = openAt(lines);
  const typed = lines.at(-1).match(/(?:^[\s-]*|: +|[[{,] *)((?:(?!: )[^[\]{},])*)$/)?.[1];
  if (typed === undefined || /(^|\s)#/.test(lines.at(-1))) return null;

  const field = open.filter(({ key }) => key).reduce((at, { key }) => at?.fields?.[key] ?? at?.any, words());
  const wantsValue = open.at(-1)?.onThisLine;
  const values = (field?.values ?? []).map((label) => ({ label }));
  const keys = Object.entries(field?.fields ?? {}).map(([label, { info, fields, any }]) => {
    return { label, info, apply: fields || any ? `${label}:` : `${label}: ` };
  });
  const options = wantsValue ? values : [...keys, ...values];
  // Enter must stay a line break on an empty line, and after a value that is already whole.
  const unasked = (!typed && !wantsValue) || values.some(({ label }) => label === typed);
  if (unasked && !context.explicit) return null;
  const from = context.pos - typed.length;
  const restOfWord = typed && context.state.sliceDoc(context.pos, context.pos + 80).match(/^[\w.]*/)[0];
  const to = context.pos + restOfWord.length;
  return { from, to, options: options.filter(({ label }) => ` ${label}`.includes(` ${typed}`)), filter: false };
};
