"""A newcomer on Bluesky, who knows only what the posts say."""

import re
from statistics import median

import pytest

from bot.games.table import Move, Verb
from bot.model.commands import FIRST_GAME, Challenge, Play
from bot.model.people import THE_HOUSE
from tests.support.posts import posts_of
from tests.support.publishing_bench import mentions, open_bench, text
from tests.support.released import reader

DEBRIS = re.compile(r"seat \d|\b(?:ref|repo|commitments?|shape|roll out)\b|\((?:easy|perfect)\)")


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path) as bench:
        yield bench
        assert [text(each) for each in bench.network.by_house if DEBRIS.search(text(each))] == []


def awaited(board):
    return mentions(board)[0].removeprefix("did:plc:")


async def play_out(bench, post, words):
    while "rematch" not in text(post):
        post = await bench.answer_to(awaited(post) if mentions(post) else "ann", words, post)
    return post


async def test_doing_as_the_bot_suggests_takes_a_median_of_at_most_five_posts(club):
    counts = []
    for _ in range(101):
        update, posts = await club.send("ann", Challenge(FIRST_GAME, THE_HOUSE)), 1
        while not update.match.result:
            [shown] = posts_of([update], "ann.bsky.social")
            number = int(re.search(r"Reply with a number, like (\d+)", shown.text)[1])
            update, posts = await club.send("ann", Play(Move(Verb.ROLL_TO, number))), posts + 1
        counts.append(posts)
    print(f"median {median(counts)}, most {max(counts)}")
    assert median(counts) <= 5


async def test_the_first_post_explains_the_game_and_the_result_leads_with_the_winner(bench):
    pledge = await bench.answer_to("ann", "@house.test daisy to 20")
    for fact in ("Reply with a number", "rolls add up", "bank (keep)", "1 day per move"):
        assert fact in text(pledge)
    # An installed seat must not take it for a challenge that it could accept.
    assert reader.read(text(pledge)) is None

    result = await play_out(bench, pledge, "roll to 20")
    assert re.match(r"(You beat Daisychain|Daisychain beats you) \d+–\d+\.\n", text(result))
    assert "Every roll matches the pledge I posted before play." in text(result)


async def test_a_challenge_explains_the_game_in_the_form_that_a_seat_reads(bench):
    pledge = text(await bench.answer_to("ann", "@house.test daisy challenge @ben.test"))
    assert "rolls add up until you bank (keep) them" in pledge
    assert "1 day per move" in pledge
    assert reader.read(pledge).call.startswith("ben.test, play ")


async def test_a_refusal_says_you_and_offers_moves_only_to_whoever_is_up(bench):
    pledge = await bench.answer_to("ann", "@house.test daisy challenge @ben.test")
    assert "waiting for you" in text(await bench.answer_to("ben", "roll", pledge))
    board = await bench.answer_to("ben", "accept", pledge)
    up = awaited(board)
    waiting = "ann" if up == "ben" else "ben"
    assert text(await bench.answer_to(waiting, "roll", board)) == (
        f"Not your turn yet. It's {up}.test's turn."
    )
    refusal = text(await bench.answer_to(up, "bank", board))
    assert up not in refusal
    assert "Reply with a number" in refusal


async def test_seven_up_is_played_out_in_one_word(bench):
    pledge = await bench.answer_to("ann", "@house.test sevenup")
    assert "“finish”" in text(pledge)
    result = await bench.answer_to("ann", "finish", pledge)
    assert text(result).startswith("Longest round")
    assert "Only Daisy" in text(await bench.answer_to("ann", "analysis", result))


async def test_finish_cannot_start_daisy_or_hint_at_its_dice(club):
    match = (await club.say("ann", "daisy to 10")).match
    refusal = await club.say("ann", "finish")
    assert (refusal.reason, refusal.match.dice) == ("no-such-move", None)
    assert await club.reload(match) == match


async def test_analysis_under_a_result_gives_the_chart(bench):
    pledge = await bench.answer_to("ann", "@house.test daisy easy to 20")
    assert "under the result" in text(await bench.answer_to("ann", "analysis", pledge))
    result = await play_out(bench, pledge, "roll to 12")
    for under, words in ((result, "analysis"), (None, "@house.test analysis")):
        answer = await bench.answer_to("ann", words, under)
        assert re.match(r"(You|Daisychain) won", text(answer))
        assert answer["record"]["embed"]["images"]
    assert len(bench.workers.drawn) == 3  # The result's card, and two charts.


@pytest.mark.parametrize(
    ("words", "start"),
    [
        ("daisy rules", "Daisy is a race to 50"),
        ("seven-up rules", "Seven-Up is all luck"),
        ("How does Seven-Up work?", "Seven-Up is all luck"),
    ],
)
async def test_a_game_has_rules_of_its_own(bench, words, start):
    assert text(await bench.answer_to("ann", f"@house.test {words}")).startswith(start)


async def test_help_offers_saving_only_where_it_is_on(bench):
    assert "save" not in text(await bench.answer_to("ann", "@house.test help"))
