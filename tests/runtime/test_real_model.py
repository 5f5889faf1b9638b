"""Against an ollama server that you have started: see docs/models.md. Nothing is downloaded."""

import os
import re

import nbformat
import pytest
from graphs import EXAMPLES, ROOT
from langchain.chat_models import init_chat_model
from nbclient import NotebookClient

import euleragent_kit as ek

pytestmark = pytest.mark.model


@pytest.fixture(params=["ollama", "openai"])
def model(request, monkeypatch):
    server, name = os.environ.get("EULERAGENT_TEST_SERVER"), os.environ.get("EULERAGENT_TEST_MODEL")
    if not server or not name:
        pytest.skip("set EULERAGENT_TEST_SERVER and EULERAGENT_TEST_MODEL")
    monkeypatch.setenv("OLLAMA_HOST", server)
    monkeypatch.setenv("OPENAI_BASE_URL", f"{server}/v1")
    monkeypatch.delenv("OPENAI_API_BASE", raising=False)
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    return f"{request.param}:{name}"


def test_a_model_writes_and_judges(model):
    """A tiny model judges no better than chance, so any declared route will do."""
    steady = init_chat_model(model, temperature=0)  # at random it may ramble past its token limit, which fails a node
    result = ek.run(EXAMPLES / "loops" / "judge_2route.yaml", "Where is my order 1042?", model=steady)
    assert result.outcome in ("finalized", "exhausted"), str(result)
    draft, evaluate = result.steps[:2]
    assert (draft.by, evaluate.by) == ("model", "model")
    assert draft.text not in ("", result.input)
    assert evaluate.choice in ("finalize", "revise")


def test_a_model_proposes_a_search(model):
    calls = []
    paused = ek.run(
        EXAMPLES / "loops" / "judge_3route.yaml",
        outputs={"draft": "Your order 1042 is on its way."},
        verdicts=["escalate", "finalize"],
        tools={"web.search": lambda query: calls.append(query) or "It arrives on Friday."},
        model=model,
    )
    assert (paused.outcome, calls) == ("paused", []), str(paused)
    assert paused.resume(approve=True).artifact.endswith("It arrives on Friday.")
    assert calls[0] == paused.waiting.tool_calls[0].input


def test_a_model_is_measured_once_and_forecast(model, tmp_path, capsys):
    graph = EXAMPLES / "loops" / "judge_2route.yaml"
    texts = {"good": "We are sorry. Order A-1042 will arrive on 14 January.", "bad": "It has left our warehouse."}
    trial = ek.measure(graph, [{"label": label, "text": text} for label, text in texts.items()], model=model, repeats=3)
    card = trial["evaluate"]
    assert "Making 6 model calls" in capsys.readouterr().err
    assert card.right.total == 6 > sum(card.failures.values()), str(trial)
    trial.save(tmp_path / "trial.csv")
    assert ek.measure(graph, tmp_path / "trial.csv")["evaluate"].routes == card.routes
    assert ek.forecast(graph, tmp_path / "trial.csv", good={"draft": 0.5}).model_calls >= 2


def test_the_optional_section_of_lesson_10(model, tmp_path):
    """The lesson as it ships, with the one change that it tells a learner to make."""
    lesson = nbformat.read(ROOT / "notebooks" / "10_real_model_judge.ipynb", 4)
    code = [cell for cell in lesson.cells if cell.cell_type == "code"]
    at = [cell.source for cell in code].index("MODEL = None")
    code[at].source = f"MODEL = {model!r}"
    NotebookClient(lesson, timeout=900, resources={"metadata": {"path": str(tmp_path)}}).execute()

    outputs = [cell.outputs for cell in code[at + 1 :]]
    assert not [output for each in outputs for output in each if output.get("name") == "stderr"]
    first, trial, run = (each[-1].data["text/plain"] for each in outputs)
    assert "A trial on 2 drafts" in first
    assert "Making 36 model calls" in outputs[1][0].text
    readings = re.findall(r"(?m)^  (?:finalize \(pass\)|revise) +(\d+) +(\d+)$", trial)
    assert sum(int(count) for route in readings for count in route) > 18, trial  # most outputs were verdicts
    assert "draft → evaluate: written by the model" in run, run
