// A code cell is edited as Python. These make one YAML, or plain text.
import { indentService, indentUnit, LanguageSupport, StreamLanguage } from "@codemirror/language";
import { Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";

const STEP = "  ";

/** The column for the line after this one. */
function indentAfter(line) {
  const [, spaces, dashes, rest] = line.match(/^( *)((?:- +)*)(.*)$/);
  const text = rest.replace(/(^|\s)#.*/, "").trimEnd();
  const column = spaces.length + dashes.length;
  const opensBlock = /:$|(^|: +)[|>][+-]?$|[[{]$/.test(text);
  if (opensBlock) return column + STEP.length;
  const startsMapping = /^[\w.-]+: /.test(text);
  return startsMapping ? column : spaces.length;
}

function indentation(context, position) {
  const line = context.state.doc.lineAt(position);
  if (context.simulatedBreak === position) return indentAfter(line.text.slice(0, position - line.from));
  return line.text.search(/\S|$/); // in YAML the indentation is the meaning, so nothing may change it unasked
}

/** JupyterLab would insert a tab after text, which YAML forbids, or offer Python's names. It indents a selection well. */
function tab(view) {
  if (!view.state.selection.main.empty) return false;
  view.dispatch(view.state.replaceSelection(STEP), { scrollIntoView: true, userEvent: "input" });
  return true;
}

const plainText = StreamLanguage.define({
  token(stream) {
    const isComment = stream.match(/\s*#/);
    stream.skipToEnd();
    return isComment ? "comment" : null;
  },
  languageData: { commentTokens: { line: "#" } },
});

/** `languages` is JupyterLab's registry, which has a YAML grammar already. */
export async function editing(language, languages) {
  if (language === "text") return Prec.highest(new LanguageSupport(plainText));
  if (language !== "yaml") return [];
  const { support } = await languages.getLanguage("text/x-yaml");
  return Prec.highest([support, indentUnit.of(STEP), indentService.of(indentation), keymap.of([{ key: "Tab", run: tab }])]);
}
