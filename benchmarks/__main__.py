"""`python -m benchmarks [NAME ...]` measures the speed goals, and prints a Markdown table."""

import os
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

HERE = Path(__file__).parent
sys.path.append(str(HERE.parent / "tests"))  # for the graphs and the browser that the tests use
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # it doubles the start-up of every process


def main(names: list[str]) -> int:
    modules = [import_module(f"benchmarks.{name}") for name in names or _all()]
    missed = 0
    print("| Work | Measured | Goal | Met |\n|---|---|---|---|")
    for module in modules:
        for row in module.measure():
            print(f"| {row.work} | {row.measured} | {row.goal} | {({True: 'yes', False: 'NO'}).get(row.met, '')} |")
            missed += row.met is False
    return int(missed > 0)


def _all() -> list[str]:
    return [
        found.name for found in pkgutil.iter_modules([str(HERE)]) if found.name not in ("__main__", "timing", "peers")
    ]


sys.exit(main(sys.argv[1:]))
