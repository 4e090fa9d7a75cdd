from bot.bluesky.voice import Voice
from bot.model.match import Match
from bot.model.ports import Workers
from bot.pictures.cards import draw_card
from bot.pictures.frame import Picture, Sitter


async def public_card(match: Match, workers: Workers) -> Picture:
    """Draw the result with the names that its record shows."""
    names = Voice.of_record(match).names
    first, second = (Sitter(names[each.person.ref], each.glaze) for each in match.players)
    return await workers.run(draw_card, match.game, (first, second), match.id)
