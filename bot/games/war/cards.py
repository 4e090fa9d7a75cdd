"""Cards are numbers from 0: ♠ ♥ ♦ ♣, each from 2 to the ace, and then two jokers."""

from dataclasses import dataclass

from bot.games.chains import digest
from bot.games.pledge import seed
from bot.games.war.rules import Rules

SUITS = "♠♥♦♣"
ACE, JOKER = 14, 15
FIRST_JOKER = 52
_PER_SUIT = 13
_COURT = {11: "J", 12: "Q", 13: "K", ACE: "A"}


@dataclass(frozen=True, slots=True)
class Decks:
    """Top card first."""

    player: list[int]
    computer: list[int]


def rank(card: int) -> int:
    return JOKER if card >= FIRST_JOKER else card % _PER_SUIT + 2


def suit(card: int) -> str | None:
    return None if card >= FIRST_JOKER else SUITS[card // _PER_SUIT]


def label(card: int) -> str:
    return "🃏" if card >= FIRST_JOKER else f"{_COURT.get(rank(card), rank(card))}{suit(card)}"


def card_of(its_rank: int, its_suit: str) -> int:
    return SUITS.index(its_suit) * _PER_SUIT + its_rank - 2


def deal(rules: Rules, secret: str, salt: str) -> Decks:
    shuffle = seed(secret, salt, 1, 0).hex()
    order = sorted(range(rules.deck_size), key=lambda card: digest("war", "card", shuffle, card))
    return Decks(order[0::2], order[1::2])
