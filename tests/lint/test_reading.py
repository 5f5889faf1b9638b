"""The ways in which people write routers. Each is read, or left as not checked; none gives a false finding."""

import linecache
import operator
import runpy
import sys
import textwrap
from dataclasses import dataclass
from itertools import count
from types import SimpleNamespace
from typing import Annotated, TypedDict

import pytest
from langchain.agents import create_agent
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.runnables import RunnableLambda, RunnableParallel, RunnablePassthrough
from langchain_core.tools import tool
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import Command
from pydantic import BaseModel

import euleragent_kit as ek

HEAD = """
import functools, random
from enum import Enum, StrEnum
from typing import *
from langgraph.graph import END
from langgraph.types import Command, Send, interrupt
from pydantic import BaseModel
def judge(s): return {"x": s["x"].foo()}
def a(s): return {}
"""
CELLS = count()


class State(TypedDict):
    x: str
    y: str
    n: int
    log: Annotated[list, operator.add]


def run_cell(source, name=None, given=()):
    name, source = name or f"<ipython-input-{next(CELLS)}-abc>", HEAD + textwrap.dedent(source) + "\n"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    names = dict(given, __name__="__main__")
    exec(compile(source, name, "exec", dont_inherit=True), names)
    return names


def wired(names, loops=False, schema=State):
    builder = StateGraph(schema).add_node("judge", names["judge"]).add_node("a", names["a"]).add_edge(START, "judge")
    builder.add_edge("a", "judge" if loops else END)
    return builder.add_conditional_edges("judge", names["route"], names.get("MAP"))


def codes(graph):
    return [found.code for found in ek.lint_langgraph(graph).diagnostics]


READ = {
    "lambdas on one line": "other, route, last = lambda s: 'no', lambda s: 'a' if s['x'] else END, lambda s: 'no'",
    "a lambda in a lambda": "route = (lambda name: lambda s: name if s['x'] else END)('a')",
    "a default": "route = lambda s, name='a': name if s['x'] else END",
    "a closure with a switch": """
        def make(retry):
            def route(s):
                if retry and s["n"]:
                    return "retry"
                return "a" if s["x"] else END
            return route
        route = make(False)""",
    "a partial": "route = functools.partial(lambda no, s, yes: yes if s['x'] else no, END, yes='a')",
    "a method": """
        class Desk:
            DONE = END
            def __init__(self): self.next = "a"
            def pick(self, s): return self.next if s["x"] else self.DONE
            def route(self, s): return self.pick(s)
        route = Desk().route""",
    "an object": "class R:\n    def __call__(self, s): return 'a' if s['x'] else END\nroute = R()",
    "async": "async def pick(s): return 'a' if s['x'] else END\nasync def route(s): return await pick(s)",
    "a decorator that changes the label": """
        def lowered(f):
            @functools.wraps(f)
            def wrapper(*args, **kwargs):
                return f(*args, **kwargs).lower()
            return wrapper
        @lowered
        def route(s): return "A" if s["x"] else END""",
    "a library's decorator": "from langsmith import traceable\n@traceable\ndef route(s): return 'a' if s['x'] else END",
    "a StrEnum": "class N(StrEnum):\n    A = 'a'\ndef route(s): return N.A if s['x'] else END",
    "an Enum's value": "class N(Enum):\n    A = 'a'\ndef route(s): return N.A.value if s['x'] else END",
    "an Enum key": "N = Enum('N', 'A B')\nMAP = {N.A: 'a', N.B: END}\ndef route(s): return N.A if s['x'] else N.B",
    "a table": "T = {'p': 'a', 'q': END}\ndef route(s): return T.get(s['x'], END)",
    "a label that is turned into another": """
        def route(s):
            choice = "a" if s["x"] else "FINISH"
            if choice == "FINISH":
                choice = END
            return choice""",
    "a flag": """
        def route(s):
            label, found = "none", False
            for word in s["log"]:
                if word:
                    label, found = "a", True
                    break
            return label if found else END""",
    "one test twice": """
        def route(s):
            label = ""
            if s["n"] > 2:
                label = "a"
            if s["n"] > 2:
                return label
            return END""",
    "opposite tests": "def route(s):\n    if s['n'] < 3: return 'a'\n    elif s['n'] >= 3: return END",
    "a checked value": "def route(s): return s['x'] if s['x'] in ('a',) else END",
    "a walrus": "def route(s):\n    if (x := s.get('x')) not in {'a'}: return END\n    return x",
    "match": "def route(s):\n    match s['x']:\n        case 'p' | 'q': return 'a'\n        case _: return END",
    "a match on a test": """
        def route(s):
            match s["n"] > 1:
                case True: return "a"
                case False: return END""",
    "an item of a list": "R = ['a', END]\ndef route(s): return R[0] if s['x'] else R[-1]",
    "a while loop": "def route(s):\n    while True:\n        if input(): return 'a'\n        if input('?'): return END",
    "try": "def route(s):\n    try:\n        int(s['x']); return 'a'\n    except ValueError:\n        return END",
    "raise": "def route(s):\n    if s['x']: return 'a'\n    if s['y']: return END\n    raise ValueError",
    "a list that is built": "def route(s):\n    go = []\n    if s['x']: go.append('a')\n    return go or END",
    "what the judge wrote": """
        def judge(s): return {"x": "A" if s["y"] else "FINISH"}
        def route(s): return END if s["x"] == "FINISH" else s["x"].lower()""",
    "keys that go together": """
        def judge(s): return {"x": "none", "y": "done"} if s["n"] else {"x": "a", "y": "more"}
        def route(s): return END if s["y"] == "done" else s["x"]""",
    "a model's schema": """
        class Choice(BaseModel):
            next: Literal["a", "FINISH"]
        def route(s):
            reply = model.with_structured_output(Choice).invoke(s["x"])
            return END if reply.next == "FINISH" else reply.next""",
    "a copy of a model's field": """
        class Choice(BaseModel):
            next: Literal["a", "FINISH"]
        def route(s):
            reply = model.with_structured_output(Choice).invoke(s["x"])
            goto = reply.next
            if reply.next == "FINISH":
                goto = END
            return goto""",
    "every value of the judge": """
        def judge(s): return {"x": "yes" if s["y"] else "no"}
        def route(s):
            if s["x"] == "yes": return END
            elif s["x"] == "no": return "a" """,
    "a helper that raises": """
        def refuse(): raise ValueError
        def route(s):
            if s["x"]: return "a"
            elif s["y"]: return END
            refuse()""",
    "a fallback": """
        from langchain_core.runnables import RunnableLambda as R
        route = R(lambda s: END).with_fallbacks([R(lambda s: "a")]).with_config(tags=["router"])""",
    "a hint as text": "R = Literal['a']\ndef route(s) -> 'Union[R, Literal[END]]': return s['x']",
}
NOT_READ = {
    "a loop over a table": """
        T = {"a": ["refund", "bill"]}
        def route(s):
            for name, words in T.items():
                if any(word in s["x"] for word in words):
                    return name
            return END""",
    "a random choice": "def route(s): return random.choice(['a', END])",
    "text that is put together": "def route(s): return f'{END}' if s['x'] else '' + 'a'",
    "a model's words": "def route(s): return model.invoke(s['x']).strip()",
    "a variable that a node sets": "N = 'none'\ndef a(s):\n    global N\n    N = 'a'\ndef route(s): return N",
    "a dict that a node fills": "M = {'go': 'none'}\ndef a(s): M['go'] = 'a'\ndef route(s): return M['go']",
    "a list that a helper trims": "def route(s):\n    go = ['a', 'none']\n    trim(go)\n    return go",
    "a value that a helper replaces": """
        def route(s):
            plan = {"next": "none"}
            fill(plan)
            return plan["next"] if plan["next"] != "none" else END""",
    "a stand-in with several callers": """
        def fake(prompt): return "a" if "route" in prompt else "A poem"
        def a(s): return {"x": fake(s["x"])}
        def route(s): return fake("route " + s["x"])""",
    "a key that guards another": """
        def judge(s):
            try: return {"x": "a", "y": ""}
            except Exception as error: return {"x": "none", "y": str(error)}
        def route(s): return END if s["y"] else s["x"]""",
    "a test that is not understood": """
        def route(s):
            label = "stop now" if s["x"] else "a"
            return END if label.startswith("stop") else label""",
    "the same, of the state": """
        def judge(s): return {"x": "stop now" if s["y"] else "a"}
        def route(s): return END if "stop" in s["x"] else s["x"]""",
    "too many ways": "def route(s):\n    x = ''\n" + "    x += 'a' if random.random() else 'b'\n" * 30 + "    return x",
}


@pytest.mark.parametrize("source", READ.values(), ids=READ)
def test_a_router_is_read(source):
    report = ek.lint_langgraph(wired(run_cell(source)))
    assert report.diagnostics == (), str(report)
    assert {link.target for link in report.graph.links if link.source == "judge"} == {"a", END}


@pytest.mark.parametrize("source", NOT_READ.values(), ids=NOT_READ)
def test_what_cannot_be_known_is_not_guessed(source):
    assert codes(wired(run_cell(source))) == ["NOT_CHECKED"]


SETTINGS = {
    "SETTING": (None, "on"),
    "SETTING is not None": (None, "on"),
    "len(SETTING) > 0": ([], ["search"]),
    "s['x'] in SETTING": ({}, {"search": 1}),
    "SETTING >= 1": (0, 2),
}


@pytest.mark.parametrize("test", SETTINGS)
def test_a_route_that_is_switched_off_may_lack_its_node(test):
    def errors(setting, last):
        source = f"def route(s):\n    if {test}: return 'tools'\n    return 'a' if s['y'] else {last}"
        report = ek.lint_langgraph(wired(run_cell(f"SETTING = {setting!r}\n{source}")))
        return [found.source_line[found.column - 1 :][: found.width] for found in report.errors]

    off, on = SETTINGS[test]
    assert (errors(off, "END"), errors(off, "'end'"), errors(on, "END")) == ([], ["'end'"], ["'tools'"])


def test_a_validator_may_change_what_a_node_wrote():
    names = run_cell("""
        from pydantic import field_validator
        class Lowered(BaseModel):
            x: str
            lower = field_validator("x")(lambda value: value.lower())
        def judge(s): return {"x": "A"}
        def route(s): return s.x""")
    assert codes(wired(names, schema=names["Lowered"])) == ["NOT_CHECKED"]


def test_a_router_may_assign_to_a_state_that_it_sends():
    assert codes(wired(run_cell("def route(s):\n    s['x'] = 'part'\n    return Send('a', s)"))) == []


GRADE = "def route(s): return END if s['x'] == 'ok' else 'a'\n"
LIMITED = {
    "in the judge": GRADE + "def judge(s): return {'n': s['n'] + 1, 'x': 'ok' if s['n'] > 2 else s['y']}",
    "in place": "def a(s):\n    s['n'] += 1\n    return s\ndef route(s): return END if s['n'] > 2 else 'a'",
    "a growing list": "def a(s): return {'log': [1]}\ndef route(s): return END if len(s['log']) > 2 else 'a'",
    "a shrinking queue": "def a(s): return {'y': s['y'][1:]}\ndef route(s): return 'a' if s['y'] else END",
    "a queue that is popped": """
        def a(s):
            rest = list(s["y"])
            first = rest.pop(0)
            return {"y": rest}
        def route(s): return "a" if s["y"] else END""",
    "through a call that cannot be read": """
        def a(s): return {"n": library.increase(s["n"])}
        def route(s): return END if s["n"] > 2 else "a" """,
    "in a guard of a match": """
        def a(s): return {"n": s["n"] + 1}
        def route(s):
            match s["n"]:
                case n if n > 2: return END
                case _: return "a" """,
    "a global": "n = 0\ndef a(s):\n    global n\n    n += 1\ndef route(s): return END if n > 2 else 'a'",
    "an endless count": """
        import itertools
        turns = itertools.count()
        def a(s): return {"n": next(turns)}
        def route(s): return END if s["n"] > 2 else "a" """,
    "the step": "def route(s, config): return END if config['metadata']['langgraph_step'] > 9 else 'a'",
    "a clock": "import time\ndef route(s): return END if time.time() - s['n'] > 60 else 'a'",
    "steps that are ticked off": """
        def a(s):
            next(step for step in s["y"] if not step.done).done = True
            return {"y": s["y"]}
        def route(s): return END if all(step.done for step in s["y"]) else "a" """,
    "a flag": "def a(s): return {'n': 1}\ndef route(s): return END if s['x'] == 'ok' or s['n'] else 'a'",
    "a stage": "def a(s): return {'y': 'fixed'}\ndef route(s): return END if s['y'] == 'fixed' else 'a'",
    "a key that is there": "def a(s): return {'n': ask()}\ndef route(s): return END if 'n' in s else 'a'",
    "a supervisor that asks for what is missing": """
        def judge(s): return {"x": "a" if s.get("y") is None else END}
        def a(s): return {"y": model.invoke("Take notes.").content}
        def route(s): return s["x"]""",
    "a person": GRADE + "def a(s): return {'y': interrupt('Well?')}",
    "a keyboard": GRADE + "def a(s): return {'y': input()}",
    "tools": "def route(s): return 'a' if s['log'][-1].tool_calls else END",
}


@pytest.mark.parametrize("source", LIMITED.values(), ids=LIMITED)
def test_loops_that_are_ordinary(source):
    assert codes(wired(run_cell(source), loops=True)) == []


def test_a_loop_gets_only_a_hint_if_it_cannot_be_read_and_none_if_it_pauses():
    assert codes(wired(run_cell(GRADE), loops=True)) == ["UNBOUNDED_CYCLE"]
    assert codes(wired(run_cell(GRADE + "def judge(s): return chain.invoke(s)"), loops=True)) == ["NOT_CHECKED"]
    assert codes(wired(run_cell(GRADE), loops=True).compile(interrupt_before=["a"])) == []


def test_a_node_that_notes_the_time_sets_no_limit():
    source = GRADE + "import time\ndef a(s): return {'n': time.perf_counter()}"
    assert codes(wired(run_cell(source), loops=True)) == ["UNBOUNDED_CYCLE"]


def test_a_state_that_is_a_list_is_counted():
    source = "def judge(s): return [1]\ndef a(s): return [2]\ndef route(s): return END if %s else 'a'"
    schema = Annotated[list, operator.add]
    assert codes(wired(run_cell(source % "len(s) > 6"), True, schema)) == []
    assert codes(wired(run_cell(source % "s[-1] == 3"), True, schema)) != []


def test_a_subgraph_or_a_chain_may_keep_the_count():
    names = run_cell("def a(s): return {'n': inner.invoke(s)['n']}\ndef route(s): return END if s['n'] > 2 else 'a'")
    names["inner"] = StateGraph(State).add_node("up", lambda s: {"n": s["n"] + 1}).add_edge(START, "up").compile()
    assert codes(wired(names, loops=True)) == []
    names["a"] = RunnableLambda(lambda s: s["n"]) | (lambda n: {"n": n + 1})
    assert codes(wired(names, loops=True)) == ["NOT_CHECKED"]


def test_a_draft_that_grows_is_no_limit():
    source = "def a(s): return {'x': s['x'] + '!'}\ndef route(s): return END if 'sorry' in s['x'] else 'a'"
    report = ek.lint_langgraph(wired(run_cell(source + "\ndef judge(s): pass"), loops=True))
    assert str(report).endswith("Result: no error, but 1 warning") and report.diagnostics[0].code == "UNBOUNDED_CYCLE"


def test_a_count_that_is_only_passed_on_is_no_limit():
    source = "def a(s): return {'n': s['n']}\ndef route(s): return END if s['n'] > 2 else 'a'"
    assert codes(wired(run_cell(source), loops=True)) == ["UNBOUNDED_CYCLE"]


@pytest.mark.parametrize("removal", ["update.pop('note')", "note = update.pop('note')", "del update['note']"])
def test_a_key_that_is_taken_out_again_is_not_returned(removal):
    source = GRADE + f"def a(s):\n    update = {{'x': '', 'note': ''}}\n    {removal}\n    return update"
    assert codes(wired(run_cell(source))) == []
    assert codes(wired(run_cell(source.replace(removal, "pass")))) == ["UNDECLARED_KEY"]


@pytest.mark.parametrize("result", ["[Command(goto='a')]", "Send('a', s)", "Command(**s)"])
def test_a_jump_that_is_not_read_makes_no_node_unreachable(result):
    names = run_cell(f"def judge(s): return {result}")
    builder = StateGraph(State).add_node(names["judge"]).add_node(names["a"]).add_edge(START, "judge")
    assert codes(builder.add_edge("judge", END)) == ["NOT_CHECKED"]


def test_a_function_with_very_many_ways_through_it_is_still_read():
    checks = "".join(f"    if s['n'] > {number}: found.append({number})\n" for number in range(20))
    source = GRADE + f"def judge(s):\n    found = []\n{checks}    return {{'lgo': found}}"
    assert codes(wired(run_cell(source))) == ["UNDECLARED_KEY"]


def test_end_is_not_taken_for_a_typo():
    [found] = ek.lint_langgraph(wired(run_cell("MAP = {'send': 'a'}\nroute = lambda s: END"))).errors
    assert found.help == "Add `END: END` to the path map."


def test_an_export_in_a_file_is_clean(tmp_path):
    for number, example in enumerate(["loops/until_reenter.yaml", "loops/judge_3route.yaml"]):
        graph, file = ek.load(ek.example(example)), tmp_path / f"export{number}.py"
        file.write_text(ek.export(graph), encoding="utf-8")
        nodes = {node.id: lambda state: "" for node in graph.nodes if node.kind != "until"}
        assert codes(runpy.run_path(str(file))["build"](nodes)) == []


def test_no_code_of_the_users_is_run():
    names = run_cell("""
        ran = []
        class Trap:
            def __getattribute__(self, name): ran.append(name); return object.__getattribute__(self, name)
            def __eq__(self, other): ran.append("eq")
            def __hash__(self): ran.append("hash"); return 1
            def __bool__(self): ran.append("bool"); return True
            def __repr__(self): ran.append("repr"); return ""
            def __iter__(self): ran.append("iter")
            def __call__(self, *args): ran.append("call"); return self.label
            @property
            def label(self): ran.append("property")
        class Table(dict):
            def __getitem__(self, key): ran.append("item")
        class Meta(type):
            def __getattribute__(cls, name): ran.append(name); return type.__getattribute__(cls, name)
            def __hash__(cls): ran.append("class hash"); return 1
        class Odd(metaclass=Meta): pass
        trap, table, several, odd = Trap(), Table(a=1), [Trap()], Odd()
        def helper() -> "ran.append('hint')": return trap.label
        def judge(s): return {"x": trap.label, "y": trap.invoke(Odd(), odd.x, odd(), Odd.x)}
        def route(s):
            if trap and trap == s["x"] or s["y"] in several:
                return [table["a"], trap(s), helper(), f"{trap}", *trap, table.get("a"), {trap: 1}]
            return trap.label""")
    graph = wired(names)
    names["ran"].clear()
    assert codes(graph) == ["NOT_CHECKED"] and str(ek.show(graph)) and names["ran"] == []


@pytest.mark.parametrize("name", ["<ipython-input-3-9f2>", "/x/ipykernel_81/1234.py"])
def test_a_finding_in_a_cell_of_any_ipython(name, monkeypatch):
    shell = SimpleNamespace(compile=object())  # IPython 7's has no `format_code_name`
    monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))
    [found] = ek.lint_langgraph(wired(run_cell("def route(s): return 'a' if s['x'] == '가' else 'end'", name))).errors
    assert found.file == "<cell>" and found.source_line[found.column - 1 :][: found.width] == "'end'"


def test_a_file_that_was_edited_after_it_ran_is_not_believed(tmp_path):
    file = tmp_path / "app.py"
    names = run_cell("def route(s): return 'a' if s['x'] else END", str(file))
    del linecache.cache[str(file)]
    file.write_text(HEAD + "def route(s): return 'other' if s['x'] else END", encoding="utf-8")
    assert codes(wired(names)) == ["NOT_CHECKED"]
    file.write_text("def (", encoding="utf-8")
    assert set(codes(wired(names))) == {"NOT_CHECKED"}


class Model(BaseModel):
    x: str = ""
    n: int = 0

    @property
    def done(self):
        raise AssertionError


@dataclass
class Plain:
    x: str = ""
    n: int = 0
    done = property(lambda self: 1 / 0)


@pytest.mark.parametrize("schema", [Model, Plain])
def test_states_with_attributes(schema):
    nodes = "def judge(s): return {'x': s.x}\ndef a(s):\n    s.n += 1\n    return s\n"
    sound = nodes + "def route(s): return END if s.done or s.n > 2 else 'a'"
    assert codes(wired(run_cell(sound), True, schema)) == []
    assert codes(wired(run_cell(sound.replace("s.done", "s.dome")), True, schema)) == ["UNDECLARED_KEY"]
    lost = nodes + "def route(s):\n    s.n += 1\n    return END if s.n > 2 else 'a'"
    assert codes(wired(run_cell(lost), False, schema)) == ["ROUTER_WRITES_STATE"]


def test_input_output_and_private_schemas_declare_keys_too():
    Question, Secret = TypedDict("Question", {"q": str}), TypedDict("Secret", {"s": str})

    def first(state: Question):
        return {"s": state["q"], "x": ""}

    def second(state: Secret):
        return {"q": state["s"]}

    builder = StateGraph(State, input_schema=Question).add_sequence([first, second])
    assert codes(builder.add_edge(START, "first")) == []


@tool
def search(query: str) -> str:
    """Look something up."""
    return query


ODD_NODES = {
    "fallbacks": ToolNode([search]).with_fallbacks([RunnableLambda(lambda state: {})], exception_key="error"),
    "retry": RunnableLambda(lambda state: {}).with_retry(),
    "chain": RunnablePassthrough() | RunnableLambda(str),
    "parallel": RunnableParallel(messages=RunnablePassthrough()),
    "model": GenericFakeChatModel(messages=iter([])),
    "tool": search,
    "agent": create_agent(GenericFakeChatModel(messages=iter([])), [search]),
}


@pytest.mark.parametrize("node", ODD_NODES.values(), ids=ODD_NODES)
def test_any_runnable_can_be_a_node(node):
    builder = StateGraph(MessagesState).add_node("agent", lambda state: {}).add_node("tools", node)
    builder.add_edge(START, "agent").add_edge("tools", "agent").add_conditional_edges("agent", tools_condition)
    assert codes(builder) == codes(builder.compile()) == [] and "tools" in str(ek.show(builder, subgraphs=True))


def test_a_tool_that_may_jump_makes_no_node_unreachable():
    @tool
    def hand_over() -> object:
        """Go to the other desk."""
        return Command(goto="other")

    def built(tools):
        builder = StateGraph(MessagesState).add_node("tools", ToolNode(tools)).add_node("other", lambda state: {})
        return builder.add_edge(START, "tools")

    assert codes(built([hand_over])) == ["NOT_CHECKED"] and codes(built([search])) == ["UNREACHABLE_NODE"]


CALLERS = {
    "an agent's tool": "node = create_agent(model, [review])",
    "a tool that the node calls": "TOOLS = {'review': review}\ndef node(s): TOOLS[s['x']].invoke('text')",
    "a tool in a tool": "@tool(description='Ask.')\ndef ask(): return review.invoke('text')\nnode = ToolNode([ask])",
    "a tool's class": """
        from langchain_core.tools import BaseTool
        class Review(BaseTool):
            def _run(self): return inner.invoke({})
        node = ToolNode([Review(name="review", description="Review.")])""",
    "a node that compiles it": "builder = inner.builder\ndef node(s): builder.compile().invoke(s)",
}


def calling(source):
    names = run_cell("def route(s): return 'a' if s['x'] else 'end'")
    names |= {"inner": wired(names).compile(), "model": GenericFakeChatModel(messages=iter([]))}
    names |= {"tool": tool, "ToolNode": ToolNode, "create_agent": create_agent}
    review = "@tool(description='Review.')\ndef review(text: str): return inner.invoke({'x': text})\n"
    node = run_cell(review + textwrap.dedent(source), given=names)["node"]
    return StateGraph(MessagesState).add_node("node", node).add_edge(START, "node").add_edge("node", END)


@pytest.mark.parametrize("source", CALLERS.values(), ids=CALLERS)
def test_a_subgraph_is_linted_wherever_it_is_called(source):
    assert codes(calling(source)) == ["UNKNOWN_NODE"]


def test_a_tool_that_is_only_offered_is_not_called_and_one_that_builds_a_graph_gets_a_hint():
    assert codes(calling("def node(s): model.bind_tools([review]).invoke(s)")) == []
    builds = "from langgraph.graph import StateGraph\n@tool(description='Build.')\ndef build(): StateGraph(dict)"
    assert codes(calling(builds + "\nnode = ToolNode([build])")) == ["NOT_CHECKED"]


@pytest.mark.filterwarnings("ignore:create_react_agent")
def test_prebuilt_agents_and_the_kits_own_graphs_are_clean():
    from graphs import VALID_EXAMPLES
    from langchain.agents.middleware import HumanInTheLoopMiddleware, ModelCallLimitMiddleware
    from langgraph.prebuilt import create_react_agent

    model = GenericFakeChatModel(messages=iter([]))
    middleware = [HumanInTheLoopMiddleware({"search": True}), ModelCallLimitMiddleware(run_limit=2)]
    agents = [create_react_agent(lambda *_: model, [search]), create_agent(model, [search], middleware=middleware)]
    for graph in [*agents, *map(ek.to_langgraph, VALID_EXAMPLES)]:
        assert codes(graph) == []


def test_the_diagram_marks_commands_and_pauses_and_opens_subgraphs():
    inner = wired(run_cell("def route(s): return 'a' if s['x'] else 'end'")).compile()
    names = run_cell("def jump(s): return Command(goto='part')\ndef calls(s): inner.invoke(s)")
    names["inner"] = inner
    builder = StateGraph(State).add_node(names["jump"]).add_node("part", inner).add_node(names["calls"])
    app = builder.add_edge(START, "jump").add_edge("part", "calls").compile(interrupt_before=["calls"])
    assert str(ek.show(app)).splitlines()[1:] == [
        "jump (Command): goto → ✗ part",
        "✗ part (subgraph): → calls",
        "calls (calls a subgraph, pauses before)",
    ]
    opened = ek.show(app, subgraphs=True)
    assert opened.svg().count('class="cluster"') == 2 and "✗ end → end" in str(opened)
