import asyncio

import pytest

from bot.model.match import Phase
from bot.model.outbox import Notice, RetryLaterError, UndeliverableError
from bot.model.outcomes import Help, Nudge
from bot.model.people import Place, Platform
from bot.store import StoreFailedError


def failing(error, lane=None):
    def trouble(parcel):
        if lane in (None, parcel.lane):
            raise error

    return trouble


async def test_a_stuck_lane_keeps_its_order_and_holds_up_no_other(club):
    club.venue.trouble = failing(RetryLaterError("down"), "stuck")
    stuck = await club.start(channel="stuck")
    free = await club.start(channel="free")
    assert [each.match.id for each in club.venue.shown] == [free.id] * 2
    club.venue.trouble = lambda parcel: None
    await club.wait(1)
    assert [(each.match.id, each.match.move) for each in club.venue.shown[2:]] == [
        (stuck.id, 0),
        (stuck.id, 1),
    ]


async def test_pending_edits_of_one_board_collapse_into_the_last(club):
    club.venue.edits_boards = True
    club.venue.trouble = failing(RetryLaterError("down"))
    match = await club.finish(await club.start())
    club.venue.trouble = lambda parcel: None
    await club.wait(60)
    assert [each.match for each in club.venue.shown] == [match]


async def test_a_match_whose_prompt_is_refused_is_called_off_and_unrated(club):
    club.venue.trouble = failing(UndeliverableError("gone"))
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
    club.venue.trouble = failing(KeyError())
    await club.say("alice", "daisy")
    for _ in range(9):
        await club.wait(60)
    assert (await club.store.read.outbox.backlog())[0] == 0


async def test_a_nudge_that_is_overtaken_is_dropped(club):
    match = await club.start()
    club.venue.trouble = failing(RetryLaterError("down"))
    await club.wait(60)
    club.venue.trouble = lambda parcel: None
    await club.say(match.awaited.name, "roll")
    await club.wait(5)
    assert not any(isinstance(each, Nudge) for each in club.venue.shown)


async def test_an_outage_ends_in_a_paced_backlog_and_no_forfeit(club):
    playing = await club.start(channel="before")
    await club.wait(170)
    club.venue.up_since = None
    for table in range(25):
        await club.say("carol", "daisy", f"table-{table}")
    await club.wait(9000)
    club.venue.shown.clear()
    club.venue.up_since, club.venue.deliveries_per_second = club.clock(), 10
    delivered = []
    for _ in range(9):
        await club.wait(1)
        delivered.append(len(club.venue.shown))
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
    async with club.house.sitting() as sitting:
        for lane, (community, channel) in enumerate(places):
            notice = Notice(Place(Platform.TERMINAL, channel, community), Help())
            await sitting.tables.outbox.add(
                notice, lane=str(lane), now=sitting.now, not_before=sitting.now
            )


async def test_servers_take_turns_and_so_do_the_channels_of_each(club):
    order = []
    club.venue.trouble = lambda parcel: order.append(parcel.notice.place.channel)
    await tell_many(club, [("big", "a")] * 4 + [("big", "b")] * 2 + [("small", "c")] * 2)
    await club.wait(0)
    assert "".join(order) == "acbcabaa"


async def test_an_answer_does_not_wait_for_a_backlog(club):
    club.venue.deliveries_per_second = 10
    await tell_many(club, [("", "table")] * 200)
    await club.wait(1)
    asked = await club.say("alice", "daisy")
    assert club.venue.shown[10:] == [asked]


async def test_a_channel_that_hangs_holds_up_no_other(club):
    deliver, stuck = club.venue.deliver, asyncio.Event()

    async def hang_in_one(parcel):
        if parcel.notice.place.channel == "slow":
            await stuck.wait()
        else:
            stuck.set()
        await deliver(parcel)

    club.venue.deliver = hang_in_one
    await tell_many(club, [("", "slow")] * 100)
    club.house.wake()
    await tell_many(club, [("", "slow")] * 100 + [("", "quick")])
    await asyncio.wait_for(club.wait(0), 30)
    assert len(club.venue.shown) == 201


async def test_the_work_to_deliver_a_notice_does_not_grow_with_the_backlog(club):
    """Counted in SQLite's own instructions."""
    club.venue.deliveries_per_second, work = 10, []
    reader = club.store.read.outbox._pipe._connection
    await reader.set_progress_handler(lambda: work.append(1), 10)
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
    assert not club.venue.shown
    await club.wait(1)
    assert len(club.venue.shown) == 1
