"""The Python side of the widgets. tests/browser drives their front ends."""

import json
import re
from pathlib import Path

import pytest
from graphs import EXAMPLES, REVIEW, VALID_EXAMPLES, chain, changed, valid_graphs
from hypothesis import given, settings
from hypothesis import strategies as st

import euleragent_kit as ek
from euleragent_kit.render.picture import BLUE
from euleragent_kit.spec.fields import json_schema

EDITED, THEIRS = f"{REVIEW}# mine\n", f"{REVIEW}# theirs\n"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("review.yaml").write_bytes(REVIEW.encode())
    return tmp_path / "review.yaml"


def edit(bench, text, known=(REVIEW,), keep=None):
    return bench.answer({"text": text, "known": list(known), "keep": keep})


def between(text, start, end):
    """As JavaScript slices."""
    return text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le")


def test_a_missing_file_is_made_from_the_start_with_its_table_and_never_again(file):
    start = ek.example("rules/help_desk.yaml")
    bench = ek.workbench("my_work/desk.yaml", start=start)
    assert ek.compile(bench.graph) == ek.compile(start)
    edit(bench, REVIEW, [start.text])
    again = ek.workbench("my_work/desk.yaml", start=start)
    assert again.view()["text"] == REVIEW
    assert again.still() == bench.still()


def test_a_missing_file_with_no_start_says_where_it_came_from(file):
    assert "There was no new.yaml" in ek.workbench("new.yaml").view()["notice"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_saving_keeps_the_encoding_and_line_ends(file, encoding, newline):
    file.write_text(REVIEW, encoding=encoding, newline=newline)
    assert edit(ek.workbench(file), f"# 검토\n{REVIEW}")["saved"]
    assert file.read_bytes() == f"# 검토\n{REVIEW}".replace("\n", newline).encode(encoding)


def test_saving_goes_to_the_same_file_after_a_change_of_folder(file, monkeypatch):
    bench = ek.workbench("review.yaml")
    monkeypatch.chdir(file.parent.parent)
    edit(bench, EDITED)
    assert file.read_text(encoding="utf-8") == EDITED


def test_an_untouched_editor_follows_the_file(file):
    bench = ek.workbench(file)
    file.write_text(THEIRS, encoding="utf-8")
    assert edit(bench, REVIEW)["text"] == THEIRS == file.read_text(encoding="utf-8")


@pytest.mark.parametrize(("keep", "winner", "loser"), [("mine", EDITED, THEIRS), ("file", THEIRS, EDITED)])
def test_a_conflict_writes_nothing_until_it_is_settled_and_then_keeps_both(file, keep, winner, loser):
    bench = ek.workbench(file)
    file.write_text(THEIRS, encoding="utf-8")
    Path("review.copy1.yaml").write_text("older", encoding="utf-8")
    view = edit(bench, EDITED)
    assert (view["saved"], view["text"], view["known"]) == (False, EDITED, [REVIEW])
    assert file.read_text(encoding="utf-8") == THEIRS
    assert edit(bench, EDITED, keep=keep)["text"] == winner
    texts = [Path(f"review{part}.yaml").read_text(encoding="utf-8") for part in ("", ".copy1", ".copy2")]
    assert texts == [winner, "older", loser]


def test_an_edit_whose_answer_was_lost_is_no_conflict(file):
    bench = ek.workbench(file)
    edit(bench, EDITED)
    assert edit(bench, f"{EDITED}#", known=[REVIEW, EDITED])["saved"]


@pytest.mark.parametrize("text", [REVIEW, EDITED])
def test_a_deleted_file_comes_back_only_on_request(file, text):
    bench = ek.workbench(file)
    before = bench.news()
    file.unlink()
    assert bench.news() != before
    assert not edit(bench, text)["saved"]
    assert not file.exists()
    assert edit(bench, text, keep="mine")["saved"]
    assert file.read_text(encoding="utf-8") == text


def test_an_empty_start_is_a_valid_skeleton(file):
    assert ek.run(ek.workbench("new.yaml", start="").graph).path == ["draft"]


def test_completion_has_the_schema_and_the_names_of_the_last_readable_graph(file):
    top = edit(ek.workbench(file), REVIEW)["words"]["fields"]
    assert list(top) == list(json_schema()["properties"])
    assert top["nodes"]["fields"]["kind"]["values"] == ["llm", "judge", "until"]
    bench = ek.workbench(file)
    bench.view()
    edge = edit(bench, f"{REVIEW}  - {{from: ")["words"]["fields"]["edges"]["fields"]
    assert edge["to"]["values"] == ["draft", "review", "rework", "finalize"]
    assert {"judge.route == again", "rejected"} < set(edge["when"]["values"])


def test_a_file_that_cannot_be_read_is_left_alone(file):
    bench = ek.workbench(file)
    file.write_bytes(data := f"# café\n{REVIEW}".encode("cp1252"))
    assert "Not saved" in edit(bench, EDITED)["notice"]
    with pytest.raises(ek.GraphError, match="UTF-8"):
        ek.workbench(file)
    assert file.read_bytes() == data


def test_a_text_that_could_not_be_read_back_is_not_saved(file):
    assert "NUL" in edit(ek.workbench(file), f"{REVIEW}\0")["notice"]
    assert file.read_text(encoding="utf-8") == REVIEW


def test_every_stage_of_typing_a_graph_is_saved_and_shown(file):
    bench, before = ek.workbench(file), REVIEW
    for end in range(len(REVIEW) + 1):
        view = edit(bench, text := REVIEW[:end], [before])
        assert file.read_text(encoding="utf-8") == (before := text)
        assert view["diagram"] or view["caption"]
        spans = [(found["from"], found["to"]) for found in view["diagnostics"]]
        spans += [span for part in view["parts"] for span in part["yaml"]]
        assert all(0 <= start <= stop <= end for start, stop in spans)


def test_offsets_count_as_javascript_does(file):
    text = "description: 🙂🙂\n" + changed(REVIEW, "to: rework", "to: rewrok")
    [found] = edit(ek.workbench(file), text)["diagnostics"]
    [[change]] = found["fixes"]
    assert between(text, found["from"], found["to"]) == between(text, change["from"], change["to"]) == "rewrok"


@pytest.mark.parametrize("path", VALID_EXAMPLES, ids=lambda path: path.stem)
def test_each_node_and_edge_is_found_in_all_three_texts(file, path):
    text = path.read_text(encoding="utf-8").replace("draft", "🙂draft")
    bench = ek.workbench("new.yaml", start=path)
    view = edit(bench, text, [bench.view()["text"]])
    graph = bench.graph
    names = [node.id for node in graph.nodes] + [edge.target for edge in graph.edges]
    for name, part in zip(names, view["parts"], strict=True):
        assert name in between(text, *part["yaml"][0])
        assert name in between(view["ir"], *part["ir"][0])
        code = "".join(between(view["code"], *span) for span in part["code"])
        assert name in code or (name == "finalize" and "END" in code)


def play(stepper, *answers):
    for answer in answers:
        if answer == "back":
            view = stepper.answer({"back": "one"})
        else:
            view = stepper.answer({"answer": answer, "turn": len(stepper._answers)})
    return view


@settings(max_examples=30)
@given(valid_graphs(), st.randoms(use_true_random=False))
def test_any_way_through_the_stepper_is_the_run_with_those_answers(graph, random):
    stepper, verdicts = ek.stepper(graph, "ok", state={"score": 1}), []
    while not stepper.outcome:
        answer = random.choice([each for each in stepper._turn().answers if each not in (":reject", ":error")])
        verdicts += [] if answer.startswith(":") else [answer]
        play(stepper, answer)
    run = ek.run(graph, "ok", state={"score": 1}, verdicts=verdicts, approve=True, engine="pattern")
    assert (stepper.path, stepper.outcome) == (run.path, run.outcome)


def test_going_back_repeats_no_function_and_no_tool_call():
    calls = []
    stepper = ek.stepper(
        EXAMPLES / "loops" / "judge_3route.yaml",
        nodes={"draft": lambda state: calls.append("draft") or "Soon."},
        tools={"web.search": lambda text: calls.append("search")},
    )
    search = "escalate", ":next", ":approve"
    assert "really run" in play(stepper, ":next", *search, *["back"] * 4)["regions"]["trail"]
    play(stepper, ":next", "revise", ":next", *search)  # another way to the same call
    assert calls == ["draft", "search"]
    play(stepper, *search)  # a second call in one run is a new one
    assert calls == ["draft", "search", "search"]


def test_a_node_can_be_made_to_fail_only_where_it_has_an_error_edge():
    stepper = ek.stepper(ek.load(text=f"{REVIEW}  - {{from: review, to: rework, when: error}}\n"))
    play(stepper, ":error")
    assert stepper.path == []
    assert "Make it fail" in play(stepper, ":next")["regions"]["turn"]
    assert 'state["error"]' in play(stepper, ":error")["regions"]["state"]
    play(stepper, ":next")
    assert stepper.path == ["draft", "review", "rework"]


def test_a_judge_with_a_function_can_be_played_or_asked():
    stepper = ek.stepper(ek.load(text=REVIEW), nodes={"review": lambda state: "send"})
    play(stepper, ":next", "again", ":next")
    assert stepper.outcome is None
    play(stepper, ":next")
    assert stepper.outcome == "finalized"


def test_a_double_click_answers_once():
    stepper = ek.stepper(ek.load(text=chain(2)))
    for _ in range(2):
        stepper.answer({"answer": "ok", "turn": 0})
    assert stepper.path == ["judge0"]


def test_limits_count_down_to_exhausted():
    stepper = ek.stepper(ek.load(text=chain(1, limit=2)))
    assert "1 of 2 left" in play(stepper, "redo")["regions"]["state"]
    assert "used up" in play(stepper, ":next", "redo", ":next")["regions"]["turn"]
    assert "Exhausted" in play(stepper, ":next")["regions"]["turn"]


@pytest.fixture
def table(tmp_path):
    (tmp_path / "routes.yaml").write_bytes((EXAMPLES / "rules" / "routes.yaml").read_bytes())
    return tmp_path / "routes.yaml"


def test_typing_in_the_tester_writes_nothing_and_a_correction_does(table):
    tester = ek.route_tester(table)
    before = tester.still()
    assert "<b>billing</b>" in tester.answer({"text": "a refund"})["regions"]["decision"]
    assert list(table.parent.iterdir()) == [table]
    assert "<b>shipping</b>" in tester.answer({"text": "a refund", "domain": "shipping"})["regions"]["decision"]
    assert ek.RouteTable(table).match("a refund")[0].domain == "shipping"
    assert tester.still() == before


def test_the_tester_says_when_a_correction_cannot_win(table):
    regions = ek.route_tester(table).answer({"text": "my lawyer", "domain": "billing"})["regions"]
    assert "<b>human</b>" in regions["decision"]
    assert "human needs confirming" in regions["corrections"]
    assert regions["rules"].index("wins") < regions["rules"].index("correction") < regions["rules"].index("refund")


@pytest.mark.parametrize(
    ("state", "shown"),
    [
        ('{"missing_information": true, "intent": "track"}', "<b>handle</b> also hits"),
        ('{"missing_information": true}', "→ <b>clarify</b>"),
        ('{"missing_information": false, "intent": "chat"}', "→ <b>fallback</b>"),
        ("{}", "the judge fails"),
        ('{"intent":', "JSON object"),
    ],
)
def test_the_tester_tries_a_rule_judge_on_state(state, shown):
    regions = ek.route_tester(ek.example("rules/triage.yaml")).answer({"text": "", "state": state})["regions"]
    assert shown in regions["decision"] + regions["losers"]
    assert not regions["correct"]


def test_a_long_table_shows_its_winner(tmp_path):
    domains = {f"d{number}": {"keywords": [f"w{number}x"]} for number in range(500)}
    (tmp_path / "long.yaml").write_text(json.dumps({"domains": domains}), encoding="utf-8")
    rules = ek.route_tester(tmp_path / "long.yaml", "w499x").view()["regions"]["rules"]
    assert rules.index("d499") < rules.index("d0")
    assert "459 more" in rules


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ek.workbench(ek.load(text=REVIEW)), "start="),
        (lambda: ek.workbench("."), "folder"),
        (lambda: ek.workbench("new.yaml", start="absent.yaml"), "no such file"),
        (lambda: ek.stepper(ek.example("loops/judge_broken.yaml")), "JUDGE_ROUTE_COVERAGE_ERROR"),
        (lambda: ek.stepper("review.yaml", nodes={"drfat": str}), "Did you mean"),
        (lambda: ek.route_tester("review.yaml"), "no judge with `rules`"),
        (lambda: ek.route_tester(ek.example("rules/triage.yaml"), judge="other"), "This graph has: triage"),
        (lambda: ek.route_tester(ek.example("rules/routes.yaml")), "its path"),
    ],
)
def test_a_wrong_call_is_explained_and_makes_no_file(file, call, message):
    with pytest.raises(ek.KitError, match=message):
        call()
    assert list(file.parent.iterdir()) == [file]


def test_a_saved_output_names_no_folder_of_this_machine(file, table):
    for widget in ek.workbench(file), ek.stepper(file), ek.route_tester(table):
        assert str(file.parent) not in widget.still() + repr(widget)


def test_the_tester_does_not_call_a_rule_a_miss_that_it_never_tested():
    tester = ek.route_tester(ek.example("rules/triage.yaml"), state={"intent": "track"})
    assert tester.view()["regions"]["rules"].count("not&nbsp;tested") == 2


PLANNER = """\
defaults: {max_iterations: 3, max_total_tool_calls: 1}
nodes:
  - {id: look, kind: llm, runner: {mode: plan, force_tool: search}, guardrails: {tool_call_budget: {search: 1}}}
  - {id: review, kind: judge, judge: {route_values: [send, again]}}
  - {id: mend, kind: llm}
edges:
  - {from: look, to: review}
  - {from: look, to: mend, when: rejected}
  - {from: mend, to: review}
  - {from: review, to: finalize, when: judge.route == send}
  - {from: review, to: look, when: judge.route == again}
"""


def test_the_approval_card_says_when_a_budget_will_skip_the_call():
    stepper = ek.stepper(ek.load(text=PLANNER), "a", tools={"search": str})
    first = play(stepper, ":next")["regions"]
    assert "It would run" in first["proposal"] and first["state"].count("1 of 1 left") == 2
    second = play(stepper, ":approve", "again", ":next")["regions"]
    assert "will be skipped, as max_total_tool_calls (1) is used up" in second["proposal"]
    assert second["state"].count("0 of 1 left") == 2


def test_an_approver_may_edit_the_draft_or_give_a_reason():
    searches = []
    nodes = {"look": lambda state: "one\r\ntwo", "mend": lambda state: state["judge.suggestions"][0]}
    stepper = ek.stepper(ek.load(text=PLANNER), nodes=nodes, tools={"search": searches.append})
    play(stepper, ":next")
    for draft in "one\ntwo", "three":
        stepper.answer({"answer": ":approve", "turn": 1, "draft": draft, "reason": ""})
        play(stepper, "back")
    assert searches == ["one\r\ntwo", "three"]
    stepper.answer({"answer": ":reject", "turn": 1, "draft": "three", "reason": "Too vague"})
    assert "Too vague" in play(stepper, ":next")["regions"]["state"]


def test_what_a_node_prints_is_shown_with_its_step(capsys):
    stepper = ek.stepper(ek.load(text=REVIEW), nodes={"draft": lambda state: print("10%\r\x1b[1m<done>") or "a"})
    assert ">&lt;done&gt;<" in play(stepper, ":next")["regions"]["printed"]
    assert not play(stepper, "again")["regions"]["printed"]
    assert "done" in play(stepper, "back")["regions"]["printed"]
    assert capsys.readouterr().out == ""


def test_the_diagram_stays_still_and_its_lines_stand_out_in_both_themes():
    def lightness(colour):
        parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        red, green, blue = (((part + 0.055) / 1.055) ** 2.4 for part in parts)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    stepper = ek.stepper(ek.load(text=chain(1, limit=2)))
    views = [play(stepper, answer) for answer in ("redo", ":next") * 2 + (":next",)]
    assert stepper.outcome == "exhausted"
    [drawing] = {view["diagram"]["svg"] for view in views}
    assert [(view["marks"]["n0"], view["marks"]["n1"]) for view in views[:2]] == [
        ("taken", "current"),
        ("current", "taken"),
    ]
    assert "opacity" not in drawing
    for colour in {BLUE, *re.findall('stroke="(#.*?)"', drawing)}:  # the page draws what was taken in BLUE
        assert lightness("#ffffff") / 3 >= lightness(colour) >= 3 * lightness("#212121")
