"""What a run writes and shows, and the command."""

import json

import pytest
from click.testing import CliRunner
from graphs import EXAMPLES, REVIEW, chain, changed

import euleragent_kit as ek
from euleragent_kit.cli import euleragent

ESCALATE = str(EXAMPLES / "loops" / "judge_3route.yaml")


def writing(out, verdicts="send", draft="notes/draft.md", outputs=None):
    text = changed(REVIEW, "draft, kind: llm", f"draft, kind: llm, artifacts: {{primary: {draft}}}")
    outputs = {"draft": "초안", "rework": ["1", "2", "3"]} if outputs is None else outputs
    return ek.run(ek.load(text=text + "finalize: {artifact: reply.md}"), verdicts=verdicts, outputs=outputs, out=out)


def files(folder):
    return {path.relative_to(folder).as_posix(): path.read_text("utf-8") for path in folder.rglob("*.md")}


def test_artifacts_are_written_when_the_run_ends(tmp_path):
    paused = writing(tmp_path, "again")
    assert files(tmp_path) == {}
    assert paused.resume("send").files == [tmp_path / "notes" / "draft.md", tmp_path / "reply.md"]
    assert files(tmp_path) == {"notes/draft.md": "초안", "reply.md": "1"}


def test_only_finished_work_gets_the_final_name(tmp_path):
    assert writing(tmp_path, ["again"] * 3, draft="./Reply.md").outcome == "exhausted"
    assert writing(tmp_path, outputs={}).outcome == "finalized"
    assert files(tmp_path) == {}


def test_no_file_is_overwritten(tmp_path):
    (tmp_path / "reply.md").write_text("mine", "utf-8")
    assert writing(tmp_path).files == writing(tmp_path).files
    assert files(tmp_path) == {"reply.md": "mine", "reply-2.md": "초안", "notes/draft.md": "초안"}


@pytest.mark.parametrize("name", ["notes", "reply.md"])
def test_no_link_leads_out(tmp_path, name):
    (tmp_path / "out").mkdir()
    try:
        (tmp_path / "out" / name).symlink_to(tmp_path / "elsewhere")
    except OSError:
        pytest.skip("this account cannot make links")
    with pytest.raises(ek.KitError, match="a link leads it out"):
        writing(tmp_path / "out")
    assert not (tmp_path / "elsewhere").exists()


def test_a_bad_folder_is_found_before_any_work(tmp_path):
    calls = []
    (tmp_path / "file").touch()
    with pytest.raises(ek.KitError, match="not a folder"):
        ek.run(ESCALATE, nodes={"draft": calls.append}, out=tmp_path / "file")
    assert calls == []


def test_a_write_that_fails_still_shows_the_text(tmp_path):
    with pytest.raises(ek.KitError, match=r"(?s)Cannot write.*초안"):
        writing(tmp_path, draft="x" * 300)


def test_the_view_tells_the_story():
    verdicts = [{"route": "again", "score": 0.4, "reason": "cold", "suggestions": ["Apologise"]}, "send"]
    outputs = {"draft": "Your order ships on Monday.", "rework": "Sorry! Your order ships on Friday."}
    result = ek.run(ek.load(text=REVIEW), verdicts=verdicts, outputs=outputs)
    assert str(result).splitlines()[:9] == [
        "Finalized after 4 steps.",
        "Path: draft → review → rework → review",
        "",
        " 1. draft → review: scripted text",
        "      text: Your order ships on Monday.",
        " 2. review → rework: the script chose again: cold",
        "      score: 0.4",
        "      suggests: Apologise",
        " 3. rework → review: scripted text",
    ]
    html = result._repr_mimebundle_()["text/html"]
    assert all(piece in html for piece in (">Sorry! </ins>", ">Monday.</del>", ">Friday.</ins>", "<img"))


def test_text_stays_text():
    nasty = "<script>\x1b[2J"
    result = ek.run(ESCALATE, nasty, outputs={"draft": nasty * 2}, verdicts=[{"route": "escalate", "reason": nasty}])
    shown = result._repr_mimebundle_()
    assert "<script>" not in shown["text/html"] and "&lt;script&gt;" in shown["text/html"]
    assert "\x1b" not in shown["text/plain"]


def test_the_approver_sees_the_whole_call():
    query = "`a` " * 100
    shown = ek.run(ESCALATE, query, verdicts="escalate")._repr_mimebundle_()
    assert f"Run web.search('{query}')?" in shown["text/plain"]
    assert f"Run web.search(&#39;{query}&#39;)?" in shown["text/html"]


def test_a_long_run_is_shown_in_short():
    result = ek.run(ek.load(text=chain(1, limit=500)), verdicts=["redo"] * 500, engine="pattern")
    assert len(str(result).splitlines()) < 50 and len(repr(result)) < 150
    assert "1001. judge0: did not run: its limit of 500 is used up" in str(result)


def command(*options, typed=None):
    return CliRunner().invoke(euleragent, ["graph", "run", ESCALATE, *options], input=typed, catch_exceptions=False)


@pytest.mark.parametrize(
    ("options", "outcome"),
    [
        (["--verdicts", "escalate, finalize", "--approve"], "finalized"),
        (["--verdicts", "revise", "--verdicts", "escalate", "--reject"], "rejected"),
        (["--verdicts", "escalate", "--engine", "pattern"], "paused"),
        (["--verdicts", "maybe"], "failed"),
    ],
)
def test_the_command_exits_0_only_when_finalized(options, outcome):
    done = command(*options, "--input", "a", "--input", "b", "--format", "json")
    found = json.loads(done.stdout)
    assert (done.exit_code, found["outcome"], found["text"]) == (int(outcome != "finalized"), outcome, "a\n\nb")
    assert found["path"] == [step["node"] for step in found["steps"]]


@pytest.mark.parametrize(
    "options", [["--state", "{a: 1}"], ["--state", "[]"], ["--approve", "--reject"], ["--model", "x"], ["--out", ""]]
)
def test_a_wrong_command_exits_2(options):
    assert command(*options).exit_code == 2


def test_the_command_asks_at_a_terminal(monkeypatch):
    assert "Add it to --verdicts" in command(typed="finalize\n").stdout  # a pipe is no person
    monkeypatch.setattr("euleragent_kit.cli.run._at_a_terminal", lambda: True)
    done = command("--input", "hi", typed="junk\nescalate\n\ny\nfinalize\n")
    assert (done.exit_code, "Path: draft → evaluate → escalate → evaluate" in done.stdout) == (0, True)
    assert "web.search('hi')" in done.stderr
    assert "Paused: escalate" in command(typed="escalate\n").stdout


def test_the_command_asks_why_where_a_refusal_lets_the_run_go_on(monkeypatch, tmp_path):
    monkeypatch.setattr("euleragent_kit.cli.run._at_a_terminal", lambda: True)
    (file := tmp_path / "plan.yaml").write_text(
        "nodes: [{id: a, kind: llm, runner: {mode: plan, max_loops: 2}}]\n"
        "edges: [{from: a, to: finalize}, {from: a, to: a, when: rejected}]",
        encoding="utf-8",
    )
    done = CliRunner().invoke(euleragent, ["graph", "run", str(file)], input="n\nToo soon.\ny\n")
    assert (done.exit_code, "a → a: its plan was rejected: Too soon." in done.stdout) == (0, True)
