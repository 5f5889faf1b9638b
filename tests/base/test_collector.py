import gc

import pytest

import euleragent_kit as ek


@pytest.mark.parametrize("was_on", [True, False])
def test_a_failed_compile_leaves_the_collector_as_it_was(was_on):
    if not was_on:
        gc.disable()
    try:
        with pytest.raises(ek.GraphError):
            ek.compile(text="nodes: []")
        assert gc.isenabled() is was_on
    finally:
        gc.enable()
