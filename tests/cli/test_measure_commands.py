"""`graph measure` and `graph forecast`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from graphs import REVIEW

from euleragent_kit.cli import euleragent
from euleragent_kit.course.drafts import ScriptedModel


@pytest.fixture
def model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("g.yaml").write_text(REVIEW, encoding="utf-8")
    Path("drafts.csv").write_text("label,text\ngood,a\nbad,b\nbad,c\n", encoding="utf-8")
    model = ScriptedModel("send", "send", "again")
    monkeypatch.setattr("euleragent_kit.analysis.measure.chat_model", lambda name: name and model)
    return model


def graph(words):
    return CliRunner().invoke(euleragent, ["graph", *words.split()], catch_exceptions=False)


def test_a_trial_is_paid_for_once_and_then_forecast(model):
    measured = graph("measure g.yaml drafts.csv --model any:name --format json")
    assert json.loads(measured.stdout)["judges"]["review"]["false_passes"]["share"] == 0.5
    assert "is there already" in graph("measure g.yaml drafts.csv --model any:name").stderr
    assert graph("measure g.yaml drafts.trial.csv --model any:name").exit_code == 0
    found = json.loads(graph("forecast g.yaml drafts.trial.csv --good draft=0.5 --format json").stdout)
    assert (found["sent_good"], found["sent_bad"], found["not_sent"], model.calls) == (0.5, 0.25, 0.25, 3)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("measure g.yaml drafts.csv --model any:name --out g.yaml/trial.csv", "Cannot write"),
        ("measure g.yaml drafts.csv --model any:name --out g.yaml", "is there already"),
        ("measure g.yaml drafts.csv --pass send", "evaluate=good"),
        ("measure g.yaml missing.csv", "no such file"),
        ("forecast g.yaml drafts.csv --good draft=50%", "draft=0.5"),
        ("forecast g.yaml drafts.csv --good 0.5", "draft=0.5"),
        ("forecast g.yaml drafts.csv --good draft=0.5", "lack verdicts of review"),
    ],
)
def test_a_wrong_call_costs_nothing(model, words, message):
    result = graph(words)
    assert (result.exit_code, model.calls) == (2, 0)
    assert message in result.stderr


@pytest.mark.parametrize("options", ["", "--model any:name"])
def test_recorded_verdicts_are_saved_over_no_other_file(model, options):
    Path("recorded.csv").write_text("label,review\ngood,send\nbad,again\n", encoding="utf-8")
    assert graph(f"measure g.yaml recorded.csv --out g.yaml {options}").exit_code == 2
    assert Path("g.yaml").read_text(encoding="utf-8") == REVIEW
    assert graph(f"measure g.yaml recorded.csv --out new.csv {options}").exit_code == 0 and Path("new.csv").exists()
