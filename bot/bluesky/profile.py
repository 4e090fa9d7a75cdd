"""The label by which a Bluesky account says that it is a bot."""

from typing import Any

from bot.atproto.session import Session, XrpcError
from bot.house.write_budget import Budget, WriteKind

_PROFILE = "app.bsky.actor.profile"
_LABEL = "bot"


def is_labelled_bot(profile_view: dict[str, Any]) -> bool:
    return any(
        label.get("val") == _LABEL and label.get("src") == profile_view["did"]
        for label in profile_view.get("labels") or ()
    )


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
    if any(label.get("val") == _LABEL for label in labels):
        return
    labelled = {"$type": "com.atproto.label.defs#selfLabels", "values": [*labels, {"val": _LABEL}]}
    async with budget.spending(WriteKind.MOVE):
        await session.write(
            "com.atproto.repo.putRecord",
            collection=_PROFILE,
            rkey="self",
            record=found["value"] | {"labels": labelled},
            swapRecord=found["cid"],
        )
