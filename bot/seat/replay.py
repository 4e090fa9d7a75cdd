"""A match worked out from its hashes, against which each of the house's updates is held."""

from bot.games import chains
from bot.games.daisy import Daisy
from bot.games.dice import Dice, OwnChain
from bot.games.strategy import follows_level
from bot.games.table import SEATS, Move, Seat, Verb, other
from bot.seat.journal import SeatAction
from bot.text import seat as words
from bot.text.protocol import Prompt, PromptKind, UpdatePost

# Every link is handed to the dice here, so they derive none.
_NO_SECRET = ""


class StrayedError(Exception):
    """The house has broken the rules. The message names the fault."""


class Replay:
    def __init__(self, game: Daisy, dice: Dice, seat: Seat, commitment: str) -> None:
        self.game, self.dice, self.seat = game, dice, seat
        self.ask: Prompt | None = None
        """What must happen next. The house has said so too."""
        self.is_rival_self_held: bool | None = False if game.level else None
        """None until their own post shows it, or the coin does."""
        self.rival_commitment: str | None = None
        """What their own post says, for a chain that the house has yet to show."""
        self._rival_committed_at = 0
        self._own, self._rival = OwnChain(seat, commitment), OwnChain(other(seat), None)
        dice.own = sorted((self._own, self._rival), key=lambda chain: chain.seat)

    @property
    def self_held(self) -> list[Seat]:
        return [seat for seat in SEATS if seat == self.seat or self.is_rival_self_held]

    def is_news(self, update: UpdatePost) -> bool:
        """A `status` answer or a forfeit moves nothing."""
        return update.has_events or update.ask not in (None, self.ask)

    def _make(self, action: SeatAction, given: str) -> None:
        """Make the player's own move, which the house has now taken."""
        if action is SeatAction.COMMIT:
            self._own.tip = given
        elif action is SeatAction.BANK:
            self.game.play(self.seat, Move(Verb.BANK))
        else:
            self._own.link = given
            if action is SeatAction.ROLL:
                self.game.play(self.seat, Move(Verb.THROW))

    def follow(self, update: UpdatePost, move: tuple[SeatAction, str] | None) -> None:
        """Take an update. `move` is the player's own, where the update answers it."""
        banked, in_hand = update.banked, self.game.in_hand
        if move and move[0] is SeatAction.BANK:
            if banked != in_hand:
                fault = words.BANKED_OTHER if banked else words.BANKED_NOTHING
                raise StrayedError(fault.format(in_hand=in_hand, shown=banked))
            banked = None
        if move:
            self._make(*move)
        for seat, commitment in update.commitments.items():
            self._commit(seat, commitment)
        for link in update.links:
            self._link(*link)
        if update.coin:
            self._toss(update.coin)
        if update.roll:
            self._roll(*update.roll)
        if banked is not None:
            self._bank(banked)
        score = (self.game.scores[0], self.game.scores[1], self.game.in_hand)
        if update.score not in (None, score):
            raise StrayedError(words.WRONG_SCORE.format(shown=update.score, true=score))
        if update.ask:
            self._hold_to(update.ask)

    def _commit(self, seat: Seat, shown: str) -> None:
        chain = self._own if seat == self.seat else self._rival
        if chain is self._rival and chain.tip is None:
            chain.tip, self.rival_commitment = self.rival_commitment or shown, None
        if shown != chain.tip:
            fault = words.NOT_YOUR_COMMITMENT if chain is self._own else words.NOT_THEIR_COMMITMENT
            raise StrayedError(fault.format(seat=seat, shown=shown))

    def _link(self, seat: Seat, number: int, link: str) -> None:
        if number != self.dice.next_roll:
            raise StrayedError(
                words.LINK_OUT_OF_TURN.format(number=number, due=self.dice.next_roll)
            )
        if seat == self.seat:
            if link != self._own.link:
                raise StrayedError(words.LINK_NOT_GIVEN.format(number=number))
        elif self._rival.tip is None or not chains.opens(link, self._rival.tip):
            raise StrayedError(words.FOREIGN_LINK.format(number=number, seat=seat))
        else:
            self._rival.link = link

    def _require_links(self, fault: str) -> None:
        for chain in self.dice.own:
            if chain.link is None:
                raise StrayedError(fault.format(number=self.dice.next_roll, seat=chain.seat))

    def _toss(self, shown: Seat) -> None:
        if self.game.first:
            raise StrayedError(words.SECOND_COIN)
        self._require_links(words.COIN_WITHOUT_LINK)
        self.is_rival_self_held = bool(self.is_rival_self_held)
        self.game.begin(self.dice.toss_coin(_NO_SECRET))
        if shown != self.game.first:
            raise StrayedError(words.WRONG_COIN.format(shown=shown, true=self.game.first))

    def _roll(self, number: int, shown: int) -> None:
        if number != self.dice.next_roll or not self.game.is_roll_called:
            raise StrayedError(words.ROLL_UNCALLED.format(number=number))
        self._require_links(words.ROLL_WITHOUT_LINK)
        face = next(self.dice.throw(_NO_SECRET))
        if shown != face:
            raise StrayedError(words.WRONG_ROLL.format(number=number, shown=shown, true=face))
        self.game.resolve(iter([face]))

    def _bank(self, shown: int) -> None:
        game = self.game
        if game.awaited == self.seat:
            raise StrayedError(words.BANKS_FOR_YOU)
        if game.is_roll_called:
            raise StrayedError(words.BANKS_TOO_LATE.format(number=self.dice.next_roll))
        if not game.rolls or shown != game.in_hand:
            raise StrayedError(words.WRONG_BANK.format(shown=shown, in_hand=game.in_hand))
        self._rival_plays(Verb.BANK)

    def _rival_plays(self, verb: Verb) -> None:
        game, seat = self.game, self._rival.seat
        banks = verb is Verb.BANK
        needs = game.need(seat), game.need(self.seat)
        if game.level and not follows_level(game.level, *needs, game.in_hand, banks):
            fault = words.BOT_BANKS if banks else words.BOT_ROLLS
            raise StrayedError(fault.format(in_hand=game.in_hand, level=game.level))
        game.play(seat, Move(verb))

    def _hold_to(self, ask: Prompt) -> None:
        game, rival = self.game, self._rival
        if self.is_rival_self_held is None and ask == (rival.seat, PromptKind.REVEAL, 0):
            self.is_rival_self_held = True
        # Fresh commitments are shown as a pair, so the first to be given goes unseen for a while.
        if self.ask == (rival.seat, PromptKind.COMMIT, None) and ask != self.ask:
            self._rival_committed_at = self.dice.next_roll
        is_committed = all(chain.tip for chain in self.dice.own)
        if game.awaited == rival.seat and is_committed and not game.is_roll_called:
            # Whoever holds their own chain calls a roll with their link, and in no other way.
            is_called = (
                bool(rival.link) if self.is_rival_self_held else ask.task is PromptKind.REVEAL
            )
            if is_called:
                self._rival_plays(Verb.THROW)
        if ask != (due := self._due(ask)):
            raise StrayedError(words.ASKS_WRONGLY.format(ask=ask, due=due))
        self.ask = ask

    def _due(self, ask: Prompt) -> Prompt:
        """Return who is to do what. If nobody is, the house has strayed by asking."""
        game, number = self.game, self.dice.next_roll
        if game.is_over:
            raise StrayedError(words.ASKS_AFTER_END.format(ask=ask))
        held = [chain for chain in self.dice.own if chain.seat in self.self_held]
        for chain in held:
            is_unseen = chain is self._rival and self._rival_committed_at == number
            if chain.tip is None and not is_unseen:
                return Prompt(chain.seat, PromptKind.COMMIT, None)
        if self._rival.tip is None:
            raise StrayedError(words.ASKS_TOO_SOON.format(ask=ask, seat=self._rival.seat))
        if game.awaited and not game.is_roll_called:
            return Prompt(game.awaited, PromptKind.PLAY, number)
        for chain in sorted(held, key=lambda chain: chain.seat != (game.awaited or 1)):
            if chain.link is None:
                return Prompt(chain.seat, PromptKind.REVEAL, number)
        raise StrayedError(words.WITHHOLDS_ROLL.format(ask=ask, number=number))
