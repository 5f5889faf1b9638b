"""Each peer gets an environment of its own, which is kept between runs."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path


def peer_bin(name: str, *requirements: str) -> Path:
    """The folder that holds the environment's programs."""
    home = Path(tempfile.gettempdir(), "euleragent-peers", name)
    programs = home / ("Scripts" if os.name == "nt" else "bin")
    if not (home / "ready").exists():
        subprocess.run([sys.executable, "-m", "venv", "--clear", home], check=True)
        subprocess.run([programs / "python", "-m", "pip", "install", "--quiet", *requirements], check=True)
        (home / "ready").touch()
    return programs
