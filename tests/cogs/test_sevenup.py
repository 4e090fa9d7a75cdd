import json

from cogs.views import match_panels
from tests.support.simulated import CLOCKS, buttons, text


async def test_the_dice_are_passed_or_the_house_passes_them(server):
    await server.slash(server.bob, "glaze", glaze="midnight")
    await server.slash(server.bob, "glaze", glaze="marigold")
    await server.slash(server.alice, "glaze", glaze="midnight")
    await server.start("sevenup")
    first = server.up()
    assert list(buttons(server.board())) == ["Roll", "Roll until a 7"]
    await server.click(first, server.board(), "Roll until a 7")
    await server.click(first, server.board(), "Pass the dice")

    await server.click(server.up(), server.board(), "Roll until a 7")
    await server.restart(down_for=60)
    await server.wait(9)
    assert list(buttons(server.board())) == ["Pass the dice"]
    await server.wait(2)
    assert server.up() is first
    await server.wait(181)
    assert server.up() is not first

    result = await server.play_out()
    assert "Longest round" in text(result)
    assert "win" not in text(result)
    download = await server.click(server.bob, result, "Download record")
    record = json.loads(await download.response.attachments[0].read())
    assert record["handoffs"] == ["granted", "auto", "auto", "granted", "granted"]
    assert [each["diceStyle"] for each in record["players"]] == ["midnight"] * 2


async def test_specials_are_called_by_name(club):
    match = await club.start("sevenup")
    match.game.rolls = [(1, 1), (5, 6)]
    shown = match_panels.board(match, CLOCKS).text
    assert "5\ufe0f\u20e3 6\ufe0f\u20e3 🪀 yo-leven!" in shown
    assert "🐍 snake eyes" in shown


async def test_anyone_opens_a_seat_and_then_takes_it(server):
    await server.slash(server.alice, "sevenup anyone")
    await server.slash(server.bob, "daisy anyone")
    paired = await server.slash(server.bob, "sevenup anyone")
    assert "alice was waiting" in text(paired.response)
    await server.wait(1)
    assert list(buttons(server.board())) == ["Roll", "Roll until a 7"]
