import pytest
from apps import APPS
from langgraph.checkpoint.memory import InMemorySaver

import euleragent_kit as ek


@pytest.fixture(params=APPS)
def app_of(request):
    """Builds a graph's text with `to_langgraph`, and then as an export. By default it has a checkpointer."""
    return lambda text, **options: APPS[request.param](
        ek.load(text=text), **{"checkpointer": InMemorySaver()} | options
    )
