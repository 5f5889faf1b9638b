"""Real chat models: how one is named and called, and what its replies and errors mean."""

import json
from typing import Any

from euleragent_kit.base.errors import KitError
from euleragent_kit.runtime.state import NodeFailure, message_of

TIMEOUT = 120.0  # seconds, for a model that is given by name
INSTALL = 'In the kit\'s folder, run: python -m pip install ".[models]"'
CUT_SHORT = "The model's reply was cut short, by its token limit or by a filter."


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
    messages = [("system", task), ("human", material)]
    try:
        structured = schema and model.with_structured_output(schema, include_raw=True)
    except NotImplementedError:
        structured = None  # the task spells out the format too
    try:
        reply = structured.invoke(messages)["raw"] if structured else model.invoke(messages)
    except Exception as error:
        raise NodeFailure(f"{_advice(error)} ({message_of(error)[:300]})") from None
    if {reply.response_metadata.get(key) for key in ("finish_reason", "done_reason")} & {"length", "content_filter"}:
        raise NodeFailure(CUT_SHORT)
    if schema and reply.tool_calls:  # how some providers send structured output
        return "\n".join(json.dumps(call["args"]) for call in reply.tool_calls)
    return str(reply.text)


def _advice(error: Exception) -> str:
    kind, status = type(error).__name__, getattr(error, "status_code", None)
    if "Timeout" in kind:
        return "The model did not answer in time. Try a smaller one, or pass a model with a longer time-out."
    if "FinishReason" in kind:
        return CUT_SHORT
    if "Connect" in kind:
        return "Cannot reach the model's server. Start it (`ollama serve`), or check OLLAMA_HOST or OPENAI_BASE_URL."
    if status in (401, 403):
        return "The model's server refused the key. Check it; OpenAI's is read from OPENAI_API_KEY."
    if status == 404:
        return "The server has no such model. Check its name; for ollama, fetch it with `ollama pull NAME`."
    return f"The model's server answered with HTTP {status}." if status else "The model call failed."
