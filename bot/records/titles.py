"""Naming a stranger's record, using only what is safe to show."""

import re
from collections.abc import Sequence

from bot.games.table import Seat
from bot.records.ids import GUEST_HANDLE
from bot.records.lexicon import RecordedIdentity

_SHOWABLE_ID = re.compile(r"[a-zA-Z0-9_-]{13}")


def match(game: str, match_id: object) -> str:
    is_safe = isinstance(match_id, str) and _SHOWABLE_ID.fullmatch(match_id)
    return f"{game} {match_id if is_safe else 'record'}"


def player(players: Sequence[RecordedIdentity], seat: Seat) -> str:
    seated = players[seat - 1]
    if seated["handle"] != GUEST_HANDLE:
        return seated["handle"]
    return "the bot" if seated.get("bot") else f"seat {seat}"
