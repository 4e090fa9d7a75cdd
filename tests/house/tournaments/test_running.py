import random
from collections import Counter

import pytest

from bot.games.brackets import How
from bot.model.match import Phase
from bot.model.outcomes import Reason
from bot.model.people import NOBODY
from bot.model.tournaments import Stage
from bot.text.phrases import fixture_score


async def begin(club, options, names):
    await club.say("olga", f"tournament create {options} in 2h")
    for name in names:
        await club.say(name, "join")
    return (await club.say("olga", "tournament start")).tournament


async def state(club, tournament):
    matches = await club.store.read.matches.live_at(tournament.place)
    return await club.store.read.tournaments.get(tournament.id), matches


async def sit_and_play(club, match):
    for player in match.players:
        match = (await club.say(player.name, "ready")).match
    return await club.finish(match)


@pytest.mark.parametrize("form", ["single", "double", "roundrobin"])
@pytest.mark.parametrize(
    ("game", "size"), [("daisy to 10", 7), ("sevenup bo3", 5), ("daisy bo5 to 10", 2)]
)
async def test_every_bracket_finishes_whatever_its_players_do(club, form, game, size):
    dice = random.Random(f"{form} {game}")
    tournament = await begin(club, f"{game} {form}", [f"p{n}" for n in range(size)])
    for _ in range(1000):
        tournament, matches = await state(club, tournament)
        if not matches:
            break
        assert {each.id for each in matches} == set(tournament.playing.values())
        assert max(Counter(p.name for each in matches for p in each.players).values()) == 1
        match = dice.choice(matches)
        name = (match.awaited or dice.choice(match.players)).name
        usual = "ready" if match.phase is Phase.READY else "roll out"
        words = dice.choices(
            [usual, "resign", "leave", "forget me", "cancel", None], [90, 3, 1, 1, 2, 3]
        )[0]
        await (club.say(name, words) if words else club.wait(181))
    assert tournament.stage is Stage.FINISHED


@pytest.mark.parametrize(("present", "champion"), [("a", 1), ("b", 2), ("", 1)])
async def test_an_absentee_loses_by_a_walkover_that_makes_no_record(club, present, champion):
    tournament = await begin(club, "", "ab")
    await club.wait(170)
    if present:
        assert (await club.say(present, "roll")).reason is Reason.NOT_STARTED
        await club.say(present, "ready")
    await club.wait(11)
    bracket = (await state(club, tournament))[0].bracket
    assert (bracket.fixture(1).winner, bracket.fixture(1).how) == (champion, How.WALKOVER)
    assert [record async for record in club.store.read.records.each()] == []
    assert (await club.say("a", "stats")).stats is None


async def test_seeds_follow_ratings_and_the_top_seed_has_the_bye(club):
    match = await club.start(first="c", second="a")
    await club.say(match.awaited.name, "roll")
    await club.say("a", "resign")
    tournament, (match,) = await state(club, await begin(club, "", "abc"))
    assert [each.name for each in tournament.people] == ["c", "b", "a"]
    assert [each.name for each in match.players] == ["b", "a"]


async def test_a_best_of_three_goes_on_until_someone_has_two(club):
    tournament = await begin(club, "sevenup best of 3", "ab")
    winners, pledges = [], set()
    while matches := (await state(club, tournament))[1]:
        played = await sit_and_play(club, matches[0])
        assert played.result.verdict.ok
        winners.append(played.game.advancing)
        pledges.add(played.pledge)
    (final,) = (await state(club, tournament))[0].bracket.fixtures()
    assert final.wins == (winners.count(1), winners.count(2))
    assert (max(final.wins), len(pledges)) == (2, len(winners))


@pytest.mark.parametrize("sitters", ["", "ad"])
async def test_being_forgotten_leaves_the_bracket_whole(club, sitters):
    tournament = await begin(club, "", ["a", "b", "c", "zelda"])
    for name in sitters.replace("d", " zelda").split():
        await club.say(name, "ready")
    await club.say("zelda", "forget me")
    tournament, matches = await state(club, tournament)
    assert tournament.people[3] == NOBODY
    assert [each.winner for each in tournament.bracket.fixtures()] == [1, None, None]
    await sit_and_play(club, matches[0])
    await sit_and_play(club, (await state(club, tournament))[1][0])
    assert (await state(club, tournament))[0].stage is Stage.FINISHED
    dump = list(club.store._batcher.connection.iterdump())
    assert "zelda" not in "".join(dump)


@pytest.mark.parametrize("leaver", "ab")
async def test_whoever_leaves_in_a_game_is_never_called_its_winner(club, leaver):
    await begin(club, "sevenup bo3", "ab")
    for name in "ab":
        match = (await club.say(name, "ready")).match
    await club.say(leaver, "leave")
    told = fixture_score(await club.reload(match), lambda person: person.name)
    assert told == f"Final: won by {'ab'.replace(leaver, '')}, by withdrawal."
