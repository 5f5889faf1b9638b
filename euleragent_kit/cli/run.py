"""`euleragent graph run`."""

import json
import sys
from typing import TYPE_CHECKING, Any

import click

from euleragent_kit.base.errors import KitError
from euleragent_kit.cli.options import echo_json, text_or_json
from euleragent_kit.spec.conditions import REJECTED

if TYPE_CHECKING:
    from euleragent_kit.runtime import Run


@click.command()
@click.argument("file")
@click.option("--input", "texts", multiple=True, metavar="TEXT", help="The text to start with. Several are joined.")
@click.option("--state", default="{}", metavar="JSON", help="The fields to start with, as a JSON object.")
@click.option("--verdicts", multiple=True, metavar="A,B", help="The routes that model judges pick, in order.")
@click.option("--approve", is_flag=True, help="Approve whatever waits for approval.")
@click.option("--reject", is_flag=True, help="Reject it.")
@click.option("--model", metavar="PROVIDER:NAME", help="A real model. Without one, nothing is contacted.")
@click.option("--engine", type=click.Choice(["graph", "pattern"]), default="graph", show_default=True)
@click.option("--out", metavar="DIR", help="The folder for artifacts. Without one, nothing is written.")
@text_or_json
def run(
    file: str,
    texts: tuple[str, ...],
    state: str,
    verdicts: tuple[str, ...],
    approve: bool,
    reject: bool,
    form: str,
    **options: Any,
) -> None:
    """Run FILE. At a terminal, you are asked for each verdict and approval that the options do not give."""
    from euleragent_kit import runtime

    if approve and reject:
        raise click.UsageError("Give --approve or --reject, not both.")
    result = runtime.run(
        file,
        texts,
        state=_fields(state),
        verdicts=[route.strip() for routes in verdicts for route in routes.split(",") if route.strip()],
        approve=approve if approve or reject else None,
        **options,
    )
    if _at_a_terminal():
        result = _answered(result)
    if form == "json":
        echo_json(result.to_json())
    else:
        from euleragent_kit.render.run import text

        click.echo(text(result, terminal=True))
    raise SystemExit(0 if result.outcome == "finalized" else 1)


def _fields(state: str) -> Any:
    try:
        if isinstance(fields := json.loads(state), dict):
            return fields
    except (ValueError, RecursionError):
        pass
    example = '{"intent": "search"}'
    raise KitError(f"--state needs a JSON object such as {example}, with its double quotes. It got: {state[:200]}")


def _at_a_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def _answered(result: "Run") -> "Run":
    """Questions go to standard error, so that standard output is only the result."""
    from euleragent_kit.render.run import question

    while waiting := result.waiting:
        click.echo(question(waiting), err=True)
        answer: Any
        try:
            if waiting.kind == "approval":
                answer = click.confirm("Approve?", default=None, err=True)
                if not answer and REJECTED in result.graph.exits[waiting.node]:  # the run goes on, and can use it
                    reason = click.prompt("Why not?", default="", show_default=False, prompt_suffix=" ", err=True)
                    answer = {"approve": False, "reason": reason}
            else:
                answer = click.prompt("Route", type=click.Choice(waiting.routes), err=True)
        except click.Abort:
            click.echo(err=True)
            break  # the run so far is still shown
        result = result.resume(answer)
    return result


COMMANDS = (run,)
