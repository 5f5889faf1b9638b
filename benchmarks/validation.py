"""Validation beside its two peers, how it scales, and how fast input past the limits is refused."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from graphs import chain

import euleragent_kit as ek
from benchmarks.peers import peer_bin
from benchmarks.timing import Row, best

EULERAGENT = Path(sys.executable).with_name("euleragent")
MEMORY = """
import resource, sys, euleragent_kit as ek
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
report = ek.validate(sys.argv[1])
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, *{found.code for found in report.diagnostics})
"""
DECLARATIVE = """
import gc, sys, timeit
from langgraph_declarative.loader import load_yaml
from langgraph_declarative.schema import validate_config
work = "validate_config(load_yaml(sys.argv[1]))"
print(min(timeit.repeat(work, "gc.enable()", number=1, repeat=15, globals=vars())))
"""
GRAPHGPT = """
apiVersion: graphgpt.dev/v1alpha1
kind: Workflow
metadata: {name: review}
spec:
  state: {type: messages}
  security: {allowedModules: [nodes]}
  nodes: {draft: {use: "python:nodes.f"}, evaluate: {use: "python:nodes.f"}, revise: {use: "python:nodes.f"}}
  edges:
    - {from: $start, to: draft}
    - {from: draft, to: evaluate}
    - {from: evaluate, route: {use: "python:nodes.f", targets: [revise, $end]}}
    - {from: revise, to: evaluate}
"""
PAST_THE_LIMITS = {
    "6 MB": "description: " + "x" * 6_000_000,
    "100,000 levels": "nodes: " + "[" * 100_000,
    "1,200,000 values": "nodes: [" + "a," * 1_200_000 + "]",
    "an alias bomb": "a0: &a0 x\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 10}]\n" for n in range(1, 12)),
    "an alias to itself": "nodes: &a [*a]",
}


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        for part in (in_process, whole_process, scaling, refusals):
            yield from part(Path(name))


def in_process(folder: Path) -> Iterator[Row]:
    python = peer_bin("declarative", "langgraph-declarative==0.3.0") / "python"
    for loops, goal in ((50, 5), (500, 10)):
        nodes = [f"{{name: {kind}{n}, function: f}}" for n in range(loops) for kind in ("judge", "mend")]
        edges = ["{source: START, target: judge0}"]
        for n, after in enumerate([f"judge{n}" for n in range(1, loops)] + ["END"]):
            edges += [f"{{source: judge{n}, path: r, targets: {{ok: {after}, redo: mend{n}}}}}"]
            edges += [f"{{source: mend{n}, target: judge{n}}}"]
        text = "\n  - ".join(["nodes:", *nodes]) + "\n" + "\n  - ".join(["edges:", *edges])
        peer = partial(_run, python, "-c", DECLARATIVE, _saved(folder, "peer.yaml", text))
        load = partial(ek.load, _saved(folder, "ours.yaml", chain(loops)))
        turns = [(float(peer()), best(load, 15)) for _ in range(4)]  # a machine's speed drifts
        theirs, ours = map(min, zip(*turns, strict=True))
        measured = f"{ours * 1000:.1f} ms; langgraph-declarative {theirs * 1000:.0f} ms: {theirs / ours:.1f}x"
        work = f"read and validate {2 * loops:,} nodes, in-process"
        yield Row(work, measured, f"{goal}x faster", theirs >= goal * ours)


def whole_process(folder: Path) -> Iterator[Row]:
    graphgpt = peer_bin("graphgpt", "graphgpt-builder==0.10.1") / "graphgpt"
    _saved(folder, "nodes.py", "def f(state):\n    return state\n")
    peer = partial(_run, graphgpt, "validate", _saved(folder, "workflow.yaml", GRAPHGPT))
    files = [_saved(folder, f"{n}.yaml", ek.example("loops/judge_2route.yaml").text) for n in range(100)]
    validate = partial(_run, EULERAGENT, "graph", "validate")
    theirs, one, hundred = (best(work, 15) for work in (peer, partial(validate, files[0]), partial(validate, *files)))
    measured = f"{one * 1000:.0f} ms; graphgpt-builder {theirs * 1000:.0f} ms"
    yield Row("`graph validate`, whole process, one file", measured, "faster", one < theirs)
    measured = f"{hundred * 1000:.0f} ms: {hundred / one:.2f}x"
    yield Row("`graph validate`, 100 files", measured, "under 2x one file", hundred < 2 * one)


def scaling(folder: Path) -> Iterator[Row]:
    small, large = (_saved(folder, f"chain{loops}.yaml", chain(loops)) for loops in (500, 5000))
    for verb in (ek.validate, ek.compile):
        short, long = best(partial(verb, small)), best(partial(verb, large), 3)
        measured = f"{short * 1000:.0f} and {long * 1000:.0f} ms"
        yield Row(f"`ek.{verb.__name__}`, 1,000 and 10,000 nodes", measured, "linear (under 15x)", long < 15 * short)
    megabytes = float(_run(sys.executable, "-c", MEMORY, large))
    yield Row("peak memory to validate 10,000 nodes", f"{megabytes:.0f} MB", "under 300 MB", megabytes < 300)


def refusals(folder: Path) -> Iterator[Row]:
    times = {}
    for name, text in PAST_THE_LIMITS.items():
        refuse = partial(_run, sys.executable, "-c", MEMORY, _saved(folder, "large.yaml", text))
        assert "LIMIT_EXCEEDED" in refuse()
        times[name] = best(refuse, 2)
    slowest = max(times, key=times.get)
    measured = f"at worst {times[slowest]:.2f} s ({slowest})"
    yield Row("refusing input past the limits, whole process, 1 GB cap", measured, "under 2 s", times[slowest] < 2)


def _saved(folder: Path, name: str, text: str) -> Path:
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def _run(*command: object) -> str:
    return subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", check=True).stdout
