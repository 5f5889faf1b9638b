"""Validate, compile, run and test judge graphs.

To follow a graph from YAML to LangGraph, read `spec/`, `checks/`, `compiler/`, then `runtime/`.
"""

import sys
from importlib import import_module

import lazy_loader

__version__ = "0.2.0"

# __init__.pyi lists the public names. Each is imported at its first use, so that validating never waits for LangGraph.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

if "IPython" in sys.modules:
    import_module(f"{__name__}.notebook.magics").register()
