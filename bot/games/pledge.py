"""The pledge and the salt, which stop the house from choosing its dice."""

import unicodedata
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from bot.games.beacon import CHAIN_HASH, BeaconRound, first_round_from
from bot.games.chains import digest
from bot.games.table import Seat


class SaltKind(StrEnum):
    POST = "post"
    PHRASE = "phrase"
    CLICK = "click"


@dataclass(frozen=True, slots=True)
class PostRef:
    uri: str
    cid: str


@dataclass(frozen=True, slots=True)
class Salt:
    kind: SaltKind
    value: str
    post: PostRef | None = None
    beacon: BeaconRound | None = None

    @classmethod
    def of_post(cls, post: PostRef) -> Self:
        return cls(SaltKind.POST, digest(post.cid).hex(), post)

    @classmethod
    def of_phrase(cls, phrase: str) -> Self:
        return cls(SaltKind.PHRASE, digest(unicodedata.normalize("NFC", phrase.strip())).hex())

    @classmethod
    def of_click(cls, click_id: str) -> Self:
        return cls(SaltKind.CLICK, digest(click_id).hex())

    @classmethod
    def of_beacon(cls, given: BeaconRound) -> Self:
        # Its kind is `click`, since the first checker refuses a kind that it does not know.
        value = digest("daisychain", "drand", CHAIN_HASH, given.round, given.signature)
        return cls(SaltKind.CLICK, value.hex(), beacon=given)


@dataclass(frozen=True, slots=True)
class WithdrawnPledge:
    """One that may have been shown, on a message that could not be found. It is never played."""

    pledge: str
    secret: str


@dataclass(frozen=True, slots=True)
class BeaconPromise:
    """The word, given with a pledge, that a round of the beacon will salt it."""

    shown_at: float | None = None
    """When the pledge was first shown, in Unix seconds by the platform's clock."""
    round: int | None = None
    sent: tuple[str, float] | None = None
    """The key under which the outbox first sent this pledge, and when."""
    withdrawn: tuple[WithdrawnPledge, ...] = ()
    has_other_boards: bool = False
    """Whether a press may come from a message that is not the first to show this pledge."""

    @property
    def awaits_showing(self) -> bool:
        return self.round is None

    def shown(self, at: float) -> Self:
        """Only the first showing counts: another round would be a second try at the dice."""
        return self if self.round else replace(self, shown_at=at, round=first_round_from(at + 1))


def pledge(game: str, match_id: str, terms: tuple[str, str], first_did: str, secret: str) -> str:
    return digest("daisychain", "pledge", game, match_id, *terms, first_did, secret).hex()


def seed(secret: str, salt: str, seat: Seat, chain: int) -> bytes:
    return digest("daisychain", "seed", secret, salt, seat, chain)
