import json
from collections import Counter
from decimal import Decimal
from itertools import islice

import pytest
from brute import all_runs, without_fuse
from click.testing import CliRunner
from graphs import REVIEW, chain, changed, valid_graphs
from hypothesis import assume, given

import euleragent_kit as ek
from euleragent_kit.analysis import search
from euleragent_kit.cli import euleragent


@given(valid_graphs(refusals=True))
def test_paths_agree_with_real_runs(graph):
    real = all_runs(without_fuse(graph))
    assume(real)
    runs, found = list(real.values()), ek.paths(graph)
    listed = list(found)
    assert found.count == len(runs)
    assert found.outcomes == Counter(run.outcome for run in runs)
    assert found.max_model_calls == max(run.model_calls for run in runs)
    assert sorted((list(r.moves), r.path, r.outcome) for r in listed) == sorted(
        (r.moves, r.path, r.outcome) for r in runs
    )
    assert [len(run.path) for run in listed] == sorted(len(run.path) for run in runs)
    assert found.can_finalize == any(run.outcome == "finalized" and ":error" not in c for c, run in real.items())
    assert set(found.unused_nodes) == set(graph.index) - {node for run in runs for node in run.path}
    edges = {(node, choice) for node in graph.exits for choice in graph.exits[node]}
    assert set(found.unused_edges) == edges - {move for run in runs for move in run.moves}


def test_what_a_learner_sees():
    found = ek.paths(text=REVIEW)
    assert repr(found) == "<Paths 4 runs, at most 7 model calls>"
    assert str(found).splitlines()[:5] == [
        "4 possible runs: 3 finalized, 1 exhausted.",
        "At most 7 model calls in one run.",
        "",
        "Shortest first:",
        "  1. draft → review (send) → finalized",
    ]


def test_a_long_chain_is_counted_exactly_and_listed_lazily():
    found = ek.paths(text=chain(300))
    assert found.outcomes == {"finalized": 3**300, "exhausted": (3**300 - 1) // 2}
    assert found.max_model_calls == 299 * 5 + 6
    lengths = [len(run.path) for run in islice(found, 400)]
    assert lengths == sorted(lengths) and lengths[0] == 6
    assert "about 2.1e+143 possible runs" in str(found)


def test_a_long_shortest_run_comes_at_once():
    text = chain(300)
    for n in range(300):
        text += f"  - {{from: judge{n}, to: {f'judge{n + 1}' if n < 299 else 'finalize'}, when: exhausted}}\n"
    assert [len(run.path) for run in islice(ek.paths(text=text), 3)] == [300, 302, 302]


def test_json_holds_a_count_past_pythons_limit_as_digits(tmp_path):
    routes = [f"r{n}" for n in range(10)]
    edges = [{"from": "j", "to": "j", "when": f"judge.route == {route}"} for route in routes]
    judge = {"id": "j", "kind": "judge", "judge": {"route_values": routes, "max_iterations": 4400}}
    graph = {"nodes": [judge], "edges": [*edges, {"from": "j", "to": "finalize", "when": "exhausted"}]}
    (file := tmp_path / "wide.yaml").write_text(json.dumps(graph), encoding="utf-8")
    result = CliRunner().invoke(euleragent, ["graph", "paths", str(file), "--format", "json"])
    assert Decimal(json.loads(result.output)["count"]) == 10**4400
    assert repr(ek.paths(file)) == "<Paths about 1.0e+4400 runs, at most 4,400 model calls>"


def test_it_says_when_only_a_failure_finalizes_and_what_is_unused():
    found = ek.paths(
        text="""
nodes:
  - {id: a, kind: llm, runner: {max_loops: 1}}
  - {id: b, kind: llm, runner: {max_loops: 5}}
  - {id: spare, kind: llm}
edges:
  - {from: a, to: b}
  - {from: a, to: finalize, when: error}
  - {from: b, to: a}
  - {from: b, to: spare, when: exhausted}
  - {from: spare, to: finalize}
"""
    )
    assert [line for line in str(found).splitlines() if line.startswith("!")] == [
        "! No run finalizes unless a node fails.",
        "! No run reaches: spare.",
        "! No run takes: the exhausted edge of b, the edge from spare.",
    ]
    assert "not used" in found._repr_mimebundle_()["text/html"]


@pytest.mark.parametrize(("fuse", "too_low"), [(1, True), (2, False)])
def test_it_says_when_the_fuse_stops_every_run(fuse, too_low):
    told = str(ek.paths(text=changed(REVIEW, "max_iterations: 3", f"max_iterations: 3, max_model_calls: {fuse}")))
    assert "leave out the fuse" in told
    assert ("The fuse is too low" in told) == too_low


def test_one_huge_limit_is_refused(monkeypatch):
    monkeypatch.setattr(search, "MOST_STATES", 1000)
    with pytest.raises(ek.KitError, match=r"more than 1,000 states.*review \(max 1,000,000,000\)"):
        ek.paths(text=changed(REVIEW, "max_iterations: 3", "max_iterations: 1000000000"))


def test_one_wide_loop_is_refused_for_the_work_that_it_takes(monkeypatch):
    monkeypatch.setattr(search, "MOST_EFFORT", 100_000)
    text = changed(chain(200), "{from: mend199, to: judge199}", "{from: mend199, to: judge0}")
    with pytest.raises(ek.KitError, match="first [1-4],[0-9]{3} states.*One loop holds 200 limited nodes"):
        ek.paths(text=text)
