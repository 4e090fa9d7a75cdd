"""Taking over a state that was written elsewhere."""

from bot.records.war import check, shape
from bot.records.war.read import ImpossibleError, read_state
from bot.records.war.state import WarState


def take_state(value: object, game_id: str) -> WarState:
    """Return the state, or raise `ImpossibleError` with the cause."""
    if not isinstance(value, dict) or value.get("$type", shape.COLLECTION) != shape.COLLECTION:
        raise ImpossibleError(f"it is not a {shape.COLLECTION} record")
    if problem := check.examine(value).verdict.problem:
        raise ImpossibleError(problem)
    return read_state(shape.parse(value), game_id)
