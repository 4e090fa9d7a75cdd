"""Naming a stranger's record, using only what is safe to show."""

import re
from collections.abc import Sequence

from bot.games.table import Seat
from bot.records.ids import GUEST_HANDLE
from bot.records.lexicon import RecordedIdentity
from bot.text.plain import record_checks as words

_SHOWABLE_ID = re.compile(r"[a-zA-Z0-9_-]{13}")


def match(game: str, match_id: object) -> str:
    is_safe = isinstance(match_id, str) and _SHOWABLE_ID.fullmatch(match_id)
    return (words.MATCH if is_safe else words.UNNAMED_MATCH).format(game=game, id=match_id)


def player(players: Sequence[RecordedIdentity], seat: Seat) -> str:
    seated = players[seat - 1]
    if seated["handle"] != GUEST_HANDLE:
        return seated["handle"]
    return words.THE_BOT if seated.get("bot") else words.GUEST.format(seat=seat)
