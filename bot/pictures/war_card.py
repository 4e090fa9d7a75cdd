"""WAR's card: the player's cards over the whole game."""

from bot.games.glazes import GLAZES
from bot.pictures.canvas import Box
from bot.pictures.chart import draw_swing
from bot.pictures.frame import LEFT, RIGHT, Picture, count, framed
from bot.pictures.lettering import Style, Weight, fit, lettered, spoken
from bot.pictures.palette import CHALK, MUTED, accent
from bot.records.war.state import WarGame

_CHART = Box(LEFT, 310, RIGHT, 820)
_COLOURS = accent(GLAZES["jade"]), accent(GLAZES["brick"])


def draw_war(game: WarGame, name: str) -> Picture:
    assert game.decks is not None
    counts, size = [len(game.decks.player)], game.rules.deck_size
    story = game.story(game.round, counts)
    assert story.ending is not None
    winner = story.ending.winner

    def headline(player: str) -> tuple[str, str]:
        who = {"player": player, "computer": "The computer", "draw": "A draw"}[winner]
        return who, "" if winner == "draw" else " wins"

    figures = f"{count(story.round, 'round')} · {count(story.wars, 'war')}"
    figures += f" · biggest pot {story.biggest_pot}"
    canvas = framed("WAR", game.id, _CHART.bottom + 40)
    drawn = lettered(name, "The player")
    who, wins = headline(drawn)
    big = Style(100, CHALK, Weight.HEAVY)
    canvas.text((LEFT, 204), *fit(who, big, RIGHT - LEFT, smallest=64, suffix=wins))
    canvas.text((LEFT, 272), figures, Style(44, CHALK))
    ends = f"round {game.from_round:,}", f"{story.round:,}"
    levels = str(size), str(size // 2), "0"
    draw_swing(canvas, _CHART, [held / size for held in counts], _COLOURS, levels, ends)
    caption = fit(f"Cards held by {drawn}", Style(34, MUTED), RIGHT - LEFT, smallest=32)
    canvas.text((LEFT, _CHART.bottom + 50), *caption)

    said = spoken(name, "The player")
    alt = (
        f"WAR. {''.join(headline(said))}. {figures.replace(' ·', ',')}. A chart of the cards held "
        f"by {said}: from {counts[0]} to {counts[-1]}, at most {max(counts)} and at least "
        f"{min(counts)}."
    )
    return Picture(canvas.png(), alt)
