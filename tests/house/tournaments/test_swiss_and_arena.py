import random
from collections import Counter

import pytest

from bot.games.brackets import Format
from bot.model.match import Phase
from bot.model.outcomes import Reason
from bot.model.tournaments import CreateTournament, Event, Options, Stage, TournamentNews
from bot.text.phrases import closing
from tests.house.tournaments.test_running import sit_and_play, state


async def begin(club, names, **options):
    await club.send("olga", CreateTournament(Options("in 2h", target=10, **options)))
    for name in names:
        await club.say(name, "join")
    return (await club.say("olga", "tournament start")).tournament


def pairs(matches):
    return {"".join(sorted(player.name for player in each.players)) for each in matches}


@pytest.mark.parametrize(
    ("options", "size"),
    [({"format": Format.SWISS}, 7), ({"rounds": 3, "best_of": 3}, 4), ({"minutes": 15}, 5)],
    ids=str,
)
async def test_it_ends_whoever_comes_goes_and_idles(club, options, size):
    dice = random.Random(size)
    tournament = await begin(club, [f"p{n}" for n in range(size)], **options)
    for _ in range(600):
        tournament, matches = await state(club, tournament)
        if tournament.stage is not Stage.RUNNING:
            break
        assert {each.id for each in matches} == set(tournament.playing.values())
        assert set(Counter(p.name for each in matches for p in each.players).values()) <= {1}
        tables = [each.berth.table for each in matches]
        assert len(set(tables)) == len(tables) and max(tables, default=0) <= (size + 2) // 2
        act = dice.choices(["move", "resign", "leave", "join", "idle"], [85, 3, 2, 6, 4])[0]
        if act == "idle" or not matches:
            await club.wait(181)
        elif act in ("leave", "join"):
            await club.say(f"p{dice.randrange(size + 2)}", act)
        else:
            match = dice.choice(matches)
            usual = "ready" if match.phase is Phase.READY else "roll out"
            name = (match.awaited or dice.choice(match.players)).name
            await club.say(name, usual if act == "move" else act)
    assert tournament.stage is Stage.FINISHED and tournament.bracket.podium()


async def test_an_absentee_is_paused_after_thirty_seconds_and_may_come_back(club):
    tournament = await begin(club, "abc", format=Format.ARENA)
    (first,) = (await state(club, tournament))[1]
    here, away = (player.name for player in first.players)
    await club.say(here, "ready")
    await club.wait(30)
    tournament, matches = await state(club, tournament)
    assert pairs(matches) == {"abc".replace(away, "")}
    assert not any(row.points for row in tournament.bracket.standings())
    assert f"{away} didn't" in closing(await club.reload(first), lambda person: person.name)
    await club.say(away, "join")
    await club.say("d", "join")
    assert pairs((await state(club, tournament))[1]) == {"abc".replace(away, ""), f"{away}d"}


async def test_a_game_that_outlasts_the_arena_is_played_out_and_does_not_count(club):
    tournament = await begin(club, "ab", minutes=1)
    counted = await sit_and_play(club, (await state(club, tournament))[1][0])
    await club.wait(25)
    for name in "ab":
        late = (await club.say(name, "ready")).match
    await club.wait(20)
    late = (await club.say(late.awaited.name, "roll")).match
    await club.wait(16)
    assert (await club.finish(late)).result
    tournament, matches = await state(club, tournament)
    assert (tournament.stage, matches) == (Stage.FINISHED, [])
    rows = tournament.bracket.standings()
    assert [(row.seed, row.points) for row in rows[:1]] == [(counted.game.winner, 2)]
    assert rows[1].points == 0


async def test_end_closes_an_arena_with_its_standings(club):
    tournament = await begin(club, "ab", format=Format.ARENA)
    await sit_and_play(club, (await state(club, tournament))[1][0])
    assert (await club.say("olga", "tournament end")).event is Event.CLOSED_EARLY
    told = [each.event for each in club.adapter.shown if isinstance(each, TournamentNews)]
    assert told.count(Event.FINISHED) == 1
    await club.wait(3600)
    assert len((await state(club, tournament))[0].bracket.podium()) == 2


async def test_a_swiss_takes_latecomers_until_half_way(club):
    tournament = await begin(club, "abcd", rounds=3)
    assert (await club.say("e", "join")).event is Event.JOINED
    await club.wait(181)
    tournament, _ = await state(club, tournament)
    assert any(5 in each.seeds for each in tournament.bracket.fixtures() if each.round == 2)
    assert (await club.say("f", "join")).reason is Reason.PAST_HALF_WAY


async def test_a_large_swiss_is_paired_by_the_workers_even_if_someone_leaves_meanwhile(club):
    class Interrupted:
        runs = 0

        async def run(self, job, *args):
            self.runs += 1
            if self.runs == 1:
                await club.say("p0", "leave")
            return job(*args)

    club.house.workers = Interrupted()
    tournament = await begin(club, [f"p{n}" for n in range(35)], format=Format.SWISS)
    await club.wait(1)
    await club.wait(1)
    _, matches = await state(club, tournament)
    seated = {player.name for each in matches for player in each.players}
    assert (club.house.workers.runs, seated) == (2, {f"p{n}" for n in range(1, 35)})


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"rounds": 0}, Reason.ROUNDS_NOT_OFFERED),
        ({"minutes": 241}, Reason.MINUTES_NOT_OFFERED),
        ({"minutes": 5, "best_of": 3}, Reason.ARENA_HAS_SINGLE_GAMES),
        ({"format": Format.SINGLE, "rounds": 3}, Reason.ONLY_SWISS_HAS_ROUNDS),
        ({"format": Format.SWISS, "minutes": 30}, Reason.ONLY_ARENA_HAS_MINUTES),
    ],
)
async def test_options_that_do_not_fit_are_named(club, options, reason):
    assert (await club.send("olga", CreateTournament(Options("in 2h", **options)))).reason is reason
