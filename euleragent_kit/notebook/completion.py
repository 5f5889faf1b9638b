"""What the workbench offers to complete: the fields of the schema, and the graph's own names."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from euleragent_kit.spec.conditions import FINALIZE, KEYWORDS, condition_of
from euleragent_kit.spec.edits import written
from euleragent_kit.spec.fields import WEB_SEARCH, GraphFile
from euleragent_kit.spec.graph import Graph
from euleragent_kit.spec.recover import UNREAD


def words(graph: Graph | None) -> dict[str, Any]:
    """A tree in the shape of a file, without its lists.

    Each part has some of `info`, `values`, `fields` (parts by key) and `any` (the part under a key of the user's own).
    """
    own = _own_names(graph) if graph else {}

    def part(schema: dict[str, Any], place: str) -> dict[str, Any]:
        found: dict[str, Any] = {"info": schema["description"]} if "description" in schema else {}
        for form in _forms(schema):
            if "properties" in form:
                found["fields"] = {key: part(inner, f"{place}.{key}") for key, inner in form["properties"].items()}
            elif isinstance(form.get("additionalProperties"), dict):
                found["any"] = part(form["additionalProperties"], f"{place}.*")
            elif form.get("type") == "boolean":
                found["values"] = ["true", "false"]
            elif "enum" in form or "const" in form:
                found["values"] = form.get("enum") or [form["const"]]
        if place in own:
            found["values"] = [written(name) for name in dict.fromkeys(own[place]) if name != UNREAD]
        return found

    return part(_schema(), "")


def _own_names(graph: Graph) -> dict[str, list[str]]:
    nodes = list(graph.index)
    routes = [route for node in graph.nodes if node.judge for route in node.judge.route_values if route != UNREAD]
    tools = [node.runner.force_tool for node in graph.nodes if node.runner and node.runner.force_tool]
    return {
        ".edges.from": nodes,
        ".edges.to": [*nodes, FINALIZE],
        ".edges.when": [*map(condition_of, routes), *KEYWORDS],
        ".nodes.judge.otherwise": routes,
        ".nodes.judge.rules.route": routes,
        ".nodes.runner.force_tool": [*tools, WEB_SEARCH],
        ".nodes.runner.exclude_tools": [*tools, WEB_SEARCH],
    }


def _forms(schema: dict[str, Any]) -> Iterable[dict[str, Any]]:
    """What a value may be, with references followed and lists opened."""
    if "$ref" in schema:
        yield from _forms(_schema()["$defs"][schema["$ref"].rpartition("/")[2]])
    elif "items" in schema:
        yield from _forms(schema["items"])
    else:
        yield schema
        for option in schema.get("anyOf", ()):
            yield from _forms(option)


@cache
def _schema() -> dict[str, Any]:
    return GraphFile.model_json_schema()
