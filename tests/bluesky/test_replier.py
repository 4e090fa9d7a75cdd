import pytest

from tests.support.publishing_bench import mentions, open_bench, parent

DAY = 86_400


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path) as bench:
        yield bench


async def begin(bench):
    root = bench.say("alice", "@house.test daisy to 100 vs @bob.test")
    await bench.step()
    (pledge,) = bench.replies_to(root)
    assert mentions(pledge) == []
    return root, await bench.answer_to("bob", "accept", pledge)


def awaited(board):
    return mentions(board)[0].removeprefix("did:plc:")


async def test_a_reply_goes_out_though_its_parent_can_never_be_looked_up(bench):
    bench.fails = lambda method, _: method == "getPosts"
    asked = bench.say("alice", "@house.test help")
    for _ in range(6):
        await bench.step(61)
    assert len(bench.replies_to(asked)) == 1


@pytest.mark.parametrize("closure", ["to the bot", "to a player"])
async def test_news_leaves_a_thread_that_is_closed(bench, closure):
    root, board = await begin(bench)
    move = bench.say(awaited(board), "roll", board)
    if closure == "to the bot":
        move["viewer"] = {"replyDisabled": True}
    else:
        root["threadgate"] = {"record": {"allow": []}}
    await bench.step()
    moved = bench.network.by_house[-1]
    assert parent(moved) is None
    assert "your turn" in (await bench.answer_to(awaited(moved), "roll", moved))["record"]["text"]


async def test_talk_under_a_post_that_is_closed_is_dropped(bench):
    bench.say("alice", "@house.test help")["viewer"] = {"replyDisabled": True}
    await bench.step()
    assert bench.network.by_house == []
    assert (await bench.store.read.outbox.backlog())[0] == 0


async def test_a_forfeit_waits_one_allowance_for_a_repo_that_cannot_be_read(bench):
    await begin(bench)
    for seconds in (DAY / 2, DAY / 2, DAY - 60):
        await bench.step(seconds)
    assert "⏰" in bench.network.by_house[-1]["record"]["text"]
    await bench.step(61)
    assert "ran out of time" in bench.network.by_house[-1]["record"]["text"]
