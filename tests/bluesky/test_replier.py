import pytest

from tests.support.in_memory_bluesky import memory, open_timeline

DAY = 86_400


@pytest.fixture
async def timeline(tmp_path):
    async with open_timeline(tmp_path / "bot.db") as timeline:
        yield timeline


async def begin(timeline):
    root = timeline.say("alice", "@house.test daisy to 100 vs @bob.test")
    await timeline.step()
    (pledge,) = timeline.replies_to(root)
    assert memory.mentions(pledge) == []
    return root, await timeline.answer_to("bob", "accept", pledge)


def awaited(board):
    return memory.mentions(board)[0].removeprefix("did:plc:")


async def test_a_reply_goes_out_though_its_parent_can_never_be_looked_up(timeline):
    timeline.fails = lambda method, _: method == "getPosts"
    asked = timeline.say("alice", "@house.test help")
    for _ in range(6):
        await timeline.step(61)
    assert len(timeline.replies_to(asked)) == 1


@pytest.mark.parametrize("closure", ["to the bot", "to a player"])
async def test_news_leaves_a_thread_that_is_closed(timeline, closure):
    root, board = await begin(timeline)
    move = timeline.say(awaited(board), "roll", board)
    if closure == "to the bot":
        move["viewer"] = {"replyDisabled": True}
    else:
        root["threadgate"] = {"record": {"allow": []}}
    await timeline.step()
    moved = timeline.network.by_house[-1]
    assert memory.parent(moved) is None
    assert (
        "your turn" in (await timeline.answer_to(awaited(moved), "roll", moved))["record"]["text"]
    )


async def test_talk_under_a_post_that_is_closed_is_dropped(timeline):
    timeline.say("alice", "@house.test help")["viewer"] = {"replyDisabled": True}
    await timeline.step()
    assert timeline.network.by_house == []
    assert (await timeline.club.store.read.outbox.backlog())[0] == 0


async def test_a_forfeit_waits_one_allowance_for_a_repo_that_cannot_be_read(timeline):
    await begin(timeline)
    for seconds in (DAY / 2, DAY / 2, DAY - 60):
        await timeline.step(seconds)
    assert "⏰" in timeline.network.by_house[-1]["record"]["text"]
    await timeline.step(61)
    assert "ran out of time" in timeline.network.by_house[-1]["record"]["text"]
