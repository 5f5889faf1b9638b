"""Answers that predict a path. They are read generously, and never guessed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from euleragent_kit.analysis.testing.cases import run_case
from euleragent_kit.base.text import counted
from euleragent_kit.course.answers.graphs import own_graph
from euleragent_kit.course.answers.likeness import quoted
from euleragent_kit.course.answers.short_text import AROUND, plain, said_in
from euleragent_kit.course.exercise import Check, Exercise
from euleragent_kit.course.result import Mistake, Mistakes, up_to_difference

BETWEEN = re.compile(r"[-=–—]*>+|[→⇒➔➜⟶,;、\n]")
ASIDE = re.compile(r"(\w+)[ \t]*\(([^(),]*)\)")  # as in `evaluate (revise)`
FILLERS = {
    "path",
    "nodes",
    "answer",
    "outcome",
    "result",
    "then",
    "and",
    "the",
    "run",
    "is",
    "it",
    "ends",
    "as",
    "with",
}
ENDINGS = {"finalize": "finalized", "end": "finalized", "__end__": "finalized"} | {
    outcome: outcome for outcome in ("finalized", "exhausted", "paused", "rejected", "failed")
}


def read_prediction(exercise: Exercise, answer: str) -> Mistakes | Mistake:
    graph = own_graph(exercise, exercise.graph) if exercise.graph else None
    literal = [name for check in exercise.checks + exercise.hidden for name in check.path_is or ()]
    nodes = list(graph.index) if graph else list(dict.fromkeys(literal))
    path = _words(said_in(answer, "path"), nodes)
    if path and path[0] not in nodes and path[0].casefold() in ("start", "__start__"):
        del path[0]
    ending = ENDINGS.get(path[-1].casefold()) if path and path[-1] not in nodes else None
    says_end = bool(ending) and path.pop().casefold() in ("end", "__end__")
    before = path[-1].casefold() if ending and path and path[-1] not in nodes else ""
    if before in ("end", "__end__") or (before == "finalize" and ending == "finalized"):
        del path[-1]  # as in `END, rejected` or `finalize, finalized`
    elif before == "finalize":
        return Mistake("wrong_path", f"A run that reaches `finalize` ends `finalized`, so it cannot end `{ending}`.")
    outcomes = quoted(list(dict.fromkeys(ENDINGS.values())))
    no_outcome = Mistake("no_outcome", f"After the nodes, say how the run ends: one of {outcomes}.")
    wants_outcome = exercise.with_outcome or any(check.with_outcome for check in exercise.checks + exercise.hidden)
    strays = [word for word in path if graph and word not in nodes]
    if wants_outcome and not ending and strays and strays == path[-1:]:
        return Mistake("unreadable", f"`{strays[0][:60]}` is neither a node nor an outcome. {no_outcome.message}")
    routes = {route for node in graph.nodes if node.judge for route in node.judge.route_values} if graph else set()
    if strays and strays[0] in routes:
        return Mistake("unreadable", f"`{strays[0]}` is a route, and a path has only nodes. Leave the routes out.")
    if strays or not path:
        found = f"`{strays[0][:60]}` is not a node. The nodes are {quoted(nodes)}. " if strays else ""
        return Mistake("unreadable", f"{found}Write the nodes in the order that they run, with commas between them.")
    if exercise.with_outcome and (says_end or not ending):
        return no_outcome

    def judge(check: Check) -> Iterator[Mistake]:
        run = run_case(graph, check.run) if graph and check.run else None
        wanted = run.path if run else list(check.path_is or ())
        if path != wanted:
            ours, theirs = up_to_difference(graph, wanted, path)
            same = len(ours) - 1
            start = f"Right for {counted(same, 'step')}, then the" if same else "The"
            how = "ends" if same == len(wanted) else "goes on" if same == len(path) else "goes another way"
            message = f"{start} run {how if same else 'starts at another node'}."
            yield Mistake("wrong_path", message, actual=theirs)  # the wanted step would leave nothing to predict
        elif run and check.with_outcome and (says_end or not ending):
            yield replace(no_outcome, message=f"The nodes are right. {no_outcome.message}")
        elif run and not says_end and ending not in (None, run.outcome):
            yield Mistake("wrong_path", f"The nodes are right, but the run does not end `{ending}`.")

    return judge


def _words(said: str, nodes: Sequence[str]) -> list[str]:
    """The names and the ending, without the words and signs that people put between them."""

    def without_aside(found: re.Match[str]) -> str:
        name, aside = found[1], found[2].casefold()
        if aside in ENDINGS and not said[found.end() :].strip(AROUND + "\n"):
            return f"{name} {aside}"
        return "" if aside.startswith("skipped") else name  # a run shows a skipped node so, but it is on no path

    words = []
    for piece in BETWEEN.split(said if any("(" in node for node in nodes) else ASIDE.sub(without_aside, said)):
        piece = re.sub(r"^\s*(?:[-*]|\d+[.)])\s+", "", piece).strip(AROUND)  # an item of a list
        if whole := _node(piece, nodes):
            words.append(whole)
            continue
        signs = r"[\s:=|/]+" if any(set(node) & set("-.") for node in nodes) else r"[\s:=|/.-]+"
        for word in (each.strip(AROUND + "*{}!") for each in re.split(signs, piece)):
            if node := _node(word, nodes):
                words.append(node)
            elif word.strip("-–—") and word.casefold() not in FILLERS:
                words.append(word)
    return words


def _node(word: str, nodes: Sequence[str]) -> str | None:
    """Letter case is free unless two nodes differ by nothing else."""
    alike = [node for node in nodes if plain(node) == plain(word)]
    return word if word in nodes else alike[0] if len(alike) == 1 else None
