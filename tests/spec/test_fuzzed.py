"""One case for each kind of crash that fuzzing has found."""

import fuzz
import pytest

GRAPHS = {
    "a judge with no routes and no edges": "nodes: [{id: a, kind: judge}]\nedges: []",
    "removing a field whose comma is on the next line": "nodes: [{zzz: 1\n  , id: a}]\nedges: []",
}


@pytest.mark.parametrize("name", GRAPHS)
def test_a_graph_gives_only_diagnostics(name):
    assert not fuzz.graph(GRAPHS[name]).ok
