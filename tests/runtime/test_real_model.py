"""Against an ollama server that you have started: see docs/models.md. Nothing is downloaded."""

import os

import pytest
from graphs import EXAMPLES
from langchain.chat_models import init_chat_model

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
