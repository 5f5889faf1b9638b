"""The reader and the JSON Schema agree, and neither refuses prose."""

import jsonschema
import pytest
import yaml
from graphs import REVIEW, changed

import euleragent_kit as ek
from euleragent_kit.spec.fields import Defaults, Judge, Node, Runner, json_schema

PLACES = {
    Defaults: ("defaults: {max_iterations: 3}", "defaults: {%s}"),
    Node: ("{id: draft, kind: llm}", "{id: draft, kind: llm, %s}"),
    Runner: ("{id: draft, kind: llm}", "{id: draft, kind: llm, runner: {%s}}"),
    Judge: ("[send, again]", "[send, again], %s"),
}
NAMES = {"id", "kind", "route_values", "otherwise", "judge"}  # `null` is a good name, and a judge needs its section
FIELDS = [
    (part, field.alias or name) for part in PLACES for name, field in part.model_fields.items() if name not in NAMES
]


@pytest.mark.parametrize(("part", "key"), FIELDS, ids=[key for _, key in FIELDS])
def test_the_schema_accepts_null_where_the_reader_does(part, key):
    old, new = PLACES[part]
    text = changed(changed(REVIEW, old, new % f"{key}: null"), "rework, kind: llm", "rework, kind: until")
    by_schema = jsonschema.Draft202012Validator(json_schema()).is_valid(yaml.safe_load(text))
    assert by_schema == ek.validate(text=text).ok


@pytest.mark.parametrize(
    "prompt",
    [
        "“Sorry” is better than “oops”",
        "“Sorry”",
        "‘Late’ isn’t ‘lost’",
        "„Ja“ oder „nein“",
        "“It’s late” will do",
        "Note:\u00a0be kind",
    ],
)
def test_prose_with_quotations_is_read_as_it_stands(prompt):
    text = changed(REVIEW, "- {id: draft, kind: llm}", f"- id: draft\n    kind: llm\n    prompt: {prompt}")
    assert ek.load(text=text).nodes[0].prompt == prompt


def test_the_schema_accepts_an_empty_section_of_the_users_own_names():
    text = changed(REVIEW, "draft, kind: llm", "draft, kind: llm, guardrails: {tool_call_budget: }") + "state_schema:\n"
    assert ek.validate(text=text).ok and jsonschema.Draft202012Validator(json_schema()).is_valid(yaml.safe_load(text))
