"""Opens a thread that was saved by version 0.1, whose state was one dict in the channel "__root__".

Nothing stored is rewritten. Each time that such a checkpoint is loaded, the old dict supplies every key that has not
been written since, so this works alike with every checkpointer.
"""

from typing import Any

from euleragent_kit.runtime.graph_state import saved_form
from euleragent_kit.runtime.proposals import question_about
from euleragent_kit.runtime.setup import Setup
from euleragent_kit.runtime.state import PATH, RESERVED, RUN_KEY, SUGGESTIONS, RunState, ToolCall, Values, path_of
from euleragent_kit.spec.conditions import NEXT

ROOT = "__root__"


def migrate(checkpoint: Values, setup: Setup, builder: Any) -> None:
    values, written = checkpoint["channel_values"], checkpoint["channel_versions"]
    if not isinstance(old := values.get(ROOT), dict):
        return
    fields = {name: value for name, value in old.items() if name not in RESERVED and not name.startswith("run.")}
    state = {"text": old.get("text", ""), "route": old.get("route"), "error": old.get("error"), **fields}
    if RUN_KEY not in written:
        run = _from_to_langgraph(old, setup) if RUN_KEY in old else _from_export(old, state, setup, builder, values)
        undeclared = {name: value for name, value in fields.items() if name not in builder.channels}
        state[RUN_KEY] = run | {"undeclared": undeclared, "migrated": True}
        state |= {PATH: path_of(run["steps"]), SUGGESTIONS: run["suggestions"]}
    values |= {name: value for name, value in state.items() if name in builder.channels and name not in written}


def _from_to_langgraph(old: Values, setup: Setup) -> Values:
    """The counts were packed into one number. A waiting step is not counted until it is left."""
    run: Values = old[RUN_KEY]
    finished = run["steps"][:-1] if run["waiting"] else run["steps"]
    node, counts = setup.machine.position_after(path_of(finished), run["position"][0])
    text = finished[-1]["text"] if finished else run["input"]
    if run["waiting"] and old.get("text", text) != text:  # by update_state
        run = run | {"waiting": run["waiting"] | {"edited": {"text": text}}}
    return run | {"position": [node, list(counts)], "new_error": run.get("trouble")}


def _from_export(old: Values, state: Values, setup: Setup, builder: Any, values: Values) -> Values:
    """An export kept only the path, the calls made and what waited. LangGraph knows which node is next."""
    due = [name for name in builder.nodes if f"branch:to:{name}" in values]
    runnable = builder.nodes[due[0]].runnable if due else None
    path, waiting = old.get(PATH, []), old.get("run.waiting")
    node = getattr(runnable, "name", setup.machine.start.node)
    position = setup.machine.position_after(path[:-1] if getattr(runnable, "is_approval", False) else path, node)
    run = RunState(state, state["text"], position, suggestions=old.get(SUGGESTIONS, []))
    run.model_calls = old.get("run.model_calls", 0)
    run.steps = [{"node": name, "text": state["text"], "by": "function", "why": "done"} for name in path]
    if run.steps:
        run.steps[-1]["choice"] = old.get("run.exit") or _usual_choice(setup, path[-1], state)
    for call in old.get("run.tool_calls", ()):
        made = ToolCall(call["tool"], call["input"], "failed" if call["failed"] else "made")
        run.steps[path.index(call["node"])].setdefault("tool_calls", []).append(made._asdict())
    if waiting and "route" in waiting:
        run.pause("approval", f"Take the route {waiting['route']}?", route=waiting["route"])
    elif waiting:
        calls = [ToolCall(**call)._asdict() for call in waiting["tool_calls"]]
        run.steps[-1] |= {"text": waiting["text"], "tool_calls": calls}
        run.pause("approval", question_about(calls), tool_calls=calls)
    return saved_form(run)


def _usual_choice(setup: Setup, node: str, state: Values) -> Any:
    return state["route"] if "judge" in setup.machine.nodes[node] else NEXT
