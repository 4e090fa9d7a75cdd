import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from bot.atproto.richtext import RichText
from bot.model.people import NOBODY, Person, Place, Platform
from bot.model.stats import ShowHeadToHead, ShowHistory, ShowLeaderboard, Stats
from bot.parsing.talk import read
from bot.store import open_store
from bot.terminal.screen import TEXT_STYLE
from bot.terminal.speakers import person_named
from bot.text.bluesky.matches import result_post
from bot.text.bluesky.names import NameStyle
from bot.text.history import result_lines
from bot.text.reports import TextStyle
from bot.text.stats import report_stats
from tests.house.test_ratings import lose, stats_of, told

ANN, BOB = person_named("ann"), person_named("bob")


@pytest.mark.parametrize(
    ("words", "command"),
    {
        "history": ShowHistory(),
        "My last games, please": ShowHistory(),
        "show me my last 5 matches": ShowHistory(),
        "history 2": ShowHistory(page=2),
        "history @bob page 3": ShowHistory(BOB, page=3),
        "@bob’s history": ShowHistory(BOB),
        "my games against @bob": ShowHistory(against=BOB),
        "stats vs. @bob": ShowHeadToHead(BOB),
        "what's my record against @bob?": ShowHeadToHead(BOB),
        "head to head with @bob": ShowHeadToHead(BOB),
        "h2h @bob": ShowHeadToHead(BOB),
        "stats @ann vs @bob": ShowHeadToHead(BOB, ANN),
        "leaderboard page 2": ShowLeaderboard(2),
        "history of art": None,
        "history lesson": None,
    }.items(),
)
def test_words(words, command):
    assert read(words, person_named).plain == command


async def test_a_result_gives_the_ratings_and_the_head_to_head(club):
    await lose(club, "bob", "ann")
    before = [(await stats_of(club, name)).rating for name in ("ann", "bob")]
    match = await lose(club, "bob", "ann")
    ann, bob = [(await stats_of(club, name)).rating for name in ("ann", "bob")]
    assert result_lines(match, TEXT_STYLE.name) == [
        f"Rating: ann {ann} (+{ann - before[0]}), bob {bob} (−{before[1] - bob}).",
        "Head to head: ann leads 2–0.",
    ]
    names = {each.person.uid: each.name * 20 for each in match.players}
    for platform in (Platform.BLUESKY, Platform.DISCORD):
        there = replace(match, place=Place(platform, "x"), record_url="at://a/b/c")
        naming = NameStyle(names, set(names), site="https://daisychain.example.com")
        post = naming.fit(partial(result_post, there, seen_turns=0)).text
        assert (f"{ann} (+" in post and "2–0" in post) == (platform is Platform.BLUESKY)

    await lose(club, "ann", "bob")
    over_the_limit = await lose(club, "ann", "bob")
    assert result_lines(over_the_limit, TEXT_STYLE.name) == ["Head to head: level at 2–2."]
    await club.say("bob", "forget me")
    assert (await club.reload(match)).rating_changes == (None, match.rating_changes[1])
    assert {each.opponent for each in (await club.say("ann", "history")).matches} == {NOBODY}
    assert (await club.say("ann", "stats vs @bob")).tally.played == 0


async def test_history_has_pages_and_stays_in_its_league(club):
    ids = [(await lose(club, "ann", "bob")).id for _ in range(8)]
    ids.append((await lose(club, "cy", "ann")).id)
    pages = [await club.say("ann", f"history {page}") for page in (1, 99)]
    assert [each.id for page in pages for each in page.matches] == ids[::-1]
    assert [each.has_won for each in pages[0].matches[:2]] == [True, False]
    assert (await told(club, "ann", "history"))[-1] == "More: “history 2”."
    assert "bob leads 8–0" in (await told(club, "ann", "stats vs @bob"))[0]
    assert (await club.say("ann", "stats vs @ann")).reason == "against-oneself"
    elsewhere = replace(club.origin("ann"), place=Place(Platform.TERMINAL, "table", "other"))
    assert (await club.house.handle(elsewhere, ShowHistory())).outcome.matches == []


async def test_ranks_carry_across_pages_and_a_page_fits_a_post(club):
    async with club.store.transaction() as tables:
        for number in range(23):
            person = person_named(f"p{number}")
            await tables.accounts.add(person, f"did:{number}", "h")
            stats = Stats(60 - number // 4, 5, 100, 100, is_provisional=number > 1)
            await tables.standings.save("terminal ", person, stats)
    pages = [await club.say("p22", f"leaderboard {page}") for page in (1, 2, 3)]
    assert len({person for page in pages for person, _ in page.leaders}) == 23
    ranks = [rank for page in pages for rank in page.ranks]
    assert ranks == [1, 1, 3, 3, *(number // 4 * 4 + 1 for number in range(4, 23))]
    assert pages[0].own.rank == 21
    post = replace(pages[1], leaders=pages[1].leaders[:5], ranks=pages[1].ranks[:5])
    report = report_stats(post, TextStyle(Platform.BLUESKY, lambda person: "n" * 24))
    assert RichText(*next(report.versions())).fits


async def test_the_releases_matches_are_in_the_history(tmp_path):
    path = Path(shutil.copy(Path(__file__).parents[1] / "fixtures/store-1.sqlite", tmp_path))
    with closing(sqlite3.connect(path)) as old:
        ids = [each for (each,) in old.execute("SELECT match_id FROM records")]
    async with open_store(path) as store:
        seen: dict[tuple[str, Person], list] = {}
        for match in await store.read.matches.among(ids):
            for seat, player in enumerate(match.players, 1):
                if player.person.key and not player.person.is_bot:
                    seen.setdefault((match.place.league, player.person), []).append((match, seat))
        assert seen
        for (league, person), played in seen.items():
            listed = await store.read.history.newest(league, person, None, 99)
            assert set(listed) == {match.id for match, _ in played}
            tally = await store.read.history.tally(league, person, None)
            assert tally.won == sum(match.game.winner == seat for match, seat in played)
