"""Models: messy replies, and both real providers against a server of our own on loopback."""

import json
import socket
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from graphs import EXAMPLES, REVIEW, changed
from langchain_core.language_models import FakeListChatModel

import euleragent_kit as ek
from euleragent_kit.runtime import UnclearVerdict, Verdict, read_verdict

LOOP = ek.load(text=REVIEW)
CLEAR = [
    '{"route": "incorrect"}',
    '```json\n{"route": "incorrect"}\n```',
    '```\r\n{"route": "incorrect"}\r\n```\n',
    "```incorrect```",
    '<think>{"route": "correct"}</think>\n```json\n{"route": "incorrect"}\n```',
    '{"route": "Incorrect", "reason": "</think> correct", "score": 0.99}',
    "INCORRECT\n",
]
UNCLEAR = [
    "",
    "false",
    '"false"',
    '{"correct": "false"}',
    '{"route": "false"}',
    '{"route": true}',
    '{"score": 1, "reason": "correct"}',
    "not correct",
    "3 correct, 2 incorrect",
    '<think>{"route": "correct"}',
    '<think>{"route": "correct"}</think>',
    '{"route": "correct", "reason": "cut sho',
    '{"route": "incorrect", "route": "correct"}',
    '{"route": "correct"} On second thoughts, no.',
    '```json\n{"route": "correct"}\n```\n```json\n{"route": "incorrect"}\n```',
    '{"route": ' + "[" * 100_000,
]


@pytest.mark.parametrize("reply", CLEAR)
def test_a_clear_reply_is_read(reply):
    assert read_verdict(reply, ["correct", "incorrect"]).route == "incorrect"


@pytest.mark.parametrize("reply", UNCLEAR, ids=lambda reply: reply[:50])
def test_an_unclear_reply_is_no_verdict(reply):
    with pytest.raises(UnclearVerdict):
        read_verdict(reply, ["correct", "incorrect"])


def test_case_is_forgiven_only_when_one_route_fits():
    assert read_verdict("OK", ["ok", "OK"]).route == "OK"
    with pytest.raises(UnclearVerdict):
        read_verdict("Ok", ["ok", "OK"])


def test_the_rest_of_a_verdict():
    reply = '{"route": "a", "score": 1, "reason": "r", "suggestions": "one"}'
    assert read_verdict(reply, ["a"]) == Verdict("a", 1.0, "r", ("one",))
    assert read_verdict('{"route": "a", "score": 85}', ["a"]).score is None


def test_a_model_without_structured_output():
    model = FakeListChatModel(responses=["<think>hm</think>Dear customer", "SEND"])
    assert ek.run(LOOP, model=model).artifact == "Dear customer"


class Handler(BaseHTTPRequestHandler):
    """Speaks both providers' protocols. A reply is a text, (text, why it ended), an HTTP status, or None to hang."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append(json.loads(body) if "chat" in self.path else self.path)
        reply, status = self.server.replies.pop(0), 200
        if reply is None:
            self.server.over.wait(10)
            return
        if isinstance(reply, int):
            status, answer = reply, {"error": "it went wrong"}
        else:
            content, end = reply if isinstance(reply, tuple) else (reply, "stop")
            message = {"role": "assistant", "content": content}
            answer = {"model": "m", "message": message, "done": True, "done_reason": end}
            answer["choices"] = [{"index": 0, "message": message, "finish_reason": end}]
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


def point_at(monkeypatch, port):
    monkeypatch.setenv("OLLAMA_HOST", f"http://127.0.0.1:{port}")
    monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{port}/v1")
    monkeypatch.delenv("OPENAI_API_BASE", raising=False)
    monkeypatch.setenv("OPENAI_API_KEY", "unused")
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.requests, server.over = [], [], threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        point_at(monkeypatch, server.server_port)
        yield server
        server.over.set()
        server.shutdown()


@pytest.fixture(params=["ollama:m", "openai:m"])
def model(request):
    return request.param


def told(request):
    return "\n".join(message["content"] for message in request["messages"])


def test_a_loop_through_a_provider(server, model):
    again = {"route": "again", "score": 0.9, "reason": "cold", "suggestions": ["Apologise"]}
    server.replies += ["No.", json.dumps(again), "Sorry.", '<think>again</think>```json\n{"route": "Send"}\n```']
    result = ek.run(LOOP, "Where is it?", state={"card": "4111"}, model=model)
    assert (result.path, result.artifact) == (["draft", "review", "rework", "review"], "Sorry.")
    _, review, rework, _ = server.requests
    schema = review.get("format") or review["response_format"]["json_schema"]["schema"]
    assert schema["properties"]["route"]["enum"] == ["send", "again"]
    assert "0.85" in told(review)
    assert all(words in told(rework) for words in ("Where is it?", "No.", "Apologise"))
    assert "4111" not in json.dumps(server.requests)


def test_a_plan_is_one_call_and_resuming_adds_none(server, model):
    calls, proposal = [], {"tool_calls": [{"tool": "web.search", "input": "order 7"}]}
    server.replies += ["A draft.", json.dumps(proposal)]
    tools = {"web.search": lambda query: calls.append(query) or "Friday"}
    paused = ek.run(
        EXAMPLES / "loops" / "judge_3route.yaml", verdicts=["escalate", "finalize"], tools=tools, model=model
    )
    assert (paused.outcome, calls) == ("paused", [])
    assert (paused.resume(True).artifact, calls, len(server.requests)) == ("A draft.\n\nFriday", ["order 7"], 2)


@pytest.mark.parametrize(("tool", "outcome", "made"), [("look", "finalized", ["x"]), ("pay", "failed", [])])
def test_without_approval_a_model_has_only_budgeted_tools(server, tool, outcome, made):
    text = changed(REVIEW, "draft, kind: llm", "draft, kind: llm, guardrails: {tool_call_budget: {look: 1}}")
    server.replies.append(json.dumps({"text": "t", "tool_calls": [{"tool": tool, "input": "x"}]}))
    calls = []
    tools = {"look": calls.append, "pay": calls.append}
    assert (ek.run(ek.load(text=text), verdicts="send", tools=tools, model="ollama:m").outcome, calls) == (
        outcome,
        made,
    )


def test_the_next_llm_node_hears_of_a_failure(server):
    server.replies += [503, "", "Tomorrow."]
    result = ek.run(EXAMPLES / "loops" / "agent_err_fallback.yaml", verdicts="finalize", model="ollama:m")
    assert (result.path, result.text) == (["draft", "fallback", "evaluate"], "Tomorrow.")
    assert "reply is empty" in told(server.requests[-1])


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (500, "HTTP 500"),
        (401, "refused the key"),
        (404, "no such model"),
        (None, "did not answer in time"),
        ('{"route": "send", "reason": "but', "not one JSON object"),
        (('{"route": "send"}', "length"), "cut short"),
        ("do not send", "not one of the routes"),
    ],
)
def test_a_bad_call_fails_the_node_once(server, model, monkeypatch, reply, message):
    if reply is None:
        monkeypatch.setattr("euleragent_kit.runtime.providers.TIMEOUT", 0.3)
    server.replies.append(reply)
    result = ek.run(LOOP, outputs={"draft": "kept"}, model=model)
    assert (result.outcome, result.text, len(server.requests)) == ("failed", "kept", 1)
    assert message in result.state["error"]


def test_a_missing_server(model, monkeypatch):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))  # ours, and not listening
        point_at(monkeypatch, unheard.getsockname()[1])
        monkeypatch.setattr("euleragent_kit.runtime.providers.TIMEOUT", 5)
        assert "Cannot reach the model's server" in ek.run(LOOP, model=model).state["error"]


def test_a_missing_key_extra_or_provider(server, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    for name, message in [("openai:m", "Set OPENAI_API_KEY"), ("m", "with its provider"), ("olama:m", "olama")]:
        with pytest.raises(ek.KitError, match=message):
            ek.run(LOOP, model=name)
    monkeypatch.setitem(sys.modules, "langchain.chat_models", None)
    with pytest.raises(ek.KitError, match=r"\[models\]"):
        ek.run(LOOP, model="ollama:m")


@pytest.mark.parametrize("engine", ["graph", "pattern"])
def test_no_tracing_starts_by_itself(server, monkeypatch, request, engine):
    from langsmith import utils

    monkeypatch.setenv("LANGSMITH_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
    monkeypatch.setenv("LANGSMITH_TRACING", "true")
    utils.get_env_var.cache_clear()
    request.addfinalizer(utils.get_env_var.cache_clear)
    assert utils.tracing_is_enabled()
    nodes = {"draft": lambda state: f"tracing: {utils.tracing_is_enabled()}"}
    result = ek.run(LOOP, nodes=nodes, model=FakeListChatModel(responses=["send"]), engine=engine)
    assert (result.artifact, server.requests) == ("tracing: False", [])
