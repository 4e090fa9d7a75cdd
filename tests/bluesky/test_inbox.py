import pytest

from tests.support.publishing_bench import open_bench


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path) as bench:
        yield bench


def failing_lookup(method, query):
    return method == "getProfile" and "bob" in query


async def test_a_post_is_answered_once_through_polls_and_restarts(bench):
    asked = bench.say("alice", "@house.test help")
    for _ in range(2):
        await bench.step(60)
        await bench.restart()
    assert len(bench.replies_to(asked)) == 1
    listed = [url for method, url in bench.requests if method == "listNotifications"]
    assert {url.params["priority"] for url in listed} == {"false"}


async def test_a_failing_post_holds_up_only_its_authors_later_ones_there(bench):
    bench.fails = failing_lookup
    stuck = bench.say("alice", "@house.test daisy vs @bob.test")
    after = bench.say("alice", "@house.test status", stuck)
    await bench.answer_to("carol", "@house.test help", stuck)
    await bench.answer_to("alice", "@house.test help")
    assert bench.replies_to(stuck) == bench.replies_to(after) == []
    assert bench.adapter.uptime()

    bench.fails = lambda *_: False
    await bench.step(2)
    for post in (stuck, after):
        assert "pledge" in bench.replies_to(post)[0]["record"]["text"]


async def test_a_post_that_always_fails_is_tried_a_limited_number_of_times(bench):
    bench.fails = failing_lookup
    bench.say("alice", "@house.test daisy vs @bob.test")
    for _ in range(12):
        await bench.step(61)
    tries = [url for method, url in bench.requests if failing_lookup(method, str(url))]
    assert len(tries) == 8


async def test_only_a_failing_notification_call_is_an_outage(bench):
    bench.say("alice", "@house.test daisy vs @bob.test")
    bench.fails = lambda method, _: method != "listNotifications"
    await bench.step()
    assert bench.adapter.uptime()
    bench.fails = lambda method, _: method == "listNotifications"
    await bench.step()
    assert bench.adapter.uptime() is None


@pytest.mark.parametrize(
    "ruin",
    [
        {"record": {"text": 7}},
        {"record": None},
        {"author": {"did": "did:plc:odd", "handle": "odd.test", "labels": [7]}},
        {"indexedAt": "soon"},
    ],
)
async def test_an_item_that_cannot_be_read_is_skipped_alone(bench, ruin):
    bench.say("odd", "@house.test help").update(ruin)
    await bench.answer_to("alice", "@house.test help")
