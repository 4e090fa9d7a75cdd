import pytest

from bot.atproto.fetch import FetchError
from bot.beacon import BeaconClient
from bot.config import BeaconSettings
from bot.games.beacon import first_round_from
from tests.support.beacon import LIES, NO_BEACON, TEST_KEY, BeaconServer, signed_round
from tests.support.club import Clock


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr("bot.beacon._HEDGE_SECONDS", 0.01)
    return Clock()


@pytest.fixture
async def mirror(clock):
    async with BeaconServer(clock) as server:
        yield server


@pytest.fixture
async def client(mirror, clock):
    async with BeaconClient(mirror.settings, clock) as client:
        yield client


async def later(client, clock, seconds):
    clock.advance(seconds)
    client.refresh()
    await client.idle()


async def test_a_round_is_fetched_once_and_not_before_it_is_due(client, mirror, clock):
    number = first_round_from(clock().timestamp() + 5)
    assert client.ask(number) is None
    await later(client, clock, 1)
    assert mirror.asked == ["latest"]
    await later(client, clock, 7)
    await later(client, clock, 1)
    assert client.ask(number) == signed_round(number)
    assert mirror.asked == ["latest", str(number)]


async def test_a_late_round_is_asked_for_until_it_comes(client, mirror, clock):
    mirror.late_seconds = 30
    number = first_round_from(clock().timestamp())
    client.ask(number)
    await later(client, clock, 10)
    assert client.ask(number) is None
    await client.idle()
    await later(client, clock, 30)
    assert client.ask(number) == signed_round(number)


@pytest.mark.parametrize("lie", LIES)
async def test_a_lie_is_never_taken_and_the_next_mirror_is(lie, client, mirror, clock):
    mirror.lie = lie
    with pytest.raises(FetchError, match=r"127\.0\.0\.1 sent"):
        await client.fetch(1000)
    await client.probe()
    assert not client.is_up()
    async with BeaconServer(clock) as honest:
        settings = BeaconSettings(urls=[NO_BEACON, mirror.url, honest.url], public_key=TEST_KEY)
        async with BeaconClient(settings, clock) as both:
            assert await both.fetch(1000) == signed_round(1000)


async def test_a_mirror_that_hangs_holds_nothing_up(mirror, clock):
    mirror.is_hanging = True
    async with BeaconServer(clock) as honest:
        settings = BeaconSettings(urls=[mirror.url, honest.url], public_key=TEST_KEY)
        async with BeaconClient(settings, clock) as client:
            assert await client.fetch(1000) == signed_round(1000)


@pytest.mark.parametrize(
    ("fault", "cause"), [({"is_down": True}, "502"), ({"late_seconds": 90}, "over a minute old")]
)
async def test_it_is_up_while_fresh_rounds_come(fault, cause, client, mirror, clock):
    assert not client.is_up()
    await later(client, clock, 0)
    assert client.is_up()
    vars(mirror).update(fault)
    await later(client, clock, 20)
    assert not client.is_up()
    assert cause in client.trouble
    mirror.is_down, mirror.late_seconds = False, 0
    await later(client, clock, 20)
    assert client.is_up()
