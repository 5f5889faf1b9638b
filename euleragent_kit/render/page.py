"""Fills the HTML templates. Every value is escaped unless it is already Markup."""

from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from jinja2 import Environment
    from markupsafe import Markup


def fill(template: str, /, **values: Any) -> "Markup":
    from markupsafe import Markup

    return Markup(_templates().get_template(template).render(values).strip())


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined

    from euleragent_kit.render.colours import coloured

    loader = PackageLoader("euleragent_kit.render")
    templates = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.globals["coloured"] = coloured
    return templates
