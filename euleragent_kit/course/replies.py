"""Short answers: a predicted path, and a choice. They are read generously, and never guessed."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from euleragent_kit.analysis.cases import run_case
from euleragent_kit.analysis.runs import counted
from euleragent_kit.checks import load
from euleragent_kit.course.cells import essence
from euleragent_kit.course.exercise import Check, Exercise
from euleragent_kit.course.likeness import quoted
from euleragent_kit.course.result import Mistake, parting

if TYPE_CHECKING:
    from euleragent_kit.course.checker import Judge

BETWEEN = re.compile(r"[-=–—]*>+|[→⇒➔➜⟶,;、\n]")
AROUND = " \t[]()'\"`.‘’“”"
ENDINGS = {"finalize": "finalized", "end": "finalized", "__end__": "finalized"} | {
    outcome: outcome for outcome in ("finalized", "exhausted", "paused", "rejected", "failed")
}


def read_prediction(exercise: Exercise, answer: str, reveal: bool) -> "Judge | Mistake":
    graph = load(exercise.source(exercise.graph, "graph")) if exercise.graph else None
    literal = [name for check in exercise.checks + exercise.hidden for name in check.path_is or ()]
    nodes = list(graph.index) if graph else list(dict.fromkeys(literal))
    words = []
    for piece in BETWEEN.split(_said(answer, "path")):
        piece = re.sub(r"^\s*(?:[-*]|\d+[.)])\s+", "", piece).strip(AROUND)  # an item of a list
        words += [piece] if _node(piece, nodes) else [word for each in piece.split() if (word := each.strip(AROUND))]
    path = [_node(word, nodes) or word for word in words]
    if path and path[0] not in nodes and path[0].casefold() in ("start", "__start__"):
        del path[0]
    ending = ENDINGS.get(path[-1].casefold()) if path and path[-1] not in nodes else None
    says_end = bool(ending) and path.pop().casefold() in ("end", "__end__")
    strays = [word for word in path if graph and word not in nodes]
    if strays or not path:
        found = f"`{strays[0][:60]}` is not a node. The nodes are {quoted(nodes)}. " if strays else ""
        return Mistake("unreadable", f"{found}Write the nodes in the order that they run, with commas between them.")
    outcomes = quoted(list(dict.fromkeys(ENDINGS.values())))
    no_outcome = Mistake("no_outcome", f"After the nodes, say how the run ends: one of {outcomes}.")
    if exercise.with_outcome and (says_end or not ending):
        return no_outcome

    def judge(check: Check) -> Iterator[Mistake]:
        run = run_case(graph, check.run) if graph and check.run else None
        wanted = run.path if run else list(check.path_is or ())
        if path != wanted:
            ours, theirs = parting(graph, wanted, path)
            same = len(ours) - 1
            start = f"Right for {counted(same, 'step')}, then the" if same else "The"
            how = "ends" if same == len(wanted) else "goes on" if same == len(path) else "goes another way"
            message = f"{start} run {how if same else 'starts at another node'}."
            yield Mistake("wrong_path", message, ours, theirs) if reveal else Mistake("wrong_path", message)
        elif run and check.with_outcome and (says_end or not ending):
            yield replace(no_outcome, message=f"The nodes are right. {no_outcome.message}")
        elif run and not says_end and ending not in (None, run.outcome):
            yield Mistake("wrong_path", f"The nodes are right, but the run does not end `{ending}`.")

    return judge


def read_choice(exercise: Exercise, answer: str, reveal: bool) -> "Judge | Mistake":
    options, said = exercise.lettered, _plain(_said(answer, "answer|choice|option"))
    picked = {word.strip(AROUND) for word in re.split(r"[\s,;&+]+", said)} - {"and", ""}
    if not picked <= options.keys():
        texts = {letter: _plain(option.text) for letter, option in options.items()}
        spelt = {letter for letter in texts if re.fullmatch(rf"(\(?{letter}[.):]+ )?{re.escape(texts[letter])}", said)}
        picked = spelt if len(spelt) == 1 else set()
    if not picked:
        return Mistake(
            "unreadable",
            f"Answer with just the letter, or with commas between several. The options are {quoted(options)}.",
        )

    def judge(check: Check) -> Iterator[Mistake]:
        wanted = set(check.picks or ())
        if len(wanted) == 1 < len(picked):
            yield Mistake("wrong_choice", "Pick one option only.")
        for letter in sorted(picked - wanted):
            why = options[letter].why if reveal else None
            yield Mistake("wrong_choice", f"It is not ({letter}). {why or ''}".strip())
        if wanted - picked:
            yield Mistake("wrong_choice", "What you picked is right, and so is something else.")

    return judge


def explained(exercise: Exercise) -> tuple[str, ...]:
    """What a learner reads once the exercise is solved."""
    picks = {letter for check in exercise.checks + exercise.hidden for letter in check.picks or ()}
    options = [
        f"{'✓' if letter in picks else '✗'} **({letter})** {option.why}"
        for letter, option in exercise.lettered.items()
        if option.why
    ]
    return tuple(note.strip() for note in (*options, exercise.explanation) if note)


def _said(answer: str, labels: str) -> str:
    """Without comments, and without a label such as `answer:`."""
    text = "\n".join(re.sub(r"\s#.*", "", line) for line in essence(unicodedata.normalize("NFKC", answer)))
    return re.sub(rf"(?i)\A(?:{labels})\s*[:=]", "", text)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("`", "").split()).rstrip(".")


def _node(word: str, nodes: Sequence[str]) -> str | None:
    """Letter case is free unless two nodes differ by nothing else."""
    alike = [node for node in nodes if _plain(node) == _plain(word)]
    return word if word in nodes else alike[0] if len(alike) == 1 else None
