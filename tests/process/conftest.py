import pytest

from tests.support.process import hosting


@pytest.fixture
async def host(tmp_path):
    async with hosting(tmp_path, is_seeded=True, is_forked=True) as host:
        yield host


@pytest.fixture
def discord(host):
    return host.discord
