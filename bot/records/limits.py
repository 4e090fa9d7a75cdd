"""How much of a stranger's record is worth looking at."""

from bot.records.verdict import UncheckableError
from bot.text.plain import record_checks as words

MAX_BYTES = 1_000_000
MAX_DEPTH = 64
MAX_ROLLS = 100_000

TOO_LARGE = words.TOO_LARGE
TOO_DEEP = words.TOO_DEEP.format(most=MAX_DEPTH)


def count_rolls(turns: object) -> int:
    """Count before validating, so that a record over the limit is refused as such."""
    count = 0
    for turn in turns if isinstance(turns, list) else ():
        if isinstance(turn, dict) and isinstance(rolls := turn.get("rolls"), list):
            count += len(rolls)
    if count > MAX_ROLLS:
        raise UncheckableError(words.TOO_MANY_ROLLS.format(most=MAX_ROLLS))
    return count
