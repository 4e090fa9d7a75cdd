"""The public trail of one match's dice: commitments, and the links spent so far."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from bot.games import chains
from bot.games.pledge import Salt, seed
from bot.games.table import SEATS, Seat


@dataclass(slots=True)
class ChainPair:
    """Both seats' chains, in seat order, from one roll on."""

    from_roll: int
    commitments: tuple[str, str]
    last_reveals: tuple[str, str]


@dataclass(slots=True)
class Dice:
    """Holds nothing secret: the secret is passed to each throw."""

    game: str
    match_id: str
    salt: Salt
    pairs: list[ChainPair] = field(default_factory=list)
    next_roll: int = 0

    def toss_coin(self, secret: str) -> Seat:
        return chains.coin(self.game, self.match_id, *self._spend_links(secret))

    def throw(self, secret: str) -> Iterator[int]:
        number = self.next_roll
        return chains.roll(self.game, self.match_id, number, *self._spend_links(secret))

    def _spend_links(self, secret: str) -> tuple[str, str]:
        chain, index = divmod(self.next_roll, chains.CHAIN_LENGTH)
        seed1, seed2 = (seed(secret, self.salt.value, seat, chain) for seat in SEATS)
        links = chains.link_at(seed1, index).hex(), chains.link_at(seed2, index).hex()
        if index == 0:
            top1, top2 = (chains.climb(bytes.fromhex(link), 1).hex() for link in links)
            self.pairs.append(ChainPair(self.next_roll, (top1, top2), links))
        self.pairs[-1].last_reveals = links
        self.next_roll += 1
        return links
