import random
from collections import Counter

import pytest

from bot.games.brackets import Format, How
from bot.model.match import Overruled, Phase
from bot.model.outcomes import Reason, Refusal
from bot.model.refereeing import Act, Ruling, Which
from bot.model.tournaments import Event, Stage, TournamentNews
from bot.terminal.screen import TEXT_STYLE
from bot.text.refereeing import report_ruling
from bot.text.refusals import cause
from tests.house.tournaments.test_earned import records
from tests.house.tournaments.test_running import state
from tests.house.tournaments.test_swiss_and_arena import begin, pairs


async def rule(club, words, by="olga"):
    return await club.say(by, f"tournament {words}")


async def sit(club, names):
    return [await club.say(name, "ready") for name in names][-1].match


async def beat(club, winner, loser):
    await sit(club, (winner, loser))
    return (await club.say(loser, "resign")).match


async def playing(club, tournament):
    return pairs((await state(club, tournament))[1])


def said(outcome):
    if isinstance(outcome, Refusal):
        return cause(outcome, TEXT_STYLE.name)
    return " ".join(next(report_ruling(outcome, TEXT_STYLE).versions()))


async def ratings(club, names):
    return [(await club.say(name, "stats")).stats for name in names]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("form", Format)
async def test_every_format_ends_whatever_players_and_referee_do(club, form, seed):
    dice = random.Random(f"{form}{seed}")
    size = dice.choice([3, 4] if form is Format.ROUNDROBIN else [3, 5, 6])
    names = [f"p{n}" for n in range(size + 2)]
    options = {"minutes": 10} if form is Format.ARENA else {"best_of": 1 + 2 * seed}
    tournament, done = await begin(club, names[:size], format=form, **options), Counter()
    for step in range(500):
        tournament, matches = await state(club, tournament)
        counted = [each for each in matches if each.berth]
        assert {each.id for each in counted} == set(tournament.playing.values())
        assert set(Counter(p.name for each in matches for p in each.players).values()) <= {1}
        for match in counted:
            fixture = tournament.bracket.fixture(match.berth.fixture)
            seeds = {tournament.place_of(each.person) for each in match.players}
            assert (set(fixture.seeds), fixture.how) == (seeds, None)
            assert match.is_paused == bool(tournament.held_since)
        is_refereed, name = step < 70, dice.choice(names)
        if not is_refereed and tournament.stage is Stage.FINISHED:
            break
        if is_refereed and dice.random() < 0.45:
            verbs = ["award", "replay", "add", "disqualify", "drop", "pause", "resume"]
            [verb] = dice.choices(verbs, [5, 6, 5, 1, 1, 1, 3])
            whom = "" if verb in ("pause", "resume") else f" @{name}"
            which = dice.choice(["", " last", " current"]) if verb in verbs[:2] else ""
            before = await records(club), await ratings(club, [name])
            outcome = await rule(club, verb + whom + which)
            assert (await records(club), await ratings(club, [name])) == before
            done[verb] += isinstance(outcome, Ruling)
        elif not is_refereed and tournament.held_since:
            await rule(club, "resume")
        elif not matches or dice.random() < (0.05 if is_refereed else 0.5):
            await club.wait(181)
        elif is_refereed and dice.random() < 0.1:
            await club.say(name, dice.choice(["join", "leave"]))
        else:
            match = dice.choice(matches)
            if match.phase is Phase.READY:
                await sit(club, [each.name for each in match.players])
            else:
                await club.say(match.awaited.name, dice.choice(["roll out", "resign"]))
    assert tournament.stage is Stage.FINISHED and not tournament.playing
    assert done["award"] + done["replay"]


async def test_an_award_ends_the_game_with_no_record_and_says_who_and_why(club):
    tournament = await begin(club, "abcd")
    match = await sit(club, "ad")
    ruling = await rule(club, "award @d because his Wi-Fi died!")
    assert said(ruling) == (
        "⚖️ Tournament #1: olga awarded d the win over a (Semi-final). Reason: “his Wi-Fi died!”"
    )
    match, (tournament, _) = await club.reload(match), await state(club, tournament)
    assert (match.phase, match.overruled) == (Phase.CALLED_OFF, Overruled.AWARDED)
    assert tournament.bracket.fixture(match.berth.fixture).how is How.AWARDED
    assert (await records(club), await ratings(club, "ad")) == ([], [None, None])
    assert (await rule(club, "award @d")).reason is Reason.ALREADY_WON


async def test_a_result_can_change_until_the_match_after_it_begins(club):
    tournament = await begin(club, "abcd")
    await beat(club, "a", "d")
    await beat(club, "b", "c")
    assert (await rule(club, "award @d")).redrawn == 1
    assert await playing(club, tournament) == {"bd"}
    ruling = await rule(club, "replay @b")
    assert "That was their last match. For b v d (Final), add “current”." in said(ruling)
    assert await playing(club, tournament) == {"bc"}
    await beat(club, "c", "b")
    await sit(club, "cd")
    assert said(await rule(club, "award @a")).endswith("That match is d v c (Final).")
    assert (await rule(club, "replay @c against @b")).reason is Reason.LATER_MATCH_BEGUN
    assert (await rule(club, "replay @c")).which is Which.CURRENT
    assert [each.phase for each in (await state(club, tournament))[1]] == [Phase.READY]


async def test_an_award_means_the_match_just_lost_to_the_clock_and_else_the_current(club):
    await begin(club, "ab", format=Format.DOUBLE)
    await club.say("a", "ready")
    await club.wait(181)
    assert (await rule(club, "award @b")).which is Which.LAST
    assert (await rule(club, "award @a")).which is Which.CURRENT


async def test_a_final_is_corrected_for_a_day_and_its_podium_told_again(club):
    tournament = await begin(club, "ab")
    await beat(club, "a", "b")
    await rule(club, "award @b")
    await rule(club, "replay @b")
    assert (await state(club, tournament))[0].stage is Stage.RUNNING
    await beat(club, "a", "b")
    news = [each for each in club.adapter.shown if isinstance(each, TournamentNews)]
    assert [n.tournament.bracket.champion for n in news if n.event is Event.FINISHED] == [1, 2, 1]
    await club.wait(25 * 3600)
    assert (await rule(club, "award @b")).reason is Reason.NO_TOURNAMENT


@pytest.mark.parametrize("words", ["award @a", "award @d", "replay @d", "dq @d"])
async def test_nobody_rules_on_their_own_match(club, words):
    await begin(club, "abcd")
    assert (await rule(club, words, by="a")).reason is Reason.OWN_FIXTURE


async def test_nobody_gets_round_that_by_adding_or_disqualifying(club):
    await begin(club, "abcd", format=Format.ROUNDROBIN)
    for name in "bcd":
        assert (await rule(club, f"dq @{name}", by="a")).reason is Reason.OWN_FIXTURE
    await club.say("b", "leave")
    assert (await rule(club, "add @b", by="b")).reason is Reason.BRING_BACK_ONESELF
    assert (await rule(club, "add @b", by="a")).reason is Reason.OWN_FIXTURE
    assert (await rule(club, "add @b")).act is Act.BRING_BACK


async def test_add_fills_a_bye_and_then_says_that_there_is_none(club):
    tournament = await begin(club, "abc")
    assert said(await rule(club, "add @d")).endswith("olga added d, to play a.")
    assert await playing(club, tournament) == {"ad", "bc"}
    assert (await rule(club, "add @e")).reason is Reason.NO_BYE_LEFT
    assert (await rule(club, "add @d")).reason is Reason.ALREADY_ENTERED
    await beat(club, "a", "d")
    assert (await rule(club, "add @d")).reason is Reason.KNOCKED_OUT


async def test_only_an_organiser_lets_a_disqualified_player_back(club):
    await club.say("olga", "tournament create in 2h")
    await rule(club, "add @a")
    await rule(club, "drop @a")
    assert (await club.say("a", "join")).event is Event.JOINED
    await rule(club, "#1 dq @a")
    assert (await club.say("a", "join")).reason is Reason.TAKEN_OUT
    await rule(club, "add @a")
    assert (await club.say("a", "leave")).event is Event.LEFT


async def test_a_pause_stops_the_clocks_the_pairings_and_an_arenas_time(club):
    tournament = await begin(club, "abcd", minutes=5)
    first, second = (await state(club, tournament))[1]
    await club.wait(20)
    await rule(club, "pause")
    assert (await rule(club, "pause")).reason is Reason.ALREADY_PAUSED
    await beat(club, *(each.name for each in first.players))
    await club.say("e", "join")
    await club.wait(3600)
    assert [each.id for each in (await state(club, tournament))[1]] == [second.id]
    await rule(club, "resume")
    tournament, matches = await state(club, tournament)
    assert (len(matches), (tournament.ends_at - club.clock()).total_seconds()) == (2, 280)
    await club.wait(280)
    assert (await state(club, tournament))[0].stage is Stage.FINISHED


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("award", Reason.WHICH_PLAYER),
        ("add @e and @f", Reason.WHICH_PLAYER),
        ("award @z", Reason.NOT_ENTERED),
        ("award @a last", Reason.NO_FIXTURE),
        ("add @bot", Reason.BOT_CHALLENGE),
        ("pause because " + "x" * 101, Reason.REASON_TOO_LONG),
    ],
)
async def test_what_cannot_be_done_is_named(club, words, reason):
    await begin(club, "abc")
    assert (await rule(club, words)).reason is reason
