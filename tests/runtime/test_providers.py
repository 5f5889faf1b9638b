"""Why a model stopped, and what its errors mean: each provider's own client, against a server of ours on loopback."""

import json
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from graphs import REVIEW, changed
from langchain.chat_models import init_chat_model

import euleragent_kit as ek

HALF = "Your refund is approved, unless"
ONCE = ek.load(text=REVIEW)
RETRYING = ek.load(text=changed(REVIEW, "draft, kind: llm", "draft, kind: llm, retries: 2"))


def openai_chat(reason, text=HALF, **message):
    message |= {"role": "assistant", "content": text}
    return {"model": "m", "choices": [{"index": 0, "message": message, "finish_reason": reason}]}


def responses_item(text, phase=None, sort="output_text"):
    part = {"type": sort, "refusal": text} if sort == "refusal" else {"type": sort, "text": text, "annotations": []}
    return {"type": "message", "id": f"msg_{phase}", "role": "assistant", "phase": phase, "content": [part]}


def openai_responses(reason, *items):
    return {"id": "resp_1", "model": "m", "status": reason, "output": list(items) or [responses_item(HALF)]}


def anthropic(reason, text=HALF):
    usage = {"input_tokens": 1, "output_tokens": 1}
    content = [{"type": "text", "text": text}]
    return {
        "id": "m",
        "type": "message",
        "role": "assistant",
        "content": content,
        "stop_reason": reason,
        "usage": usage,
    }


def google(reason):
    return {"candidates": [{"content": {"role": "model", "parts": [{"text": HALF}]}, "finishReason": reason}]}


def ollama(reason):
    ending = {"done": True, "done_reason": reason} if reason else {"done": False}
    return {"model": "m", "message": {"role": "assistant", "content": HALF}} | ending


PROVIDERS = {
    openai_chat: ("openai", {"use_responses_api": False}),
    openai_responses: ("openai", {"use_responses_api": True}),
    anthropic: ("anthropic", {}),
    google: ("google_genai", {}),
    ollama: ("ollama", {}),
}


class Handler(BaseHTTPRequestHandler):
    """A reply is a body, a stream's list of events, or a status with headers and perhaps a message."""

    def do_POST(self):
        self.server.requests.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        reply = self.server.replies.pop(0)
        status, headers, *message = reply if isinstance(reply, tuple) else (200, {})
        body = json.dumps(reply if status == 200 else {"error": {"code": status, "message": "".join(message)}})
        kind = "application/json"
        if isinstance(reply, list):
            events = [f"event: {event['type']}\n" if "type" in event else "" for event in reply]
            body = "".join(f"{name}data: {json.dumps(event)}\n\n" for name, event in zip(events, reply, strict=True))
            kind = "text/event-stream"
        self.send_response(status)
        for name, value in (headers | {"Content-Type": kind}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.replies, server.requests = [], []
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def model_of(server, provider, *replies):
    name, options = PROVIDERS[provider]
    if name != "ollama":
        options = options | {"api_key": "unused", "max_retries": 0}
    server.replies += replies
    return init_chat_model("m", model_provider=name, base_url=f"http://127.0.0.1:{server.server_port}", **options)


def run(server, provider, *replies, graph=ONCE, **script):
    model = model_of(server, provider, *replies)
    return ek.run(graph, "Where is it?", model=model, engine="pattern", **script or {"verdicts": ["send"]})


@pytest.mark.parametrize(
    ("provider", "finished", "unfinished"),
    [
        (openai_chat, "stop", ["length", "content_filter", "a_new_reason"]),
        (openai_responses, "completed", ["incomplete", "cancelled", "in_progress"]),
        (anthropic, "end_turn", ["max_tokens", "refusal", "model_context_window_exceeded", "pause_turn"]),
        (google, "STOP", ["MAX_TOKENS", "SAFETY", "RECITATION", "OTHER"]),
        (ollama, "stop", ["length", None]),
    ],
)
def test_only_a_finished_reply_becomes_the_text(server, provider, finished, unfinished):
    assert run(server, provider, provider(finished)).artifact == HALF
    for reason in unfinished:
        result = run(server, provider, provider(reason))
        assert (result.outcome, result.text) == ("failed", "Where is it?"), reason
        assert result.state["error"].startswith(("The model's reply was cut short", "The model refused"))


STREAMS = {  # the last event of each says that the reply is finished
    openai_chat: [
        {"id": "1", "choices": [{"index": 0, "delta": {"role": "assistant", "content": HALF}}]},
        {"id": "1", "choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]},
    ],
    openai_responses: [
        {"type": "response.output_text.delta", "output_index": 0, "content_index": 0, "item_id": "m", "delta": HALF},
        {"type": "response.completed", "response": openai_responses("completed")},
    ],
    anthropic: [
        {"type": "message_start", "message": anthropic(None) | {"content": [], "model": "m"}},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": HALF}},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 1}},
    ],
    google: [google(None), {"candidates": [{"content": {"role": "model", "parts": []}, "finishReason": "STOP"}]}],
}


@pytest.mark.parametrize("provider", STREAMS)
def test_a_stream_that_langgraph_asked_for_must_reach_its_end(server, provider):
    model = model_of(server, provider, STREAMS[provider], STREAMS[provider][:-1])
    app, modes = ek.to_langgraph(ONCE, model=model, verdicts=["send"]), ["messages", "values"]
    assert list(app.stream({"text": "in"}, stream_mode=modes))[-1][1]["text"] == HALF
    with pytest.raises(ek.RunStopped, match="stream ended early"):
        list(app.stream({"text": "in"}, stream_mode=modes))


def test_a_server_that_gives_no_reason_is_believed(server):
    assert run(server, openai_chat, openai_chat(None)).artifact == HALF


@pytest.mark.parametrize("arguments", ["{}", "no JSON"])
def test_the_words_before_a_tool_call_are_not_the_answer(server, arguments):
    call = {"id": "1", "type": "function", "function": {"name": "look_up", "arguments": arguments}}
    result = run(server, openai_chat, openai_chat("tool_calls", "Let me look.", tool_calls=[call]))
    assert result.outcome == "failed" and "to call a tool" in result.state["error"]


def test_commentary_is_not_the_answer(server):
    items = responses_item("Let me look.", "commentary"), responses_item("On Friday.", "final_answer")
    assert run(server, openai_responses, openai_responses("completed", *items)).artifact == "On Friday."


@pytest.mark.parametrize("script", [{"verdicts": ["send"]}, {"outputs": {"draft": "A draft."}}], ids=["llm", "judge"])
@pytest.mark.parametrize(
    ("provider", "reply"),
    [
        (openai_chat, openai_chat("stop", None, refusal="I will not.")),
        (openai_responses, openai_responses("completed", responses_item("I will not.", sort="refusal"))),
        (anthropic, anthropic("refusal", "I will not.")),
    ],
)
def test_a_refusal_is_shown_in_its_own_words(server, provider, reply, script):
    assert "I will not." in run(server, provider, reply, **script).state["error"]


def test_openai_is_held_to_the_schema(server):
    result = run(server, openai_chat, openai_chat("stop", '{"route": "send"}'), outputs={"draft": "A draft."})
    assert result.outcome == "finalized" and server.requests[0]["response_format"]["json_schema"]["strict"] is True


@pytest.mark.parametrize(
    ("provider", "key"),
    [(openai_chat, "OPENAI"), (anthropic, "ANTHROPIC"), (google, "GOOGLE"), (ollama, "OLLAMA")],
)
def test_a_refused_key_is_named_and_not_tried_again(server, provider, key):
    result = run(server, provider, *[(401, {})] * 3, graph=RETRYING)
    assert f"Check {key}_API_KEY." in result.state["error"] and len(server.requests) == 1


def test_so_is_one_that_google_calls_a_bad_request(server):
    result = run(server, google, *[(400, {}, "API_KEY_INVALID")] * 3, graph=RETRYING)
    assert "Check GOOGLE_API_KEY." in result.state["error"] and len(server.requests) == 1


@pytest.mark.parametrize(
    ("provider", "finished"), [(openai_chat, "stop"), (anthropic, "end_turn"), (google, "STOP"), (ollama, "stop")]
)
def test_retry_after_is_honoured(server, monkeypatch, provider, finished):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    later = (429, {"Retry-After": "7"}), (503, {"Retry-After": formatdate(time.time() + 60, usegmt=True)})
    assert run(server, provider, *later, provider(finished), graph=RETRYING).artifact == HALF
    assert waits[0] == 7 and 30 < waits[1] <= 60


def test_a_very_long_wait_is_left_to_the_caller(server):
    result = run(server, openai_chat, (429, {"Retry-After": "3600"}), graph=RETRYING)
    assert "3600 seconds" in result.state["error"] and len(server.requests) == 1
