"""What several commands share."""

from typing import Any

import click

from euleragent_kit.base.text import json_text

text_or_json = click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)


def echo_json(value: Any) -> None:
    click.echo(json_text(value, indent=2))
