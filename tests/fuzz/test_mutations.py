"""A quick, seeded taste of what `make fuzz` does at length."""

import random

import pytest

from tests.fuzz.targets import TARGETS
from tests.support.sizes import scaled


@pytest.mark.quick_cases("protocol")
@pytest.mark.parametrize("name", TARGETS)
def test_damaged_input_raises_only_the_projects_own_error(name):
    read, samples = TARGETS[name]
    rng, sound = random.Random(name), samples()
    for _ in range(scaled(25 if name == "backup" else 200)):  # each restores a whole folder
        data, other = rng.choice(sound), rng.choice(sound)
        cut, start = rng.randrange(len(data)), rng.randrange(len(other))
        patch = rng.choice([b"", rng.randbytes(1), other[start : start + rng.randrange(12)]])
        assert read(data[:cut] + patch + data[cut + rng.randrange(4) :]) is None
