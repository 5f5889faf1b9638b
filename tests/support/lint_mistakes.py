"""Small faulty graphs, each with a sound twin: `sound=True` mends the one mistake.

A comment `# CODE: words` is on the line that the finding must point at, and the words must be in its help.
"""

# ruff: noqa: RET503, RET505

import operator
from enum import Enum
from types import SimpleNamespace
from typing import Annotated, Literal, TypedDict

from langchain_core.runnables import RunnableLambda
from langchain_core.tools import tool
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command, Send
from pydantic import BaseModel


class State(TypedDict, total=False):
    text: str
    verdict: str
    rounds: int
    notes: Annotated[list, operator.add]


def idle(state):
    return {}


def ask_model(state):
    return {"verdict": state["text"].split()[0]}


def fork(router, path_map=None, judge=ask_model, schema=State):
    """judge, and then fix or the end."""
    builder = StateGraph(schema).add_node("judge", judge).add_node("fix", idle)
    builder.add_edge(START, "judge").add_edge("fix", END)
    return builder.add_conditional_edges("judge", router, path_map)


def loop(router, fix=idle, judge=ask_model):
    builder = StateGraph(State).add_node("judge", judge).add_node("fix", fix)
    return builder.add_edge(START, "judge").add_edge("fix", "judge").add_conditional_edges("judge", router)


def by_verdict(state):
    return END if state["verdict"] == "good" else "fix"


def counts(state):
    return {"rounds": state.get("rounds", 0) + 1}


def three_rounds(state):
    return END if state["verdict"] == "good" or state.get("rounds", 0) >= 3 else "fix"


def end_is_not_in_the_map(sound):
    def route(state):
        if state["verdict"] == "good":
            return END  # JUDGE_ROUTE_COVERAGE_ERROR: Add `END: END`
        return "fix"

    return fork(route, ["fix", END] if sound else ["fix"])


def a_misspelt_label(sound):
    def route(state):
        label = "done"
        if state["verdict"] != "good":
            label = "revize"  # JUDGE_ROUTE_COVERAGE_ERROR: Did you mean `"revise"`?
        return label

    return fork(route, {"done": END, "revize" if sound else "revise": "fix"})


def false_is_not_in_the_map(sound):
    def route(state):
        return state["verdict"] == "bad"  # JUDGE_ROUTE_COVERAGE_ERROR: Add `False: ...`

    return fork(route, {True: "fix", False: END} if sound else {True: "fix"})


def a_stray_string_joins_a_key(sound):
    def route(state):
        return "again" if state["verdict"] == "bad" else "done"  # JUDGE_ROUTE_COVERAGE_ERROR: Python joins

    stray = {"""If it is bad, we mend it.""" "again": "fix", "done": END}  # fmt: skip
    return fork(route, {"again": "fix", "done": END} if sound else stray)


def the_node_in_place_of_its_key(sound):
    def route(state):
        return "fix" if state["verdict"] == "bad" else "done"  # JUDGE_ROUTE_COVERAGE_ERROR: Return `"no"`

    return fork(route, {"fix" if sound else "no": "fix", "done": END})


def the_hint_is_the_map(sound):
    def route(state) -> Literal["fix"]:
        return "fix" if state["verdict"] == "bad" else END  # JUDGE_ROUTE_COVERAGE_ERROR: Add `END` to the `Literal`

    return fork(by_verdict if sound else route)


def the_judge_writes_a_label_that_the_map_lacks(sound):
    def judge(state):
        return {"verdict": "good" if state["text"] else "unsure"}  # JUDGE_ROUTE_COVERAGE_ERROR: Add `"unsure": ...`

    return fork(lambda state: state["verdict"], {"good": END, "unsure" if sound else "bad": "fix"}, judge)


def a_prebuilt_router_with_half_a_map(sound):
    builder = StateGraph(State).add_node("agent", idle).add_node("tools", idle).add_edge(START, "agent")
    ends = ["tools", END] if sound else ["tools"]
    return builder.add_conditional_edges("agent", tools_condition, ends)  # JUDGE_ROUTE_COVERAGE_ERROR: Add `END: END`


def a_router_returns_an_update(sound):
    def route(state):
        return {"verdict": "fix"}  # JUDGE_ROUTE_COVERAGE_ERROR: Return a path-map key

    return fork(by_verdict if sound else route, ["fix", END])


def end_in_quotes(sound):
    def route(state):
        return "end" if state["verdict"] == "good" else "fix"  # UNKNOWN_NODE: Import `END`

    return fork(route, {"end": END, "fix": "fix"} if sound else None)


class Next(str, Enum):  # noqa: UP042
    FIX = "fix"
    DONE = END


def an_enum_member_with_no_map(sound):
    def route(state):
        return Next.FIX if state["verdict"] == "bad" else Next.DONE  # UNKNOWN_NODE: Write `Next.FIX.value`

    return fork(route, ["fix", END] if sound else None)


def a_send_to_no_node(sound):
    name = "fix" if sound else "fixx"

    def route(state):
        return [Send(name, {"text": word}) for word in state["text"].split()]  # UNKNOWN_NODE: Did you mean `"fix"`?

    return fork(route)


def a_goto_to_no_node(sound):
    def judge(state):
        return Command(goto="Fix" if state["text"] else END)  # UNKNOWN_NODE: Did you mean `"fix"`?

    return StateGraph(State).add_node(judge).add_node("Fix" if sound else "fix", idle).add_edge(START, "judge")


def a_jump_to_no_node_of_the_parent(sound):
    def leave(state):
        return Command(goto="bill", graph=Command.PARENT)  # UNKNOWN_NODE: add_node

    inner = StateGraph(State).add_node(leave).add_edge(START, "leave").compile()
    return StateGraph(State).add_node("desk", inner).add_node("bill" if sound else "pay", idle).add_edge(START, "desk")


def an_edge_to_no_node(sound):
    builder = StateGraph(State).add_node("write", idle).add_node("sned" if sound else "send", idle)
    builder.add_edge(START, "write")
    return builder.add_edge("write", "sned")  # UNKNOWN_NODE: Did you mean `"send"`?


def a_router_added_as_a_node(sound):
    def decide(state):
        return "fix"  # NODE_RETURNS_LABEL: add_conditional_edges

    return fork(decide) if sound else fork(by_verdict, judge=decide)


def no_edge_from_start(sound):
    builder = StateGraph(State).add_node("lonely", idle)  # MISSING_START: add_edge(START, "lonely")
    return builder.add_edge(START, "lonely") if sound else builder.add_edge("lonely", END)


def a_router_falls_off_its_end(sound):
    def route(state):
        if state["verdict"] == "good":  # ROUTER_RETURNS_NONE: `return`
            return END
        elif state["verdict"] == "bad":
            return "fix"

    return fork(by_verdict if sound else route)


def a_router_counts(sound):
    def route(state):
        state["rounds"] = state.get("rounds", 0) + 1  # ROUTER_WRITES_STATE: from a node
        return END if state["rounds"] > 3 else "fix"

    return fork(three_rounds if sound else route)


def a_node_returns_an_undeclared_key(sound):
    class Wider(State):
        score: int

    def judge(state):
        update = {"verdict": state["text"]}
        update["score"] = 3  # UNDECLARED_KEY: Add a line `score: ...` to `State`
        return update

    return fork(by_verdict, judge=judge, schema=Wider if sound else State)


def a_router_reads_an_undeclared_key(sound):
    def route(state):
        return END if state.get("verdcit") else "fix"  # UNDECLARED_KEY: Did you mean `verdict`?

    return fork(by_verdict if sound else route)


def a_router_is_given_a_narrow_schema(sound):
    class Narrow(TypedDict):
        text: str

    def route(state: State if sound else Narrow):
        return END if state["verdict"] == "good" else "fix"  # UNDECLARED_KEY: Give its parameter a hint

    return fork(route)


def a_router_defaults_to_the_end(sound):
    def route(state):
        verdict = state.get("verdict", "bad" if sound else "good")  # FAILS_OPEN: state["verdict"]
        return END if verdict == "good" else "fix"

    return fork(route, judge=lambda state: ask_model(state) if state["text"] else {})


def a_router_returns_its_default(sound):
    def route(state) -> Literal["finalize", "revise"]:
        return state.get("verdict", "revise" if sound else "finalize")  # FAILS_OPEN: state["verdict"]

    return fork(route, {"finalize": END, "revise": "fix"})


def a_hint_lacks_a_label(sound):
    def route(state) -> Literal["fix"]:
        return END if state["verdict"] == "good" else "fix"  # HINT_MISMATCH: Add `END`

    return fork(by_verdict if sound else route, ["fix", END])


def a_hint_has_a_label_too_many(sound):
    def route(state) -> Literal["fix", "__end__"]:  # HINT_MISMATCH: take it out
        return "fix"

    return fork(by_verdict if sound else route)


def a_goto_is_not_in_the_hint(sound):
    def judge(state) -> Command[Literal["__end__"]]:
        return Command(goto="fix" if state["text"] else END)  # HINT_MISMATCH: Add `"fix"`

    builder = StateGraph(State).add_node(judge, destinations=("fix", END) if sound else None)
    return builder.add_node("fix", idle).add_edge(START, "judge")


def two_judges_share_a_key(sound):
    def second(state):
        if not state["text"]:
            return {"verdict": "bad"} if sound else {}  # STALE_VERDICT: a key of its own
        return ask_model(state)

    builder = fork(lambda state: "second" if state["verdict"] == "good" else "fix")
    return builder.add_node(second).add_conditional_edges("second", by_verdict)


def branches_write_one_key(sound):
    key = "notes" if sound else "verdict"

    def right(state):
        return {key: ["right"]}  # PARALLEL_WRITE: Annotated[list, operator.add]

    builder = StateGraph(State).add_node("a", idle).add_node("b", idle).add_node("left", ask_model).add_node(right)
    return builder.add_edge(START, "a").add_edge(START, "b").add_edge("a", "left").add_edge("b", "right")


def branches_return_the_whole_state(sound):
    def right(state):
        return {} if sound else state  # PARALLEL_WRITE: only the keys

    builder = StateGraph(State).add_node("left", ask_model).add_node(right)
    return builder.add_conditional_edges(START, lambda state: ["left", "right"])


def sends_write_one_key(sound):
    def work(state):
        return {"notes" if sound else "verdict": [state["text"]]}  # PARALLEL_WRITE: return a list

    def spread(state):
        return [Send("work", {"text": word}) for word in state["text"].split()]

    return StateGraph(State).add_node(work).add_conditional_edges(START, spread)


def a_loop_has_no_way_out(sound):
    builder = StateGraph(State).add_node("ping", counts).add_node("pong", idle).add_edge(START, "ping")
    builder.add_edge("ping", "pong")
    if sound:
        return builder.add_conditional_edges("pong", lambda state: END if state["rounds"] > 2 else "ping")
    return builder.add_edge("pong", "ping")  # UNBOUNDED_CYCLE: can return `END`


def a_grader_loop_has_no_limit(sound):
    def route(state):
        if state["verdict"] == "good":
            return END
        return "fix"  # UNBOUNDED_CYCLE: state.get("rounds", 0) + 1

    return loop(three_rounds if sound else route, counts)


def nothing_counts_the_rounds(sound):
    def route(state):
        return END if state.get("rounds", 0) >= 3 else "fix"  # UNBOUNDED_CYCLE: rounds

    return loop(route, counts if sound else idle)


def the_count_is_reset_each_round(sound):
    def route(state):
        return END if state.get("rounds", 0) >= 3 else "fix"  # UNBOUNDED_CYCLE: rounds

    return loop(route, counts, ask_model if sound else lambda state: {"rounds": 0})


def one_way_round_misses_the_counter(sound):
    def route(state):
        if state["verdict"] == "good" or state.get("rounds", 0) >= 3:
            return END
        return "fix" if state["verdict"] == "bad" else "search"  # UNBOUNDED_CYCLE: rounds

    return loop(route, counts).add_node("search", counts if sound else idle).add_edge("search", "judge")


def a_subgraph_that_a_node_calls(sound):
    def route(state):
        return "fix" if state["verdict"] == "bad" else "stop"  # UNKNOWN_NODE: add_node

    inner = fork(by_verdict if sound else route).compile()

    def outer(state):
        return {"verdict": inner.invoke({"text": state["text"]})["verdict"]}

    return StateGraph(State).add_node(outer).add_edge(START, "outer")


def a_subgraph_that_a_tool_calls(sound):
    def route(state):
        return "fix" if state["verdict"] == "bad" else "stop"  # UNKNOWN_NODE: add_node

    inner = fork(by_verdict if sound else route).compile()

    @tool
    def review(text: str) -> str:
        """Review a text."""
        return inner.invoke({"text": text})["verdict"]

    return StateGraph(MessagesState).add_node("tools", ToolNode([review])).add_edge(START, "tools")


def a_router_returns_the_function(sound):
    def route(state):
        return idle if state["verdict"] == "bad" else END  # UNKNOWN_NODE: in quotes

    return fork(by_verdict if sound else route, ["fix", END])


def a_models_word_for_the_end(sound):
    class Choice(BaseModel):
        next: Literal["fix", "FINISH"]

    model = SimpleNamespace(with_structured_output=lambda schema: RunnableLambda(lambda _: schema(next="FINISH")))

    def route(state):
        return model.with_structured_output(Choice).invoke(state["text"]).next  # UNKNOWN_NODE: END if choice ==

    def mended(state):
        choice = model.with_structured_output(Choice).invoke(state["text"]).next
        return END if choice == "FINISH" else choice

    return fork(mended if sound else route)


def a_chain_ends_in_a_router(sound):
    def route(verdict):
        return "fix" if verdict == "bad" else done  # UNKNOWN_NODE: without quotes

    done = END if sound else "end"
    return fork(RunnableLambda(lambda state: state["verdict"]) | route)


def a_fallback_returns_an_undeclared_key(sound):
    def apologise(state):
        return {"error": "Sorry"}  # UNDECLARED_KEY: Add a line

    return fork(
        by_verdict, judge=RunnableLambda(ask_model).with_fallbacks([RunnableLambda(idle if sound else apologise)])
    )


def a_router_of_sends_added_as_a_node(sound):
    def spread(state):
        return [Send("fix", {"text": word}) for word in state["text"].split()]  # NODE_RETURNS_LABEL: add_conditional

    return fork(spread) if sound else fork(by_verdict, judge=spread)


def a_router_looks_for_an_undeclared_key(sound):
    def route(state):
        return "fix" if key in state else END  # UNDECLARED_KEY: Add a line

    key = "verdict" if sound else "error"
    return fork(route)


def a_router_falls_back_on_the_end(sound):
    def route(state):
        return state.get("verdict") or "good"  # FAILS_OPEN: state["verdict"]

    def judge(state):
        return {"verdict": "bad"} if state["text"] else {}

    return fork(by_verdict if sound else route, None if sound else {"good": END, "bad": "fix"}, judge)


def a_router_takes_silence_for_a_yes(sound):
    def route(state):
        return END if state.get("verdict", not_sound) else "fix"  # FAILS_OPEN: state["verdict"]

    not_sound = not sound
    return fork(route, judge=idle)


def subgraphs_return_the_whole_state(sound):
    Notes = TypedDict("Notes", {"notes": Annotated[list, operator.add]})  # noqa: UP013
    part = StateGraph(State, output_schema=Notes if sound else State).add_node(idle).add_edge(START, "idle").compile()
    builder = StateGraph(State).add_node("north", part).add_edge(START, "north").add_edge(START, "south")
    return builder.add_node("south", part)  # PARALLEL_WRITE: output_schema


def the_flag_is_cleared_each_round(sound):
    def route(state):
        return END if state["verdict"] == "good" or state.get("rounds") else "fix"  # UNBOUNDED_CYCLE: rounds

    def clears(state):
        return {"verdict": state["text"].split()[0], "rounds": 0}

    return loop(route, lambda state: {"rounds": 1}, ask_model if sound else clears)
