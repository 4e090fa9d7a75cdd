"""People in a server of their own on the loopback Discord, and what they see there."""

import re

from tests.support.discord_messages import has_mark


class Guests:
    def __init__(self, host):
        self.host, self.discord, self.wait = host, host.discord, host.clock.wait
        self.guild = self.discord.add_guild("Dice club")
        self.channel = self.guild.channel
        self.alice, self.bob = self.discord.user("alice"), self.discord.user("bob")
        self.olga = self.discord.user("olga", is_admin=True)
        self.guild.owner = self.olga
        self.discord.add_bot(self.guild)

    async def slash(self, user, command, /, within=None, **options):
        """Return the answer, once all that follows from it has been sent."""
        await self.wait()
        made = await self.discord.slash(user, command, within=within or self.channel, **options)
        await self.wait()
        return made.message

    async def click(self, user, message, label):
        made = await self.discord.click(user, message, label)
        await self.wait()
        return made.message

    async def resign(self, user):
        await self.discord.resign(user, self.board)
        await self.wait()

    def marked(self, mark):
        return [
            message
            for message in self.discord.messages.values()
            if message.channel.guild is self.guild
            and not message.is_private
            and has_mark(message.text, mark)
        ]

    @property
    def board(self):
        return self.marked("Board")[-1]

    @property
    def up(self):
        return self.discord.users[int(re.search(r"▶ <@(\d+)>", self.board.text)[1])]

    async def challenge(self, within=None):
        return await self.slash(self.alice, "daisy challenge", within, user=self.bob, target=100)

    async def start(self, within=None):
        await self.click(self.bob, await self.challenge(within), "Accept")

    async def plan(self, when="in 2h", players=None, **options):
        await self.slash(self.olga, "tournament create", when=when, timezone="UTC", **options)
        for player in (self.alice, self.bob) if players is None else players:
            await self.click(player, self.marked("Sign-up")[-1], "Join")

    def pushes(self, to):
        return [push.words for push in self.discord.pushes if push.to == to.id]

    def direct_messages(self, user):
        channel = self.discord.dms.get(user.id)
        return [message.text for message in channel.messages] if channel else []
