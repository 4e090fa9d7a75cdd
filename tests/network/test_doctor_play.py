"""`doctor --play`, as the real process, on the reference network."""

from collections import Counter

import pytest

from bot.bluesky.trial import COLLECTION
from bot.records.check import COLLECTIONS
from tests.soak.proxy import open_proxy
from tests.soak.weather import Fault
from tests.support.process import bluesky_variables, hosting


@pytest.fixture
async def host(tmp_path):
    async with hosting(tmp_path, is_forked=True) as host:
        yield host


class Writes:
    """Gives the writes after the login these faults, in turn."""

    def __init__(self, faults):
        self._faults = iter([None, *faults])

    def draw(self, platform, method):
        return next(self._faults, None) if method == "POST" else None


async def test_both_platforms_are_played_and_a_killed_tests_record_goes_too(host, bot):
    assert COLLECTION not in COLLECTIONS
    bot.write(COLLECTION, {"$type": COLLECTION}, key="test")
    status, output = await host.finish("doctor", "--play", "games", **bluesky_variables(bot))
    print(output)
    assert (status, output.count("✓ Bluesky: can "), len(host.discord.deleted)) == (0, 4, 3)
    assert not (bot.records(COLLECTION) or bot.posts())


LOST, DOWN = Fault("lost", 502, lands=True), Fault("down", 503)


@pytest.mark.parametrize(
    ("faults", "status", "said", "left"),
    [
        ([LOST, Fault("429", 429), None, LOST], 0, "can delete the test record", 0),
        ([LOST] * 3, 1, "cannot write a test record: Bluesky answered 502. Run", 0),
        ([Fault("no", 400)], 1, "cannot write a test record: Injected: no. Ask", 0),
        ([None, *[DOWN] * 3], 1, f"/{COLLECTION}/test. No app shows it", 1),
    ],
)
async def test_bluesky_alone_through_faults(host, network, bot, faults, status, said, left):
    async with open_proxy(network.pds, Writes(faults), Counter()) as proxy:
        settings = bluesky_variables(bot, service=proxy.url) | {"discord__token": ""}
        ended, output = await host.finish("doctor", "--play", **settings)
    assert (ended, said in output, len(bot.records(COLLECTION))) == (status, True, left), output


async def test_a_bad_channel_and_a_private_pds_stop_no_write(host, bot):
    settings = bluesky_variables(bot) | {"allow_private_hosts": False}
    status, output = await host.finish("doctor", "--play", "nowhere", **settings)
    assert status == 2
    assert "! Bluesky: cannot read the test record without a login" in output
    assert output.endswith("can delete the test record\n")
