// Everything that the workbench takes from CodeMirror.
import { acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from "@codemirror/commands";
import { yamlLanguage } from "@codemirror/lang-yaml";
import { HighlightStyle, StreamLanguage, bracketMatching, indentService, syntaxHighlighting } from "@codemirror/language";
import { python } from "@codemirror/legacy-modes/mode/python";
import { lintGutter, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { EditorState, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers, tooltips } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { completions } from "./completion.js";

export { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";

const colour = (name) => `var(--jp-mirror-editor-${name}-color)`;
const highlighting = HighlightStyle.define([
  { tag: [tags.definition(tags.propertyName), tags.definition(tags.variableName)], color: "var(--ek-key)" },
  { tag: tags.keyword, color: colour("keyword"), fontWeight: "bold" },
  { tag: tags.string, color: colour("string") },
  { tag: [tags.number, tags.labelName], color: colour("number") },
  { tag: tags.comment, color: colour("comment"), fontStyle: "italic" },
  { tag: [tags.separator, tags.punctuation], color: "var(--ek-quiet)" },
]);

const setMarks = StateEffect.define();
const marked = Decoration.mark({ class: "ek-marked" });
const marks = StateField.define({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(setMarks))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

function create(doc, label, extensions) {
  const shared = [lineNumbers(), highlightSpecialChars(), syntaxHighlighting(highlighting), marks, EditorView.lineWrapping];
  const attributes = EditorView.contentAttributes.of({ "aria-label": label });
  return new EditorView({ doc, extensions: [extensions, shared, attributes] });
}

/** Enter goes in under a key that has no value yet, stays with the keys of an item, or else keeps the indent. */
const indentation = indentService.of((context, position) => {
  const above = context.lineAt(position, -1).text.replace(/(^|\s)#.*/, "$1");
  const keyColumn = above.match(/^[\s-]*/)[0].length;
  if (/:\s*[|>]?-?\s*$/.test(above)) return keyColumn + 2;
  return /^[\s-]*\w+: /.test(above) ? keyColumn : above.match(/^\s*/)[0].length;
});

/** `words()` gives what to complete. Pop-ups may go anywhere in the element `bounds`. */
export function yamlEditor(text, label, { onUpdate, words, bounds }) {
  const keys = [{ key: "Tab", run: acceptCompletion }, indentWithTab, { key: "F8", run: nextDiagnostic }];
  return create(text, label, [
    [yamlLanguage, indentation, history(), bracketMatching(), lintGutter()],
    keymap.of([...defaultKeymap, ...historyKeymap, ...keys]),
    autocompletion({ override: [completions(words)], icons: false, activateOnTypingDelay: 30 }),
    tooltips({ parent: bounds, tooltipSpace: () => bounds.getBoundingClientRect() }),
    EditorView.updateListener.of(onUpdate),
  ]);
}

/** Read-only text. JSON is YAML too, so the IR needs no language of its own. */
export function listing(label, isPython) {
  return create("", label, [isPython ? StreamLanguage.define(python) : yamlLanguage, EditorState.readOnly.of(true)]);
}

/** Replaces only the part that differs, which keeps the cursor and the scroll position. It cannot be undone. */
export function setText(view, text) {
  const old = view.state.doc.toString();
  if (old === text) return;
  let from = 0;
  let tail = 0;
  while (old[from] === text[from]) from++;
  while (tail < Math.min(old.length, text.length) - from && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
  view.dispatch({ changes, annotations: Transaction.addToHistory.of(false) });
}

/** Leaves the cursor on the last thing that the fix wrote: its new edge, if it has one. */
export function applyFix(view, changes) {
  const changed = view.state.changes(changes);
  let anchor = 0;
  changed.iterChanges((_from, _to, start, _end, text) => (anchor = start + text.toString().match(/^[\s,-]*/)[0].length));
  view.dispatch({ changes, selection: { anchor }, annotations: isolateHistory.of("full") });
  reveal(view, anchor);
}

export function goTo(view, anchor) {
  view.dispatch({ selection: { anchor } });
  reveal(view, anchor);
}

/** Scrolls the editor, never the notebook. */
export function reveal(view, position) {
  view.requestMeasure({
    read: () => view.lineBlockAt(Math.min(position, view.state.doc.length)),
    write(line) {
      const pane = view.scrollDOM;
      const hidden = line.top < pane.scrollTop || line.bottom > pane.scrollTop + pane.clientHeight - 8;
      if (hidden) pane.scrollTop = line.top - pane.clientHeight / 3;
    },
  });
}

export function mark(view, spans) {
  const ranges = spans.filter(([from, to]) => from < to).map(([from, to]) => marked.range(from, to));
  view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
}

export function squiggle(view, diagnostics) {
  view.dispatch(setDiagnostics(view.state, diagnostics));
}
