"""Each `graph` command as a whole process, on a lesson's graph and on a large one."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from graphs import EXAMPLES, chain

from benchmarks.timing import Row, best

LOOPS = 250
COMMANDS = ["compile", "compile --format python", "show --out x.svg", "paths", "run --engine pattern", "run"]


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "large.yaml").write_text(chain(LOOPS), encoding="utf-8")
        graphs = {EXAMPLES / "loops" / "judge_2route.yaml": "revise,finalize", "large.yaml": "redo,ok," * LOOPS}
        for command in COMMANDS:
            times = []
            for file, verdicts in graphs.items():
                words = [*command.split(), file, *["--verdicts", verdicts] * command.startswith("run")]
                call = [sys.executable, "-m", "euleragent_kit", "graph", *words]
                times.append(best(partial(subprocess.run, call, cwd=folder, capture_output=True, check=True), 3))
            yield Row(f"`graph {command}`, 3 and {2 * LOOPS} nodes", "{:.2f} and {:.2f} s".format(*times))
