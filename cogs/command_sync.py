"""Keeps the slash commands that Discord offers the same as ours."""

import hashlib
import json

from discord.ext import commands
from pydantic import BaseModel

from bot.model.people import Platform
from bot.store import Store


class _Synced(BaseModel):
    fingerprint: str


async def sync_commands(bot: commands.AutoShardedBot, store: Store) -> None:
    """Discord limits how often commands are made, so a restart must not send them again."""
    described = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    text = json.dumps([bot.application_id, described], sort_keys=True)
    current = _Synced(fingerprint=hashlib.sha256(text.encode()).hexdigest())
    if await store.read.memos.get(Platform.DISCORD, "commands", _Synced) != current:
        await bot.tree.sync()
        async with store.transaction() as tables:
            await tables.memos.put(Platform.DISCORD, "commands", current)
