"""The same LangGraph functions give the same result, by hand and in each of the kit's four ways."""

import asyncio
import runpy

import pytest
from apps import APPS
from graphs import EXAMPLES
from langchain_core.messages import HumanMessage

import euleragent_kit as ek

CONFIG = {"configurable": {"signature": "Ada"}}


@pytest.mark.parametrize(
    ("name", "text", "fields", "ending"),
    [
        ("corrective_rag", "How long does a refund take?", {}, "five working days. (handbook)"),
        ("corrective_rag", "When does the strike end?", {}, "ends on Friday. (news)"),
        ("corrective_rag", "Do you sell bicycles?", {}, "after 2 searches."),
        ("reflection", "", {"messages": [HumanMessage("Where is my order?")]}, "the wait. It arrives on Friday. Ada"),
    ],
)
def test_one_result_everywhere(name, text, fields, ending):
    graph, example = ek.load(EXAMPLES / "state" / f"{name}.yaml"), runpy.run_path(EXAMPLES / "state" / f"{name}.py")
    nodes, given = example["NODES"], {"text": text, **fields}
    by_hand = asyncio.run(example["by_hand"]().ainvoke(given, CONFIG))
    assert by_hand["text"].endswith(ending)
    states = [
        ek.run(graph, text, state=fields, nodes=nodes, config=CONFIG, engine=engine).state
        for engine in ("graph", "pattern")
    ]
    for app in (build(graph, nodes=nodes) for build in APPS.values()):
        states += [app.invoke(given, CONFIG), asyncio.run(app.ainvoke(given, CONFIG))]
    bookkeeping = ("error", ":run", "run.path", "judge.suggestions")
    for state in states:
        assert {key: value for key, value in state.items() if key not in bookkeeping} == by_hand


def test_a_table_tests_the_examples_own_judge():
    nodes = runpy.run_path(EXAMPLES / "state" / "corrective_rag.py")["NODES"]
    table = "cases: [{input: 'Is there a strike?', path: [retrieve, grade, rewrite, search, grade, answer]}]"
    assert ek.run_tests(text=table, graph=EXAMPLES / "state" / "corrective_rag.yaml", nodes=nodes).ok
