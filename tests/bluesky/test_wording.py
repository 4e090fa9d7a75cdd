"""Every post fits, whatever the handles and the dice."""

from dataclasses import replace
from statistics import median

import pytest

from bot.atproto.richtext import RichText
from bot.games.daisy import Turn, TurnEnd
from bot.games.registry import GAMES
from bot.games.sevenup import Handoff, Round
from bot.games.strategy import Level
from bot.games.table import Foul, Terms
from bot.model.outcomes import AccountChange, AccountChanged, MatchUpdate, Nudge, Reason, Refusal
from bot.model.people import Platform
from bot.records.check import examine
from bot.records.verdict import Status
from bot.text import audit, remarks
from bot.text.bluesky import matches as match_posts
from bot.text.bluesky import summaries
from bot.text.bluesky.names import NameStyle
from tests.support.posts import LONGEST_HANDLE, loud_style, posts_of
from tests.support.records import played_record


@pytest.mark.parametrize("handle", ["al.bsky.social", LONGEST_HANDLE])
@pytest.mark.parametrize(
    "opening", ["daisy to 100", "daisy to 100 vs bob", "daisy open to 100", "7up", "7up vs bob"]
)
async def test_every_post_of_a_match_fits(club, handle, opening):
    updates = [await club.say("alice", opening)]
    if not updates[0].match.is_solo:
        updates.append(await club.say("bob", "accept"))
    while not (match := updates[-1].match).result:
        updates.append(await club.say((match.awaited or match.player(1)).name, "roll to 30"))
    pledge, *_ = posts_of(updates, handle)
    assert pledge.text.endswith(f"match {match.id}\npledge {match.pledge}")
    for update in updates[:-1]:
        naming = loud_style(update.match, handle)
        for reason in (*Reason, *Foul):
            refusal = Refusal(reason, update.match)
            for reader in (None, update.match.player(1).person):
                style = replace(naming, reader=reader)
                assert style.fit(lambda it, r=refusal: match_posts.refusal_post(r, it)).fits


async def test_the_longest_turns_fit(club):
    match = await club.start("daisy to 100")
    match.game.turns += [Turn(seat, [2] * 49 + [1], TurnEnd.BUST) for seat in (1, 2, 1)]
    match.game.rolls = [2] * 49
    naming = loud_style(match, LONGEST_HANDLE)
    post = naming.fit(lambda it: match_posts.match_post(MatchUpdate(match, 0, True), it))
    assert "98 in hand" in post.text
    assert post.facets[0]["features"][0]["did"] == match.awaited.person.key
    assert naming.fit(lambda it: match_posts.nudge_post(Nudge(match, 43_200), it)).fits


async def test_rounds_of_sixty_rolls_fit(club):
    match = await club.start("sevenup")
    every_special = [(1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 6), (5, 6)] * 9
    match.game.rounds += [Round(seat, [*every_special[:59], (3, 4)]) for seat in (2, 1, 2)]
    match.game.handoffs += [Handoff.AUTO] * 3
    post = loud_style(match, LONGEST_HANDLE).fit(
        lambda it: match_posts.match_post(MatchUpdate(match, 0, True), it)
    )
    assert post.text.count("60 rolls") == 3


def test_fixed_wordings_fit():
    assert all(RichText(remarks.remark(AccountChanged(deed))).fits for deed in AccountChange)
    assert match_posts.help_post(can_save=True, has_daily_game=True).fits
    assert all(match_posts.rules_post(Terms(game, 100)).fits for game in GAMES)


async def test_a_discord_name_never_reaches_a_post(club):
    match = await club.finish(await club.start(first="secretname"))
    match.place = replace(match.place, platform=Platform.DISCORD)
    match.record_url = "https://example.test"
    post = NameStyle.of_record(match).fit(lambda it: match_posts.result_post(match, it, 0))
    digest = summaries.digest_post([match] * summaries.MOST_IN_A_DIGEST)
    assert "Guest 1" in post.text
    assert "secretname" not in post.text + digest.text


@pytest.mark.parametrize("words", ["roll out", "roll to 20"])
async def test_the_median_solo_match_takes_at_most_five_posts(club, words):
    counts = []
    for _ in range(61):
        match, posts = (await club.say("alice", "daisy to 25")).match, 1
        while not match.result:
            match, posts = (await club.say("alice", words)).match, posts + 1
        counts.append(posts)
    assert median(counts) <= 5


async def test_nothing_is_queued_without_a_bluesky_account(club):
    await club.finish(await club.start())
    assert (await club.store.read.outbox.backlog())[0] == 0


@pytest.mark.parametrize("count", [1, 100])
def test_a_check_gives_up_its_title_before_it_gives_up_who_vouches(count):
    checked = examine(played_record(level=Level.EASY))
    checked.verdict.checks["order"] = Status.NOT_PROVABLE
    checked.name_players(LONGEST_HANDLE, LONGEST_HANDLE)
    checked.caveat = audit.vouched_for(LONGEST_HANDLE, checked.caveat)
    post = summaries.check_post([checked] * count)
    assert post.fits
    assert checked.caveat in post.text.splitlines()[0]


async def test_the_number_suggested_is_no_more_than_would_win(club):
    match = await club.start("daisy to 50")
    asks = []
    for score in (0, 43, 48):
        match.game.scores = [score, score]
        asks.append(posts_of([MatchUpdate(match)], "al.bsky.social")[0].text)
    assert "like 20" in asks[0]
    assert "like 7" in asks[1]
    assert "anything but a 1 🌼 wins" in asks[2]
