"""Commands that read a graph file and do not run it: validate, compile, show and schema."""

from pathlib import Path

import click

from euleragent_kit.base.errors import KitError
from euleragent_kit.base.files import write_generated
from euleragent_kit.base.text import printable
from euleragent_kit.cli.options import echo_json, text_or_json
from euleragent_kit.diagnostics import Report
from euleragent_kit.diagnostics.catalogue import LANGUAGES, language, phrase

force_option = click.option("--force", is_flag=True, help="Replace the --out file, even if it holds someone's edits.")


@click.command()
@click.argument("files", nargs=-1, required=True)
@text_or_json
@click.option(
    "--lang", type=click.Choice(list(LANGUAGES), case_sensitive=False), help="Default: EULERAGENT_LANG, or en."
)
@click.option("--fix", is_flag=True, help="Rewrite each file with the fixes that have one right answer.")
def validate(files: tuple[str, ...], form: str, lang: str | None, fix: bool) -> None:
    """Report every mistake in FILES, and how to fix it."""
    lang, status, results = language(lang), 0, []
    for file in files:
        try:
            report = _validate(file, lang, fix)
        except KitError as error:
            click.echo(f"Error: {error}", err=True)
            results.append({"file": file, "valid": False, "diagnostics": [], "error": str(error)})
            status = 2
            continue
        status = max(status, not report.ok)
        if form == "json":
            results.append(report.to_json())
        else:
            click.echo(f"{file}\n{report}\n" if len(files) > 1 else str(report))
    if form == "json":
        echo_json(results)
    raise SystemExit(int(status))


def _validate(file: str, lang: str, fix: bool) -> Report:
    from euleragent_kit import checks
    from euleragent_kit.base.files import write_bytes
    from euleragent_kit.spec.source import Source

    source = Source.of_file(file)
    if fix:
        source, titles = checks.fixed(source, lang)
        if titles:
            write_bytes(file, source.to_bytes())
        for title in titles:
            click.echo(f"{file}: {phrase('fixed', lang, {'title': printable(title)})}", err=True)
    return checks.validate(source, lang=lang)


@click.command("compile")
@click.argument("file")
@click.option("--format", "form", type=click.Choice(["json", "python"]), help="Default: json; python for a .py file.")
@click.option("--out", metavar="FILE", help="Default: standard output.")
@force_option
def compile_(file: str, form: str | None, out: str | None, force: bool) -> None:
    """Compile FILE to its IR, or to a Python file that needs no kit."""
    import euleragent_kit as ek

    if form is None and out and Path(out).suffix.lower() == ".py":
        form = "python"
    result = ek.export(file) if form == "python" else ek.compile(file).to_json()
    if out is None:
        click.echo(result, nl=False)
    else:
        _write(out, result.encode(), file, force)


@click.command()
@click.argument("file")
@click.option("--out", metavar="FILE", help="A .svg, .png or .dot file. Default: the graph as text.")
@force_option
def show(file: str, out: str | None, force: bool) -> None:
    """Draw FILE, also when it is broken."""
    import euleragent_kit as ek

    diagram = ek.show(file)
    if out is None:
        click.echo(str(diagram))
    else:
        _write(out, diagram.to_bytes(Path(out).suffix.lower().lstrip(".")), file, force)


@click.command()
def schema() -> None:
    """Print the JSON Schema of graph files, for editors."""
    from euleragent_kit.spec.fields import json_schema

    echo_json(json_schema())


def _write(out: str, data: bytes, source: str, force: bool) -> None:
    if Path(out).suffix.lower() in (".yaml", ".yml", ".ipynb") or Path(out).resolve() == Path(source).resolve():
        raise KitError(f"--out {out} would overwrite a file that is written by hand. Choose another name.")
    if not write_generated(out, data, force=force):
        raise KitError(f"{out} was written or edited by someone, so it is left as it is. To replace it, add --force.")
    click.echo(f"Wrote {out}", err=True)


COMMANDS = validate, compile_, show, schema
