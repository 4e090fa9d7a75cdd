import asyncio

import pytest

from bot.errors import StoreFailedError
from bot.model.match import Phase
from bot.model.outbox import Notice, RetryLaterError, UndeliverableError
from bot.model.outcomes import Help, Nudge
from bot.model.people import Place, Platform


def failing(error, lane=None):
    def trouble(entry):
        if lane in (None, entry.lane):
            raise error

    return trouble


async def test_a_stuck_lane_keeps_its_order_and_holds_up_no_other(club):
    club.adapter.trouble = failing(RetryLaterError("down"), "stuck")
    stuck = await club.start(channel="stuck")
    free = await club.start(channel="free")
    assert [each.match.id for each in club.adapter.shown] == [free.id] * 2
    club.adapter.trouble = lambda entry: None
    await club.wait(1)
    assert [(each.match.id, each.match.move) for each in club.adapter.shown[2:]] == [
        (stuck.id, 0),
        (stuck.id, 1),
    ]


async def test_pending_edits_of_one_board_collapse_into_the_last(club):
    club.adapter.edits_boards = True
    club.adapter.trouble = failing(RetryLaterError("down"))
    match = await club.finish(await club.start())
    club.adapter.trouble = lambda entry: None
    await club.wait(60)
    assert [each.match for each in club.adapter.shown] == [match]


async def test_a_match_whose_prompt_is_refused_is_called_off_and_unrated(club):
    club.adapter.trouble = failing(UndeliverableError("gone"))
    match = await club.start()
    await club.wait(899)
    assert (await club.reload(match)).phase is Phase.PLAYING
    await club.wait(1)
    assert (await club.reload(match)).phase is Phase.CALLED_OFF
    assert await club.store.read.records.get(match.id) is None
    assert (await club.say("alice", "stats")).stats is None
    assert (await club.store.read.outbox.backlog())[0] == 0


@pytest.mark.logs_errors
async def test_a_notice_that_always_crashes_is_given_up(club):
    club.adapter.trouble = failing(KeyError())
    await club.say("alice", "daisy")
    for _ in range(9):
        await club.wait(60)
    assert (await club.store.read.outbox.backlog())[0] == 0


async def test_a_nudge_that_is_overtaken_is_dropped(club):
    match = await club.start()
    club.adapter.trouble = failing(RetryLaterError("down"))
    await club.wait(60)
    club.adapter.trouble = lambda entry: None
    await club.say(match.awaited.name, "roll")
    await club.wait(5)
    assert not any(isinstance(each, Nudge) for each in club.adapter.shown)


async def test_an_outage_ends_in_a_paced_backlog_and_no_forfeit(club):
    playing = await club.start(channel="before")
    await club.wait(170)
    club.adapter.up_since = None
    for table in range(25):
        await club.say("carol", "daisy", f"table-{table}")
    await club.wait(9000)
    club.adapter.shown.clear()
    club.adapter.up_since, club.adapter.deliveries_per_second = club.clock(), 10
    delivered = []
    for _ in range(9):
        await club.wait(1)
        delivered.append(len(club.adapter.shown))
    assert delivered[:4] == [10, 20, 25, 25]
    assert (await club.reload(playing)).phase is Phase.PLAYING
    await club.wait(1)
    assert (await club.reload(playing)).phase is Phase.FINISHED


async def test_time_that_the_process_was_frozen_is_given_back(club):
    match = await club.start()
    club.clock.advance(1000)
    await club.house.tick(awake_since=club.clock())
    await club.wait(179)
    assert (await club.reload(match)).phase is Phase.PLAYING


async def tell_many(club, places):
    async with club.house.transaction() as tx:
        for lane, (community, channel) in enumerate(places):
            notice = Notice(Place(Platform.TERMINAL, channel, community), Help())
            await tx.tables.outbox.add(notice, lane=str(lane), now=tx.now, not_before=tx.now)


async def test_servers_take_turns_and_so_do_the_channels_of_each(club):
    order = []
    club.adapter.trouble = lambda entry: order.append(entry.notice.place.channel)
    await tell_many(club, [("big", "a")] * 4 + [("big", "b")] * 2 + [("small", "c")] * 2)
    await club.wait(0)
    assert "".join(order) == "acbcabaa"


async def test_an_answer_does_not_wait_for_a_backlog(club):
    club.adapter.deliveries_per_second = 10
    await tell_many(club, [("", "table")] * 200)
    await club.wait(1)
    asked = await club.say("alice", "daisy")
    assert club.adapter.shown[10:] == [asked]


async def test_a_channel_that_hangs_holds_up_no_other(club):
    deliver, stuck = club.adapter.deliver, asyncio.Event()

    async def hang_in_one(entry):
        if entry.notice.place.channel == "slow":
            await stuck.wait()
        else:
            stuck.set()
        await deliver(entry)

    club.adapter.deliver = hang_in_one
    await tell_many(club, [("", "slow")] * 100)
    club.house.wake()
    await tell_many(club, [("", "slow")] * 100 + [("", "quick")])
    await asyncio.wait_for(club.wait(0), 30)
    assert len(club.adapter.shown) == 201


async def test_the_work_to_deliver_a_notice_does_not_grow_with_the_backlog(club):
    """Counted in SQLite's own instructions."""
    club.adapter.deliveries_per_second, work = 10, []
    reader = club.store.read.outbox._batcher.connection
    reader.set_progress_handler(lambda: work.append(1), 10)
    counts = []
    for waiting in (30, 3000):
        await tell_many(club, [(str(n % 7), str(n % 50)) for n in range(waiting)])
        await club.wait(1)
        work.clear()
        await club.wait(1)
        counts.append(len(work))
    assert 0 < counts[1] < 2 * counts[0]


@pytest.mark.logs_errors
@pytest.mark.parametrize("read", ["first_in", "get"])
async def test_a_failed_read_of_the_outbox_loses_no_lane(club, monkeypatch, read):
    async def fail(*_):
        raise StoreFailedError("disk I/O error")

    with monkeypatch.context() as broken:
        broken.setattr(club.store.read.outbox, read, fail)
        await club.say("alice", "daisy")
        await club.wait(70)
    assert not club.adapter.shown
    await club.wait(1)
    assert len(club.adapter.shown) == 1
