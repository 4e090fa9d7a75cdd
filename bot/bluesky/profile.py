"""The label by which a Bluesky account says that it is a bot."""

from typing import Any

from bot.atproto.posts import BOT_LABEL
from bot.atproto.session import XrpcError
from bot.bluesky.session import Session
from bot.house import Budget, WriteKind

_PROFILE = "app.bsky.actor.profile"


async def label_as_bot(session: Session, budget: Budget) -> None:
    """Add the label and keep the rest of the profile, even if its owner is editing it."""
    found: dict[str, Any] = {"value": {"$type": _PROFILE}, "cid": None}
    try:
        found = await session.query(
            "com.atproto.repo.getRecord", repo=session.did, collection=_PROFILE, rkey="self"
        )
    except XrpcError as refusal:
        if refusal.name != "RecordNotFound":
            raise
    labels = found["value"].get("labels", {}).get("values", [])
    if any(label.get("val") == BOT_LABEL for label in labels):
        return
    labelled = {
        "$type": "com.atproto.label.defs#selfLabels",
        "values": [*labels, {"val": BOT_LABEL}],
    }
    async with budget.spending(WriteKind.MOVE):
        await session.write(
            "com.atproto.repo.putRecord",
            collection=_PROFILE,
            rkey="self",
            record=found["value"] | {"labels": labelled},
            swapRecord=found["cid"],
        )
