import pytest

from tests.support.in_memory_bluesky import open_timeline


@pytest.fixture
async def timeline(tmp_path):
    async with open_timeline(tmp_path / "bot.db") as timeline:
        yield timeline


def failing_lookup(method, query):
    return method == "getProfile" and "bob" in query


async def test_a_post_is_answered_once_through_polls_and_restarts(timeline):
    asked = timeline.say("alice", "@house.test help")
    for _ in range(2):
        await timeline.step(60)
        await timeline.restart()
    assert len(timeline.replies_to(asked)) == 1
    listed = [url for method, url in timeline.requests if method == "listNotifications"]
    assert {url.params["priority"] for url in listed} == {"false"}


async def test_a_failing_post_holds_up_only_its_authors_later_ones_there(timeline):
    timeline.fails = failing_lookup
    stuck = timeline.say("alice", "@house.test daisy vs @bob.test")
    after = timeline.say("alice", "@house.test status", stuck)
    await timeline.answer_to("carol", "@house.test help", stuck)
    await timeline.answer_to("alice", "@house.test help")
    assert timeline.replies_to(stuck) == timeline.replies_to(after) == []
    assert timeline.adapter.uptime()

    timeline.fails = lambda *_: False
    await timeline.step(2)
    for post in (stuck, after):
        assert "pledge" in timeline.replies_to(post)[0]["record"]["text"]


async def test_a_post_that_always_fails_is_tried_a_limited_number_of_times(timeline):
    timeline.fails = failing_lookup
    timeline.say("alice", "@house.test daisy vs @bob.test")
    for _ in range(12):
        await timeline.step(61)
    tries = [url for method, url in timeline.requests if failing_lookup(method, str(url))]
    assert len(tries) == 8


async def test_only_a_failing_notification_call_is_an_outage(timeline):
    timeline.say("alice", "@house.test daisy vs @bob.test")
    timeline.fails = lambda method, _: method != "listNotifications"
    await timeline.step()
    assert timeline.adapter.uptime()
    timeline.fails = lambda method, _: method == "listNotifications"
    await timeline.step()
    assert timeline.adapter.uptime() is None


@pytest.mark.parametrize(
    "ruin",
    [
        {"record": {"text": 7}},
        {"record": None},
        {"author": {"did": "did:plc:odd", "handle": "odd.test", "labels": [7]}},
        {"indexedAt": "soon"},
    ],
)
async def test_an_item_that_cannot_be_read_is_skipped_alone(timeline, ruin):
    timeline.say("odd", "@house.test help").update(ruin)
    await timeline.answer_to("alice", "@house.test help")
