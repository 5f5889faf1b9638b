"""Commands for a teacher: assign and grade."""

import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

T = TypeVar("T")
LAYOUTS = "canvas", "moodle", "blackboard", "brightspace", "folders", "files"  # here, so that --help imports nothing


@click.command()
@click.argument("exercises")
@click.option("--out", required=True, metavar="FILE.ipynb", help="The notebook to hand out.")
@click.option("--title", help="Its heading. Default: the notebook's name.")
def assign(exercises: str, out: str, title: str | None) -> None:
    """Make a homework notebook from a folder of exercise files.

    Each starter must fail and each solution must pass. The notebook holds no solution and no hidden check.
    """
    from euleragent_kit.classroom import homework

    found = homework.read_homework(exercises)
    survivors = homework.assign(found, out, title or Path(out).stem)
    for one in found:
        click.echo(f"✓ {one.name}: points {one.points:g}, public checks {len(one.checks)}, hidden {len(one.hidden)}")
    if survivors:
        click.echo("\n".join([*survivors, homework.SURVIVORS]))
    click.echo(f"Wrote {out}, out of {sum(one.points for one in found):g}. Hand it out, and keep {exercises} private.")


@click.command()
@click.argument("download", metavar="DIR")
@click.option("--out", required=True, metavar="OUT", help="The folder for marks and pages.")
@click.option("--exercises", metavar="EXERCISES", help="What you gave to `assign`. Default: the lessons' exercises.")
@click.option("--lessons", metavar="1,2,3", help="Mark these lessons. Default: those that were handed in.")
@click.option(
    "--roster", metavar="FILE.csv", help="Canvas's gradebook export, Moodle's grading worksheet, or any list."
)
@click.option("--column", metavar="TITLE", help="Canvas's assignment for these marks. Default: a new one.")
@click.option(
    "--layout",
    type=click.Choice(LAYOUTS, case_sensitive=False),
    help="How DIR says whose each file is. Default: the one that fits.",
)
@click.option(
    "--handout",
    "handouts",
    multiple=True,
    metavar="FILE.ipynb",
    help="What you handed out, if you have changed its tasks since.",
)
@click.option("--zip-encoding", metavar="NAME", help="Of the names in a zip from Windows, such as cp949.")
@click.option("--run-code", is_flag=True, help="Run Python answers, each confined to a folder of its own. Needs Linux.")
@click.option(
    "--run-code-unconfined", is_flag=True, help="Run them with your own rights where they cannot be confined."
)
def grade(download: str, out: str, lessons: str | None, **options: Any) -> None:
    """Mark a class. DIR is a course platform's download, or any zip or folder of students' notebooks."""
    from euleragent_kit.base.text import printable
    from euleragent_kit.classroom import grading, output

    if options["column"] and not options["roster"]:
        raise click.UsageError("--column names a column of the roster, so it needs --roster.")
    if options["handouts"] and not options["exercises"]:
        raise click.UsageError("--handout names a homework's notebook, so it needs --exercises.")
    if lessons is not None and (options["exercises"] or not re.fullmatch(r"\d\d?( *, *\d\d?)*", lessons)):
        raise click.UsageError("--lessons takes numbers, such as 1,2,3, and does not go with --exercises.")
    numbers = [int(number) for number in lessons.split(",")] if lessons else []
    graded = grading.grade(download, out, lessons=numbers, watch=_bar, **options)
    lines = [f"{record.who}: {note.sort}: {note.text}" for record in graded.records for note in record.notes]
    if lines:
        lines.append("")
    lines += [f"Layout: {graded.layout}.", f"Students: {graded.summary}.", *graded.notes]
    lines += [f"The marks are in {Path(out, output.GRADES)}. Open {Path(out, output.CLASS_PAGE)} first."]
    click.echo("\n".join(map(printable, lines)))


def _bar(students: Sequence[T]) -> Iterator[T]:
    with click.progressbar(students, label="Marking", show_pos=True, file=sys.stderr) as bar:
        yield from bar


COMMANDS = assign, grade
