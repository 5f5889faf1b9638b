"""Fuzz a reader with atheris (Linux): `python tests/support/fuzz.py graph|condition|cell [-max_total_time=600]`.

Whatever the bytes, a reader gives diagnostics and raises nothing. Each crash found has a case in test_fuzzed.py.
"""

import json
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

try:
    import atheris
except ImportError:  # test_fuzzed.py uses the targets without it
    atheris = None

with atheris.instrument_imports(include=["euleragent_kit"]) if atheris else nullcontext():
    from euleragent_kit.checks import fixed, validate
    from euleragent_kit.compiler.ir import compile
    from euleragent_kit.compiler.machine import Machine
    from euleragent_kit.course.cells import read_cell, write_cell
    from euleragent_kit.course.checker import check
    from euleragent_kit.course.library import practice
    from euleragent_kit.render.diagram import draw
    from euleragent_kit.spec.edits import apply_edits
    from euleragent_kit.spec.source import Source

from graphs import EXAMPLES, REVIEW, ROOT

EXERCISES = {path.stem for path in (ROOT / "euleragent_kit" / "course" / "practice").glob("*/*.yaml")}
WORDS = [
    "<<: ", "&a ", "*a", "- ", ": ", "? ", "\n  ", "|\n", ">-\n", "!!str ", "---\n", "\u00a0", "“", "”", "\u2028",
    "judge.route == ", "exhausted", "error", "finalize", "table: ", "otherwise: ", "default: ", "runner: {}", "until",
]  # fmt: skip


def graph(text):
    source = Source.of_text(text)
    report = validate(source)
    assert all(found.line >= 1 and found.column >= 1 and found.help for found in report.diagnostics) and str(report)
    if report.graph is not None:
        draw(report.graph, report).lines()
    if report.ok:
        Machine(json.loads(compile(report.graph).to_json().encode()))
    for fix in [fix for found in report.diagnostics for fix in found.fixes][:3]:
        mended = validate(Source.of_text(apply_edits(source.text, fix.edits)))
        assert report.graph is None or mended.graph is not None, f"the fix {fix.title!r} made the file unreadable"
    if any(fix.sure for found in report.diagnostics for fix in found.fixes):
        fixed(source)
    return report


def condition(text):
    graph(REVIEW.replace("judge.route == send", json.dumps(text, ensure_ascii=False)))


def cell(text):
    """Python answers are read, and not run."""
    answer = read_cell(text)
    if answer and answer.name in EXERCISES:
        result = check(practice(answer.name), answer.answer, reveal=True)
        assert result.text and result.html


def seeds(target):
    if target == "cell":
        return [write_cell(name, practice(name).solution) for name in EXERCISES]
    if target == "graph":
        files = [*EXAMPLES.rglob("*.yaml"), *(ROOT / "tests" / "diagnostics").glob("*.yaml")]
        return [path.read_text(encoding="utf-8") for path in files]
    return ["judge.route == 'send'", "approvals_resolved", "route = send"]


def main(target, *options):
    read = {"graph": graph, "condition": condition, "cell": cell}[target]
    with tempfile.TemporaryDirectory() as folder:
        corpus, words = Path(folder, "corpus"), Path(folder, "words")
        corpus.mkdir()
        for number, seed in enumerate(seeds(target)):
            (corpus / str(number)).write_bytes(seed.encode())
        escaped = ["".join(f"\\x{byte:02x}" for byte in word.encode()) for word in WORDS]
        words.write_text("".join(f'"{word}"\n' for word in escaped), encoding="utf-8")
        arguments = [sys.argv[0], str(corpus), f"-dict={words}", "-timeout=5", "-max_len=2000", *options]
        atheris.Setup(arguments, lambda data: read(data.decode(errors="ignore")))
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
