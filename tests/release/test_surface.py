import pytest

from tests.release.surface import PARTS, pinned
from tests.support.api import REQUESTS, STREAMS


@pytest.mark.parametrize("part", PARTS)
def test_the_public_surface_is_as_pinned(part):
    if part == "json":
        pytest.importorskip("torch")
    found, promised = set(PARTS[part]()), pinned(part)
    eased = {f"{line} (required)" for line in found}
    assert sorted(promised - found - eased) == [], "programs written for a release rely on these"
    assert sorted(found - promised) == [], "if these are meant to be public, pin them"


def test_every_route_is_among_those_that_are_fuzzed():
    routes = {line.replace("/api/v1", "") for line in pinned("routes") if line.count(" ") == 1}
    assert routes == {route for route, _, _ in REQUESTS} | set(STREAMS)
