"""A game of WAR in words."""

from bot.games.war.play import Story
from bot.model.war import WarUpdate
from bot.records.war.state import WarResult
from bot.records.war.write import log_line
from bot.text.phrases import count

RULES = "The higher card takes both, and a tie is war."
CHOICES = ["flip", "flip 10", "flip all"]
_WINNERS = {"player": "You win", "computer": "The computer wins", "draw": "A draw"}
CARD_HEADLINES = _WINNERS | {"player": "{name} wins"}
TITLE, UNNAMED, CHART_CAPTION = "WAR", "The player", "Cards held by {name}"


def latest_flips(update: WarUpdate, most: int) -> list[str]:
    flips = update.story.flips if update.story else []
    shown = min(most, update.flipped or 1)
    return [log_line(flip) for flip in flips[len(flips) - shown :]] if shown else []


def standing(story: Story) -> str:
    held = f"you {len(story.decks.player)} · computer {len(story.decks.computer)}"
    return f"Cards after {count(story.round, 'round')}: {held}"


def headline(result: WarResult) -> str:
    return f"{_WINNERS[result.winner]} after {count(result.rounds, 'round')}"


def why(result: WarResult) -> str:
    cards = f"{result.player_cards}–{result.computer_cards} on cards"
    if result.reason == "out-of-cards":
        return "with every card"
    if result.reason == "war-bust":
        return f"as {'the computer' if result.winner == 'player' else 'you'} could not cover a war"
    if result.rules.cap is None:
        return f"{cards}, as the decks repeated and it would never end"
    return f"{cards} at the cap"


def ending(result: WarResult) -> str:
    return f"{headline(result)}, {why(result)}."


def highlights(story: Story) -> str:
    return f"{count(story.wars, 'war')}; the biggest pot was {story.biggest_pot} cards."


def lifetime(update: WarUpdate) -> str:
    wins, losses, draws = update.score
    return f"So far: {wins} won, {losses} lost" + (f", {draws} drawn." if draws else ".")


def figures(story: Story) -> list[str]:
    pot = f"biggest pot {story.biggest_pot}"
    return [count(story.round, "round"), count(story.wars, "war"), pot]


def chart_ends(first_round: int, story: Story) -> tuple[str, str]:
    return f"round {first_round:,}", f"{story.round:,}"


def alt_text(headline: str, story: Story, held: list[int], name: str) -> str:
    return (
        f"WAR. {headline.format(name=name)}. {', '.join(figures(story))}. A chart of the cards "
        f"held by {name}: from {held[0]} to {held[-1]}, at most {max(held)} and at least "
        f"{min(held)}."
    )
