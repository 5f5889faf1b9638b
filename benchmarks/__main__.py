"""`python -m benchmarks [NAME ...]` measures the speed goals, and prints a Markdown table."""

import os
import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "tests" / "support"))  # for the graphs and the browser that the tests use
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # it doubles the start-up of every process
MET = {True: "yes", False: "NO", None: ""}


def main(names: list[str]) -> int:
    """Each benchmark has a process of its own: what one leaves in memory would slow the next one's collector."""
    print("| Work | Measured | Goal | Met |\n|---|---|---|---|", flush=True)
    found = [module.name for module in pkgutil.iter_modules([str(HERE)])]
    names = names or [name for name in found if name not in ("__main__", "peers", "timing")]
    runs = [subprocess.run([sys.executable, "-m", "benchmarks", "--rows", name], cwd=HERE.parent) for name in names]
    return int(any(run.returncode for run in runs))


def print_rows(name: str) -> int:
    rows = list(import_module(f"benchmarks.{name}").measure())
    for row in rows:
        print(f"| {row.work} | {row.measured} | {row.goal} | {MET[row.met]} |")
    return int(any(row.met is False for row in rows))


sys.exit(print_rows(sys.argv[2]) if sys.argv[1:2] == ["--rows"] else main(sys.argv[1:]))
