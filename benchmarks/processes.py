"""What one Python answer costs: its process, its confinement and the tidying up."""

from collections.abc import Iterator
from functools import partial

from benchmarks.timing import Row, best
from euleragent_kit.course.processes import run_job, why_unconfined

GRAPH = """\
from langgraph.graph import StateGraph
StateGraph(dict).add_node("draft", lambda state: {"text": "a reply"}).set_entry_point("draft").compile().invoke({})"""


def run(answer: str) -> None:
    [report] = run_job({"given": "", "answer": answer, "seconds": 30, "probes": []})
    assert "raised" not in str(report), report


def measure() -> Iterator[Row]:
    for what, answer in (("plain Python", "x = 1"), ("LangGraph", GRAPH)):
        first = best(partial(run, answer), 1)
        later = best(partial(run, answer), 30)
        work = f"an answer in {what}, {'unconfined' if why_unconfined() else 'confined'}"
        yield Row(f"{work}: the first", f"{first * 1000:.0f} ms")
        yield Row(f"{work}: each later one", f"{later * 1000:.1f} ms", "under 100 ms", later < 0.1)
