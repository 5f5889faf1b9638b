"""Commands that ask what a graph can do: paths and test."""

import click

from euleragent_kit.base.errors import KitError
from euleragent_kit.cli.options import echo_json, text_or_json
from euleragent_kit.diagnostics import GraphError


@click.command()
@click.argument("file")
@text_or_json
def paths(file: str, form: str) -> None:
    """Count the possible runs of FILE, and work out the worst cost."""
    import euleragent_kit as ek

    found = ek.paths(file)
    if form == "json":
        echo_json(found.to_json())
    else:
        click.echo(str(found))


@click.command("test")
@click.argument("files", nargs=-1, required=True)
@click.option("--mutate", is_flag=True, help="Also test the tests: which slips in the graph would they miss?")
def run_tables(files: tuple[str, ...], mutate: bool) -> None:
    """Run the test tables in FILES, such as review.tests.yaml."""
    import euleragent_kit as ek

    status = 0
    for file in files:
        try:
            results = ek.run_tests(file, mutate=mutate)
        except GraphError as error:
            click.echo(str(error), err=True)
            status = max(status, 1)
        except KitError as error:
            click.echo(f"Error: {error}", err=True)
            status = 2
        else:
            click.echo(f"{file}\n{results}\n" if len(files) > 1 else str(results))
            status = max(status, int(not results.ok))
    raise SystemExit(status)


COMMANDS = paths, run_tables
