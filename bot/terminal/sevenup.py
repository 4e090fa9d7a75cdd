"""Seven-Up's board."""

from collections.abc import Iterator

from rich.text import Text

from bot.games.sevenup import ROUNDS, SevenUp
from bot.games.table import SEATS
from bot.model.match import Match
from bot.terminal.dice import name_tags, swatch
from bot.text.sevenup import tell_round


def board(match: Match, game: SevenUp, since: int, width: int) -> Iterator[Text]:
    for index, played in list(enumerate(game.rounds))[since:]:
        player = match.player(played.seat)
        yield Text.assemble(
            (f"Round {index + 1} of {ROUNDS}, {player.name}", "bold"),
            f": {tell_round(game, index)}",
        )
        pairs = [swatch(f" {one} {two} ", player.glaze) for one, two in played.rolls]
        per_row = max(1, width // 6)
        for start in range(0, len(pairs), per_row):
            yield Text(" ").join(pairs[start : start + per_row])
    for seat, tag in zip(SEATS, name_tags(match), strict=True):
        lengths = [*map(str, game.lengths(seat)), "·", "·", "·"][: ROUNDS // 2]
        yield Text.assemble(
            tag,
            ("".join(f"{each:>4}" for each in lengths), "bold"),
            (f"   specials {game.summary(seat).specials}", "dim"),
        )
