"""Pictures for posts. No post waits long for one, or is lost for want of one."""

import asyncio
from collections.abc import Awaitable

from bot.games.daisy import Daisy
from bot.logs import get_logger
from bot.model.match import Match
from bot.model.ports import Workers
from bot.pictures.analysis_card import draw_analysis
from bot.pictures.cards import draw_card
from bot.pictures.frame import CardPlayer, Picture
from bot.text.bluesky.names import NameStyle

_log = get_logger(__name__)

SECONDS_TO_DRAW = 5.0


async def if_drawn_in_time(drawing: Awaitable[Picture]) -> Picture | None:
    try:
        return await asyncio.wait_for(drawing, SECONDS_TO_DRAW)
    except TimeoutError:
        _log.warning("A post goes without its picture, which took too long to draw")
    except Exception:
        _log.exception("A post goes without its picture, which could not be drawn")
    return None


async def public_card(match: Match, workers: Workers) -> Picture | None:
    """Draw the result with the names that its record shows."""
    return await if_drawn_in_time(workers.run(draw_card, match.game, _players(match), match.id))


async def analysis_card(match: Match, game: Daisy, workers: Workers) -> Picture | None:
    return await if_drawn_in_time(workers.run(draw_analysis, game, _players(match), match.id))


def _players(match: Match) -> tuple[CardPlayer, CardPlayer]:
    names = NameStyle.of_record(match).names
    first, second = (CardPlayer(names[each.person.uid], each.glaze) for each in match.players)
    return first, second
