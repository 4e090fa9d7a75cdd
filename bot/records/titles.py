"""Naming a stranger's record, using only what is safe to show."""

import re
from collections.abc import Sequence

from bot.games.table import SEATS, Seat
from bot.records.ids import GUEST_HANDLE
from bot.records.lexicon import RecordedIdentity
from bot.records.verdict import Checked, Verdict
from bot.text.plain import record_checks as words

_SHOWABLE_ID = re.compile(r"[a-zA-Z0-9_-]{13}")
SEAT_MARKS = {1: "{0}", 2: "{1}"}
"""What stands for each seat in an outline."""
_LONGEST_DID = 64


def match(game: str, match_id: object) -> str:
    is_safe = isinstance(match_id, str) and _SHOWABLE_ID.fullmatch(match_id)
    return (words.MATCH if is_safe else words.UNNAMED_MATCH).format(game=game, id=match_id)


def titled(outline: str, players: Sequence[RecordedIdentity], verdict: Verdict) -> Checked:
    """Name the players by seat and DID. Handles are unsigned, so they could have been swapped."""
    names = tuple(_by_did(players[seat - 1], seat) for seat in SEATS)
    handles = words.unchecked_handles(
        {seat: name for seat in SEATS if (name := players[seat - 1]["handle"]) != GUEST_HANDLE}
    )
    return Checked(outline.format(*names), verdict, outline=outline, names=names, handles=handles)


def shown_did(did: str) -> str:
    return did if len(did) <= _LONGEST_DID else did[:_LONGEST_DID] + "…"


def _by_did(seated: RecordedIdentity, seat: Seat) -> str:
    name = words.BOT_AND_DID if seated.get("bot") else words.SEAT_AND_DID
    return name.format(seat=seat, did=shown_did(seated["did"]))
