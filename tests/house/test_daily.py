import asyncio
import threading
from datetime import UTC, date, datetime, time, timedelta
from functools import partial

import pytest

from bot.errors import StoreFailedError
from bot.games.beacon import due_at
from bot.house import daily_standings
from bot.house.daily import settling
from bot.model.commands import (
    AskLinkCode,
    ChoosePublishing,
    Forget,
    LinkAccount,
    Mute,
    UnlinkAccount,
)
from bot.model.daily import ChooseDailyChannel, DailyPeriod, EnterDaily, ShowDailyStandings
from bot.model.outcomes import Reason
from bot.model.people import Publishing
from bot.store.batching import StatementBatcher
from bot.store.daily.days import Days
from bot.text.daily import share_line
from tests.support.daily import open_daily_club, score_of
from tests.support.released import rows

DAY = 86_400
BLUESKY = {"handle": "bot.test", "app_password": "secret"}


@pytest.fixture
async def game(tmp_path):
    async with open_daily_club(tmp_path / "store", bluesky=BLUESKY) as opened:
        yield opened


def told(adapter, kind):
    return [each for each in adapter.shown if each.kind == kind]


def posted(adapter):
    return [each.today.number for each in told(adapter, "daily-post")]


async def link(game, name, handle):
    await game.send(handle, LinkAccount((await game.send(name, AskLinkCode())).code))


async def test_the_last_entry_before_the_close_counts_and_equal_scores_share_a_rank(game):
    day = (await game.enter("ann", 100)).status.today
    assert (day.number, day.closes_at) == (1, datetime(2027, 1, 4, 18, tzinfo=UTC))
    assert 60 <= due_at(day.round) - day.closes_at.timestamp() < 63
    await game.enter("bob", 2, 2, 2, 2, 2)
    await game.enter("cat", 100)
    game.clock.now = day.closes_at - timedelta(milliseconds=1)
    assert (await game.enter("ann", 2)).is_change
    game.clock.now = day.closes_at
    late = (await game.enter("ann", 50)).status
    assert (late.today.number, late.awaited, late.last) == (2, day, None)

    await game.wait(63)
    low = score_of(day, 2)
    assert await game.table(server="1") == [(1, "bob", low), (1, "ann", low), (3, "cat", 0)]
    status = await game.status("cat")
    assert (status.last.rank, status.last.players, status.streak) == (3, 3, 1)
    assert share_line(status.last) == "Daisy daily #1: 0 🌼🌼🌼🌼🌼"


@pytest.mark.parametrize("numbers", [(), (1,), (101,), (20, 20), (20,) * 6])
async def test_a_bad_entry_leaves_the_good_one(game, numbers):
    await game.enter("ann", 20)
    assert (await game.enter("ann", *numbers)).reason is Reason.BAD_DAILY_ENTRY
    assert (await game.status("ann")).entry == (20,) * 5


async def test_a_slow_clock_takes_no_entry_for_dice_that_are_out(game):
    game.beacon.ahead_seconds = 7 * 3600
    game.beacon.refresh()
    assert (await game.enter("ann", 20)).status.today.date == date(2027, 1, 5)


async def test_a_clock_that_was_far_ahead_does_not_stop_the_game(game):
    game.clock.advance(400 * DAY)
    game.beacon.ahead_seconds = -400 * DAY
    await game.wait(0)
    game.beacon.ahead_seconds = 0
    await game.wait(-400 * DAY)
    today = (await game.status("ann")).today
    assert (today.number, today.date) == (2, date(2027, 1, 5))


@pytest.mark.parametrize("closes", [time(13), time(23)])
async def test_a_changed_close_is_for_later_days_and_gives_no_date_twice(tmp_path, closes):
    async with open_daily_club(tmp_path / "store") as game:
        first = (await game.enter("ann", 20)).status.today
    async with open_daily_club(tmp_path / "store", daily={"closes": f"{closes:%H:%M}"}) as game:
        assert (await game.status("ann")).today == first
        assert (await game.roll()).round == first.round
        today = (await game.status("ann")).today
        assert today.closes_at == datetime.combine(date(2027, 1, 5), closes, UTC)


async def test_a_settlement_that_is_cut_short_counts_nothing_twice(game, monkeypatch):
    monkeypatch.setattr(settling, "ENTRIES_PER_STEP", 2)
    for name in ("a.test", "b.test", "c.test"):
        await game.enter(name, 2)
    save = Days.save

    async def die_when_settling(self, day):
        if day.signature:
            raise StoreFailedError("killed")
        await save(self, day)

    with monkeypatch.context() as patch, pytest.raises(StoreFailedError):
        patch.setattr(Days, "save", die_when_settling)
        await game.roll()
    day = await game.views.daily.days.get(1)
    assert rows("SELECT count(score) FROM daily_entries", path=game.club.store.path) == [(2,)]
    assert (await game.table(), (await game.status("a.test")).last) == ([], None)
    assert not told(game.bluesky, "daily-scored")
    for _ in range(2):
        await game.wait(1)
    assert [value for *_, value in await game.table(DailyPeriod.WEEK)] == [score_of(day, 2)] * 3
    assert [each.streak for each in told(game.bluesky, "daily-scored")] == [1, 1, 1]
    assert posted(game.bluesky) == [1, 2]


async def test_a_week_starts_on_monday_and_a_missed_day_ends_a_streak(game):
    days = []
    for number in range(1, 9):
        await game.enter("ann.test", 2)
        if number not in (3, 8):
            await game.enter("bob.test", 2)
        days.append(await game.roll())
        if number == 7:
            scores = [score_of(day, 2) for day in days]
            week = [(1, "ann.test", sum(scores)), (2, "bob.test", sum(scores) - scores[2])]
            assert await game.table(DailyPeriod.WEEK) == week
            assert await game.table(DailyPeriod.STREAKS) == [(1, "ann.test", 7), (2, "bob.test", 4)]
    assert await game.table(DailyPeriod.WEEK) == [(1, "ann.test", score_of(days[7], 2))]
    assert await game.table(DailyPeriod.STREAKS) == [(1, "ann.test", 8)]
    assert (await game.status("bob.test")).streak == 0
    assert posted(game.bluesky) == list(range(1, 10))


@pytest.mark.parametrize("down", ["bot", "bluesky", "beacon"])
async def test_an_outage_ends_with_one_post_and_breaks_no_streak(game, down):
    await game.enter("ann.test", 20)
    await game.enter("bob", 20)
    game.beacon.is_down = down == "beacon"
    if down == "bluesky":
        game.bluesky.up_since = None
    for _ in range(3):
        if down == "bot":
            game.clock.advance(DAY)
        else:
            await game.roll()
    game.beacon.is_down = False
    if down != "beacon":
        game.bluesky.up_since = game.clock()
    if down == "bot":
        game.discord.up_since = game.clock()
    await game.wait(1)
    assert posted(game.bluesky) == [1, 2 if down == "bot" else 4]
    assert [each.result.day.number for each in told(game.bluesky, "daily-scored")] == [1]
    await game.roll()
    await game.enter("ann.test", 20)
    await game.enter("bob", 20)
    await game.roll()
    streaks = [(await game.status(name)).streak for name in ("ann.test", "bob")]
    assert streaks == [2, 1 if down == "bluesky" else 2]


@pytest.mark.parametrize(("hours", "streak"), [(5, 0), (23.97, 1)])
async def test_a_restart_excuses_a_day_only_if_it_hid_the_close(game, hours, streak):
    await game.enter("ann", 20)
    await game.roll()
    await game.wait(hours * 3600)
    game.clock.advance(120)
    game.discord.up_since = game.clock()
    await game.wait(0)
    if hours < 23:
        await game.roll()
    assert (await game.views.daily.days.last_settled()).number == 2
    assert (await game.status("ann")).streak == streak


async def test_linked_accounts_are_one_entrant(game):
    await game.enter("ann", 2)
    await game.enter("ann.test", 3)
    first = await game.roll()
    await game.enter("ann.test", 100)
    await game.enter("ann", 4)
    await link(game, "ann", "ann.test")
    second = await game.roll()
    assert (await game.status("ann.test")).last.players == 1
    await game.enter("ann", 100)
    assert (await game.enter("ann.test", 5)).is_change
    total = score_of(first, 3) + score_of(second, 4) + score_of(await game.roll(), 5)
    assert await game.table(DailyPeriod.WEEK) == [(1, "ann.test", total)]
    assert await game.table(DailyPeriod.STREAKS, server="1") == [(1, "ann", 3)]

    await game.send("ann", UnlinkAccount())
    await game.wait(1)
    assert await game.table(DailyPeriod.STREAKS) == [(1, "ann.test", 1)]
    assert await game.table(DailyPeriod.WEEK, server="1") == [
        (1, "ann", score_of(first, 2) + score_of(second, 4))
    ]


async def test_the_public_table_keeps_to_what_each_server_publishes(game):
    await link(game, "ann", "ann.test")
    for name in ("ann", "bob"):
        await game.enter(name, 2)
    await game.enter("cat", 2, server="2")
    await game.roll()
    await link(game, "bob", "bob.test")
    await game.send("cat", ChoosePublishing(Publishing.NONE), "2")

    async def names():
        tables = [[name for _, name, _ in await game.table(period)] for period in DailyPeriod]
        assert tables[0] == tables[1] == tables[2]
        return tables[0]

    assert await names() == ["ann.test", None]
    assert [name for _, name, _ in await game.table(server="2")] == ["cat"]
    await game.send("ann", ChoosePublishing(Publishing.LINKED))
    assert await names() == ["ann.test"]
    await game.send("ann", UnlinkAccount())
    await game.wait(1)
    assert await names() == []
    assert (await daily_standings(game.views)).players == 3


async def test_standings_come_in_pages_with_the_readers_own_line(game):
    for number in range(12):
        await game.enter(f"p{number}", 2 if number else 100)
    await game.roll()
    reader = game.origin("p0")
    read = partial(daily_standings, game.views, server=reader.place, reader=reader.person)
    first = await read()
    assert (len(first.lines), first.pages, first.players, first.own.rank) == (10, 2, 12, 12)
    assert (first.top, first.winners) == (first.lines[0].value, 11)
    last = await read(page=9)
    assert (last.page, last.lines[1:]) == (2, (first.own,))


@pytest.mark.sqlite_thread
async def test_standings_that_are_slow_hold_up_no_command_and_no_other_read(game, monkeypatch):
    await game.enter("ann", 2)
    await game.roll()
    begun, may_end, execute = threading.Event(), threading.Event(), StatementBatcher._execute

    def held(batcher, statements, *more):
        if any("rank() OVER" in sql for sql, _ in statements):
            begun.set()
            assert may_end.wait(10)
        return execute(batcher, statements, *more)

    monkeypatch.setattr(StatementBatcher, "_execute", held)
    table = asyncio.create_task(game.table())
    assert await asyncio.to_thread(begun.wait, 10)
    await game.send("ann", ShowDailyStandings())
    assert (await game.views.daily.days.latest()).number == 2
    may_end.set()
    assert len(await table) == 1


async def test_the_forgotten_and_the_muted_get_no_result(game):
    for name in ("ann.test", "bob.test", "cat.test", "dan"):
        await game.enter(name, 2)
    await game.roll()
    for name in ("ann.test", "bob.test", "cat.test"):
        await game.enter(name, 2)
    await game.send("bob.test", Mute(is_on=True))
    for name in ("cat.test", "dan"):
        await game.send(name, Forget())
    game.bluesky.shown.clear()
    await game.roll()
    assert len(told(game.bluesky, "daily-scored")) == 1
    assert [name for _, name, _ in await game.table(DailyPeriod.WEEK)] == ["ann.test", "bob.test"]
    for table, left in {"entries": 4, "records": 2, "members": 0}.items():
        assert rows(f"SELECT count(*) FROM daily_{table}", path=game.club.store.path) == [(left,)]


async def test_a_server_gets_one_post_a_day_while_it_wants_one(game):
    for _ in range(2):
        await game.send("ann", ChooseDailyChannel("77"))
        await game.wait(1)
    await game.roll()
    await game.send("ann", ChooseDailyChannel(None))
    await game.roll()
    assert posted(game.discord) == [1, 2]


@pytest.mark.parametrize("off", ["daily", "beacon"])
async def test_switched_off_it_takes_no_entry_and_posts_nothing(tmp_path, off):
    async with open_daily_club(tmp_path / "store", **{off: {"on": False}}) as game:
        assert (await game.enter("ann", 20)).reason is Reason.DAILY_IS_OFF
        await game.wait(DAY)
        assert not game.bluesky.shown


async def test_the_terminal_has_none(club):
    assert (await club.send("alice", EnterDaily((20,)))).reason is Reason.NO_DAILY_HERE
