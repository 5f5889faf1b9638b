"""What several commands share."""

import json
from typing import Any

import click

text_or_json = click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)


def echo_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2, ensure_ascii=False))
