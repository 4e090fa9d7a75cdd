import pytest

from tests.support.seated import Thread


@pytest.fixture
async def thread(club):
    return await Thread(club).open()
