"""A display name, and what someone proposes, stay in their server."""

import json
from dataclasses import replace

import pytest

from bot.model.people import Person, Platform
from bot.store import open_store
from bot.text.reporter import report
from bot.text.reports import TextStyle
from tests.support.club import InlineWorkers
from tests.support.privacy import act, member, settle
from tests.support.publishing_bench import open_bench, text
from tests.support.released import copy_of_store, rows

NICKNAMES = {"1": "Professor", "2": "Goblin"}
REF = Person(Platform.DISCORD, "7", "ref")


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path, war={"refs": [7, "rita.test"]}) as bench:
        for (server, nickname), change in zip(
            NICKNAMES.items(), ("aces low", "add jokers"), strict=True
        ):
            zelda = member("zelda", nickname)
            await act(bench, zelda, "daisy to 10 challenge @ben", server)
            match = (await bench.type("ben", "accept", server)).match
            while not match.result:
                match = (await act(bench, match.awaited.person, "roll out", server)).match
            asked = await act(bench, zelda, f"war — {change}", server)
            await act(bench, REF, f"approve {asked.proposal.number}", "3")
            for words in (f"war — wish {server}", "tournament create in 2h", "join"):
                await act(bench, zelda, words, server)
            for words in ("join", "tournament start"):
                await bench.type("ben", words, server)
        await bench.post("sam", "war — cap at 26")
        yield bench


async def shown(bench, person, words, server):
    outcome = await act(bench, person, words, server)
    style = TextStyle(Platform.DISCORD, lambda each: each.name)
    return "\n".join(next((await report(outcome, style, InlineWorkers())).versions()))


async def test_each_server_sees_its_own_name_alone(bench):
    for words in ("leaderboard", "war proposals", "war builds", "bracket"):
        for person in (member("ben", "ben"), REF):
            for server, nickname in NICKNAMES.items():
                said = await shown(bench, person, words, server)
                assert [each for each in NICKNAMES.values() if each in said] == [nickname], words


async def test_no_nickname_reaches_bluesky(bench):
    for name in ("rita", "sam"):
        for words in ("leaderboard", "war proposals", "war builds"):
            await bench.post(name, words)
    await settle(bench)
    public = json.dumps([bench.posts, bench.network.records, repr(bench.workers.drawn)])
    assert "build-2" in public and not any(each in public for each in NICKNAMES.values())


async def test_proposals_stay_in_their_place_but_refs_see_them_all(bench):
    for server, texts in {"1": ["wish 1"], "2": ["wish 2"], "3": []}.items():
        seen = await bench.type("ben", "war proposals", server)
        assert ([each.text[-6:] for each in seen.proposals], seen.total) == (texts, len(texts))
    assert (await act(bench, REF, "war proposals", "3")).total == 3
    assert "wish" not in text(await bench.post("sam", "war proposals"))
    assert text(await bench.post("rita", "war proposals")).count("a wish") == 2


async def test_a_released_build_shows_its_author_only_where_that_name_was_used(bench):
    async with bench.store.transaction() as tables:
        for build in await tables.house_rules.builds(9):
            await tables.house_rules.save_build(replace(build, league=None), build.author.uid)
    for server in "123":
        said = await shown(bench, REF, "war builds", server)
        expected = [NICKNAMES[server]] if server in NICKNAMES else []
        assert [each for each in NICKNAMES.values() if each in said] == expected


async def test_released_leaderboards_take_their_names_from_their_own_matches(tmp_path):
    path = copy_of_store(tmp_path)
    ranked = rows(
        "SELECT league, key, name FROM stats JOIN accounts ON id = account_id"
        " WHERE platform = 'discord' AND rating IS NOT NULL"
    )
    rows("UPDATE accounts SET name = 'Goblin' WHERE platform = 'discord'", path=path, mode="rw")
    async with open_store(path) as store:
        today = {
            (league, person.key, person.name)
            for league, _, _ in ranked
            for person, _ in await store.read.standings.leaders(league, 100)
        }
    assert today == set(ranked) != set()
