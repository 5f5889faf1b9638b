"""A run: how it ended, its path, and each step."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from euleragent_kit.base.text import counted, first_few, printable
from euleragent_kit.runtime import Run, Step, Waiting
from euleragent_kit.spec.conditions import ERROR, EXHAUSTED, NEXT

TONES = {"finalized": "good", "paused": "info", "exhausted": "warn", "rejected": "warn", "failed": "bad"}
SIGNS = {"finalized": "✓", "paused": "?", "exhausted": "!", "rejected": "✗", "failed": "✗"}
WROTE = {
    "function": "written by its function",
    "script": "scripted text",
    "model": "written by the model",
    "stand-in": "stand-in: passes the text on",
}
MOST_ROWS = 40
MOST_LETTERS = 400  # of a text in the table


class StepRow(NamedTuple):
    number: int
    node: str
    to: str
    why: str
    notes: list[str]
    before: str
    after: str | None  # None if the text did not change


def text(run: Run, terminal: bool = False) -> str:
    rows, lines = table(run), [headline(run), f"Path: {_path(run)}", ""]
    for row in rows:
        if row is None:
            lines.append("    ...")
            continue
        lines.append(f"{row.number:>2}. {row.node}{' → ' + row.to if row.to else ''}: {_cut(row.why, 1000)}")
        lines += [f"      {_cut(note)}" for note in row.notes]
        lines += [] if row.after is None else [f"      text: {_cut(row.after, 90)}"]
    lines += ["", "Text:", *_indented(run.text)] if run.text else []
    remarks = [run.waiting.question] if run.waiting else []
    remarks += [remark.replace("`", "") for remark in _remarks(run, terminal)]
    if remarks:
        lines += ["", *remarks]
    return "\n".join(map(printable, lines))


def html(run: Run) -> str:
    from euleragent_kit.render.diagram import draw
    from euleragent_kit.render.page import fill

    last = run.steps[-1]
    return fill(
        "run.html",
        run=run,
        tone=TONES[run.outcome],
        headline=f"{SIGNS[run.outcome]} {headline(run)}",
        rows=table(run),
        changes=_changes,
        cut=_cut,
        remarks=list(_remarks(run, terminal=False)),
        picture=draw(run.graph, moves=run.moves, current=None if last.choice else last.node).img(),
    )


def question(waiting: Waiting) -> str:
    """For a person at a terminal, who must see all of what they approve."""
    lines = ["", f"{waiting.node} is waiting. The text is:", *_indented(waiting.text or "(empty)")]
    if waiting.fields:
        lines += ["It would write:", *(f"  {name}: {value!r}" for name, value in waiting.fields.items())]
    if waiting.tool_calls:
        lines += ["It would run:", *(f"  {call.tool}({call.input!r})" for call in waiting.tool_calls)]
    elif waiting.kind == "approval":
        lines.append(waiting.question)
    return "\n".join(map(printable, lines))


def headline(run: Run) -> str:
    last, waiting = run.steps[-1], run.waiting
    if waiting:
        return f"Paused: {last.node} is waiting for {'approval' if waiting.kind == 'approval' else 'a verdict'}."
    if run.outcome == "exhausted":
        cause = f"{last.node} reached its limit" if last.choice else "the model calls ran out"
        return f"Exhausted: {cause}, so nothing was finalized."
    return {
        "finalized": f"Finalized after {counted(len(run.steps), 'step')}.",
        "rejected": f"Rejected: {last.node} was refused approval, so nothing was finalized.",
        "failed": f"Failed: {last.node} went wrong and has no error edge, so nothing was finalized.",
    }[run.outcome]


def _path(run: Run) -> str:
    path = run.path
    return " → ".join(path if len(path) <= MOST_ROWS else [*path[:10], "...", *path[-10:]]) or "(no node ran)"


def table(run: Run) -> list[StepRow | None]:
    """None stands for the middle of a long run."""
    steps = run.steps
    every = range(len(steps))
    shown = [*every] if len(steps) <= MOST_ROWS else [*every[: MOST_ROWS - 10], None, *every[-9:]]
    return [None if n is None else _row(n + 1, steps[n], steps[n - 1].text if n else run.input) for n in shown]


def _row(number: int, step: Step, before: str) -> StepRow:
    wrote = step.choice == NEXT and step.by in WROTE and step.approved is None
    why = WROTE[step.by] if wrote else step.why
    if wrote and step.wrote and step.text == before and step.by == "function":
        why = "its function ran"
    if step.choice == ERROR:
        why = f"failed all {len(step.failures)} attempts: {why}" if len(step.failures) > 1 else f"failed: {why}"
    elif step.choice == EXHAUSTED or not step.ran:
        why = f"did not run: {why}"
    notes = [f"attempt {n} failed: {failure}" for n, failure in enumerate(step.failures, 1) if failure != step.why]
    notes += [] if step.score is None else [f"score: {step.score:g}"]
    notes += [f"suggests: {suggestion}" for suggestion in step.suggestions]
    notes += [f"wrote {name}: {short(value)}" for name, value in step.wrote.items()]
    for call in step.tool_calls:
        fate = {"made": "ran", "proposed": "proposed, not run", "skipped": f"not run: {call.result}"}
        given = repr(_cut(call.input, 60)) if isinstance(call.input, str) else short(call.input)
        notes.append(f"{call.tool}({given}) {fate.get(call.status, f'{call.status}: {call.result}')}")
    return StepRow(number, step.node, step.target or "", why, notes, before, None if step.text == before else step.text)


def short(value: Any, most: int = 3) -> str:
    """A field's value on one line: the first few items of a list, and a message or a document as its words alone."""
    if isinstance(value, list):
        return f"[{first_few([short(item) for item in value[: most + 1]], most)}]"
    words = getattr(value, "page_content", None) or getattr(value, "content", None)
    if isinstance(words, str):
        return f"{type(value).__name__}({_cut(words, 60)!r})"
    return repr(_cut(value, 90)) if isinstance(value, str) else _cut(repr(value), 90)


def _changes(row: StepRow) -> list[tuple[str, str]]:
    """The new text in pieces, each kept, added or removed. A text that is mostly new is shown plain."""
    old, new = (re.findall(r"\S+|\s+", _cut(text or "")) for text in (row.before, row.after))
    matcher = SequenceMatcher(str.isspace, old, new, autojunk=False)
    kept = sum(len("".join(old[a : a + size]).strip()) for a, _, size in matcher.get_matching_blocks())
    if kept <= len("".join(old)) / 2:
        return [("kept", "".join(new) or "(empty)")]
    pieces = []
    for action, a, b, c, d in matcher.get_opcodes():
        pieces += [("kept", new[c:d])] if action == "equal" else [("removed", old[a:b]), ("added", new[c:d])]
    return [(how, "".join(words)) for how, words in pieces if words]


def _remarks(run: Run, terminal: bool) -> Iterator[str]:
    if waiting := run.waiting:
        if waiting.kind == "approval":
            how = "`.resume(approve=True)` or `.resume(approve=False)`"
            yield f"Answer with {'--approve or --reject' if terminal else how}."
        else:
            yield (
                "Add it to --verdicts." if terminal else f"Answer with, say, `.resume(verdict={waiting.routes[0]!r})`."
            )
    if run.stand_ins and run.outcome == "finalized":
        give = (
            "Real work needs --model, and tools need Python." if terminal else "Real work needs functions or a model."
        )
        yield f"A rehearsal, with no artifact: stand-ins played {_cut(', '.join(run.stand_ins), 90)}. {give}"
    if run.unused_verdicts and not waiting:
        yield f"Scripted verdicts that no judge used: {_cut(', '.join(map(str, run.unused_verdicts)), 90)}."
    for file in run.files:
        yield f"Wrote {file if terminal else file.name}"


def _cut(words: str, most: int = MOST_LETTERS) -> str:
    """On one line."""
    line = " ".join(words[: most * 10].split())
    return line if len(line) <= most else line[: most - 3] + "..."


def _indented(words: str) -> list[str]:
    return [f"  {line}".rstrip() for line in words.splitlines()]
