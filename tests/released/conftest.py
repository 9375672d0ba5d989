import os
from unittest import mock

import pytest

from tests.browser import hosting
from tests.released.pins import NOW, copy_released_files, printed


@pytest.fixture(scope="module", autouse=True)
def _fixed_clock():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PUZZLEMILL_NOW", NOW)
        yield


@pytest.fixture
def folder(tmp_path):
    return copy_released_files(tmp_path / "folder")


@pytest.fixture(scope="session")
def published_url(tmp_path_factory):
    """The released banks and calendar, published by today's code to a plain web host."""
    folder = copy_released_files(tmp_path_factory.mktemp("published"))
    with mock.patch.dict(os.environ, PUZZLEMILL_NOW=NOW):
        printed("publish", folder / "site", "--dir", folder)
    with hosting(folder / "site") as url:
        yield url
