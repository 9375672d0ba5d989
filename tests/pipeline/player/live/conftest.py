import shutil

import pytest

from tests.pipeline.player.live.peers import SMALL, Server
from tests.pipeline.player.views.hex_player import STRIPES, bank_opening


@pytest.fixture(scope="session")
def live_banks(tmp_path_factory):
    root = tmp_path_factory.mktemp("live-banks")
    for board in STRIPES, SMALL:
        bank_opening(root, board)
    return root


@pytest.fixture
def server(live_banks, tmp_path):
    with Server(shutil.copytree(live_banks, tmp_path / "work")) as server:
        yield server
