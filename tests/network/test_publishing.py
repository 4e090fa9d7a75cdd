"""Matches played on Discord, under simcord, reach the bot's repo."""

import json
import re
from dataclasses import replace

import discord
import pytest

from bot.audit.urls import check_url
from bot.text.bluesky.summaries import MOST_IN_A_DIGEST, digest_post
from tests.support.bluesky import DAISY
from tests.support.network_table import both_platforms, network_settings
from tests.support.records import web_record
from tests.support.simulated import buttons


async def finish(server, table):
    await server.start(target=10)
    await server.play_out()
    for _ in range(2):
        await table.step()
    await server.wait(1)
    return server.marked("Result")[-1]


async def link(server, table, member, account):
    told = (await server.slash(member, "link")).response.content
    assert "Linked" in (await table.mention(account, re.search(r"link \w{10}", told)[0])).text


async def test_a_result_is_published_anonymously(tmp_path, bot, verify, assert_valid):
    async with both_platforms(tmp_path / "bot.db", bot) as (server, table):
        result = await finish(server, table)
        (record,), (post,) = bot.records(DAISY), bot.posts()
        assert buttons(result)["On Bluesky"].url == post.url
    published = json.dumps([record.value, post.value])
    for trace in ("alice", "bob", str(server.alice.id), str(server.guild.id)):
        assert trace not in published
    assert "Guest" in post.images[0]["alt"]
    assert_valid(record.value)
    for source in (record.uri, post.url, post.cited[0]):
        (verdict,) = verify(source)
        assert verdict["checks"]["pledge"] == "passed"
        assert verdict["checks"]["order"] == verdict["checks"]["referee"] == "not provable"
    assert verify(record.uri, "--trust", bot.handle)[0]["checks"]["referee"] == "passed"


async def test_linking_names_a_player_until_they_unlink(tmp_path, bot, alice):
    async with both_platforms(tmp_path / "bot.db", bot) as (server, table):
        await link(server, table, server.alice, alice)
        code = alice.posts()[0].text.split()[-1]
        assert "wrong, used or expired" in (await table.mention(alice, f"link {code}")).text
        await finish(server, table)
        await server.slash(server.alice, "unlink")
        await finish(server, table)
    named, anonymous = (each.value["players"][0] for each in bot.records(DAISY))
    assert (named["did"], named["handle"]) == (alice.did, alice.handle)
    assert anonymous["handle"] == "handle.invalid"


@pytest.mark.parametrize(("choice", "published"), [("linked", [0, 1]), ("none", [0, 0])])
async def test_a_server_chooses_what_is_published(tmp_path, bot, alice, bob, choice, published):
    async with both_platforms(tmp_path / "bot.db", bot) as (server, table):
        role = server.guild.create_role("mods", permissions=discord.Permissions(manage_guild=True))
        await server.slash(server.member("mod", roles=[role]), "settings", publish=choice)
        refused = await server.slash(server.alice, "settings", publish="all")
        assert "Manage Server" in refused.response.content
        counts = []
        for member, account in ((server.alice, alice), (server.bob, bob)):
            await link(server, table, member, account)
            await finish(server, table)
            counts.append(len(bot.records(DAISY)))
    assert counts == published


async def test_results_fold_into_a_digest_when_the_budget_is_short(tmp_path, bot, verify):
    tight = {"points_per_hour": 100}
    async with both_platforms(tmp_path / "bot.db", bot, bluesky=tight) as (server, table):
        async with table.store.transaction() as tables:
            await tables.repo.spend(table.clock(), 50, 0)
        for _ in range(3):
            await finish(server, table)
        assert (len(bot.records(DAISY)), bot.posts()) == (3, [])
        await table.step(601)
        await server.wait(1)
        (digest,) = bot.posts()
        assert buttons(server.marked("Result")[-1])["On Bluesky"].url == digest.url
    assert len(verify(digest.url)) == 3


@pytest.mark.logs_errors
async def test_a_record_that_fails_its_check_is_never_published(tmp_path, bot, caplog):
    async with both_platforms(tmp_path / "bot.db", bot) as (server, table):
        await server.start(target=10)
        async with table.store.transaction() as tables:
            await tables.matches._run("UPDATE matches SET secret = ?", "0" * 64)
        await server.play_out()
        await table.step()
    assert bot.records(DAISY) == bot.posts() == []
    assert "failed its check" in caplog.text


@pytest.mark.parametrize("is_unlink", [False, True])
async def test_a_change_of_mind_stops_what_is_waiting(tmp_path, bot, alice, is_unlink):
    async with both_platforms(tmp_path / "bot.db", bot) as (server, table):
        await link(server, table, server.alice, alice)
        await server.start(target=10)
        await server.play_out()
        if is_unlink:
            await server.slash(server.alice, "unlink")
        else:
            async with table.store.transaction() as tables:
                await tables.accounts.set_publishing(str(server.guild.id), "none")
        await table.step()
    assert (bot.records(DAISY), len(bot.posts())) == ([], 1)


async def test_verify_follows_the_longest_digest_past_a_record_that_is_gone(club, bot, verify):
    match = await club.finish(await club.start("daisy to 10"))
    kept, matches = [], []
    for seed in range(MOST_IN_A_DIGEST):
        record = web_record(seed, target=10)
        kept.append(bot.write(DAISY, record, record["matchId"], settle=False))
        query = f"repo={bot.did}&collection={DAISY}&rkey={record['matchId']}"
        url = f"{bot.network.pds}/xrpc/com.atproto.repo.getRecord?{query}"
        matches.append(replace(match, record_url=url))
    words = digest_post(matches)
    digest = bot.post(words.text, facets=words.facets)
    assert [each["ok"] for each in verify(digest.url)] == [True] * MOST_IN_A_DIGEST
    bot.delete(kept[1])
    checked = await check_url(digest.url, network_settings(bot))
    assert [each.is_usable for each in checked] == [each is not kept[1] for each in kept]
