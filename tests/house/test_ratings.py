import random
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from openskill.models import PlackettLuce

from bot.games.table import Feat
from bot.model.match import Phase
from bot.model.outbox import UndeliverableError
from bot.model.stats import Stats, Unrated
from bot.store.schema import APPLICATION_ID, migrations
from bot.terminal.screen import TEXT_STYLE
from bot.text.stats import report_stats
from cogs.views import match_panels
from tests.support.club import open_club

LEAGUE = "terminal "


async def roll_once(club, match):
    return (await club.say(match.awaited.name, "roll to 1")).match


async def lose(club, loser, winner):
    await roll_once(club, await club.start(first=loser, second=winner))
    return (await club.say(loser, "resign")).match


async def stats_of(club, name):
    return (await club.say(name, "stats")).stats or Stats()


async def told(club, name, words):
    return next(report_stats(await club.say(name, words), TEXT_STYLE).versions())


async def test_matches_between_people_are_rated_and_others_only_counted(club):
    for loser in ("bob", "alice", "alice"):
        await lose(club, loser, "alice" if loser == "bob" else "bob")
    await club.say("alice", "daisy")
    await club.say("alice", "roll")
    await club.say("alice", "resign")

    model = PlackettLuce()
    [alice], [bob] = model.rate([[model.rating()], [model.rating()]])
    for _ in range(2):
        [bob], [alice] = model.rate([[bob], [alice]])
    shown = await club.say("carol", "stats @alice")
    stats = shown.stats
    assert (stats.mu, stats.sigma, shown.rank) == (alice.mu, alice.sigma, 2)
    assert (stats.won, stats.lost, stats.streak, stats.lost_to_bot) == (1, 2, -2, 1)
    leaders = (await club.say("carol", "leaderboard")).leaders
    assert [(person.name, each.streak) for person, each in leaders] == [("bob", 2), ("alice", -2)]

    await club.say("bob", "forget me")
    shown = await club.say("alice", "stats")
    assert (shown.stats, shown.rank) == (stats, 1)
    assert len((await club.say("carol", "leaderboard")).leaders) == 1


async def test_bests_are_kept_and_seven_up_is_not_rated(club):
    games = [(await club.finish(await club.start("sevenup"))).game for _ in range(3)]
    stats = (await club.say("alice", "stats")).stats
    lengths = [length for game in games for length in game.lengths(1)]
    assert (stats.bests[Feat.LONGEST], stats.bests[Feat.QUICKEST]) == (max(lengths), min(lengths))
    assert (await club.say("alice", "leaderboard")).leaders == []

    game = (await club.finish(await club.start())).game
    kept = [sum(turn.rolls) for turn in game.turns if turn.seat == 1 and 1 not in turn.rolls]
    assert (await club.say("alice", "stats")).stats.bests[Feat.BEST_TURN] == max(kept)


@pytest.mark.parametrize("has_rolled", [False, True])
@pytest.mark.parametrize("how", ["resign", "forget me", None])
async def test_leaving_costs_the_leaver_and_pays_only_after_a_roll(club, how, has_rolled):
    match = await club.start()
    if has_rolled:
        match = await roll_once(club, match)
    leaver = match.awaited.name
    (stayer,) = {"alice", "bob"} - {leaver}
    await (club.say(leaver, how) if how else club.wait(181))
    won, lost = await stats_of(club, stayer), await stats_of(club, leaver)
    assert (won.rating > 1000, won.won, won.is_rated) == (has_rolled,) * 3
    assert (lost == Stats()) if how == "forget me" else (lost.rating < 1000 and lost.lost == 1)
    why = "Last result not rated: no die was rolled."
    assert (why in await told(club, stayer, "stats")) != has_rolled


async def test_ten_resignations_at_nought_all_earn_nothing(club):
    for _ in range(10):
        await club.start()
        match = (await club.say("bob", "resign")).match
    assert (await club.say("alice", "leaderboard")).leaders == []
    assert "not ranked until a match has a roll" in "".join(await told(club, "bob", "stats"))
    assert (await stats_of(club, "alice")).rating == 1000
    assert "Not rated: only a pair's first 3" in match_panels.result(match, None, False).text


async def test_leaving_with_no_roll_costs_even_against_the_best(club):
    bob = (await lose(club, "carol", "bob")).player(2).person
    async with club.store.transaction() as tables:
        await tables.standings.save(LEAGUE, bob, Stats(mu=50, sigma=1, won=99))
    await club.start()
    await club.say("alice", "resign")
    assert (await stats_of(club, "alice")).rating < 990


async def test_three_matches_of_a_pair_are_rated_each_day_in_either_order(club):
    pairs = [("alice", "bob"), ("bob", "alice")] * 2
    assert [(await lose(club, *pair)).unrated for pair in pairs[:3]] == [None] * 3
    before = await stats_of(club, "alice")
    assert (await lose(club, *pairs[3])).unrated is Unrated.DAILY_LIMIT
    after = await stats_of(club, "alice")
    assert replace(after, last_unrated=None, bests=before.bests) == before
    assert "first 3 matches of a day" in "".join(await told(club, "alice", "stats"))
    assert (await lose(club, "carol", "alice")).unrated is None
    await club.wait(12 * 3600 - 1)
    assert (await lose(club, "bob", "alice")).unrated is Unrated.DAILY_LIMIT
    await club.wait(1)
    assert (await lose(club, "bob", "alice")).unrated is None
    assert (await stats_of(club, "alice")).last_unrated is None


@pytest.mark.parametrize("ending", [["resign", "forget me"], ["forget me"]])
async def test_being_forgotten_makes_neither_a_new_day_nor_a_new_opponent(club, ending):
    for _ in range(5):
        await roll_once(club, await club.start())
        for words in ending:
            await club.say("bob", words)
    stats = await stats_of(club, "alice")
    assert (stats.won, stats.is_provisional) == (3, True)
    assert club.store._batcher.connection.execute("SELECT * FROM opponents").fetchall() == []


@pytest.mark.parametrize("is_ended", [False, True])
@pytest.mark.parametrize(("size", "unrated"), [(7, Unrated.DAILY_LIMIT), (8, None)])
async def test_an_event_of_eight_has_no_daily_limit(club, size, unrated, is_ended):
    await club.say("olga", "tournament create in 2h")
    for number in range(size):
        await club.say(f"p{number}", "join")
    tournament = (await club.say("olga", "tournament start")).tournament
    match = (await club.store.read.matches.live_at(tournament.place))[0]
    one, another = (each.name for each in match.players)
    for _ in range(3):
        await club.start(channel="elsewhere", first=one, second=another)
        await club.say(one, "resign", "elsewhere")
    for name in one, another:
        match = (await club.say(name, "ready")).match
    if is_ended:
        await club.say("olga", "tournament end")
    assert (await club.finish(match, "roll to 25")).unrated is unrated
    assert (await stats_of(club, one)).lost + (await stats_of(club, one)).won == 3 + (not unrated)


async def test_a_rating_is_provisional_and_listed_last_until_the_third_opponent(club):
    for _ in range(3):
        await lose(club, "sock", "farmer")
    for number, winner in enumerate(["a", "a", "b", "c"]):
        await lose(club, "regular", winner)
        assert (await stats_of(club, "regular")).is_provisional == (number < 3)
    _, first, *rest, own = await told(club, "a", "leaderboard")
    assert first.startswith("#1 regular") and first.endswith("(0–4)")
    assert rest[0].startswith("#2 farmer") and all("provisional" in each for each in rest)
    assert own.startswith("You are #")
    head, note, *_ = await told(club, "farmer", "stats")
    assert head.endswith("#2") and note.startswith("Provisional until 3 different")
    await club.say("a", "forget me")
    await lose(club, "regular", "b")
    assert not (await stats_of(club, "regular")).is_provisional


async def test_every_rank_is_the_leaderboards(club):
    dice, names = random.Random(4), "abcdefgh"
    for step in range(24):
        await lose(club, *dice.sample(names, 2))
        if step % 9 == 8:
            await club.say(dice.choice(names), "forget me")
        for line in (await told(club, "z", "leaderboard"))[1:]:
            rank, name, *_ = line.split()
            assert f"#{(await club.say(name, 'stats')).rank}" == rank
    leaders = (await club.say("z", "leaderboard")).leaders
    assert {stats.is_provisional for _, stats in leaders} == {False, True}


async def test_a_match_that_is_called_off_is_not_rated(club):
    def refuse(entry):
        raise UndeliverableError("refused")

    match = await club.start()
    club.adapter.trouble = refuse
    await roll_once(club, match)
    for _ in range(2):
        await club.wait(club.adapter.clocks.unreachable_seconds + 61)
    assert (await club.reload(match)).phase is Phase.CALLED_OFF
    assert (await club.say("alice", "leaderboard")).leaders == []


async def test_an_upgrade_keeps_ratings_and_knows_who_has_met_three(tmp_path):
    path = tmp_path / "old.db"
    async with open_club(tmp_path / "new.db") as club:
        for loser, winner in ["ab", "ac", "ad", "bc", "bc", "cd"]:
            await lose(club, loser, winner)
        await club.finish(await club.start("sevenup", first="b", second="e"))
        await club.say("b", "daisy to 10")
        await club.finish((await club.say("b", "roll")).match)
        await club.say("d", "forget me")
        today = {name: await stats_of(club, name) for name in "abc"}
    with closing(sqlite3.connect(path)) as old:
        old.executescript(f"{migrations()[0]} PRAGMA application_id = {APPLICATION_ID};")
        old.executescript("PRAGMA user_version = 1")
        old.execute("ATTACH ? AS new", [str(tmp_path / "new.db")])
        for table in "accounts", "matches", "records", "seats", "stats":
            columns = ", ".join(row[1] for row in old.execute(f"PRAGMA main.table_info({table})"))
            old.execute(f"INSERT INTO main.{table} SELECT {columns} FROM new.{table}")
        old.execute("INSERT INTO main.matches VALUES ('x', 'terminal', '', 0, NULL, '{')")
        old.execute("INSERT INTO main.records VALUES (99, 'x', '{}')")
        old.execute("INSERT INTO main.seats SELECT min(id), 99, 1 FROM main.accounts")
        old.commit()
    async with open_club(path) as club:
        club.clock.advance(60)
        assert {name: await stats_of(club, name) for name in "abc"} == today
        assert [each.is_provisional for each in today.values()] == [False, True, False]
        assert (await club.say("b", "stats")).rank == 3
        await lose(club, "b", "a")
        assert (await stats_of(club, "b")).is_provisional
        await lose(club, "b", "e")
        assert not (await stats_of(club, "b")).is_provisional
