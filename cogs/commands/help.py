"""`/help`."""

import discord
from discord import app_commands

from bot.text.phrases import duration
from cogs.commands.base import BaseCog
from cogs.responder import reply_privately

_HELP = """\
### 🌼 Daisy
Roll one die as often as you dare, then bank. A 1 loses the turn's points. First to the target wins.
`/daisy challenge` plays a friend, or anyone. You have {clock} a move.
`/daisy solo` plays me, with no hurry. `/match` finds your boards.
### 🎲 Seven-Up
Roll two dice until they total 7, three rounds each. Nobody wins: see who lasts longest.
`/sevenup challenge` and `/sevenup solo`.
### 🃏 WAR
`/war play` deals you a game against the computer. `/war propose` asks to change the `/war rules`.
### 🏆 Tournaments
`/tournament create` plans a bracket, once or every week. `/stats` and `/leaderboard` show ratings.
### Fair dice
Before a match I post a **pledge** that fixes my part of every roll. Your first press, or your \
**lucky phrase**, adds a part that I couldn't choose. At the end I reveal my secret, and anyone \
can check the record with `/verify`.
### You
`/glaze` chooses the colour of your dice.
Results are posted to Bluesky without your name. `/link` adds your handle, and `/unlink` takes it \
off again. `/settings` chooses which of this server's results are posted.
`/save` keeps your records in your own Bluesky repo. `/forget` erases your data."""


class HelpCog(BaseCog):
    @app_commands.command(description="The rules, the commands, and why the dice are fair")
    async def help(self, interaction: discord.Interaction) -> None:
        clock = duration(self.house.settings.discord.forfeit_seconds)
        await reply_privately(interaction, _HELP.format(clock=clock))
