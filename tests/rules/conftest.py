import pytest

from tingpai import load_rules


@pytest.fixture
def house(tmp_path):
    """Loads a house-rule file that extends a preset with these lines."""

    def load(preset, lines=""):
        path = tmp_path / "club.toml"
        path.write_text(f'extends = "{preset}"\n{lines}\n', encoding="utf-8")
        return load_rules(path)

    return load
