"""Graphs for tests: the examples, a loop to break, chains of any length, and random ones."""

import json
from pathlib import Path

from hypothesis import strategies as st

import euleragent_kit as ek

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples" / "graphs"
VALID_EXAMPLES = [
    path
    for path in sorted(EXAMPLES.rglob("*.yaml"))
    if not path.name.endswith(".tests.yaml") and path.stem not in ("judge_broken", "routes")
]

REVIEW = """\
defaults: {max_iterations: 3}
nodes:
  - {id: draft, kind: llm}
  - {id: review, kind: judge, judge: {route_values: [send, again]}}
  - {id: rework, kind: llm}
edges:
  - {from: draft, to: review}
  - {from: review, to: finalize, when: judge.route == send}
  - {from: review, to: rework, when: judge.route == again}
  - {from: rework, to: review}
"""


def changed(text, old, new):
    assert old in text
    return text.replace(old, new)


def chain(loops, limit=3):
    """Judge loops in a row, two nodes each, with the routes `ok` and `redo`."""
    nodes, edges = [], []
    for n in range(loops):
        after = f"judge{n + 1}" if n + 1 < loops else "finalize"
        nodes += [f"{{id: judge{n}, kind: judge, judge: {{route_values: [ok, redo]}}}}", f"{{id: mend{n}, kind: llm}}"]
        edges += [
            f"{{from: judge{n}, to: {after}, when: judge.route == ok}}",
            f"{{from: judge{n}, to: mend{n}, when: judge.route == redo}}",
            f"{{from: mend{n}, to: judge{n}}}",
        ]
    items = "\n  - ".join
    return f"defaults: {{max_iterations: {limit}}}\n{items(['nodes:', *nodes])}\n{items(['edges:', *edges])}\n"


IDS = ["a", "b-1", "b_1", "평가", "it's", 'say "no"', "class", "text", "<b>\\"]
ROUTES = ["yes", "no", "다시", "needs work", "error"]
WORDS = ["fail", "pass", "ok"]  # what random rules look for
LIMITS = st.integers(1, 2)


@st.composite
def random_graphs(draw, most_nodes=5, refusals=False):
    """Text of a graph with every kind of node, judge and edge. Each node leads on, but a loop may have no limit.

    With `refusals`, approvals may have `rejected` edges, and nodes may say how many model calls they make.
    """
    ids = draw(st.permutations(IDS))[: draw(st.integers(1, most_nodes))]
    anywhere = st.sampled_from([*ids, "finalize"])
    defaults = draw(
        st.fixed_dictionaries({}, optional={"max_iterations": LIMITS, "max_model_calls": st.integers(1, 8)})
    )
    nodes, edges = [], []
    for name, after in zip(ids, [*ids[1:], "finalize"], strict=True):
        node = {"id": name, **draw(_node())}
        routes = node.get("judge", {}).get("route_values")
        whens = [f"judge.route == {route}" for route in routes] if routes else ["true"]
        limited = "max" in node or "max_loops" in node.get("runner", {})
        limited |= bool(routes) and "max_iterations" in defaults | node["judge"]
        extras = ["exhausted"] * limited + ["error"] * (node["kind"] != "until")
        if refusals and (node.get("runner", {}).get("mode") == "plan" or node.get("judge", {}).get("park")):
            extras += ["rejected"]
        if refusals and node["kind"] != "until":
            node |= draw(st.fixed_dictionaries({}, optional={"model_calls": st.integers(0, 2)}))
        whens += [when for when in extras if draw(st.integers(0, 2)) == 0]
        onward = draw(st.sampled_from(whens))
        edges += [{"from": name, "to": after if when == onward else draw(anywhere), "when": when} for when in whens]
        nodes.append(node)
    return json.dumps({"defaults": defaults, "nodes": nodes, "edges": edges}, ensure_ascii=False)


@st.composite
def _node(draw):
    kind = draw(st.sampled_from(["llm", "llm", "judge", "judge", "rules", "until"]))
    if kind == "until":
        return {"kind": "until", "max": draw(LIMITS)}
    retries = draw(st.sampled_from([0, 0, 1]))
    if kind == "llm":
        runner = draw(st.sampled_from([{}, {}, {"mode": "plan", "force_tool": "web.search"}]))
        runner = runner | draw(st.fixed_dictionaries({}, optional={"max_loops": LIMITS}))
        return {"kind": "llm", "retries": retries, "runner": runner}
    routes = draw(st.lists(st.sampled_from(ROUTES), min_size=1, max_size=3, unique=True))
    judge = draw(st.fixed_dictionaries({"route_values": st.just(routes)}, optional={"max_iterations": LIMITS}))
    if kind == "rules":
        route, word = st.sampled_from(routes), st.sampled_from(WORDS)
        rule = st.one_of(
            st.fixed_dictionaries({"route": route, "contains": word}),
            st.fixed_dictionaries({"route": route, "regex": word.map("^{}$".format)}),
            st.fixed_dictionaries({"route": route, "field": st.just("score"), "at_least": st.integers(0, 2)}),
        )
        judge |= {"rules": draw(st.lists(rule, min_size=1, max_size=3)), "otherwise": draw(route)}
        judge["park"] = draw(st.booleans())
    return {"kind": "judge", "retries": retries, "judge": judge}


def valid_graphs(most_nodes=5, refusals=False):
    reports = random_graphs(most_nodes, refusals).map(lambda text: ek.validate(text=text))
    return reports.filter(lambda report: report.ok).map(lambda report: report.graph)
