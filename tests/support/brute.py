"""Every run of a small graph, found by really running it. Nothing here uses the analysis."""

from dataclasses import replace

import euleragent_kit as ek


class Undecided(BaseException):
    """Stops a run at the first node that has no choice yet. No node catches it."""


def without_fuse(graph):
    return replace(graph, defaults=graph.defaults.model_copy(update={"max_model_calls": None}))


def play(graph, choices):
    """A real run, in which each node that does work takes the next choice, with every retry spent first."""
    left, failed, made = list(choices), [], []

    def worker(node):
        def work(state):
            if not left:
                raise Undecided(node.id)
            failed.append(node.id)
            if len(failed) <= node.retries:
                raise RuntimeError("not yet")
            failed.clear()
            made.append(choice := left.pop(0))
            if choice == ":error":
                raise RuntimeError("scripted")
            if choice == ":rejected" and node.judge:
                return {"route": node.judge.route_values[0], "require_confirm": True}
            return choice if node.judge else f"text {len(left)}"

        return work

    nodes = {node.id: worker(node) for node in graph.nodes if node.kind != "until"}
    run = ek.run(graph, nodes=nodes, engine="pattern")
    while run.waiting:
        run = run.resume(approve=made[-1] != ":rejected")
    return run


def all_runs(graph, most=300, also_failing=()):
    """Each sequence of choices with its run, or None if there are too many."""
    runs, beginnings = {}, [()]
    while beginnings:
        choices = beginnings.pop()
        try:
            runs[choices] = play(graph, choices)
        except Undecided as stop:
            [node] = stop.args
            options = [choice for choice in graph.exits[node] if choice != ":exhausted"]
            options += [":error"] * (node in also_failing and ":error" not in options)
            beginnings += [(*choices, choice) for choice in options]
        if len(runs) > most:
            return None
    return runs
