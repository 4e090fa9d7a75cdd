"""A game of WAR in words."""

from collections.abc import Callable

from bot.games.pledge import SaltKind
from bot.games.war.play import Story
from bot.model.war import WarUpdate
from bot.records.verdict import Verdict
from bot.records.war.state import WarResult
from bot.records.war.write import log_line
from bot.text import fairness
from bot.text.phrases import count

RULES = "We each flip a card, and the higher takes both. A tie is a war."
CHOICES = ["flip", "flip 10", "flip all"]
_WINNERS = {"player": "You win", "computer": "The computer wins", "draw": "A draw"}
CARD_HEADLINES = _WINNERS | {"player": "{name} wins"}
TITLE, UNNAMED, CHART_CAPTION = "WAR", "The player", "Cards held by {name}"
_SALTS = {
    fairness.BEACON: "a later number from the public beacon drand",
    SaltKind.POST: "the post with the first flip",
    SaltKind.PHRASE: "the player's lucky phrase",
    SaltKind.CLICK: "a number from the first flip",
}
_TRUSTED = {
    fairness.BEACON: (
        "Whoever saw the pledge before the beacon's round knows that I couldn't choose the deal."
    ),
    SaltKind.POST: "You still trust that I didn't pass over one first flip for a later one.",
    SaltKind.PHRASE: "You still trust that the phrase couldn't be guessed.",
    SaltKind.CLICK: "You still trust that the number came after the pledge, and wasn't my choice.",
}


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
        loser = "the computer" if result.winner == "player" else "you"
        return f"as {loser} had too few cards for a war"
    if result.rules.cap is None:
        return f"{cards}, as the decks repeated and it would never end"
    return f"{cards} at the round limit"


def ending(result: WarResult) -> str:
    return f"{headline(result)}, {why(result)}."


def highlights(story: Story) -> str:
    return f"{count(story.wars, 'war')}; the biggest pot was {story.biggest_pot} cards."


def lifetime(update: WarUpdate) -> str:
    return f"So far: {totals(update.score)}"


def totals(score: tuple[int, int, int]) -> str:
    wins, losses, draws = score
    return f"{wins} won, {losses} lost" + (f", {draws} drawn." if draws else ".")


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


def story(result: WarResult, verdict: Verdict, code: Callable[[str], str] = str) -> list[str]:
    """Tell how a finished game's deal was made, a paragraph a step. `code` sets off a hash."""
    if (proof := result.proof) is None:
        return [fairness.deal_line(verdict, None)]
    checks, source = "\n".join(fairness.verdict_in_words(verdict)), fairness.source_of(proof.salt)
    return [
        "Before the deal I drew a secret and showed its fingerprint, the pledge, so that I "
        f"couldn't swap the secret later.\nPledge: {code(proof.pledge)}",
        f"Then I mixed in a salt, made from {_SALTS[source]}. The secret and the salt "
        f"together fixed the shuffle, and so the whole game.\nSalt: {code(proof.salt.value)}",
        "The game is over, so here is the secret. With the record, anyone can deal it again."
        f"\nSecret: {code(proof.secret)}",
        f"I replayed the record myself:\n{checks}",
        _TRUSTED[source] if verdict.ok else fairness.deal_line(verdict, None),
    ]
