import pytest

from bot.games.brackets import Format
from bot.model.outcomes import Reason
from bot.model.people import Platform
from bot.pictures.bracket_tree import trees
from bot.text import brackets, standings
from bot.text.reports import TextStyle
from bot.text.tournaments import report_tournament
from tests.house.tournaments.test_running import state
from tests.house.tournaments.test_swiss_and_arena import begin
from tests.support.brackets import played

NAMES = [f"p{n}" for n in range(1, 41)]


def versions(news):
    style = TextStyle(Platform.BLUESKY, lambda person: person.name)
    return list(report_tournament(news, style).versions())


async def test_pause_and_back_work_in_an_arena(club):
    tournament = await begin(club, "abc", format=Format.ARENA)
    await club.say("c", "pause")
    assert "#3 c: 0 pts, 0–0 (paused)" in versions(await club.say("a", "standings"))[0]
    assert (await club.say("d", "back")).reason is Reason.NOT_PAUSED
    await club.say("c", "I'm back")
    assert not (await state(club, tournament))[0].bracket.resting


@pytest.mark.parametrize("format", [Format.SINGLE, Format.SWISS])
async def test_pause_takes_nobody_out_of_another_format(club, format):
    await begin(club, "ab", format=format)
    assert (await club.say("a", "pause")).reason is Reason.ONLY_ARENA_PAUSES


async def test_the_readers_row_outlasts_the_others(club):
    await begin(club, NAMES[:20], format=Format.SWISS)
    *shortened, _ = versions(await club.say("p19", "standings"))
    own = "#19 p19: 0 pts, 0–0, BH 0, SB 0"
    assert all(lines.count(own) == 1 for lines in shortened)
    assert shortened[-1][1:] == ["Round 1 of 5.", own, "…and 19 more."]


def test_a_podium_has_points_and_says_why_a_swiss_was_short():
    first, *_, last = brackets.podium(played("swiss", 4, rounds=5), NAMES)
    assert first.endswith("points)")
    assert last == "It ended after 3 of 5 rounds: another would have repeated a pairing."
    assert standings.early_end(played("swiss", 8)) is None


@pytest.mark.parametrize("size", [6, 11, 39])
@pytest.mark.parametrize("format", ["single", "double"])
def test_a_latecomers_tree_has_every_fixture(format, size):
    bracket = played(format, size, 1)
    bracket.add()
    drawn = sorted(number for tree in trees(bracket) for number in tree.rows)
    assert drawn == sorted(each.number for each in bracket.fixtures() if each.how != "bye")


@pytest.mark.parametrize("format", Format)
def test_an_award_is_not_told_as_a_win_at_the_table(format):
    bracket = played(format, 4, 0)
    fixture = bracket.open()[0]
    bracket.award(fixture.number, fixture.seeds[1])
    text = "\n".join(brackets.whole(bracket, NAMES))
    assert "was awarded" in text and " beat " not in text
