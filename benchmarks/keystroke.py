"""From a key in the workbench, or a click in the stepper, to what it shows, in JupyterLab in Chromium."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles

from graphs import chain
from lab import Lab, chromium, serve

import euleragent_kit as ek
from benchmarks.timing import Row

KEYS = 30
CLICKS = 6
# Each time runs from the key's own timestamp to just after the frame that shows the result.
WATCH = """() => {
    const bench = document.querySelector(".ek-workbench");
    const painted = (then) => requestAnimationFrame(() => setTimeout(then));
    const texts = () => [".ek-problems", ".ek-scroller"].map((part) => bench.querySelector(part).filledWith);
    window.times = { letter: [], result: [] };
    let waiting = null;
    bench.addEventListener("keydown", ({ timeStamp }) => (waiting = { timeStamp, before: texts() }), true);
    const typed = [];
    bench.addEventListener("keydown", ({ timeStamp }) => typed.push(timeStamp), true);
    new MutationObserver(() => {
        for (const at of typed.splice(0)) painted(() => times.letter.push(performance.now() - at));
    }).observe(bench.querySelector(".ek-editor .cm-content"), { subtree: true, childList: true, characterData: true });
    new MutationObserver(() => {
        if (!waiting || texts().some((text, index) => text === waiting.before[index])) return;
        const { timeStamp } = waiting;
        waiting = null;
        painted(() => times.result.push(performance.now() - timeStamp));
    }).observe(bench, { subtree: true, childList: true });
}"""
WATCH_CLICKS = """() => {
    const stepper = document.querySelector(".ek-stepper");
    window.clicks = [];
    let at = null;
    stepper.addEventListener("click", ({ timeStamp }) => (at = timeStamp), true);
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => clicks.push(performance.now() - at))))
        .observe(stepper.querySelector("[data-region=trail]"), { childList: true });
}"""


def measure() -> Iterator[Row]:
    graphs = {"a lesson graph": ek.example("loops/judge_3route.yaml").text, "200 nodes": chain(100)}
    with tempfile.TemporaryDirectory() as folder, serve(folder) as server, chromium() as browser:
        for name, text in graphs.items():
            Path(folder, "graph.yaml").write_text(text, encoding="utf-8")
            lab = Lab(browser, server)
            lab.open(['import euleragent_kit as ek\nek.workbench("graph.yaml")', 'ek.stepper("graph.yaml")'])
            lab.run(0)
            results, letters = _type(lab.page, text)
            Path(folder, "graph.yaml").write_text(text, encoding="utf-8")
            lab.run(1)
            clicks = _click(lab.page)
            lab.close()
            small = name != "200 nodes"
            work = f"keystroke to new diagnostics and diagram, {name}"
            yield Row(work, _spread(results), "under 100 ms" * small, median(results) < 100 if small else None)
            work = f"keystroke to its letter while typing 10 a second, {name}"
            yield Row(work, _spread(letters), "no lag: 9 in 10 under 50 ms", _ninth(letters) < 50)
            yield Row(
                f"click in the stepper to its next step, {name}", _spread(clicks), "under 100 ms", median(clicks) < 100
            )


def _type(page, text: str) -> tuple[list[float], list[float]]:
    """Each key makes the last edge's target another unknown node, so no diagram comes from the cache."""
    page.wait_for_selector(".ek-status:text-is('Saved')")
    page.locator(".ek-editor .cm-content").focus()
    page.keyboard.press("ControlOrMeta+End")
    for _ in text[text.rindex("to: ") + len("to: ") :]:
        page.keyboard.press("ArrowLeft")
    page.evaluate(WATCH)
    for count in range(1, KEYS + 1):
        page.keyboard.press("x")
        page.wait_for_function("(count) => times.result.length == count", arg=count, polling=100)
    results = page.evaluate("times.result")
    page.evaluate("times.letter = []")
    for _ in range(KEYS):  # first a new diagram for each key; then, in a comment, a valid graph to compile for each
        page.keyboard.press("Backspace", delay=100)
    page.keyboard.press("End", delay=100)
    page.keyboard.type(" # " + "x" * KEYS, delay=100)
    return results, page.evaluate("times.letter")


def _click(page) -> list[float]:
    """The last button of each turn keeps a run going."""
    page.wait_for_selector("[data-choices]")
    page.evaluate(WATCH_CLICKS)
    for count in range(1, CLICKS + 1):
        page.locator("[data-choices] .ek-primary").last.click()
        page.wait_for_function("(count) => clicks.length >= count", arg=count, polling=100)
    return page.evaluate("clicks")


def _ninth(times: list[float]) -> float:
    return quantiles(times, n=10)[-1]


def _spread(times: list[float]) -> str:
    return f"median {median(times):.0f} ms, 9 in 10 under {_ninth(times):.0f} ms"
