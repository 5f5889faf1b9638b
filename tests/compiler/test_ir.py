import json

import jsonschema
import pytest
import yaml
from graphs import REVIEW, VALID_EXAMPLES, changed, valid_graphs
from hypothesis import given
from hypothesis import strategies as st

import euleragent_kit as ek
from euleragent_kit.compiler.ir import identifiers
from euleragent_kit.render.ir import compact
from euleragent_kit.spec.fields import json_schema


def test_a_judge_becomes_an_ast_and_a_path_map():
    ir = ek.compile(text=REVIEW)
    branches = [
        {"route_value": "send", "target_node": "finalize", "condition": "judge.route == send"},
        {"route_value": "again", "target_node": "rework", "condition": "judge.route == again"},
    ]
    ast = {"type": "conditional_router", "source_node": "review", "state_key": "route", "branches": branches}
    judge = {"schema": "evaluator_v1", "route_values": ["send", "again"], "ast": ast}
    assert ir["nodes"][1] == {"id": "review", "kind": "judge", "judge": judge}
    assert ir["langgraph_builder"]["add_conditional_edges"] == [
        {"source": "review", "path_function": "route_review", "path_map": {"send": "finalize", "again": "rework"}}
    ]
    assert ir["limits"] == {"review": 3}


@given(valid_graphs(), st.randoms())
def test_layout_does_not_show_in_the_ir(graph, random):
    document = json.loads(graph.source.text)
    entry, *others = document["nodes"]
    document["nodes"] = [entry, *random.sample(others, len(others))]
    random.shuffle(document["edges"])
    ir = ek.compile(graph)
    assert ek.compile(text=yaml.safe_dump(document, allow_unicode=True)).to_json() == ir.to_json()
    assert json.loads(compact(ir)) == ir


def test_defaults_that_are_written_out_do_not_show_either():
    text = changed(REVIEW, "draft, kind: llm", "draft, kind: llm, retries: 0, runner: {mode: execute}")
    text = changed(changed(text, "judge: {", "judge: {schema: evaluator_v1, "), "== send", "=='send'")
    assert ek.compile(text=text).to_json() == ek.compile(text=REVIEW).to_json()


def test_each_name_gets_an_identifier_of_its_own():
    names = identifiers("route_", ["a-b", "a_b", "a_b_2", "ﬁx", "fix", "평가"])
    assert len(set(names.values())) == 6 and all(name.isidentifier() for name in names.values())


@pytest.mark.parametrize("path", VALID_EXAMPLES, ids=lambda path: path.stem)
def test_the_schema_accepts_the_examples_and_refuses_a_typo(path):
    document = yaml.safe_load(path.read_text(encoding="utf-8"))
    document["edges"].append({"from": 1, "to": "x", "when": True})
    jsonschema.validate(document, json_schema())
    document["nodes"][0]["knid"] = "llm"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(document, json_schema())
