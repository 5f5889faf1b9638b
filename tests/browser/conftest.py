import pytest
from lab import Lab, chromium, serve


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture(scope="module")  # Playwright cannot be started twice at once, and tests elsewhere start their own
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def lab(browser, server):
    """A browser tab. The test fails on a console error from the kit, or a request that leaves loopback."""
    lab = Lab(browser, server)
    yield lab
    lab.close()
    assert lab.faults == []
