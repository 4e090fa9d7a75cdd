"""A record in words, for a page that is read without its script and for link previews."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.games.beacon import address_of, due_at
from bot.games.daisy import Daisy
from bot.games.glazes import GLAZES
from bot.games.sevenup import SevenUp
from bot.games.table import other
from bot.records.beacon import named_round, salt_problem
from bot.records.ids import GUEST_HANDLE
from bot.records.war.state import WarGame
from bot.text import daisy, sevenup, war
from bot.text.names import cleaned
from bot.text.phrases import forfeited, player_number
from bot.text.plain.record_checks import utc

_BOT = "Daisychain"
_ROOM_IN_A_POST = 100


@dataclass(frozen=True, slots=True)
class Telling:
    title: str
    headline: str
    summary: str
    lines: Sequence[str] = ()
    """A turn or a round each."""


@dataclass(frozen=True, slots=True)
class ToldRound:
    number: int
    time: str
    signature: str
    url: str
    gives_salt: bool


UNTOLD = Telling("Game record", "A game record", "Open it to replay it and check it.")


def glaze_of(player: dict[str, Any]) -> str:
    return str(player.get("glaze", player.get("diceStyle")))


def names_of(players: Sequence[dict[str, Any]]) -> list[str]:
    """Return the handles. Whoever has none goes by their glaze."""
    names = []
    for seat, player in enumerate(players, 1):
        if player["handle"] != GUEST_HANDLE:
            names.append(cleaned(player["handle"]))
        elif player.get("bot"):
            names.append(_BOT)
        else:
            glaze = glaze_of(player)
            names.append(glaze.capitalize() if glaze in GLAZES else player_number(seat))
    if names[0] == names[1]:
        return [f"{name} {seat}" for seat, name in enumerate(names, 1)]
    return names


def tell(game: Daisy | SevenUp | WarGame, names: Sequence[str]) -> Telling:
    if isinstance(game, Daisy):
        return _tell_daisy(game, names)
    if isinstance(game, SevenUp):
        narrator = sevenup.SevenUpNarrator(game, names)
        summary = narrator.result().replace("\n", " ")
        return Telling(sevenup.TITLE, " and ".join(names), summary, narrator.story(0))
    story = game.story(None)
    assert story.ending is not None
    headline = war.CARD_HEADLINES[story.ending.winner].format(name=war.UNNAMED)
    held = f"{len(story.decks.player)}–{len(story.decks.computer)} on cards"
    return Telling(war.TITLE, headline, f"{held}: {', '.join(war.figures(story))}.")


def _tell_daisy(game: Daisy, names: Sequence[str]) -> Telling:
    assert game.winner is not None
    won, lost = game.winner - 1, other(game.winner) - 1
    summary = f"{names[won]} {game.scores[won]}, {names[lost]} {game.scores[lost]}."
    if game.forfeit_reason:
        summary += f" {names[lost]} {forfeited(game.forfeit_reason)}."
    wins = daisy.WINS_BY_FORFEIT if game.forfeit_reason else daisy.WINS
    lines = [
        f"{names[turn.seat - 1]}: {' '.join(map(str, turn.rolls))} → {daisy.turn_outcome(turn)}"
        for turn in game.turns
    ]
    return Telling(daisy.card_title(game), wins.format(name=names[won]), summary, lines)


def tell_round(record: dict[str, Any]) -> ToldRound | None:
    if (given := named_round(record)) is None:
        return None
    url = address_of(given.round)
    gives_salt = salt_problem(record, given) is None
    return ToldRound(given.round, utc(due_at(given.round)), given.signature, url, gives_salt)


def play_post(bot_handle: str, game: Daisy | SevenUp | WarGame | None) -> str:
    word = "war" if isinstance(game, WarGame) else game.name if game else "daisy"
    return f"@{bot_handle} {word}"


def share_post(telling: Telling, url: str) -> str:
    # Two long handles would not fit in a post.
    headline = f": {telling.headline}" if len(telling.headline) <= _ROOM_IN_A_POST else ""
    return f"{telling.title}{headline}. Replay it and check it: {url}"
