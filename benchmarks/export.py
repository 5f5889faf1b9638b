"""The Python export: quick enough for every keystroke, and linear in the graph's size."""

import tracemalloc
from collections.abc import Iterator

from graphs import EXAMPLES, chain

import euleragent_kit as ek
from benchmarks.timing import Row, best
from euleragent_kit.compiler.export import exported

LESSON = EXAMPLES / "loops" / "judge_2route.yaml"


def measure() -> Iterator[Row]:
    lesson = ek.compile(LESSON)
    yield Row(
        "a lesson graph's own part of the export, with line marks", f"{best(lambda: exported(lesson)) * 1000:.2f} ms"
    )
    yield Row("export a lesson graph as a whole file", f"{best(lambda: ek.export(ek.load(LESSON))) * 1000:.2f} ms")
    small, large = (ek.load(text=chain(nodes // 2)) for nodes in (1_000, 10_000))
    short, long = best(lambda: ek.export(small)), best(lambda: ek.export(large), 3)
    times = f"{short * 1000:.0f} and {long * 1000:.0f} ms"
    yield Row("export 1,000 and 10,000 nodes", times, "linear: under 20x the time", long < 20 * short)
    few, many = _peak_megabytes(small), _peak_megabytes(large)
    yield Row("memory to export them", f"{few:.0f} and {many:.0f} MB", "linear: under 20x", many < 20 * few)


def _peak_megabytes(graph: ek.Graph) -> float:
    tracemalloc.start()
    try:
        ek.export(graph)
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()
