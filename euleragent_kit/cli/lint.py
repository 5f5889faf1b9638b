"""`euleragent graph lint`."""

from collections.abc import Iterator
from dataclasses import replace

import click

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.text import printable
from euleragent_kit.cli.options import echo_json, text_or_json
from euleragent_kit.diagnostics import Report
from euleragent_kit.diagnostics.catalogue import LANGUAGES, language


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE.py[:NAME]...")
@text_or_json
@click.option(
    "--lang", type=click.Choice(list(LANGUAGES), case_sensitive=False), help="Default: EULERAGENT_LANG, or en."
)
def lint(files: tuple[str, ...], form: str, lang: str | None) -> None:
    """Find the mistakes in hand-written LangGraph.

    This imports each file, which runs its top-level code, so lint only code that you trust. The lint itself runs no
    node or router.

    NAME is a graph in the file, or a function that makes one, which is then called. With no NAME, every graph at the
    top level is linted. For a langgraph.json, so is every graph that it lists.

    Exits with 1 if there is an error in a graph, and with 2 if a file cannot be imported.
    """
    lang, status, results = language(lang), 0, []
    for file, found in (each for argument in files for each in _linted(argument, lang)):
        if isinstance(found, KitError):
            click.echo(f"Error: {found}", err=True)
            results.append({"file": file, "valid": False, "diagnostics": [], "error": str(found)})
            status = 2
        else:
            results.append(found.to_json())
            status = max(status, int(not found.ok))
            if form == "text":
                click.echo(f"{printable(file)}\n{found}\n")
    if form == "json":
        echo_json(results)
    raise SystemExit(status)


def _linted(argument: str, lang: str) -> Iterator[tuple[str, Report | KitError]]:
    from euleragent_kit.lint.findings import lint_langgraph
    from euleragent_kit.lint.loading import graphs_of, origins_in

    try:
        origins = origins_in(argument)
    except KitError as error:
        yield argument, error
        return
    for origin in origins:
        try:
            with graphs_of(origin) as graphs:
                reports = {name: lint_langgraph(graph, lang=lang) for name, graph in graphs.items()}
        except KitError as error:
            yield str(origin), error
            continue
        for name, report in list(reports.items()):
            parts = [inner for each in reports.values() for graphs in each.graph.inside.values() for inner in graphs]
            if any(inner.builder is report.graph.builder for inner in parts):
                del reports[name]  # a subgraph is reported with a graph that holds it, even if it calls that one too
            else:
                file = str(origin._replace(name=name))
                yield file, replace(report, file=file)


COMMANDS = (lint,)
