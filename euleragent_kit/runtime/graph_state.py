"""A run as LangGraph's state: a key each for the text, the route, the error and every field; the rest in ":run"."""

import operator
from collections.abc import Mapping
from typing import Annotated, Any, TypedDict, get_type_hints

import typing_extensions
from langgraph.channels import DeltaChannel, LastValue

from euleragent_kit.compiler.ir import fields_read
from euleragent_kit.compiler.machine import Position
from euleragent_kit.runtime.state import PATH, RESERVED, RUN_KEY, SUGGESTIONS, RunState, Values
from euleragent_kit.runtime.updates import TYPES, Schema, adds
from euleragent_kit.spec.conditions import NEXT

SNAPSHOT_STEPS = 1000  # between two checkpoints that hold the whole trace; the others hold what their step added
UNSET = {":unset": True}


class Field(LastValue[Any]):
    """A key that UNSET empties, so that a thread's next run starts without it. LangGraph's own can only be replaced."""

    def update(self, values: Any) -> bool:
        changed = super().update(values)
        if isinstance(self.value, dict) and self.value == UNSET:
            self.value = LastValue(Any).value
        return changed


def state_type(ir: Mapping[str, Any]) -> Any:
    schema = ir.get("state_schema", {})
    hints: Values = {"text": str, "route": str | None, "error": str | None}
    hints |= {name: Any for name in fields_read(ir) if name not in RESERVED}
    for name, field in schema.items():
        hints[name] = Annotated[TYPES[field["type"]], operator.add] if adds(schema, name) else TYPES[field["type"]]
    return TypedDict("State", hints, total=False)  # type: ignore[operator]


def with_trace(state: Any, more: Values) -> Any:
    """A TypedDict with ":run" added. A checkpoint saves only the changes to it, so a long run stays small."""
    trace = Annotated[dict, DeltaChannel(_join_changes, snapshot_frequency=SNAPSHOT_STEPS)]
    hints = get_type_hints(state, include_extras=True) | {RUN_KEY: trace} | more
    # Before Python 3.12, pydantic can make a JSON schema only of this kind of TypedDict.
    return typing_extensions.TypedDict("State", hints, total=False)  # type: ignore[operator]


def _join_changes(run: Values, changes: Any) -> Values:
    """A change says how many of the steps it keeps. One that does not is the whole value."""
    for change in changes:
        if "kept" in change:
            run = run | change | {"steps": run["steps"][: change["kept"]] + change["steps"]}
            del run["kept"]
        else:
            run = change
    return run


def side_exit(state: Values) -> str | None:
    """For a router: ":next", ":exhausted", ":error" or ":rejected" if the latest node left that way, not by a route."""
    choice: str = state[RUN_KEY]["steps"][-1]["choice"]
    return choice if choice.startswith(":") else None


def saved_form(run: RunState) -> Values:
    """What ":run" holds of a RunState."""
    saved = vars(run) | {"position": [run.position.node, list(run.position.counts)]}
    del saved["state"]
    return saved


def load_run(state: Values) -> RunState:
    """Under ":run" are also the fields that the state has no key for, which an export or an old thread may have."""
    saved = {name: value for name, value in state[RUN_KEY].items() if name in RunState.__dataclass_fields__}
    values = {key: state[key] for key in ("text", "route", "error")} | state[RUN_KEY]["undeclared"]
    values |= {name: value for name, value in state.items() if name not in RESERVED}
    node, counts = saved.pop("position")
    return RunState(values, position=Position(node, tuple(counts)), **saved).copy()


def with_edits_noted(update: Mapping[str, Any], state: Values, schema: Schema) -> Mapping[str, Any]:
    """A person's update. If the run is waiting, its question notes what is edited, and what each value was before.

    The state does not hold the draft yet, so an edit that puts the earlier value back would change nothing in it.
    """
    run = state.get(RUN_KEY, {})
    if not run.get("waiting"):
        return update
    if RUN_KEY in update:  # the whole state, of which only the changes are meant
        update = {name: value for name, value in update.items() if value != state.get(name)}
    names = [name for name in update if name == "text" or not (name in RESERVED or adds(schema, name))]
    edited = {name: state.get(name) for name in names} | run["waiting"].get("edited", {})
    state[RUN_KEY] = run | {"waiting": run["waiting"] | {"edited": edited}}  # for the next of several updates
    return {**update, RUN_KEY: state[RUN_KEY]}


def changes_of(state: Values, run: RunState) -> Values:
    """A node's update: what its step wrote, and what changed in ":run". An export's state has two keys more."""
    old, step = state[RUN_KEY], run.steps[-1]
    wrote = {} if run.waiting else step.get("wrote", {})
    update = {key: run.state[key] for key in ("text", "route", "error") if run.state[key] != state[key]} | wrote
    if step.get("choice") and not step["choice"].startswith(":"):
        update["route"] = step["choice"]  # a judge writes its route every time
    elif step.get("choice") == NEXT and "by" in step and not wrote:
        update["text"] = step["text"]
    if SUGGESTIONS in state and state[SUGGESTIONS] != run.suggestions:
        update[SUGGESTIONS] = run.suggestions

    new = saved_form(run) | {"undeclared": {name: run.state[name] for name in old["undeclared"]}}
    if "migrated" in old:  # no earlier checkpoint has anything to add a change to
        return update | {PATH: run.path, RUN_KEY: new}
    if PATH in state and not old["waiting"] and step.get("ran", True):
        update[PATH] = step["node"]
    always = ("steps", "waiting")  # they hold the user's objects, which may not be comparable
    change = {key: value for key, value in new.items() if key in always or value != old.get(key)}
    return update | {RUN_KEY: change | {"kept": len(run.steps) - 1, "steps": [step]}}
