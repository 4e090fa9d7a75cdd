import asyncio
from contextlib import suppress

import pytest

from bot.config import BlueskySettings
from bot.house.write_budget import Budget, OverBudgetError, WriteKind
from tests.support.network_table import answer, lost
from tests.support.publishing_bench import open_bench


def budget_of(club, **limits):
    return Budget(BlueskySettings(**limits), club.store, club.clock)


async def spend(budget, priority, points):
    with suppress(OverBudgetError):
        async with budget.spending(priority, points):
            return True
    return False


@pytest.mark.parametrize("limit", ["points_per_hour", "points_per_day"])
async def test_each_kind_of_write_stops_at_its_share(club, limit):
    budget, spent = budget_of(club, **{limit: 100}), 0
    for name, share in {"RESULT": 50, "DIGEST": 70, "RECORD": 80, "TALK": 90, "MOVE": 98}.items():
        assert await budget.allows(WriteKind[name])
        assert await spend(budget, WriteKind[name], share - spent)
        assert not await spend(budget, WriteKind[name], 1)
        assert not await budget.allows(WriteKind[name])
        spent = share


@pytest.mark.parametrize(
    ("limit", "seconds"), [("points_per_hour", 3_600), ("points_per_day", 86_400)]
)
async def test_points_come_back_only_after_a_whole_window(club, limit, seconds):
    club.clock.advance(1_859)
    await spend(budget_of(club, **{limit: 100}), WriteKind.MOVE, 98)
    after_restart = budget_of(club, **{limit: 100})
    club.clock.advance(seconds)
    assert not await after_restart.allows(WriteKind.MOVE)
    club.clock.advance(60)
    assert await after_restart.allows(WriteKind.RESULT)


@pytest.mark.sqlite_thread
async def test_writes_at_the_same_moment_cannot_overspend(club):
    budget = budget_of(club, points_per_hour=100)
    assert sum(await asyncio.gather(*(spend(budget, WriteKind.RESULT, 3) for _ in range(30)))) == 16


@pytest.mark.parametrize(
    ("fault", "cost"),
    [(answer(429), 0), (answer(503), 0), (lost(landed=False), 3), (lost(landed=True), 3)],
)
async def test_a_write_is_refunded_only_if_the_pds_turned_it_away(tmp_path, fault, cost):
    async with open_bench(tmp_path) as bench:
        before = await bench.points()
        bench.inject("record", fault)
        await bench.finish()
        assert await bench.points() - before == cost


async def test_a_record_waits_for_points_and_is_then_written(tmp_path):
    async with open_bench(tmp_path, {"points_per_hour": 100}) as bench:
        async with bench.store.transaction() as tables:
            await tables.repo.spend(bench.clock(), 80, 0)
        await bench.finish()
        assert bench.records == []
        await bench.wait(3_660)
        assert len(bench.records) == len(bench.posts) == 1
