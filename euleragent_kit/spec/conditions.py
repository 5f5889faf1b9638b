"""An edge's `when`, read as the choice that takes the edge. There is no expression language."""

import re
from functools import lru_cache

FINALIZE = "finalize"
# A judge's choices are its routes. These are the others; a route cannot start with a colon.
NEXT, EXHAUSTED, ERROR, REJECTED = ":next", ":exhausted", ":error", ":rejected"
SIDE_EXITS = EXHAUSTED, ERROR, REJECTED  # these need no edge: with none, the run ends
KEYWORDS = {"true": NEXT, "approvals_resolved": NEXT, "exhausted": EXHAUSTED, "error": ERROR, "rejected": REJECTED}
ROUTE = re.compile(r"""judge\.route\s*==(?!=)\s*(?:"(.+)"|'(.+)'|(\S.*))""")


@lru_cache(maxsize=1024)
def choice_of(when: str) -> str | None:
    """None if `when` does not parse."""
    when = when.strip()
    if found := ROUTE.fullmatch(when):
        route = found[1] or found[2] or found[3]
        return None if route.startswith(":") else route
    return KEYWORDS.get("true" if when in ("True", "TRUE") else when)


def condition_of(choice: str) -> str:
    """The `when` to write for a choice."""
    if choice.startswith(":"):
        return "true" if choice == NEXT else choice[1:]
    plain = f"judge.route == {choice}"
    return plain if choice_of(plain) == choice else f'judge.route == "{choice}"'


def edge_name(node: str, choice: str) -> str:
    if choice == NEXT:
        return f"the edge from {node}"
    return f"the {choice[1:]} edge of {node}" if choice.startswith(":") else f"the route {choice} of {node}"
