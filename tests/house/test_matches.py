import asyncio
import random

import pytest

from bot.games.table import Foul, Move, Verb
from bot.house.matches import lifecycle
from bot.model.commands import Play
from bot.model.match import Phase
from bot.model.outcomes import MatchStatus, MatchUpdate, Reason, Silence
from bot.records.check import check_record
from tests.support.club import open_club


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        (["alice roll"], Reason.NO_MATCH),
        (["alice accept"], Reason.NO_CHALLENGE),
        (["alice rematch"], Reason.NO_FINISHED_MATCH),
        (["alice stop"], Reason.NOTHING_TO_STOP),
        (["alice glaze puce"], Reason.UNKNOWN_GLAZE),
        (["alice daisy to 9"], Foul.TARGET_NOT_OFFERED),
        (["alice daisy to 101"], Foul.TARGET_NOT_OFFERED),
        (["alice daisy challenge @ALICE"], Reason.SELF_CHALLENGE),
        (["alice daisy easy challenge @bob"], Reason.LEVEL_FOR_A_PERSON),
        (["alice daisy open steady"], Reason.LEVEL_FOR_A_PERSON),
        (["alice daisy", "alice bank"], Reason.NOT_STARTED),
        (["alice daisy", "alice roll", "alice daisy"], Reason.ALREADY_PLAYING),
        (["alice daisy challenge @bob", "carol accept"], Reason.NOT_INVITED),
        (["alice daisy challenge @bob", "alice accept"], Reason.OWN_CHALLENGE),
        (["alice daisy challenge @bob", "bob roll"], Reason.NOT_STARTED),
        (["alice daisy open", "bob decline"], Reason.NO_CHALLENGE),
    ],
)
async def test_refusals_name_their_reason(club, script, reason):
    for line in script:
        outcome = await club.say(*line.split(" ", 1))
    assert outcome.reason is reason


async def test_an_event_is_applied_once(club):
    match = await club.start()
    roll = Play(Move(Verb.ROLL))
    first = await club.send(match.awaited.name, roll, event="same")
    assert await club.send(match.awaited.name, roll, event="same") == Silence()
    assert await club.reload(match) == first.match


async def test_a_pending_challenge_does_not_take_a_players_moves(club):
    await club.say("alice", "daisy")
    await club.say("bob", "daisy challenge @alice")
    assert (await club.say("alice", "roll")).match.is_solo


async def test_again_and_stop_depend_on_the_moment(club):
    match = await club.start()
    while not match.game.rolls:
        match = (await club.say(match.awaited.name, "again")).match
    roller, held = match.game.awaited, match.game.in_hand
    match = (await club.say(match.awaited.name, "stop")).match
    assert match.game.scores[roller - 1] == held
    await club.finish(match)
    again = (await club.say("bob", "again")).match
    assert (again.phase, again.player(1).name, again.invited.name) == (
        Phase.CHALLENGE,
        "bob",
        "alice",
    )


async def test_when_the_bot_starts_its_turn_comes_before_the_players_move(club):
    starters = set()
    for table in map(str, range(8)):
        await club.say("alice", "daisy steady to 100", table)
        game = (await club.say("alice", "roll to 2", table)).match.game
        starters.add(game.first)
        assert [turn.seat for turn in game.turns] == ([1, 2] if game.first == 1 else [2, 1, 2])
    assert starters == {1, 2}


async def test_a_closed_challenge_keeps_no_secret(club):
    match = (await club.say("alice", "daisy challenge @bob")).match
    secret = await club.store.read.matches.secret(match.id)
    await club.wait(600)
    assert (await club.reload(match)).phase is Phase.LAPSED
    assert secret not in repr(club.adapter.shown) + await club.store.read.matches.secret(match.id)


@pytest.mark.logs_errors
async def test_a_record_that_fails_its_check_says_so(club, monkeypatch, caplog):
    build = lifecycle.build_record
    monkeypatch.setattr(lifecycle, "build_record", lambda *a, **k: build(*a, **k) | {"target": 999})
    match = await club.finish(await club.start())
    assert not match.result.verdict.ok
    assert "failed its check" in caplog.text


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.sqlite_thread
async def test_concurrent_commands_leave_the_store_as_a_serial_order_would(tmp_path, seed):
    """Every match's updates, replayed one at a time in a second store, end in the same state."""
    dice = random.Random(seed)
    moves = [Move(Verb.ROLL)] * 4 + [Move(Verb.BANK), Move(Verb.ROLL_TO, 8)]
    async with (
        open_club(tmp_path / "racing.db", seed) as racing,
        open_club(tmp_path / "serial.db", seed) as serial,
    ):
        tables = [f"table-{number}" for number in range(5)]
        for club in (racing, serial):
            matches = [await club.start("daisy to 100", table) for table in tables]
        orders = [
            (
                racing.origin(dice.choice(["alice", "bob", "carol"]), dice.choice(tables), f"e{n}"),
                Play(dice.choice(moves), seen_move=dice.choice([None, None, None, 2])),
            )
            for n in range(300)
        ]
        orders += dice.sample(orders, 50)

        async def race(origin, command, delay):
            for _ in range(delay):
                await asyncio.sleep(0)
            return origin, command, (await racing.house.handle(origin, command)).outcome

        done = await asyncio.gather(*(race(*order, dice.randrange(200)) for order in orders))
        applied = [each for each in done if isinstance(each[2], MatchUpdate)]
        assert len(applied) > 50
        for origin, command, outcome in sorted(applied, key=lambda each: each[2].match.move):
            replayed = (await serial.house.handle(origin, command)).outcome
            assert (replayed.match.game, replayed.match.dice) == (
                outcome.match.game,
                outcome.match.dice,
            )
        for match in matches:
            raced, replayed = await racing.reload(match), await serial.reload(match)
            assert (raced.move, raced.game, raced.dice) == (
                replayed.move,
                replayed.game,
                replayed.dice,
            )


async def test_any_match_played_through_the_house_checks(club):
    dice = random.Random(7)
    for number in range(25):
        table, target = str(number), dice.randint(10, 100)
        if number % 2:
            match = await club.start(f"daisy to {target}", table)
        else:
            level = dice.choice(["easy", "steady", "perfect"])
            await club.say("alice", f"daisy {level} to {target}", table)
            match = (await club.say("alice", "roll", table)).match
        while match.result is None:
            [words] = dice.choices(["roll", "roll to 15", "roll out", "resign"], [5, 30, 3, 1])
            match = (await club.say(match.awaited.name, words, table)).match
        assert match.result.verdict.ok
        assert check_record(await club.store.read.records.get(match.id)).ok
        assert await club.say("alice", "status", table) == MatchStatus(match)


async def test_a_challenger_is_in_one_match_at_a_table(club):
    await club.say("alice", "daisy challenge @carol")
    await club.start()
    assert (await club.say("carol", "accept")).reason == "opponent-busy"


async def test_a_press_that_arrives_twice_is_played_once(club):
    match = await club.start()
    press = Play(Move(Verb.ROLL), match_id=match.id, seen_move=match.move)
    played = (await club.send(match.awaited.name, press, event="press")).match
    await club.send(match.awaited.name, press, event="press")
    assert played.move == match.move + 1
    assert await club.reload(match) == played
