"""An IPython shell to run cells in."""

import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from euleragent_kit.notebook import magics


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}), ipython_dir=str(tmp_path))
    magics.register()
    yield shell
    InteractiveShell.clear_instance()


def shown(shell, cell):
    done = shell.run_cell(cell)
    done.raise_error()
    return done.result._repr_mimebundle_()
