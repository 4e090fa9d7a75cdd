"""Each game's board, drawn with text in the players' glazes."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from bot.games.daisy import Daisy, TurnEnd
from bot.games.glazes import GLAZES, PIPS
from bot.games.sevenup import ROUNDS, SevenUp
from bot.games.table import SEATS
from bot.model.match import Match
from bot.model.war import WarUpdate
from bot.text import terminal as words
from bot.text import war
from bot.text.daisy import tell_dice, tell_end
from bot.text.house_rules import tell_rules
from bot.text.names import in_text
from bot.text.sevenup import tell_round

_BAR = 25
_END_STYLES = {TurnEnd.BANK: "green", TurnEnd.BUST: "red", TurnEnd.WIN: "bold green"}
_BARS = "▁▂▃▄▅▆▇█"
_FLIPS_SHOWN = 10
_DAISY = (" \\ | / ", " - ✿ - ", " / | \\ ")
_WIDTH = 10


def daisy_board(match: Match, game: Daisy, since: int, width: int) -> Iterator[Text]:
    turns = [
        (turn.seat, turn.rolls, (tell_end(turn), _END_STYLES.get(turn.end, "")))
        for turn in game.turns[since:]
    ]
    if game.rolls and game.awaited:
        in_hand = words.IN_HAND.format(points=game.in_hand)
        turns.append((game.awaited, game.rolls, (in_hand, "yellow")))
    for seat, rolls, end in turns:
        player = match.player(seat)
        yield Text.assemble((in_text(player.person), "bold"), f": {tell_dice(rolls)} → ", end)
        yield _tray(rolls, player.glaze, width)
    for seat, tag, score in zip(SEATS, _name_tags(match), game.scores, strict=True):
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
        heading = words.ROUND.format(number=index + 1, rounds=ROUNDS, name=in_text(player.person))
        yield Text.assemble((heading, "bold"), f": {tell_round(game, index)}")
        pairs = [_swatch(f" {one} {two} ", player.glaze) for one, two in played.rolls]
        per_row = max(1, width // 6)
        for start in range(0, len(pairs), per_row):
            yield Text(" ").join(pairs[start : start + per_row])
    for seat, tag in zip(SEATS, _name_tags(match), strict=True):
        lengths = [*map(str, game.lengths(seat)), "·", "·", "·"][: ROUNDS // 2]
        yield Text.assemble(
            tag,
            ("".join(f"{each:>4}" for each in lengths), "bold"),
            ("   " + words.SPECIALS.format(count=game.summary(seat).specials), "dim"),
        )


def war_board(update: WarUpdate, width: int) -> Iterator[Text]:
    game, story = update.game, update.story
    if update.cut_short:
        yield Text(words.WAR_CUT_SHORT.format(ending=war.ending(update.cut_short)))
    if story is None:
        yield Text(words.WAR_TITLE.format(rules=tell_rules(game.rules)), style="bold")
        yield Text(war.RULES)
        yield Text(words.PLEDGE.format(id=game.id, pledge=game.pledge), style="dim")
        return
    for line in war.latest_flips(update, 3 if update.result else _FLIPS_SHOWN):
        flip = Text(line)
        flip.highlight_regex(r"\w+[♥♦]", "red")
        yield flip
    if update.result is None:
        yield Text(war.standing(story), style="bold")
        return
    counts: list[int] = []
    game.story(game.round, counts)
    columns, full = min(len(counts), width - 12), game.rules.deck_size + 1
    held = (counts[(column + 1) * len(counts) // columns - 1] for column in range(columns))
    yield Text.assemble(
        (words.WAR_CHART, "dim"), ("".join(_BARS[n * len(_BARS) // full] for n in held), "green")
    )
    yield Text(f"\n{war.ending(update.result)}", style="bold")
    yield Text(f"{war.highlights(story)} {war.lifetime(update)}")


def _swatch(text: str, glaze: str) -> Text:
    return Text(text, style=f"bold {GLAZES[glaze].pips} on {GLAZES[glaze].face}")


def _tray(faces: Sequence[int], glaze: str, width: int) -> Text:
    """Lay dice side by side, in as many rows as the width needs."""
    per_row = max(1, width // _WIDTH)
    lines = []
    for start in range(0, len(faces), per_row):
        dice = [_die(face, glaze) for face in faces[start : start + per_row]]
        lines += [Text(" ").join(row) for row in zip(*dice, strict=True)]
    return Text("\n").join(lines)


def _die(face: int, glaze: str) -> list[Text]:
    pips = [
        f" {' '.join('●' if (column, row) in PIPS[face] else ' ' for column in range(3))} "
        for row in range(3)
    ]
    rows = _DAISY if face == 1 else pips
    return [
        Text("╭───────╮", style="dim"),
        *(Text.assemble(("│", "dim"), _swatch(row, glaze), ("│", "dim")) for row in rows),
        Text("╰───────╯", style="dim"),
    ]


def _name_tags(match: Match) -> Iterator[Text]:
    """Yield each seat's name in its glaze, all of one width, with a mark on whoever is up."""
    longest = max(Text(in_text(player.person)).cell_len for player in match.players)
    for player in match.players:
        name = _swatch(f" {in_text(player.person)}", player.glaze)
        name.align("left", longest + 2)
        yield Text.assemble("▶ " if player is match.awaited else "  ", name)
