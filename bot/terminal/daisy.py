"""Daisy's board."""

from collections.abc import Iterator

from rich.text import Text

from bot.games.daisy import Daisy, TurnEnd
from bot.games.table import SEATS
from bot.model.match import Match
from bot.terminal.dice import name_tags, tray
from bot.text.daisy import tell_dice, tell_end

_BAR = 25
_END_STYLES = {TurnEnd.BANK: "green", TurnEnd.BUST: "red", TurnEnd.WIN: "bold green"}


def board(match: Match, game: Daisy, since: int, width: int) -> Iterator[Text]:
    for turn in game.turns[since:]:
        player = match.player(turn.seat)
        yield Text.assemble(
            (player.name, "bold"),
            f": {tell_dice(turn.rolls)} → ",
            (tell_end(turn), _END_STYLES.get(turn.end, "")),
        )
        yield tray(turn.rolls, player.glaze, width, daisy_ones=True)
    if game.rolls and game.awaited:
        roller = match.player(game.awaited)
        yield Text.assemble(
            (roller.name, "bold"),
            f": {tell_dice(game.rolls)} → ",
            (f"{game.in_hand} in hand", "yellow"),
        )
        yield tray(game.rolls, roller.glaze, width, daisy_ones=True)
    for seat, tag, score in zip(SEATS, name_tags(match), game.scores, strict=True):
        held = game.in_hand if seat == game.awaited else 0
        banked, hoped = (min(_BAR, n * _BAR // game.target) for n in (score, score + held))
        yield Text.assemble(
            tag,
            (f" {score:>3} ", "bold"),
            ("█" * banked, "green"),
            ("▒" * (hoped - banked), "yellow"),
            ("·" * (_BAR - hoped) + f" {game.target}", "dim"),
        )
