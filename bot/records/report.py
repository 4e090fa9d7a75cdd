"""Check whatever a file holds."""

from io import BytesIO
from itertools import islice

from bot.records.check import examine
from bot.records.reading import Item, read_items
from bot.records.verdict import Checked, UncheckableError, refusal
from bot.text.plain import record_checks as words


def check_bytes(data: bytes, limit: int) -> list[Checked]:
    """Check the first `limit` records of a file. One that holds none gives an empty list."""
    return [check_item(item) for item in islice(read_items(BytesIO(data)), limit)]


def check_item(item: Item) -> Checked:
    place = words.LINE.format(number=item.line)
    return unusable(place, item.problem) if item.problem else check_value(item.value, place)


def check_value(value: object, place: str) -> Checked:
    try:
        return examine(value)
    except UncheckableError as refused:
        return unusable(place, str(refused))


def unusable(place: str, problem: str) -> Checked:
    return Checked(place, refusal(problem), is_usable=False)
