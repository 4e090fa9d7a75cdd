"""How much of a stranger's record is worth looking at."""

MAX_BYTES = 1_000_000
MAX_DEPTH = 64
MAX_ROLLS = 100_000

TOO_LARGE = "the record is over 1 MB, the most that is checked"
TOO_DEEP = f"the record is nested over {MAX_DEPTH} deep, the most that is checked"
TOO_MANY_ROLLS = f"the record has over {MAX_ROLLS:,} rolls, the most that are checked"
