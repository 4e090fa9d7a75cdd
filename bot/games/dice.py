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
class OwnChain:
    """What is public of a chain whose seed a player keeps."""

    seat: Seat
    tip: str | None
    """What the next link must open. None while a fresh commitment is awaited."""
    link: str | None = None
    """The link given for the next roll."""


@dataclass(slots=True)
class Dice:
    """Holds nothing secret: the secret is passed to each throw."""

    game: str
    match_id: str
    salt: Salt
    pairs: list[ChainPair] = field(default_factory=list)
    next_roll: int = 0
    own: list[OwnChain] = field(default_factory=list)
    fresh_commitments: tuple[str, str] | None = None
    """Where a seat holds its own chain: those of a pair that no roll has used yet."""

    def own_chain(self, seat: Seat) -> OwnChain | None:
        return next((each for each in self.own if each.seat == seat), None)

    def owing(self, roller: Seat | None) -> OwnChain | None:
        """Return the chain that must be heard from next, given the seat that has called a roll."""
        # Nobody reveals until everybody has committed, or the last to commit could pick the roll.
        awaited = [each for each in self.own if each.tip is None]
        if roller:
            unrevealed = (each for each in self.own if each.link is None)
            awaited += sorted(unrevealed, key=lambda each: each.seat != roller)
        return next(iter(awaited), None)

    def commit(self, seat: Seat, commitment: str, secret: str) -> None:
        chain = self.own_chain(seat)
        assert chain is not None and chain.tip is None
        chain.tip = commitment
        if all(each.tip for each in self.own):
            first, second = (self._commitment(each, secret) for each in SEATS)
            self.fresh_commitments = first, second

    def toss_coin(self, secret: str) -> Seat:
        return chains.coin(self.game, self.match_id, *self._spend_links(secret))

    def throw(self, secret: str) -> Iterator[int]:
        number = self.next_roll
        return chains.roll(self.game, self.match_id, number, *self._spend_links(secret))

    def _seed(self, seat: Seat, secret: str) -> bytes:
        return seed(secret, self.salt.value, seat, self.next_roll // chains.CHAIN_LENGTH)

    def _commitment(self, seat: Seat, secret: str) -> str:
        chain = self.own_chain(seat)
        if chain and chain.tip:
            return chain.tip
        return chains.commitment(self._seed(seat, secret)).hex()

    def _link(self, seat: Seat, secret: str) -> str:
        if chain := self.own_chain(seat):
            assert chain.link is not None
            return chain.link
        return chains.link_at(self._seed(seat, secret), self.next_roll % chains.CHAIN_LENGTH).hex()

    def _spend_links(self, secret: str) -> tuple[str, str]:
        links = self._link(1, secret), self._link(2, secret)
        if self.next_roll % chains.CHAIN_LENGTH == 0:
            top1, top2 = (chains.climb(bytes.fromhex(link), 1).hex() for link in links)
            self.pairs.append(ChainPair(self.next_roll, (top1, top2), links))
        self.pairs[-1].last_reveals = links
        self.next_roll += 1
        self.fresh_commitments = None
        for chain in self.own:
            chain.tip = chain.link if self.next_roll % chains.CHAIN_LENGTH else None
            chain.link = None
        return links
