"""The fields of a graph file and a routing table, and their types. The JSON Schema comes from here too."""

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from euleragent_kit.spec.parse import Quoted

NUMBER = r"[-+]?(?:0|[1-9][0-9]{0,17})(\.[0-9]+)?([eE][-+]?[0-9]{1,2})?|[-+]?(\.[0-9]+)"
WEB_SEARCH = "web.search"  # the tool that `max_web_search_calls` and `dedupe_web_search` are about
SCORE = "judge.score"  # the field through which a rule reads the latest score
WORDS = {"true": True, "false": False, "null": None, "": None}


def typed(value: Any) -> Any:
    """Where a value may be of any type: unquoted true, false, null and numbers are typed, and the rest is text."""
    if isinstance(value, list):
        return [typed(item) for item in value]
    if isinstance(value, dict):
        return {str(key): typed(item) for key, item in value.items()}
    if type(value) is not str:
        return str(value) if isinstance(value, Quoted) else value
    if number := re.fullmatch(NUMBER, value):
        return float(value) if number.lastindex else int(value)
    return WORDS.get(value.lower(), value)


def is_null(value: Any) -> bool:
    return type(value) is str and value in ("null", "Null", "NULL", "~")


Name = Annotated[str, Field(min_length=1)]
# Not for ids and routes, where `null` is a good name.
Nullable = BeforeValidator(lambda value: None if is_null(value) else value)
Limit = Annotated[int, Field(ge=1, le=1_000_000_000)]
Count = Annotated[int, Field(ge=0, le=1_000_000_000)]
Number = Annotated[float, Field(allow_inf_nan=False)]
Value = Annotated[Any, BeforeValidator(typed)]


class Part(BaseModel):
    """A mapping in a file. Every scalar arrives as text, and pydantic converts it where a field is not text."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Defaults(Part):
    max_iterations: Limit | None = Field(None, description="How often each judge may run.")
    max_model_calls: Count | None = Field(None, description="The fuse: a call past it ends the run exhausted.")
    max_total_tool_calls: Count | None = None
    max_web_search_calls: Count | None = None
    dedupe_web_search: bool = False
    pass_threshold: Number = Field(0.85, ge=0, le=1, description="Told to a model judge; never overrides its route.")


class Runner(Part):
    mode: Literal["execute", "plan"] = Field("execute", description="A plan node waits for approval of its tools.")
    force_tool: Annotated[Name | None, Nullable] = None
    min_proposals: Count = 0
    max_loops: Limit | None = Field(None, description="How often this node may run.")
    exclude_tools: tuple[Name, ...] = ()


class Artifacts(Part):
    primary: Annotated[Name | None, Nullable] = None


class Guardrails(Part):
    tool_call_budget: dict[str, Count] = Field(default_factory=dict)


class RuleSpec(Part):
    route: Name
    contains: Name | None = None
    regex: Name | None = None
    case_sensitive: bool = False
    field: Name | None = None
    equals: Value = None
    one_of: Annotated[list[Value], Field(min_length=1)] | None = None
    at_least: Number | None = None
    below: Number | None = None
    default: Value = None

    def to_ir(self) -> dict[str, Any]:
        """The fields that were written; `equals: null` is one of them."""
        rule = self.model_dump(exclude_unset=True)
        return {key: value for key, value in rule.items() if key != "case_sensitive" or value}


class Judge(Part):
    route_values: tuple[Name, ...] = Field(min_length=1, description="Every route that the judge may pick.")
    max_iterations: Limit | None = None
    verdict_schema: Literal["evaluator_v1"] | None = Field(None, alias="schema")
    rules: Annotated[tuple[RuleSpec, ...], Field(min_length=1)] | None = None
    table: Annotated[Name | None, Nullable] = Field(
        None, description="A routing table, in or below this file's folder."
    )
    otherwise: Name | None = Field(None, description="The route when no rule hits.")
    park: bool = Field(False, description="When no rule hits, wait for approval.")

    @property
    def by_model(self) -> bool:
        return self.rules is None and self.table is None


class Node(Part):
    id: Name
    kind: Literal["llm", "judge", "until"]
    prompt: Annotated[str | None, Nullable] = Field(
        None, description="What an llm node is to write, or a judge's rubric."
    )
    retries: int = Field(0, ge=0, le=10)
    model_calls: Count | None = Field(None, description="The most that one attempt makes: 1, or 0 for plain code.")
    runner: Runner | None = None
    artifacts: Artifacts | None = None
    guardrails: Guardrails | None = None
    judge: Judge | None = None
    max: int = Field(3, ge=1, le=8, description="How often an until node may run.")


class Edge(Part):
    source: Name = Field(alias="from")
    target: Name = Field(alias="to")
    when: Name = Field("true", description="true, approvals_resolved, judge.route == X, exhausted, error or rejected.")
    label: str | None = None


class Finalize(Part):
    artifact: Annotated[Name | None, Nullable] = None


class StateField(Part):
    type: Literal["string", "integer", "float", "list", "dict"]
    merge: Literal["append_list", "sum_int", "concat_str", "last_write", "first_write"] = Field(
        "last_write", description="How what a node writes joins the value that is there."
    )


class GraphFile(Part):
    id: str | None = None
    version: str | None = None
    category: str | None = None
    description: str | None = None
    defaults: Defaults | None = None
    state_schema: dict[str, StateField] | None = Field(None, description="The fields that nodes may write.")
    nodes: tuple[Node, ...] = Field(min_length=1, description="The first node is the entry.")
    edges: tuple[Edge, ...]
    finalize: Finalize | None = None


class Domain(Part):
    priority: int = Field(50, ge=-1_000_000_000, le=1_000_000_000)
    keywords: tuple[Name, ...] = ()
    patterns: tuple[Name, ...] = ()
    require_confirm: bool = False
    description: str | None = None


class TableFile(Part):
    domains: dict[str, Domain] = Field(min_length=1)


def json_schema() -> Any:
    """For editors. It accepts what the reader does, as an editor's own YAML library would read it."""
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | _as_edited(GraphFile.model_json_schema())


def _as_edited(part: Any) -> Any:
    if isinstance(part, list):
        return [_as_edited(item) for item in part]
    if not isinstance(part, dict):
        return part
    part = {key: _as_edited(value) for key, value in part.items()}
    if part.get("type") == "string":  # an editor makes a number of the name 1, and a boolean of `true`
        part["type"] = ["string", "number", "boolean", "null"]
    if isinstance(part.get("additionalProperties"), dict):  # names of the user's own, of which there may be none
        part["type"] = ["object", "null"]
    if "anyOf" in part and "$ref" not in part["anyOf"][0]:  # a section may be empty, but a limit left blank is a fault
        part["anyOf"] = [option for option in part["anyOf"] if option != {"type": "null"}]
    return part
