"""Commands that ask how well a graph does with judges that err: measure and forecast."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from euleragent_kit.base.errors import KitError
from euleragent_kit.cli.options import echo_json, text_or_json

pass_option = click.option(
    "--pass", "passes", multiple=True, metavar="JUDGE=ROUTE", help="A route that passes a draft, where that is unclear."
)


@click.command()
@click.argument("file")
@click.argument("drafts")
@click.option("--model", metavar="PROVIDER:NAME", help="A real model, for judges with no column of verdicts.")
@click.option("--repeats", default=1, show_default=True, help="How often such a judge reads each draft.")
@click.option("--at-once", default=4, show_default=True, help="How many model calls to make at a time.")
@pass_option
@click.option("--out", metavar="FILE", help="Where to save the trial. A model's goes to NAME.trial.csv by default.")
@text_or_json
def measure(
    file: str,
    drafts: str,
    model: str | None,
    repeats: int,
    at_once: int,
    passes: tuple[str, ...],
    out: str | None,
    form: str,
) -> None:
    """Compare the judges of FILE with the labels in DRAFTS, a CSV file."""
    import euleragent_kit as ek
    from euleragent_kit.analysis.measure import unread_trial

    graph, named = ek.load(file), _passes(passes)
    if out or (model and unread_trial(graph, drafts, repeats, named).pending):
        out = _place_for_verdicts(drafts, out)
    trial = ek.measure(graph, drafts, model=model, repeats=repeats, passes=named, at_once=at_once)
    if out:
        trial.save(out)
        click.echo(f"Wrote {out}", err=True)
    _show(trial, form)
    raise SystemExit(1 if trial.pending else 0)


@click.command()
@click.argument("file")
@click.argument("trial")
@click.option("--good", multiple=True, required=True, metavar="NODE=CHANCE", help="A node that writes: draft=0.5.")
@click.option("--hand-off", "hand_offs", multiple=True, metavar="NODE", help='A node that sends no draft; "" for none.')
@pass_option
@text_or_json
def forecast(
    file: str, trial: str, good: tuple[str, ...], hand_offs: tuple[str, ...], passes: tuple[str, ...], form: str
) -> None:
    """Work out how often FILE sends a bad draft, from the verdicts in TRIAL, a CSV file."""
    import euleragent_kit as ek

    chances = {}
    for pair in good:
        node, _, chance = pair.rpartition("=")
        with suppress(ValueError):
            chances[node] = float(chance)
        if not node or node not in chances:
            raise KitError(f"--good takes a node and a chance from 0 to 1, such as draft=0.5, not {pair!r}.")
    graph = ek.load(file)
    named = list(filter(None, hand_offs)) if hand_offs else None
    _show(ek.forecast(graph, ek.measure(graph, trial, passes=_passes(passes)), good=chances, hand_offs=named), form)


def _passes(pairs: tuple[str, ...]) -> dict[str, list[str]]:
    passes: dict[str, list[str]] = {}
    for pair in pairs:
        judge, _, route = pair.partition("=")
        if not route:
            raise KitError(f"--pass takes a judge and one of its routes, such as evaluate=good, not {pair!r}.")
        passes.setdefault(judge, []).append(route)
    return passes


def _place_for_verdicts(drafts: str, out: str | None) -> str:
    """Checked before any call is paid for: the file can be written, and is no other work of the user's."""
    from euleragent_kit.base.files import read_bytes, write_bytes

    source = Path(drafts)
    target = Path(out) if out else source.with_name(source.stem.removesuffix(".trial") + ".trial.csv")
    if target.resolve() == source.resolve():
        write_bytes(target, read_bytes(source))
    elif target.exists():
        raise KitError(f"{target} is there already. Choose another --out or, if it is a trial, give it as DRAFTS.")
    else:
        write_bytes(target, b"")
        target.unlink()
    return str(target)


def _show(result: Any, form: str) -> None:
    if form == "json":
        echo_json(result.to_json())
    else:
        click.echo(str(result))


COMMANDS = measure, forecast
