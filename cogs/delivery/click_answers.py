"""Answers a click with its board, in one request that asks for nothing back.

discord.py's `edit_message` has Discord send the whole message back, and parses it. That is a tenth
of the cost of a click, for something that we never read.
"""

from discord import Interaction, InteractionResponseType, MessageFlags
from discord.http import Route
from discord.webhook.async_ import async_context

from cogs.views.panel import Panel

_UPDATE = InteractionResponseType.message_update
_FLAGS = MessageFlags(components_v2=True).value


async def redraw_pressed(interaction: Interaction, panel: Panel) -> None:
    """The panel has no picture."""
    route = Route(
        "POST",
        "/interactions/{webhook_id}/{webhook_token}/callback",
        webhook_id=interaction.id,
        webhook_token=interaction.token,
    )
    message = {
        "content": None,
        "components": panel.components(),
        "flags": _FLAGS,
        "allowed_mentions": panel.mentions().to_dict(),
    }
    payload = {"type": _UPDATE.value, "data": message}
    await async_context.get().request(route, interaction._session, payload=payload)
    interaction.response._response_type = _UPDATE
