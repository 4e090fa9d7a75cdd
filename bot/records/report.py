"""Check whatever a file holds."""

from io import BytesIO
from itertools import islice

from bot.records.check import examine
from bot.records.parsing import Item
from bot.records.reading import read_items
from bot.records.verdict import Checked, RefusedError, refusal

__all__ = ["Checked", "check_bytes", "check_item"]


def check_bytes(data: bytes, limit: int) -> list[Checked]:
    """Check the first `limit` records of a file. One that holds none gives an empty list."""
    return [check_item(item) for item in islice(read_items(BytesIO(data)), limit)]


def check_item(item: Item) -> Checked:
    problem = item.problem
    if problem is None:
        try:
            return examine(item.value)
        except RefusedError as refused:
            problem = str(refused)
    return Checked(f"Line {item.line}", refusal(problem), is_usable=False)
