import os

import pytest
from hypothesis import HealthCheck, settings
from shells import shell  # noqa: F401  (a fixture)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english(monkeypatch):
    monkeypatch.delenv("EULERAGENT_LANG", raising=False)


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory):
    """So that no answer's status comes from an earlier run of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def snapshot():
    """Compares a text with a file. With UPDATE_SNAPSHOTS=1, it writes the file first."""

    def compare(path, text):
        if os.environ.get("UPDATE_SNAPSHOTS"):
            path.write_text(text, encoding="utf-8", newline="\n")
        assert text == path.read_text(encoding="utf-8"), "If the change is meant, run with UPDATE_SNAPSHOTS=1."

    return compare
