import pytest

from tingpai.learn import build_dataset, selfplay


@pytest.fixture(scope="session")
def games(tmp_path_factory):
    """120 hands, in two files."""
    folder = tmp_path_factory.mktemp("games")
    selfplay(folder, 120, bots=["efficiency"], workers=0)
    return folder


@pytest.fixture(scope="session")
def data(games, tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    return build_dataset(games, folder, everyone=True, validation=0.1, workers=0)
