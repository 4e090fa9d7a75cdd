import re

import discord

from tests.support.network_table import both_platforms, up
from tests.support.released import reader


async def test_four_play_a_bracket(table, network, bot, alice, bob, carol, verify):
    people = [alice, bob, carol, network.account("dave")]
    refused = await table.mention(alice, "tournament create daisy cap 256 in 2h")
    fits = re.search(r"\d+ players", refused.text)[0]
    made = await table.mention(alice, f"tournament create daisy {fits} in 2h")
    await table.say(alice, made, "tournament edit to 10")
    for person in people:
        assert "signed up" in (await table.say(person, made, "join")).text
    assert "organisers" in (await table.say(bob, made, "tournament start")).text
    await table.step(105 * 60)
    call = bot.posts()[-1]
    assert call.mentions == [each.did for each in people]
    for person in people:
        await table.say(person, call, "here")
    assert "checked in" in (await table.mention(bob, "ready")).text
    await table.step(15 * 60 - 10)
    await table.restart()
    await table.step(10)

    done = set()
    while pledges := [p for p in bot.posts() if "both reply" in p.text and p.uri not in done]:
        pledge = pledges[0]
        done.add(pledge.uri)
        first, second = (each for each in people if each.did in pledge.mentions)
        assert "reply" not in pledge.value
        pointer = await table.mention(first, "ready")
        assert pointer.links == [pledge.url]
        post = await table.say(second, await table.say(first, pledge, "ready"), "ready")
        while " beats " not in post.text:
            post = await table.say(up(post, *people), post, "roll out")
        (verdict,) = verify("--analyse", post.url)
        assert set(verdict["checks"].values()) == {"passed"}
        assert verdict["analysis"]
    assert len(done) == 3
    (podium,) = [post for post in bot.posts() if "🥈" in post.text]
    assert podium.images
    assert "rating" in (await table.mention(bob, f"stats {alice}")).text
    assert "#1" in (await table.mention(bob, "leaderboard")).text


async def test_a_best_of_stays_in_its_thread_and_a_move_has_ten_minutes(table, bot, alice, bob):
    made = await table.mention(alice, "tournament create best of 3 in 2h")
    for person in (alice, bob):
        await table.say(person, made, "join")
    assert (await table.say(alice, made, "tournament start")).images
    (pledge,) = [post for post in bot.posts() if "game 1" in post.text]
    await table.say(alice, pledge, "ready")
    await table.say(bob, pledge, "ready")
    await table.step(590)
    assert "left to move" in bot.posts()[-1].text
    await table.step(20)
    second = bot.posts()[-1]
    assert ("game 2" in second.text, second.root) == (True, pledge.ref)
    await table.say(bob, second, "ready")
    await table.step(601)
    assert any("wins by walkover" in post.text for post in bot.posts())


async def test_a_discord_bracket_is_published_without_discord_names(tmp_path, bot):
    async with both_platforms(tmp_path / "bot.db", bot) as (server, table):
        allowed = discord.Permissions(manage_events=True, manage_guild=True)
        olga = server.member("olga", roles=[server.guild.create_role("hosts", permissions=allowed)])
        for publish in ("all", "linked", "none"):
            await server.slash(olga, "settings", publish=publish)
            await server.slash(olga, "tournament create", when="in 2h", timezone="UTC")
            for member in (server.alice, server.bob):
                await server.click(member, server.marked("Sign-up", server.channel)[-1], "Join")
            await server.slash(olga, "tournament start")
            await server.wait(1)
            for member in (server.alice, server.bob):
                await server.click(member, server.board(), "Ready")
            await server.wait(181)
            await table.step()
            (post,) = [each for each in bot.posts() if "A tournament of" in each.text]
            assert "🏆 Guest" in post.text
            assert "alice" not in post.text + post.images[0]["alt"]


async def test_a_tournaments_thread_is_never_about_another(table, bot, alice, bob, carol):
    first = await table.mention(alice, "tournament create in 2h")
    second = await table.mention(carol, "tournament create in 2h")
    await table.say(alice, first, "tournament end")
    assert "No such tournament" in (await table.say(carol, first, "tournament end")).text

    for person in (alice, bob):
        await table.say(person, second, "join")
    await table.step(105 * 60)
    await table.mention(bob, "forget me")
    (call,) = [post for post in bot.posts() if "Say “here”" in post.text]
    assert call.mentions == []


async def test_a_swiss_runs_to_a_published_podium(table, network, bot, alice, bob, carol):
    people = [alice, bob, carol]
    made = await table.mention(alice, "can you set up a two-round swiss to 10 in 2h?")
    assert "2-round Swiss" in made.text and "Expect about" in made.text
    for person in people:
        await table.say(person, made, "join")
    assert (await table.say(alice, made, "tournament start")).images
    people.append(dave := network.account("dave"))
    assert "next round" in (await table.say(dave, made, "join")).text
    shown = await table.say(dave, made, "standings")
    assert "Round 1 of 2" in shown.text and "#4 dave" in shown.text and shown.images

    done = set()
    while pledges := [p for p in bot.posts() if "both reply" in p.text and p.uri not in done]:
        pledge = pledges[0]
        done.add(pledge.uri)
        told = reader.read(pledge.text)
        assert (
            re.match(r"🏆 Round [12] of 2 · ", pledge.text)
            and told.is_bracket
            and "both reply" in told.call
        )
        first, second = (each for each in people if each.did in pledge.mentions)
        post = await table.say(second, await table.say(first, pledge, "ready"), "ready")
        while " beats " not in post.text:
            post = await table.say(up(post, *people), post, "roll out")
    assert len(done) == 3
    (podium,) = [post for post in bot.posts() if "🥈" in post.text]
    assert re.search(r"wins with [12] point", podium.text) and "reply" not in podium.value
    assert "4 players, Swiss, 2 rounds played" in podium.images[0]["alt"]
