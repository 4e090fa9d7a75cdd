import re

import discord
import pytest

from bot.text.daily import HOW_TO_ENTER
from tests.support.daily import MemoryBeacon, score_of
from tests.support.simulated import buttons, open_server, text


@pytest.fixture
async def server(tmp_path):
    async with open_server(tmp_path / "bot.db", beacon={"on": True}) as server:
        server.house.beacon = MemoryBeacon(server.clock)
        yield server


async def roll(server):
    day = await server.store.read.daily.days.latest()
    await server.wait((day.rolled_at - server.clock()).total_seconds())
    return day


async def test_a_player_enters_in_private_and_shares_the_result(server):
    alice = server.alice
    for typed, entry in {"20": "20 in every turn", "2,2, 2/2 100": "now **2 2 2 2 100"}.items():
        answer = await server.slash(alice, "daily", numbers=typed)
        assert answer.ephemeral and entry in text(answer.response)
    for typed in ("1", "20 25", "lots"):
        answer = await server.slash(alice, "daily", numbers=typed)
        assert answer.ephemeral and HOW_TO_ENTER in text(answer.response)
    score = score_of(await roll(server), 2, 2, 2, 2, 100)

    shown = (await server.slash(alice, "daily")).response
    line = f"Daisy daily #1: {score} "
    assert line in text(shown) and "Rank 1 of 1 everywhere. Streak: 1 day." in text(shown)
    assert HOW_TO_ENTER not in text(shown) and "Press **Enter** by" in text(shown)
    banks = re.findall(r"banked (\d+): `([\d ]+)` \(next came", text(shown))
    assert banks and all(int(total) == sum(map(int, dice.split())) for total, dice in banks)
    assert not server.channel.history(viewer=server.bob)
    shared = await server.click(alice, shown, "Share result")
    assert not shared.ephemeral and line in text(shared.response)
    await server.restart()
    server.house.beacon = MemoryBeacon(server.clock)
    again = await server.click(alice, shown, "Share result")
    assert again.ephemeral and "already" in text(again.response)
    theirs = await server.click(server.bob, shared.response, "Play today's")
    assert theirs.ephemeral and list(buttons(theirs.response)) == ["Enter", "Standings"]

    table = (await server.click(alice, shown, "Standings")).response
    assert f"#1 alice: {score} " in text(table)
    week = (await server.click(alice, table, "Week")).response
    assert f"#1 alice: {score} in 1 day" in text(week)


async def test_a_server_names_a_channel_and_people_enter_from_its_post(server):
    role = server.guild.create_role("staff", permissions=discord.Permissions(manage_guild=True))
    admin, loud = server.member("admin", roles=[role]), server.member("**@everyone**")
    news = server.guild.create_text_channel("news")
    refused = await server.slash(server.alice, "settings", daily_channel=news)
    assert "Manage Server" in text(refused.response)
    chosen = await server.slash(admin, "settings", daily_channel=news)
    assert f"I post the daily game in <#{news.id}>" in text(chosen.response)
    await server.wait(1)

    [first] = news.history()
    form = await server.click(loud, first, "Enter")
    entered = await loud.submit_modal(form, {"numbers": "2"})
    assert entered.ephemeral and "2 in every turn" in text(entered.response)
    score = score_of(await roll(server), 2)
    post = news.history(viewer=server.bob)[-1]
    assert f"#1 \\*\\*@\u200beveryone\\*\\*: {score} " in text(post)
    assert "#2 is open" in text(post) and post.attachments and not post.mentions

    await server.slash(admin, "settings", no_daily_post=True)
    await roll(server)
    assert len(news.history(viewer=server.bob)) == 2


@pytest.mark.parametrize("site", [None, "https://dice.example.com"])
async def test_a_result_says_where_to_check_its_dice(tmp_path, site):
    web = {"public_url": site, "port": 8000} if site else {}
    async with open_server(tmp_path / "bot.db", beacon={"on": True}, web=web) as server:
        server.house.beacon = MemoryBeacon(server.clock)
        await server.slash(server.alice, "daily", numbers="20")
        day = await roll(server)
        shown = text((await server.slash(server.alice, "daily")).response)
    assert (f"(<{site}/daily/{day.date}>)" if site else f"`daisychain daily {day.date}`") in shown
