"""What a graph can do: its possible runs, guarantees, differences, test tables and mutants.

Start with `search.py`. The rest are questions put to it.
"""

from euleragent_kit.analysis.differences import diff
from euleragent_kit.analysis.runs import paths
from euleragent_kit.analysis.tables import run_tests

__all__ = ["diff", "paths", "run_tests"]
