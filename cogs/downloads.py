"""What **Download record** gives."""

import io
import json
from typing import Any

import discord

from bot.model.ports import SingleFile
from bot.text.discord import replies as say
from cogs.delivery.api import best_effort
from cogs.responder import Responder


async def send_record(
    responder: Responder,
    interaction: discord.Interaction,
    words: str,
    record: dict[str, Any],
    name: str,
) -> None:
    """With no site, the record's page follows as an edit, since a worker may keep it waiting."""
    text = json.dumps(record, indent=1, ensure_ascii=False)
    await interaction.response.send_message(words, file=_file(text, f"{name}.json"), ephemeral=True)
    house, single_file = responder.house, responder.single_file
    if single_file is None or house.settings.web.public_url:
        return
    page = await responder.workers.run(_page, single_file, record, await house.views.keys.public())
    with best_effort():
        await interaction.edit_original_response(
            content=f"{words}\n{say.OPEN_THE_PAGE}",
            attachments=[_file(text, f"{name}.json"), _file(page, f"{name}.html")],
        )


def _page(single_file: SingleFile, record: dict[str, Any], keys: list[str]) -> str:
    return single_file(record, keys=keys)


def _file(text: str, name: str) -> discord.File:
    return discord.File(io.BytesIO(text.encode()), name)
