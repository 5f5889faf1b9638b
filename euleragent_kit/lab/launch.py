"""Starts JupyterLab on a learner's copy of the course."""

import os
import sys
from pathlib import Path
from urllib.parse import quote

HERE = Path(__file__).parent
OWN_COURSE = "EULERAGENT_OWN_COURSE"  # names the one folder whose saved Python answers the panel may run


def environment(folder: Path) -> dict[str, str]:
    """The variables that a server needs. They put this kit's extension before a copy that an install left behind."""
    first = {
        "PATH": Path(sys.executable).parent,  # the notebooks' kernel is `python`, activated or not
        "JUPYTER_PATH": HERE / "jupyter",
        "JUPYTER_CONFIG_PATH": HERE / "jupyter",
    }
    paths = {name: os.pathsep.join(filter(None, [str(path), os.environ.get(name)])) for name, path in first.items()}
    return paths | {OWN_COURSE: str(folder.resolve())}


def launch(folder: Path, notebook: Path) -> None:
    """Returns when the server stops. `notebook` is the one to open, inside the folder."""
    os.environ.update(environment(folder))
    from jupyterlab.labapp import LabApp

    as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # as in a container
    page = quote(notebook.relative_to(folder).as_posix())
    terminal = []
    if os.name != "nt" and not sys.stdout.isatty():  # Jupyter would start a login shell, which may reset PATH
        terminal = [f"--ServerApp.terminado_settings=shell_command={os.environ.get('SHELL') or 'sh'}"]
    os.chdir(folder)
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            "--ServerApp.ip=127.0.0.1",
            f"--ServerApp.root_dir={Path.cwd()}",
            f"--LabApp.default_url=/lab/tree/{page}",
            # Line numbers on, as messages cite them; the glossary rendered; no news from the internet.
            f"--LabApp.app_settings_dir={HERE / 'settings'}",
            "--LabApp.extension_manager=readonly",  # the other one asks the internet what there is to install
            f"--ServerApp.allow_root={as_root}",
            *terminal,
        ]
    )
