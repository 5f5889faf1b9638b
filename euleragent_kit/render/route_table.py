"""Where a routing table sends a text: the rule that won, and those that hit and lost."""

from euleragent_kit.render.page import fill
from euleragent_kit.routing.route_table import Explanation


def text(found: Explanation) -> str:
    first = f"{found.domain}: {found.reason}" if found.rule else f"No domain: {found.reason}"
    return "\n".join([first, *(f"  {rule.domain}: {rule} also hits, but {why}" for rule, why in found.losers)])


def html(found: Explanation) -> str:
    return fill("route_table.html", found=found)
