"""Commands that get a learner started: learn and doctor."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import click

from euleragent_kit import __version__

PACKAGES = "langgraph", "pydantic", "pyyaml", "pygraphviz", "jupyterlab", "ipywidgets", "anywidget", "langchain"


@click.command()
@click.argument("folder", metavar="[DIR]", required=False)
@click.option("--copy-only", is_flag=True, help="Do not open JupyterLab.")
def learn(folder: str | None, copy_only: bool) -> None:
    """Copy the course to DIR (default: euleragent-course) and open it. Your own edits are always kept."""
    from euleragent_kit.course.material import FIRST_LESSON, MATERIAL, copy_course

    inside_a_copy = Path(FIRST_LESSON).exists() and not MATERIAL.samefile(".")
    folder = folder or ("." if inside_a_copy else "euleragent-course")
    copied = copy_course(folder)
    click.echo(f"The course is in {Path(folder).absolute()} ({len(copied)} files copied, none overwritten).")
    if copy_only:
        return
    from jupyterlab.labapp import LabApp

    as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # as in a container
    os.chdir(folder)
    # The notebooks' kernel is `python`, so this environment's must come first, activated or not.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ.get('PATH', '')}"
    LabApp.launch_instance(  # type: ignore[no-untyped-call]
        [
            "--ServerApp.ip=127.0.0.1",
            f"--ServerApp.root_dir={Path.cwd()}",
            f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}",
            # JupyterLab would otherwise ask the internet for news, updates and extensions.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            *["--allow-root"] * as_root,
        ]
    )


@click.command()
def doctor() -> None:
    """Print versions, paths and a smallest run, to paste into a report."""
    import platform
    from importlib.metadata import distributions

    import euleragent_kit as ek
    from euleragent_kit.course.material import MATERIAL

    installed = {found.name.lower(): found.version for found in distributions() if found.name}
    facts = {"euleragent-kit": __version__, "python": platform.python_version(), "platform": platform.platform()}
    facts |= {name: installed.get(name, "not installed") for name in PACKAGES}
    facts |= {"executable": sys.executable, "course files": str(MATERIAL), "working folder": str(Path.cwd())}
    graph = ek.example("loops/judge_2route.yaml")
    trials: dict[str, Callable[[], str]] = {
        "validate": lambda: repr(ek.validate(graph)),
        "draw": lambda: f"{len(ek.show(graph).svg())} characters of SVG",
        "run": lambda: repr(ek.run(graph, verdicts=["revise", "finalize"])),
    }
    failed = False
    for name, trial in trials.items():
        try:
            facts[name] = trial()
        except Exception as error:  # whatever is wrong with the install is what the report is for
            facts[name], failed = f"FAILED: {type(error).__name__}: {error}", True
    for name, fact in facts.items():
        click.echo(f"{name:16}{fact}")
    raise SystemExit(int(failed))


COMMANDS = learn, doctor
