"""What lets the other tests share one network, and be replayed."""

import pytest

from tests.network.replay import Replay
from tests.support.bluesky import DAISY, open_network
from tests.support.network_table import open_network_table


def test_a_stall_holds_back_only_its_own_accounts(network, alice):
    def is_indexed(post):
        url = f"{network.appview}/xrpc/app.bsky.feed.getPosts"
        return bool(network.http.get(url, params={"uris": post.uri}).json()["posts"])

    with open_network() as other, network.stalled():
        held, free = alice.post("held"), other.account("bob").post("free")
        assert (is_indexed(held), is_indexed(free)) == (False, True)
    assert is_indexed(held)


async def test_a_replay_throws_the_same_dice(tmp_path, network, alice, monkeypatch):
    records = []
    for name in ("first", "again"):
        bot = network.bot()
        with pytest.MonkeyPatch.context() as patches:
            replay = Replay(patches)
            async with open_network_table(tmp_path / f"{name}.db", bot) as table:
                await table.play_out(await table.mention(alice, "daisy to 20"), alice)
        monkeypatch.setenv("REPLAY", str(replay))
        records += [each.value for each in bot.records(DAISY)]
    first, again = records
    assert first["daisychain"]["salt"]["post"] != again["daisychain"]["salt"]["post"]
    for field in ("matchId", "turns"):
        assert first[field] == again[field]
    assert first["daisychain"]["salt"]["value"] == again["daisychain"]["salt"]["value"]
