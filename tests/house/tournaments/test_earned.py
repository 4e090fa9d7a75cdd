"""An organiser's act is not a player's, and medals go to those who played."""

import pytest

from bot.house.matches.publishing import public_players
from bot.model.match import Phase
from bot.model.outcomes import Reason
from bot.model.stats import Stats
from bot.model.tournaments import Event, Stage, TournamentNews
from bot.seat.journal import MatchRequest, Mode
from bot.terminal.screen import TEXT_STYLE
from bot.text.phrases import closing
from bot.text.tournaments import report_tournament
from tests.house.tournaments.test_running import begin, sit_and_play, state
from tests.seat.conftest import thread  # noqa: F401
from tests.support.chains import Holder
from tests.support.released import reader
from tests.support.seats import HANDLE, SeatClient

MOMENTS = [("daisy", each) for each in ("ready", "coin", "tossed", "rolled")]
MOMENTS += [("sevenup", each) for each in ("ready", "tossed", "rolled")]


async def reach(club, game, moment):
    tournament, (match,) = await state(club, await begin(club, f"{game} bo3", "ab"))
    if moment != "ready":
        await club.say("a", f"ready {Holder('a').commit()}" if moment == "coin" else "ready")
        match = (await club.say("b", "ready")).match
    if moment == "rolled":
        match = (await club.say(match.awaited.name, "roll")).match
    return tournament, match


async def records(club):
    return [record async for record in club.store.read.records.each()]


def last_words(club):
    news = [each for each in club.adapter.shown if isinstance(each, TournamentNews)]
    (last,) = [each for each in news if each.event in (Event.FINISHED, Event.NO_PODIUM)]
    return next(report_tournament(last, TEXT_STYLE).versions())


@pytest.mark.parametrize(("dropped", "stays"), ["ab", "ba"])
@pytest.mark.parametrize(("game", "moment"), MOMENTS)
async def test_a_drop_is_not_recorded_rated_or_worded_as_a_players_act(
    club, game, moment, dropped, stays
):
    tournament, match = await reach(club, game, moment)
    await club.say("olga", f"tournament drop {dropped}")
    match, (tournament, live) = await club.reload(match), await state(club, tournament)
    assert (match.result, live, await records(club)) == (None, [], [])
    assert [(await club.say(name, "stats")).stats for name in "ab"] == [None, None]
    assert closing(match, lambda person: person.name) == (
        f"{stays} wins: {dropped} was removed by an organiser. "
        "The match has no record and is not rated."
    )
    assert tournament.people[tournament.bracket.fixture(1).winner - 1].name == stays
    assert tournament.bracket.podium() == []


@pytest.mark.parametrize("words", ["drop a", "drop b", "end"])
@pytest.mark.parametrize(("game", "moment"), MOMENTS)
async def test_an_organiser_cannot_end_their_own_game(club, game, moment, words):
    _, match = await reach(club, game, moment)
    outcome = await club.say("a", f"tournament {words}")
    after = await club.reload(match)
    if words != "end":
        assert (outcome.reason, after) == (Reason.DROP_FROM_OWN_MATCH, match)
    elif moment == "ready":
        assert after.phase is Phase.SCRAPPED
    else:
        assert (after.phase, after.game, after.move) == (match.phase, match.game, match.move)


async def test_an_organiser_who_plays_can_drop_from_another_match(club):
    await begin(club, "", "abcd")
    assert (await club.say("a", "tournament drop b")).event is Event.DROPPED


async def test_leaving_is_the_players_own_act_and_takes_their_medal(club):
    tournament, _ = await reach(club, "daisy", "rolled")
    await club.say("a", "leave")
    ((record, _),) = await records(club)
    assert (record["forfeitReason"], record["winner"]) == ("away", 2)
    assert (await club.say("b", "stats")).stats.rating > Stats().rating
    assert (await state(club, tournament))[0].bracket.podium() == [[2]]


@pytest.mark.parametrize("moves", [None, 0, 1, 2, 7])
@pytest.mark.parametrize("dropped", ["alice", "bob"])
async def test_a_drop_ends_the_match_for_a_released_seat(thread, dropped, moves):  # noqa: F811
    await thread.say("olga", "tournament create in 2h")
    for name in "alice", "bob":
        await thread.say(name, "join")
    await thread.say("olga", "tournament start")
    await thread.club.house.reports.match_moved(thread.match.id, thread.root.uri)
    for name in "alice", "bob":
        thread.seats.append(seat := SeatClient(name, MatchRequest(way=Mode.ACCEPT)))
        seat.take(thread.posts[0])
    for _ in range(0 if moves is None else 2 + moves):
        await thread.move(next(each for each in thread.seats if each.follower.owed))
    scores, is_tossed = thread.match.game.scores, thread.match.game.first is not None
    assert is_tossed == (moves in (2, 7))
    await thread.say("olga", f"tournament drop @{dropped}.test")

    told = reader.read(thread.posts[-1].text)
    if is_tossed:
        won, lost = scores[::-1] if dropped == "alice" else scores
        assert told.result.words == f"{HANDLE} wins: {HANDLE} was removed ({won}–{lost})."
        assert (told.result.has_record, told.has_events) == (False, False)
    else:
        assert told.why == f"{HANDLE} wins by walkover."
    assert [each.follower.end.match_id for each in thread.seats] == [thread.match.id] * 2


@pytest.mark.parametrize("form", ["single", "double", "roundrobin"])
async def test_an_event_with_no_game_has_no_podium_and_publishes_nothing(club, form):
    tournament = await begin(club, form, "abcd")
    while (await state(club, tournament))[1]:
        await club.wait(181)
    tournament, _ = await state(club, tournament)
    assert (tournament.stage, tournament.bracket.podium()) == (Stage.FINISHED, [])
    words = last_words(club)
    assert words[1] == "No podium, as no game was played to its end"
    assert not set("🏆🥈🥉") & set("".join(words))
    assert await public_players(club.store.read, tournament) is None


async def test_a_dropped_finalist_gets_no_silver_and_an_absentee_no_bronze(club):
    _, matches = await state(club, await begin(club, "daisy to 10", "abcd"))
    game = await sit_and_play(club, matches[0])
    winner, loser = (game.player(seat).name for seat in (game.game.winner, 3 - game.game.winner))
    await club.wait(181)
    await club.say("olga", f"tournament drop {matches[1].player(1).name}")
    assert last_words(club)[:2] == [f"🏆 {winner} wins!", f"🥉 {loser}"]


@pytest.mark.parametrize(("ending", "podium"), [(None, [[1], [2]]), ("tournament drop b", [[1]])])
async def test_a_game_of_a_best_of_counts_though_the_rest_is_a_walkover(club, ending, podium):
    tournament, (match,) = await state(club, await begin(club, "daisy bo3 to 10", "ab"))
    await sit_and_play(club, match)
    await (club.say("olga", ending) if ending else club.wait(181))
    assert (await state(club, tournament))[0].bracket.podium() == podium
