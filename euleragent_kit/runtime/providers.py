"""Real chat models: how one is named and called, and what its replies and errors mean."""

import json
import re
import time
from typing import Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.runtime.state import NodeFailure, message_of

TIMEOUT = 120.0  # seconds, for a model that is given by name
INSTALL = 'In the kit\'s folder, run: python -m pip install ".[models]"'
LONGEST_WAIT = 120.0  # a server that asks for more is not tried again
# Where providers say why a model stopped, and the reasons that mean it had finished. Any other reason is a failure.
STOP_KEYS = "finish_reason", "stop_reason", "stopReason", "done_reason", "status"
FINISHED = {
    "stop", "end_turn", "stop_sequence", "eos", "eos_token", "complete", "completed",
    "tool_call", "tool_calls", "tool_use", "function_call",
}  # fmt: skip
KEY_NAMES = {
    "azure": "AZURE_OPENAI_API_KEY", "openai": "OPENAI_API_KEY", "anthropic": "ANTHROPIC_API_KEY",
    "google": "GOOGLE_API_KEY", "ollama": "OLLAMA_API_KEY",
}  # fmt: skip


def chat_model(model: Any) -> Any:
    """A LangChain chat model, from itself or its "provider:name". None stays None. This contacts nothing."""
    if not isinstance(model, str):
        if model is not None and not hasattr(model, "with_structured_output"):
            raise KitError(f'model= takes a LangChain chat model or "provider:name", not {type(model).__name__}.')
        return model
    provider, _, name = model.partition(":")
    if not provider or not name:
        raise KitError(f"Name the model with its provider, such as ollama:llama3.2, not {model!r}.")
    try:
        from langchain.chat_models import init_chat_model
    except ImportError:
        raise KitError(f"Real models need the kit's `models` extra. {INSTALL}") from None
    # The client's own retries are off: they would be calls that the node's `retries` and the fuse never count.
    options: Any = (
        {"client_kwargs": {"timeout": TIMEOUT}} if provider == "ollama" else {"timeout": TIMEOUT, "max_retries": 0}
    )
    try:
        return init_chat_model(name, model_provider=provider, **options)
    except Exception as error:  # each provider raises its own types
        if provider == "openai" and "OPENAI_API_KEY" in str(error):
            advice = "Set OPENAI_API_KEY. For a server of your own, set OPENAI_BASE_URL too; any key will do."
            raise KitError(f"{model} needs a key. {advice}") from None
        raise KitError(f"Cannot use the model {model}: {error}") from None


def ask(model: Any, task: str, material: str, schema: dict[str, Any] | None = None) -> str:
    """One call, and the reply as it was sent: LangChain's own parser would mend a reply that was cut short."""
    messages, provider = [("system", task), ("human", material)], _provider_of(model)
    strict = {"strict": True} if provider in ("openai", "azure") else {}  # or OpenAI treats the schema as advice
    try:
        structured = schema and model.with_structured_output(schema, include_raw=True, **strict)
    except NotImplementedError:
        structured = None  # the task spells out the format too
    try:
        reply = structured.invoke(messages)["raw"] if structured else model.invoke(messages)
    except Exception as error:
        raise _failure(error, provider) from None
    _check_finished(reply, provider, streams=provider == "ollama" or getattr(model, "streaming", False) is True)
    if not schema and (reply.tool_calls or reply.invalid_tool_calls):  # its text only leads up to the call
        raise NodeFailure("The model's reply was cut short, to call a tool. Give a model with no tools bound to it.")
    if reply.tool_calls:  # how some providers send structured output
        return "\n".join(json.dumps(call["args"]) for call in reply.tool_calls)
    return _text_of(reply)


def _provider_of(model: Any) -> str | None:
    sort = str(getattr(model, "_llm_type", ""))
    return next((provider for provider in KEY_NAMES if provider in sort), None)


def _check_finished(reply: Any, provider: str | None, streams: bool) -> None:
    """Half a sentence can say the opposite of the whole, so a reply counts only if the model got to its end."""
    for block in reply.content_blocks:
        if block["type"] == "refusal":
            words = block.get("refusal") or _text_of(reply) or "It gave no reason."
            raise NodeFailure(f"The model refused: {words[:500]}")
    if words := reply.additional_kwargs.get("refusal"):
        raise NodeFailure(f"The model refused: {words[:500]}")
    metadata = reply.response_metadata
    reasons = [str(metadata[key]) for key in STOP_KEYS if metadata.get(key)]
    for reason in reasons:
        if reason.lower() not in FINISHED:
            raise NodeFailure(f"The model's reply was cut short. The reason given is {reason!r}.")
    # LangGraph's stream_mode="messages" makes any model stream. Unstreamed, a known provider's reply has such a key.
    streamed = streams or (provider and metadata.keys().isdisjoint(STOP_KEYS))
    if streamed and not reasons and not metadata.get("done"):
        raise NodeFailure("The model's reply was cut short: its stream ended early.")


def _text_of(reply: Any) -> str:
    """Without what the model says on the way to its answer, which OpenAI marks as commentary."""
    blocks = [block for block in reply.content_blocks if block["type"] == "text"]
    return "".join(block["text"] for block in blocks if block.get("extras", block).get("phase") != "commentary")


def _failure(error: Exception, provider: str | None) -> NodeFailure:
    response = _response_behind(error)
    status = getattr(response, "status_code", None) or getattr(error, "status_code", None)
    if status == 400 and "API_KEY_INVALID" in str(error):  # Google's way to say 401
        status = 401
    advice, wait = _advice(error, status, provider), _seconds_asked(response)
    if wait > LONGEST_WAIT:
        advice += f" It asks for a wait of {wait:.0f} seconds, so run this again later."
    hopeless = status in (401, 403, 404) or wait > LONGEST_WAIT
    return NodeFailure(f"{advice} ({message_of(error)[:300]})", retry=not hopeless, wait=wait)


def _response_behind(error: BaseException | None) -> Any:
    """Each provider wraps its HTTP client's error in its own."""
    while error is not None and not hasattr(getattr(error, "response", None), "headers"):
        error = error.__cause__ or error.__context__
    return getattr(error, "response", None)


def _seconds_asked(response: Any) -> float:
    """`Retry-After` is a number of seconds, or a date."""
    from email.utils import parsedate_to_datetime

    asked = response.headers.get("retry-after", "") if response is not None else ""
    if re.fullmatch(r"\d+(\.\d+)?", asked):
        return float(asked)
    try:
        return max(parsedate_to_datetime(asked).timestamp() - time.time(), 0)
    except ValueError:
        return 0


def _advice(error: Exception, status: int | None, provider: str | None) -> str:
    kind = type(error).__name__
    if "Timeout" in kind:
        return "The model did not answer in time. Try a smaller one, or pass a model with a longer time-out."
    if "FinishReason" in kind:
        return "The model's reply was cut short, by its token limit or by a filter."
    if "Connect" in kind:
        where = {"ollama": "Start it (`ollama serve`), or check OLLAMA_HOST.", "openai": "Check OPENAI_BASE_URL."}
        return f"Cannot reach the model's server. {where.get(provider or '', 'Check its address.')}"
    if status in (401, 403):
        return f"The model's server refused the key. Check {KEY_NAMES.get(provider or '', 'the one that you gave')}."
    if status == 404:
        fetch = ", or fetch it with `ollama pull NAME`" if provider == "ollama" else ""
        return f"The server has no such model. Check its name{fetch}."
    return f"The model's server answered with HTTP {status}." if status else "The model call failed."
