"""A click that comes while the outbox is still showing the move before it."""

import asyncio

import pytest

from tests.support.discord_faults import drop


async def begin(discord):
    """Return a board, and a function that rolls for whoever is up."""
    players = alice, bob = discord.user("alice"), discord.user("bob")
    opened = await discord.slash(alice, "daisy challenge", user=bob, target=100)
    await discord.click(bob, opened.message, "Accept")
    board = await discord.message_with("Roll")

    def roll():
        [up] = [each for each in players if f"<@{each.id}>, your turn" in board.text]
        return discord.click(up, board, "Roll")

    return board, roll


@pytest.mark.parametrize("is_answered", [True, False])
async def test_a_late_edit_does_not_leave_the_board_a_move_behind(host, is_answered):
    await host.start_bot()
    discord, overtaken, landed = host.discord, asyncio.Event(), asyncio.Event()
    board, roll = await begin(discord)

    async def late(apply):
        await overtaken.wait()
        response = apply()
        landed.set()
        return response if is_answered else None

    # The bot never hears that its answer landed, so the outbox draws that move again.
    discord.inject(drop(applied=True), "POST", "/callback$")
    edit = discord.inject(late, "PATCH", f"/messages/{board.id}$")
    await roll()
    await discord.until(lambda: edit.caught)
    await roll()
    newest = board.buttons
    overtaken.set()
    await landed.wait()
    await discord.until(lambda: board.buttons == newest)


async def test_a_nudge_whose_send_was_never_answered_is_tidied_away(host):
    await host.start_bot(discord__nudge_seconds=2)
    discord = host.discord
    board, roll = await begin(discord)
    discord.inject(drop(applied=True), "POST", "/messages$")
    [nudge] = await discord.until(lambda: board.channel.messages[1:])
    await roll()
    await discord.until(lambda: nudge in discord.deleted)
