import pytest

import tingpai as tp
from tests.support.games import random_game
from tingpai.rules.loading import PRESETS


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_survives(preset, tmp_path):
    records = [random_game(tp.load_rules(preset), seed).record for seed in range(26)]
    assert tp.write_records(tmp_path / "hands", records) == len(records)
    assert list(tp.read_records(tmp_path / "hands")) == records
