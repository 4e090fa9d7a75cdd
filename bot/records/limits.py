"""How much of a stranger's record is worth looking at."""

from bot.records.verdict import UncheckableError

MAX_BYTES = 1_000_000
MAX_DEPTH = 64
MAX_ROLLS = 100_000

TOO_LARGE = "the record is over 1 MB, the most that is checked"
TOO_DEEP = f"the record is nested over {MAX_DEPTH} deep, the most that is checked"
TOO_MANY_ROLLS = f"the record has over {MAX_ROLLS:,} rolls, the most that are checked"


def count_rolls(turns: object) -> int:
    """Count before validating, so that a record over the limit is refused as such."""
    count = 0
    for turn in turns if isinstance(turns, list) else ():
        if isinstance(turn, dict) and isinstance(rolls := turn.get("rolls"), list):
            count += len(rolls)
    if count > MAX_ROLLS:
        raise UncheckableError(TOO_MANY_ROLLS)
    return count
