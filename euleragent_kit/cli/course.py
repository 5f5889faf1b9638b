"""Commands that a learner uses: learn, progress and doctor."""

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
    from euleragent_kit.course.material import FIRST_LESSON, LAB_SETTINGS, copy_course, course_folder

    folder = folder or course_folder()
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
            f"--LabApp.app_settings_dir={LAB_SETTINGS}",
            "--LabApp.extension_manager=readonly",  # the other one asks the internet what there is to install
            f"--ServerApp.allow_root={as_root}",
        ]
    )


@click.command()
@click.argument("folder", metavar="[DIR]", required=False)
def progress(folder: str | None) -> None:
    """Show which exercises you have solved, in DIR (default: euleragent-course if it is there, else this folder).

    It checks the answers in the saved notebooks, and runs those that are Python. So use it on your own notebooks;
    for other people's, use `euleragent grade`.
    """
    from euleragent_kit.course.material import course_folder
    from euleragent_kit.course.progress import progress

    click.echo(str(progress(folder or (course_folder() if Path(course_folder()).is_dir() else "."))))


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


COMMANDS = learn, progress, doctor
