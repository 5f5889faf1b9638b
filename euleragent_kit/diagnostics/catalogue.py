"""The codes, and the step from a fault's name to its words."""

import os
from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from euleragent_kit.base.errors import KitError
from euleragent_kit.diagnostics import Fault

LANGUAGES = {"en": "english", "ko": "korean"}
READING, PATTERN, GRAPH = 1, 2, 3  # the stages of validation
LINT = 4  # for a code that only hand-written LangGraph can get


class CodeInfo(NamedTuple):
    severity: str
    stage: int
    when: str  # for the reference page


CODES = {
    "YAML_SYNTAX_ERROR": CodeInfo("error", READING, "The text is not YAML that can be read."),
    "LIMIT_EXCEEDED": CodeInfo(
        "error", READING, "Over 5 MB, 50 levels of nesting or 1,000,000 values, aliases expanded."
    ),
    "DUPLICATE_KEY": CodeInfo("error", READING, "One mapping has the same key twice."),
    "UNKNOWN_FIELD": CodeInfo("error", READING, "A field is misspelt, misplaced or not in the format."),
    "MISSING_FIELD": CodeInfo("error", READING, "A required field is absent."),
    "INVALID_VALUE": CodeInfo("error", READING, "A value has the wrong type, is out of range, or is a reserved name."),
    "UNSUPPORTED_FEATURE": CodeInfo("error", READING, "A published field that lies outside judge routing."),
    "STATE_SCHEMA_MERGE_TYPE_MISMATCH": CodeInfo("error", PATTERN, "A state field's `merge` does not fit its `type`."),
    "DUPLICATE_NODE_ID": CodeInfo("error", PATTERN, "Two nodes have one id."),
    "UNKNOWN_NODE": CodeInfo("error", PATTERN, "An edge names a node that is not declared."),
    "INVALID_CONDITION": CodeInfo("error", PATTERN, "A `when` does not parse, or cannot leave that node."),
    "JUDGE_ROUTE_COVERAGE_ERROR": CodeInfo("error", PATTERN, "A route has no edge, or an undeclared route is used."),
    "JUDGE_ROUTE_DUPLICATE_EDGE": CodeInfo("error", PATTERN, "One route has two edges."),
    "AMBIGUOUS_EDGE_CONDITION": CodeInfo(
        "error", PATTERN, "A judge has unconditional edges, or a node two of one sort."
    ),
    "JUDGE_RUNNER_IGNORED": CodeInfo("warning", PATTERN, "A judge has a `runner`."),
    "INVALID_RULE": CodeInfo("error", PATTERN, "A bad pattern, test or routing table."),
    "RULE_SHADOWED": CodeInfo("warning", PATTERN, "An earlier rule plainly hits first every time."),
    "LOOKS_LIKE_PATTERN": CodeInfo("warning", PATTERN, "A keyword or a `contains` seems to be a regular expression."),
    "HITL_GATING_VIOLATION": CodeInfo("error", PATTERN, "`force_tool` is used outside `plan` mode."),
    "BUDGET_INCONSISTENT": CodeInfo("error", PATTERN, "A node's tool budget is above the graph's."),
    "TOOL_NEVER_RUNS": CodeInfo("warning", PATTERN, "A forced tool has a budget of 0, or is excluded."),
    "UNREACHABLE_NODE": CodeInfo("error", GRAPH, "No edge leads from the entry to a node."),
    "FINALIZE_UNREACHABLE": CodeInfo("error", GRAPH, "There is no way from a node to `finalize`."),
    "UNBOUNDED_CYCLE": CodeInfo("error", GRAPH, "No limit stops a loop."),
    "FAILS_OPEN": CodeInfo(
        "warning", GRAPH, "A failure, limit or refusal gets round a judge or a person to `finalize`."
    ),
    "UNTIL_WITHOUT_BUDGET": CodeInfo("hint", GRAPH, "A graph with an `until` has no `max_model_calls`."),
    "MISSING_START": CodeInfo("error", LINT, "No edge leaves START."),
    "NODE_RETURNS_LABEL": CodeInfo("error", LINT, "A function that returns a path-map key is added as a node."),
    "ROUTER_RETURNS_NONE": CodeInfo("warning", LINT, "A router can fall off its end, or return `None`."),
    "ROUTER_WRITES_STATE": CodeInfo("warning", LINT, "A router assigns to the state, and the change is lost."),
    "HINT_MISMATCH": CodeInfo("warning", LINT, "A `Literal` return hint and the function's body disagree."),
    "UNDECLARED_KEY": CodeInfo("warning", LINT, "A node returns, or a router reads, a key that the state lacks."),
    "STALE_VERDICT": CodeInfo("warning", LINT, "Two judges share a key, and the later one may write nothing."),
    "PARALLEL_WRITE": CodeInfo("warning", LINT, "Nodes that run in one step write a key that has no reducer."),
    "NOT_CHECKED": CodeInfo("hint", LINT, "Only a run can tell what a node or a router does."),
}


def language(asked: str | None = None) -> str:
    """The language asked for, else the one in EULERAGENT_LANG, else English. `ko_KR.UTF-8` counts as `ko`."""
    name = asked or os.environ.get("EULERAGENT_LANG") or "en"
    lang = name.lower().replace("-", "_").partition("_")[0]
    if lang not in LANGUAGES:
        raise KitError(f"There are no messages in {name!r}. Set the language (or EULERAGENT_LANG) to en or ko.")
    return lang


def words(lang: str) -> ModuleType:
    return import_module(f"euleragent_kit.diagnostics.{LANGUAGES[lang]}")


def code_of(name: str) -> str:
    return name.partition("/")[0]


def is_error(fault: Fault) -> bool:
    return CODES[code_of(fault.name)].severity == "error"


def word(name: str, facts: Mapping[str, Any], lang: str) -> list[str]:
    """A fault's message, consequence and help."""
    return [template.format_map(facts) for template in words(lang).MESSAGES[name]]


def phrase(name: str, lang: str, facts: Mapping[str, Any] | None = None) -> str:
    """The title of a fix, or a line of a report."""
    return str(words(lang).PHRASES[name].format_map(facts or {}))
