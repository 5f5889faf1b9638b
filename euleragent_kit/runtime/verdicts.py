"""A judge's reply -> one declared route, or a failure. Never a guess."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from euleragent_kit.base.spelling import did_you_mean
from euleragent_kit.runtime.state import NodeFailure, brief

FENCE = re.compile(r"```(?:[\w-]*[ \t]*\r?\n|json\b)?(.*)```", re.DOTALL | re.IGNORECASE)


class Verdict(NamedTuple):
    route: str
    score: float | None = None
    reason: str = ""
    suggestions: tuple[str, ...] = ()


class UnclearVerdict(NodeFailure):
    """A reply is not one declared route."""


def read_verdict(reply: str, routes: Sequence[str]) -> Verdict:
    """Read a model's reply: a JSON verdict or a bare route. Raises UnclearVerdict.

    It may follow a <think> block, sit in a code fence, or differ from one route in case only.
    """
    answer = unwrapped(reply)
    fields = json_object(answer) if answer.startswith("{") else {"route": answer}
    if isinstance(route := fields.get("route"), str):
        route = unicodedata.normalize("NFC", route.strip())
        alike = [name for name in routes if name.casefold() == route.casefold()]
        fields["route"] = alike[0] if len(alike) == 1 else route
    return verdict_of(fields, routes)


def verdict_of(given: Any, routes: Sequence[str]) -> Verdict:
    """Check a route, or a whole verdict, exactly as it is given."""
    if isinstance(given, str) and given in routes:
        return Verdict(given)
    if isinstance(given, Verdict):
        given = given._asdict()
    fields = given if isinstance(given, Mapping) else {"route": given}
    if "route" not in fields:
        raise UnclearVerdict(f"The verdict {brief(given)} has no route.")
    route, score, suggestions = fields["route"], fields.get("score"), fields.get("suggestions") or ()
    if not isinstance(route, str) or (route := unicodedata.normalize("NFC", route)) not in routes:
        hint = did_you_mean(route, routes) if isinstance(route, str) else ""
        raise UnclearVerdict(f"{brief(route)} is not one of the routes ({', '.join(routes)}).{hint}")
    if score is not None and (isinstance(score, bool) or not isinstance(score, int | float) or not 0 <= score <= 1):
        score = None  # the route decides, so a score on some other scale is left out and fails nothing
    suggestions = suggestions if isinstance(suggestions, list | tuple) else [suggestions]
    return Verdict(
        routes[routes.index(route)],  # as plain text, where an Enum was given
        None if score is None else float(score),
        str(fields.get("reason") or ""),
        tuple(map(str, suggestions)),
    )


def without_thinking(reply: str) -> str:
    """What a model thinks aloud is not its answer."""
    reply = reply.strip()
    thoughts, closed, answer = reply.partition("</think>")
    if reply.startswith("<think>"):
        if not closed:
            raise UnclearVerdict("The reply ends inside its <think> block, before any answer.")
        return without_thinking(answer) if answer.lstrip().startswith("<think>") else answer.strip()
    # Some chat templates open the block in the prompt. A reply that has both tags further on only speaks of them.
    if closed and "<think>" not in thoughts:
        return answer.strip()
    return reply


def unwrapped(reply: str) -> str:
    """The answer, without thinking or a code fence. A tag inside a JSON string is quoted, and closes no thinking."""
    try:
        json.loads(whole := _unfenced(reply.strip()))
    except (ValueError, RecursionError):
        return _unfenced(without_thinking(reply))
    return whole


def _unfenced(text: str) -> str:
    return fenced[1].strip() if (fenced := FENCE.fullmatch(text)) else text


def json_object(text: str) -> dict[str, Any]:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(dict(pairs)) < len(pairs):
            raise ValueError  # of two routes, `json` would keep the last
        return dict(pairs)

    try:
        if isinstance(fields := json.loads(text, object_pairs_hook=once_each), dict):
            return fields
    except (ValueError, RecursionError):
        pass
    raise UnclearVerdict(f"The reply {brief(text)} is not one JSON object with each key once.")
