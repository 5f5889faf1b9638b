"""A routing table of 1,000 domains, each with three keywords and a pattern."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import euleragent_kit as ek
from benchmarks.timing import Row, best

TEXT = "Hello, I wrote last week about the parcel that never came, and I would like to know what happens next."


def measure() -> Iterator[Row]:
    domains = [f"  d{n}: {{keywords: [a{n}x, b{n}x, c{n} x], patterns: ['ticket.*#{n}$']}}\n" for n in range(1000)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "routes.yaml")
        path.write_text("domains:\n" + "".join(domains), encoding="utf-8")
        yield _row("read it and match once", best(lambda: ek.RouteTable(path).match(TEXT), 3))
        table = ek.RouteTable(path)
        yield _row("a match that tries every rule", best(lambda: table.match(TEXT)))
        for n in range(200):
            table.record_feedback(f"message {n}", "d1")
        yield _row("the same, with 200 corrections", best(lambda: table.match(TEXT)))
        yield _row("record a correction", best(lambda: table.record_feedback("the parcel", "d2")))
        yield _row("a match that a learned phrase wins", best(lambda: table.match(TEXT)))


def _row(work: str, seconds: float) -> Row:
    return Row(f"table of 1,000 domains: {work}", f"{seconds * 1000:.1f} ms")
