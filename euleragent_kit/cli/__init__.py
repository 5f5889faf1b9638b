"""The `euleragent` command. Each command imports what it needs when it runs, so that none waits for another's."""

import io
import sys
from typing import Any

import click

from euleragent_kit import __version__
from euleragent_kit.base.errors import KitError
from euleragent_kit.cli import analysis, classroom, course, graph_files, lint, measure, run
from euleragent_kit.diagnostics import GraphError


class _Main(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GraphError as error:
            click.echo(str(error), err=True)
            ctx.exit(1)
        except KitError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)


@click.group(cls=_Main, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="euleragent-kit")
def euleragent() -> None:
    """Learn, check and run judge graphs. New here? Run `euleragent learn`."""


@euleragent.group()
def graph() -> None:
    """Validate, compile, draw, run and test graph files."""


for command in (*graph_files.COMMANDS, *run.COMMANDS, *analysis.COMMANDS, *measure.COMMANDS, *lint.COMMANDS):
    graph.add_command(command)
for command in (*course.COMMANDS, *classroom.COMMANDS):
    euleragent.add_command(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # whatever the locale
    euleragent(prog_name="euleragent")
