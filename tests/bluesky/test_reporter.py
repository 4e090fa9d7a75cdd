import pytest

from tests.support.network_table import answer
from tests.support.publishing_bench import mentions, open_bench


@pytest.mark.parametrize("ref", ["rita.test", "did:plc:rita"])
@pytest.mark.parametrize(
    ("follows", "said", "is_told"),
    [
        (False, None, False),
        (True, None, True),
        (False, "help", True),
        (True, "mute", False),
        (False, "forget me", False),
    ],
)
async def test_a_ref_is_mentioned_only_after_following_or_addressing_the_bot(
    tmp_path, caplog, ref, follows, said, is_told
):
    async with open_bench(tmp_path, war={"refs": [ref]}) as bench:
        bench.followers = {"rita"} if follows else set()
        if said:
            await bench.post("rita", said)
        await bench.post("ann", "war — aces low")
        before = len(bench.posts)
        await bench.wait(601)
    assert list(map(mentions, bench.posts[before:])) == [["did:plc:rita"]] * is_told
    assert ("neither followed nor addressed" in caplog.text) is not is_told


async def test_a_failed_look_up_only_delays_a_followers_report(tmp_path):
    async with open_bench(tmp_path, war={"refs": ["rita.test"]}) as bench:
        bench.followers = {"rita"}
        await bench.post("ann", "war — aces low")
        await bench.wait(599)
        bench.inject("getProfile", answer(502))
        await bench.wait(5, times=3)
    assert (bench.faults, mentions(bench.posts[-1])) == ([], ["did:plc:rita"])
