"""Each finding is made for its faulty graph, and not for the sound twin. A run shows that each error is true."""

import inspect

import lint_mistakes
import pytest

import euleragent_kit as ek

MISTAKES = [
    function
    for function in vars(lint_mistakes).values()
    if inspect.isfunction(function) and list(inspect.signature(function).parameters) == ["sound"]
]
INPUTS = [{"text": text, "messages": ["Hello"]} for text in ("good", "bad", "odd words")]


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake.__name__)
def test_the_finding_points_at_its_line_and_the_twin_is_clean(mistake):
    report = ek.lint_langgraph(mistake(sound=False))
    [found] = [found for found in report.diagnostics if found.severity != "hint"]
    code, _, words = found.source_line.partition("  # ")[2].partition(": ")
    assert (found.code, found.file.endswith("lint_mistakes.py")) == (code, True) and words in found.help
    assert found.source_line.strip() in inspect.getsource(mistake)
    assert ek.lint_langgraph(mistake(sound=False), lang="ko").diagnostics[0].message != found.message
    assert ek.lint_langgraph(mistake(sound=True)).diagnostics == ()


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake.__name__)
def test_every_error_is_one_that_a_run_meets(mistake):
    graph = mistake(sound=False)
    if ek.lint_langgraph(graph).ok or mistake.__name__.startswith("a_subgraph_that"):  # it fails in silence
        return
    try:
        app = graph.compile()
    except ValueError:
        return
    inputs = [{"text": ""}] if mistake is lint_mistakes.the_judge_writes_a_label_that_the_map_lacks else INPUTS
    assert not ek.trace(app, *inputs)


def test_a_loop_says_what_it_costs_at_the_graphs_own_limit():
    graph = lint_mistakes.a_grader_loop_has_no_limit(sound=False).compile()
    assert "10,007 steps: about 5,003 rounds" in ek.lint_langgraph(graph).diagnostics[0].consequence
    limited = graph.with_config(recursion_limit=25)
    assert "25 steps: about 12 rounds" in ek.lint_langgraph(limited).diagnostics[0].consequence


def test_only_the_map_of_a_prebuilt_router_can_be_mended():
    graph = lint_mistakes.fork(lint_mistakes.tools_condition, {"tools": "fix", "end": "__end__"})
    assert ek.lint_langgraph(graph).errors[0].help == "Add `END: END` to the path map."


def test_the_report_in_words():
    reports = [ek.lint_langgraph(lint_mistakes.a_misspelt_label(sound=False), lang=lang) for lang in ("en", "ko")]
    assert "^^^^^^^^\n" in str(reports[0]) and "revize" in reports[1].as_html()
    assert reports[0].to_json()["diagnostics"][0]["file"].endswith("lint_mistakes.py")
