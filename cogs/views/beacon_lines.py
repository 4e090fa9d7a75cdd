"""The lines about the beacon that matches and WAR share."""

from discord.utils import format_dt

from bot.games.pledge import Salt, SaltKind
from bot.model.match import Match
from bot.records.war.state import WarGame
from bot.text.discord import beacon as say
from cogs.views.markdown import small


def before_play(pledged: Match | WarGame) -> list[str]:
    return [small(say.promised(pledged.promise, _things(pledged)))] if pledged.promise else []


def withdrawn(pledged: Match | WarGame) -> list[str]:
    pledges = pledged.promise.withdrawn if pledged.promise else ()
    return [small(*say.withdrawn(pledges))] if pledges else []


def under_result(pledged: Match | WarGame) -> list[str]:
    if pledged.promise:
        return [small(say.times(pledged.promise, lambda at: format_dt(at, "T")))]
    salt = pledged.salt if isinstance(pledged, WarGame) else pledged.dice and pledged.dice.salt
    is_click = isinstance(salt, Salt) and salt.kind is SaltKind.CLICK
    return [small(say.WAS_DOWN)] if pledged.was_beacon_down and is_click else []


def called_off(pledged: Match | WarGame, secret: str | None) -> list[str]:
    if not (pledged.promise and secret):
        return []
    return [small(*say.unplayed(pledged.promise, secret, _things(pledged)))]


def _things(pledged: Match | WarGame) -> str:
    return "cards" if isinstance(pledged, WarGame) else "dice"
