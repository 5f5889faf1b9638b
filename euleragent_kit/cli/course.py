"""Commands that hand out the course and follow it: learn, progress, template and doctor."""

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
    """Copy the course to DIR (default: euleragent-course) and open your next unsolved exercise.

    Lessons that the kit has newer are upgraded, with your answers carried over. No work of yours is ever lost.
    """
    from euleragent_kit.base.text import printable
    from euleragent_kit.course.material import course_folder
    from euleragent_kit.course.progress import progress
    from euleragent_kit.course.remembered import forget_old
    from euleragent_kit.course.upgrading.upgrade import update_course
    from euleragent_kit.lab.launch import launch

    course = course_folder(folder)
    for line in (f"The course is in {course}.", *update_course(course)):
        click.echo(printable(line))
    forget_old()
    found = progress(course)
    click.echo(f"\n{found.brief()}")
    if not copy_only:
        lessons = [lesson for lesson in (found.next, *found.lessons) if lesson]
        launch(course, next((lesson.path for lesson in lessons if lesson.path), course))


@click.command()
@click.argument("folder", metavar="[DIR]", required=False)
def progress(folder: str | None) -> None:
    """Show which exercises you have solved, in DIR (default: euleragent-course if it is there, else this folder).

    It checks the answers in the saved notebooks, and runs those that are Python. So use it on your own notebooks;
    for other people's, use `euleragent grade`.
    """
    from euleragent_kit.course.material import course_folder
    from euleragent_kit.course.progress import progress

    click.echo(str(progress(folder or (course_folder() if course_folder().is_dir() else "."))))


@click.command()
@click.argument("folder", metavar="DIR")
def template(folder: str) -> None:
    """For teachers: write a set of homework exercises to DIR, with their solutions, to change into your own."""
    from euleragent_kit.course.material import write_template

    click.echo(f"Wrote {len(write_template(folder))} exercises to {folder}. They hold solutions: keep them private.")
    click.echo("The template is public, so change them before you give them to `euleragent assign`.")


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


COMMANDS = learn, progress, template, doctor
