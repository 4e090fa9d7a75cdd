import pytest

from tests.support.simulated import open_server


@pytest.fixture
async def server(tmp_path):
    async with open_server(tmp_path / "bot.db") as server:
        yield server
