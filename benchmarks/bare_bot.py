"""The least that discord.py needs to answer a click with a board, as a baseline.

Usage: python -m benchmarks.bare_bot URL TOKEN CHANNEL COUNT BOARD
It posts COUNT copies of BOARD, a real board's container as JSON, and redraws each on a click.
"""

import json
import sys

import discord
from discord import ui

from tests.support.run_on_loopback import point_discord_at


def _item(part):
    if "content" in part:
        return ui.TextDisplay(part["content"])
    return ui.ActionRow(
        *(
            ui.Button(
                label=button["label"],
                custom_id=button["custom_id"],
                style=discord.ButtonStyle(button["style"]),
                disabled=button.get("disabled", False),
            )
            for button in part["components"]
        )
    )


def _view(board):
    box = ui.Container(*map(_item, board["components"]), accent_colour=board.get("accent_color"))
    view = ui.LayoutView(timeout=None).add_item(box)
    view.stop()
    return view


def main(url, token, channel, count, board):
    point_discord_at(url)
    board = json.loads(board)
    client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)

    @client.event
    async def on_ready():
        for _ in range(int(count)):
            await client.get_channel(int(channel)).send(view=_view(board))

    @client.event
    async def on_interaction(interaction):
        await interaction.response.edit_message(content=None, view=_view(board))

    client.run(token, log_handler=None)


if __name__ == "__main__":
    main(*sys.argv[1:])
