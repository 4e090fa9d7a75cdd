"""Each game's board, drawn with text in the players' glazes."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from bot.games.daisy import Daisy, TurnEnd
from bot.games.glazes import GLAZES, PIPS
from bot.games.sevenup import ROUNDS, SevenUp
from bot.games.table import SEATS
from bot.model.match import Match
from bot.model.war import WarUpdate
from bot.text import war as words
from bot.text.daisy import tell_dice, tell_end
from bot.text.house_rules import tell_rules
from bot.text.sevenup import tell_round

_BAR = 25
_END_STYLES = {TurnEnd.BANK: "green", TurnEnd.BUST: "red", TurnEnd.WIN: "bold green"}
_BARS = "▁▂▃▄▅▆▇█"
_FLIPS_SHOWN = 10
_DAISY = (" \\ | / ", " - ✿ - ", " / | \\ ")
_WIDTH = 10


def daisy_board(match: Match, game: Daisy, since: int, width: int) -> Iterator[Text]:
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


def sevenup_board(match: Match, game: SevenUp, since: int, width: int) -> Iterator[Text]:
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


def war_board(update: WarUpdate, width: int) -> Iterator[Text]:
    game, story = update.game, update.story
    if update.cut_short:
        yield Text(f"Your last game was flipped to its end. {words.ending(update.cut_short)}")
    if story is None:
        yield Text(f"WAR: {tell_rules(game.rules)}", style="bold")
        yield Text(words.RULES)
        yield Text(f"match {game.id}\npledge {game.pledge}", style="dim")
        return
    for line in words.latest_flips(update, 3 if update.result else _FLIPS_SHOWN):
        flip = Text(line)
        flip.highlight_regex(r"\w+[♥♦]", "red")
        yield flip
    if update.result is None:
        yield Text(words.standing(story), style="bold")
        return
    counts: list[int] = []
    game.story(game.round, counts)
    columns, full = min(len(counts), width - 12), game.rules.deck_size + 1
    held = (counts[(column + 1) * len(counts) // columns - 1] for column in range(columns))
    yield Text.assemble(
        ("your cards ", "dim"), ("".join(_BARS[n * len(_BARS) // full] for n in held), "green")
    )
    yield Text(f"\n{words.ending(update.result)}", style="bold")
    yield Text(f"{words.highlights(story)} {words.lifetime(update)}")


def swatch(text: str, glaze: str) -> Text:
    return Text(text, style=f"bold {GLAZES[glaze].pips} on {GLAZES[glaze].face}")


def tray(faces: Sequence[int], glaze: str, width: int, *, daisy_ones: bool = False) -> Text:
    """Lay dice side by side, in as many rows as the width needs."""
    per_row = max(1, width // _WIDTH)
    lines = []
    for start in range(0, len(faces), per_row):
        dice = [_die(face, glaze, daisy_ones) for face in faces[start : start + per_row]]
        lines += [Text(" ").join(row) for row in zip(*dice, strict=True)]
    return Text("\n").join(lines)


def _die(face: int, glaze: str, daisy_ones: bool) -> list[Text]:
    pips = [
        f" {' '.join('●' if (column, row) in PIPS[face] else ' ' for column in range(3))} "
        for row in range(3)
    ]
    rows = _DAISY if daisy_ones and face == 1 else pips
    return [
        Text("╭───────╮", style="dim"),
        *(Text.assemble(("│", "dim"), swatch(row, glaze), ("│", "dim")) for row in rows),
        Text("╰───────╯", style="dim"),
    ]


def name_tags(match: Match) -> Iterator[Text]:
    """Yield each seat's name in its glaze, all of one width, with a mark on whoever is up."""
    longest = max(Text(player.name).cell_len for player in match.players)
    for player in match.players:
        name = swatch(f" {player.name}", player.glaze)
        name.align("left", longest + 2)
        yield Text.assemble("▶ " if player is match.awaited else "  ", name)
