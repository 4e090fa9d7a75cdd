import json
import re

import discord

from bot.config import WarSettings
from bot.records.check import check_record
from tests.support.simulated import buttons, text


async def test_a_game_is_played_on_one_board(server):
    await server.slash(server.alice, "war play", rules="cap at 52")
    (board,) = server.channel.history()
    await server.click(server.alice, board, "Flip")
    await server.restart()
    assert "someone else's" in (await server.click(server.bob, board, "Flip")).response.content
    await server.click(server.alice, server.channel.history()[0], "Flip 10")
    assert "after 11 rounds" in text(server.channel.history()[0])
    await server.click(server.alice, server.channel.history()[0], "Flip all")
    (board,) = [each for each in server.channel.history() if buttons(each)]
    assert "The deal matches my pledge." in text(board)
    assert board.attachments
    download = await server.click(server.alice, board, "Download record")
    assert check_record(json.loads(await download.response.attachments[0].read())).ok


async def with_carol_as_referee(server):
    changed = {"war": WarSettings(refs=[server.carol.id])}
    changed["discord"] = server.settings.discord.model_copy(update={"token": "t"})
    server.settings = server.settings.model_copy(update=changed)
    await server.restart()


async def test_a_ref_is_told_of_a_proposal_and_its_author_of_the_outcome(server):
    await with_carol_as_referee(server)
    asked = await server.slash(server.alice, "war propose", change="one war card")
    assert "Deals that never end" in asked.response.content
    await server.slash(server.bob, "war propose", change="@everyone **wins**")
    await server.wait(601)
    (digest,) = server.carol.user.dm_channel.history()
    assert "2 requests" in text(digest)
    listed = (await server.slash(server.carol, "war proposals")).response.content
    assert "@\u200beveryone \\*\\*wins" in listed

    await server.slash(server.carol, "war approve", number=1)
    await server.wait(1)
    (told,) = server.marked("Note")
    assert text(told).startswith(f"{server.alice.mention} WAR's rules have changed: 1 card")
    assert "1 card face down" in (await server.slash(server.bob, "war rules")).response.content


async def test_an_old_board_gives_its_own_game_to_anyone(server):
    await server.slash(server.alice, "war propose", change="my secret wish")
    boards = []
    for _ in range(2):
        await server.slash(server.alice, "war play", rules="cap at 26")
        await server.click(server.alice, server.channel.history()[-1], "Flip all")
        boards.append(server.channel.history()[-1])
    for board, presser in zip(boards, (server.alice, server.bob), strict=True):
        download = await server.click(presser, board, "Download record")
        data = await download.response.attachments[0].read()
        record = json.loads(data)
        game_id = re.search(r"Game (\w+)", text(board))[1]
        assert check_record(record).ok
        assert game_id in json.dumps(record["lastResult"])
        assert b"my secret wish" not in data
        told = (await server.click(presser, board, "Was this fair?")).response.content
        assert re.search(r"pledge (\w{64})", text(board))[1] in told
        assert "You still trust" in told


async def test_a_proposal_is_decided_with_its_buttons(server):
    await with_carol_as_referee(server)
    await server.slash(server.alice, "war propose", change="add jokers")
    await server.slash(server.bob, "war propose", change="jokers on")
    first, second = server.channel.history()
    assert "Proposal 1: jokers on. 2 people want it." in text(second)
    assert "Only a referee" in (await server.click(server.bob, first, "Approve")).response.content
    await server.click(server.carol, second, "Approve")
    await server.wait(1)
    _, second, *told = server.channel.history()
    assert ("rules have changed: jokers on" in text(second), buttons(second)) == (True, {})
    assert [text(each).split()[0] for each in told] == [server.alice.mention, server.bob.mention]
    assert "isn't waiting" in (await server.click(server.carol, first, "Reject")).response.content


async def test_a_referees_doubt_changes_nothing_without_a_yes(server):
    await with_carol_as_referee(server)
    asked = (await server.slash(server.carol, "war propose", change="jokers?? 😬")).response
    assert text(asked) == "Propose jokers on?"
    assert "no jokers" in (await server.slash(server.bob, "war rules")).response.content
    await server.restart()
    await server.click(server.carol, asked, "Propose it")
    assert "jokers on" in (await server.slash(server.bob, "war rules")).response.content
    await server.slash(server.carol, "war undo")
    assert "no jokers" in (await server.slash(server.bob, "war rules")).response.content


async def test_a_referee_pages_through_the_wishes_and_dismisses_one(server):
    await with_carol_as_referee(server)
    for number in range(1, 10):
        wisher = (server.alice, server.bob)[number % 2]
        await server.slash(wisher, "war propose", change=f"add {number} dragons")
    listed = (await server.slash(server.carol, "war wishes")).response
    assert "page 1 of 2" in text(listed)
    listed = (await server.click(server.carol, listed, "Next")).response
    assert ("add 9 dragons" in text(listed), "add 8" in text(listed)) == (True, False)
    listed = (await server.click(server.carol, listed, "Reject #9")).response
    assert ("page" in text(listed), text(listed).count("dragons")) == (False, 8)


async def test_a_manager_takes_up_the_servers_own_rules_and_goes_back(server):
    role = server.guild.create_role("staff", permissions=discord.Permissions(manage_guild=True))
    boss = server.member("boss", roles=[role])
    proposed = (await server.slash(boss, "war propose", change="aces low")).response
    refused = await server.click(server.bob, proposed, "Use it in this server")
    assert "Manage Server" in text(refused.response)
    await server.click(boss, proposed, "Use it in this server")
    assert "now keeps its own" in text(server.channel.history()[-1])
    asked = (await server.slash(server.bob, "war propose", change="add jokers")).response
    await server.click(boss, asked, "Approve")
    rules = (await server.slash(boss, "war rules")).response
    assert re.search("This server's rules: .*aces low.*jokers on", text(rules))
    assert "aces high" in text((await server.slash(boss, "war rules", house=True)).response)
    await server.click(boss, rules, "Follow the house rules")
    assert "aces high" in text((await server.slash(server.bob, "war server")).response)
    assert "now keeps" in text((await server.slash(boss, "war server", follow="own")).response)
