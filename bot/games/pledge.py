"""The pledge and the salt, which stop the house from choosing its dice."""

import unicodedata
from dataclasses import dataclass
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
class BeaconPromise:
    """The word, given with a pledge, that a round of the beacon will salt it."""

    shown_at: float | None = None
    """When the pledge was first shown, in Unix seconds by the platform's clock."""
    round: int | None = None

    def shown(self, at: float) -> Self:
        """Only the first showing counts: another round would be a second try at the dice."""
        return self if self.round else type(self)(at, first_round_from(at + 1))


def pledge(game: str, match_id: str, terms: tuple[str, str], first_did: str, secret: str) -> str:
    return digest("daisychain", "pledge", game, match_id, *terms, first_did, secret).hex()


def seed(secret: str, salt: str, seat: Seat, chain: int) -> bytes:
    return digest("daisychain", "seed", secret, salt, seat, chain)
