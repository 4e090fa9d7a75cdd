import json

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
    assert "✓ rules passed" in text(board)
    assert board.attachments
    download = await server.click(server.alice, board, "Download record")
    assert check_record(json.loads(await download.response.attachments[0].read())).ok


async def test_a_ref_is_told_of_a_proposal_and_its_author_of_the_outcome(server):
    changed = {"war": WarSettings(refs=[server.carol.id])}
    changed["discord"] = server.settings.discord.model_copy(update={"token": "t"})
    server.settings = server.settings.model_copy(update=changed)
    await server.restart()
    asked = await server.slash(server.alice, "war propose", change="one war card")
    assert "Deals that never end" in asked.response.content
    await server.slash(server.bob, "war propose", change="@everyone **wins**")
    await server.wait(601)
    (digest,) = server.carol.user.dm_channel.history()
    assert "2 asks" in text(digest)
    listed = (await server.slash(server.carol, "war proposals")).response.content
    assert "@\u200beveryone \\*\\*wins" in listed

    await server.slash(server.carol, "war approve", number=1)
    await server.wait(1)
    (told,) = server.marked("Note")
    assert text(told).startswith(f"{server.alice.mention} Done, as build-1")
    assert "1 war card" in (await server.slash(server.bob, "war rules")).response.content
