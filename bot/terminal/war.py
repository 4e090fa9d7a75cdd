"""WAR's board."""

from collections.abc import Iterator

from rich.text import Text

from bot.model.war import WarUpdate
from bot.text import war as words
from bot.text.house_rules import tell_rules

_BARS = "▁▂▃▄▅▆▇█"
_FLIPS_SHOWN = 10


def board(update: WarUpdate, width: int) -> Iterator[Text]:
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
