"""WAR's card: the player's cards over the whole game."""

from bot.games.glazes import GLAZES
from bot.pictures.canvas import Box
from bot.pictures.chart import draw_swing
from bot.pictures.frame import LEFT, RIGHT, Picture, draw_headline, framed
from bot.pictures.lettering import Style, fit_named
from bot.pictures.names import Named, lettered, spoken
from bot.pictures.palette import CHALK, MUTED, accent
from bot.records.war.state import WarGame
from bot.text import war as words

_CHART = Box(LEFT, 310, RIGHT, 820)
_COLOURS = accent(GLAZES["jade"]), accent(GLAZES["brick"])


def draw_war(game: WarGame, name: Named) -> Picture:
    assert game.decks is not None
    counts, size = [len(game.decks.player)], game.rules.deck_size
    story = game.story(game.round, counts)
    assert story.ending is not None
    headline, drawn = words.CARD_HEADLINES[story.ending.winner], lettered(name, words.UNNAMED)
    canvas = framed(words.TITLE, game.id, _CHART.bottom + 40)
    draw_headline(canvas, headline, drawn)
    canvas.text((LEFT, 272), " · ".join(words.figures(story)), Style(44, CHALK))
    levels, ends = (str(size), str(size // 2), "0"), words.chart_ends(game.from_round, story)
    draw_swing(canvas, _CHART, [held / size for held in counts], _COLOURS, levels, ends)
    holder = drawn.lower() if drawn == words.UNNAMED else drawn
    caption = fit_named(words.CHART_CAPTION, holder, Style(34, MUTED), RIGHT - LEFT, smallest=32)
    canvas.text((LEFT, _CHART.bottom + 50), *caption)
    alt = words.alt_text(headline, story, counts, spoken(name, words.UNNAMED))
    return Picture(canvas.png(), alt)
