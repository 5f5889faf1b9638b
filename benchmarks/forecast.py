"""Measuring and forecasting: a lesson's graph, large inputs, the command, and a slider in the browser."""

import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from graphs import EXAMPLES, REVIEW, chain, changed
from lab import Lab, chromium, serve

import euleragent_kit as ek
from benchmarks.timing import Row, best
from euleragent_kit.analysis.search import TooManyStates
from euleragent_kit.course import scores

LOOP = EXAMPLES / "loops/judge_2route.yaml"
GOOD = {"draft": 0.5, "revise": 0.7}
# The milliseconds from a key press on a slider until the page has changed and been painted.
NUDGE = """(handle) => new Promise((done) => {
    const started = performance.now();
    const watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => done(performance.now() - started));
    });
    watcher.observe(document.querySelector(".ek-sliders .widget-html-content"), {childList: true});
    handle.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight", bubbles: true}));
})"""


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.1f} ms"


def refuse(graph: ek.Graph, trial: object) -> None:
    try:
        ek.forecast(graph, trial, good={"draft": 0.5, "rework": 0.5})
    except TooManyStates:
        return
    raise AssertionError("This graph was meant to be too large.")


def measure() -> Iterator[Row]:
    graph = ek.load(LOOP)
    trial = ek.measure(graph, scores.rows())
    seconds = best(lambda: ek.forecast(graph, trial, good=GOOD), 30)
    for engine in "graph", "pattern":
        run = best(lambda engine=engine: ek.run(graph, verdicts=["revise", "finalize"], engine=engine), 30)
        work = f"forecast a lesson's graph, against runs of it on the {engine} engine"
        yield Row(work, f"{milliseconds(seconds)}, or {seconds / run:.1f} runs", "under 30 runs", seconds < 30 * run)

    long = ek.load(text=chain(300))
    rows = scores.rows({f"judge{n}": "gpt4" for n in range(300)}, routes=("ok", "redo"))
    large, good = ek.measure(long, rows), {"judge0": 0.5} | {f"mend{n}": 0.5 for n in range(300)}
    yield Row("forecast a chain of 300 loops", milliseconds(best(lambda: ek.forecast(long, large, good=good), 2)))

    endless = ek.load(text=changed(REVIEW, "max_iterations: 3", "max_iterations: 1000000000"))
    rows = scores.rows({"review": "gpt4"}, routes=("send", "again"))
    seconds = best(lambda: refuse(endless, rows), 2)
    yield Row("refuse to forecast one limit of 1,000,000,000", f"{seconds:.2f} s", "under 3 s", seconds < 3)

    drafts = [{"label": ("good", "bad")[n % 2], "text": f"Draft {n}. " * 20} for n in range(10_000)]
    nodes = {"evaluate": lambda state: "finalize"}
    yield Row(
        "measure a function on 10,000 drafts", milliseconds(best(lambda: ek.measure(graph, drafts, nodes=nodes), 2))
    )
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "trial.csv"
        ek.measure(graph, drafts, nodes=nodes).save(file)
        yield Row("read that trial from its file", milliseconds(best(lambda: ek.measure(graph, file), 3)))
        trial.save(file)
        command = [sys.executable, "-m", "euleragent_kit", "graph", "forecast", LOOP, file, "--good", "draft=0.5"]
        seconds = best(lambda: subprocess.run(command, check=True, capture_output=True), 3)
        yield Row("graph forecast, whole process", milliseconds(seconds))

    share, steps = ek.forecast_sliders(limit=10).widget.children[0].children[-1], count(1)
    seconds = best(lambda: setattr(share, "value", next(steps) / 100))
    yield Row("a slider's step, in the kernel", milliseconds(seconds))
    with tempfile.TemporaryDirectory() as folder, serve(folder) as server, chromium() as browser:
        lab = Lab(browser, server)
        lab.open(["import euleragent_kit as ek\nek.forecast_sliders()"])
        lab.run(0)
        handle = lab.page.locator(".ek-sliders .noUi-handle").last
        seconds = statistics.median(handle.evaluate(NUDGE) for _ in range(21)) / 1000
        lab.close()
    yield Row(
        "a slider's step, until the page is redrawn (median)", milliseconds(seconds), "under 100 ms", seconds < 0.1
    )
