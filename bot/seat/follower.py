"""Picks one match out of the house's posts, says what its player owes, and checks its record."""

from copy import deepcopy
from datetime import UTC, datetime
from typing import Any

from bot.atproto.posts import author_of
from bot.games.daisy import Daisy
from bot.games.dice import Dice
from bot.games.pledge import PostRef, Salt
from bot.games.strategy import Level
from bot.games.table import SEATS, ForfeitReason, IllegalMoveError, Move, Seat, Verb, other
from bot.model import commands
from bot.model.people import Person, Platform
from bot.parsing.commands import parse
from bot.records.build import build_record, copy_for
from bot.records.check import check_record
from bot.records.claims import differences, is_house_copy
from bot.records.daisy.shape import COLLECTION
from bot.records.parts import RecordedPlayer
from bot.seat.journal import HousePost, Journal, Mode, OwnPost, SeatAction
from bot.seat.replay import Replay, StrayedError
from bot.text import protocol
from bot.text import seat as words
from bot.text.protocol import (
    ClosingPost,
    PledgePost,
    Prompt,
    PromptKind,
    ReminderPost,
    ResultPost,
    UpdatePost,
)

_SITTING_DOWN = commands.Challenge | commands.Rematch | commands.Accept | commands.Ready
_BANKS = (commands.Play(Move(Verb.BANK)), commands.Stop())
_LEAVING = (SeatAction.RESIGN, SeatAction.CANCEL)


def command_in(text: str | None) -> commands.Command:
    return parse(text or "", lambda name: Person(Platform.BLUESKY, name, name))


class Follower:
    """It has no I/O: the same entries in the same order always leave it the same."""

    def __init__(self, journal: Journal) -> None:
        self.player, self.house, self.rival = journal.player, journal.house, journal.invited
        self.pledge: PledgePost | None = None
        self.replay: Replay | None = None
        self.salt_post: PostRef | None = None
        """None where the house did not answer that post itself."""
        self.position: HousePost | None = None
        """The post to answer."""
        self.unanswered: OwnPost | None = None
        self.is_leaving = False
        self.refusal: str | None = None
        """The house's words, if it would not seat the player."""
        self.end: ResultPost | ClosingPost | None = None
        self._request = journal.wish
        self._commitment = journal.commitment(0)
        self._said: dict[str, OwnPost] = {}
        self._line: set[str] = set()
        self._rival_sat_with: commands.Command | None = None

    @property
    def is_over(self) -> bool:
        return self.end is not None or self.refusal is not None

    @property
    def next_roll(self) -> int:
        return self.replay.dice.next_roll if self.replay else 0

    @property
    def owed(self) -> SeatAction | None:
        """What to post now. `ROLL` stands for the choice between a roll and a bank."""
        if self.is_over or self.unanswered or self.is_leaving:
            return None
        if self.replay:
            ask = self.replay.ask
            if ask is None or ask.seat != self.replay.seat:
                return None
            return {PromptKind.PLAY: SeatAction.ROLL, PromptKind.REVEAL: SeatAction.REVEAL}.get(
                ask.task, SeatAction.COMMIT
            )
        if self.pledge is None:
            return SeatAction.OFFER
        if self._request.way is Mode.SOLO:
            return SeatAction.REVEAL
        if self._said:
            return None
        return SeatAction.READY if self.pledge.is_bracket else SeatAction.ACCEPT

    def take(self, entry: OwnPost | HousePost) -> None:
        """Take a post of the player's, or one that `concerns` them. Raises `StrayedError`."""
        if isinstance(entry, HousePost):
            self._hear(entry)
            return
        self._said[entry.ref.uri] = entry
        if entry.deed in _LEAVING:
            self.is_leaving = True
        else:
            self.unanswered = entry

    def concerns(self, post: HousePost) -> bool:
        told, author = protocol.read(post.text), _answered(post)
        if post.parent and post.parent.uri in self._said:
            return True
        if self.pledge is None or self.position is None:
            return False
        if isinstance(told, PledgePost | ClosingPost):
            return told.match_id == self.pledge.match_id
        if isinstance(told, UpdatePost) and told.result:
            return told.result.match_id == self.pledge.match_id
        if post.parent is None:
            return self._has_moved_to(post)
        if post.root.uri != self.position.root.uri or told is None:
            return False
        if post.parent.uri in self._line:
            return True
        # Once under mode, neither player can have another match in this thread.
        if self.replay:
            return author in (self.player, self.rival)
        if not isinstance(told, UpdatePost) or not told.is_opening:
            return False
        return self._commitment in told.commitments.values() or self.player in post.mentions

    def _has_moved_to(self, post: HousePost) -> bool:
        """The house leaves a thread that is closed to replies, and does not name the match."""
        told = protocol.read(post.text)
        if not {self.player, self.rival} & set(post.mentions):
            return False
        if isinstance(told, ReminderPost):
            return self.replay is not None and told.ask == self.replay.ask
        if not isinstance(told, UpdatePost) or (self.replay and not self.replay.is_news(told)):
            return False
        try:
            deepcopy(self).take(post)
        except StrayedError:
            return False
        return True

    def _hear(self, post: HousePost) -> None:
        told = protocol.read(post.text)
        answered = self._said.get(post.parent.uri) if post.parent else None
        if told is None or (self.pledge is None and not isinstance(told, PledgePost)):
            self._refused(post, answered)
            return
        self._line.add(post.ref.uri)
        if post.parent is None:
            self.position = post
        if isinstance(told, PledgePost):
            self._pledged(post, told)
        elif isinstance(told, UpdatePost):
            self._updated(post, told)
        elif isinstance(told, ClosingPost):
            if self.next_roll and told.why != protocol.CALLED_OFF:
                raise StrayedError(words.CLOSED_AFTER_COIN.format(why=told.why))
            self.end = told
        if self.rival is None and self.replay:
            self.rival = next((did for did in post.mentions if did != self.player), None)

    def _refused(self, post: HousePost, answered: OwnPost | None) -> None:
        if answered and answered.deed in _LEAVING:
            self.is_leaving = False
        elif self.replay is None:
            self.refusal = post.text
        elif answered and answered is self.unanswered:
            raise StrayedError(words.MOVE_REFUSED.format(action=answered.deed, refusal=post.text))

    def _pledged(self, post: HousePost, told: PledgePost) -> None:
        request, author = self._request, _answered(post)
        command = command_in(post.answers)
        if self.pledge is None:
            level = (request.level or Level.PERFECT) if request.way is Mode.SOLO else None
            if told.terms.level != level or request.target not in (None, told.terms.target):
                raise StrayedError(words.OTHER_TERMS)
            try:
                Daisy.offer(told.terms, against_bot=bool(level))
            except IllegalMoveError:
                raise StrayedError(words.BAD_TARGET.format(target=told.terms.target)) from None
            self.pledge, self.position, self.unanswered = told, post, None
            if request.way is Mode.SOLO:
                self.rival = self.house
            elif told.is_bracket:
                self.rival = next((did for did in post.mentions if did != self.player), None)
            elif request.way is Mode.ACCEPT:
                self.rival, self._rival_sat_with = author, command
        elif (told.match_id, told.pledge) != (self.pledge.match_id, self.pledge.pledge):
            raise StrayedError(words.SECOND_PLEDGE.format(pledge=told.pledge))
        elif author == self.rival and isinstance(command, commands.Ready):
            self._rival_sat_with = self._rival_sat_with or command

    def _updated(self, post: HousePost, told: UpdatePost) -> None:
        author, command = _answered(post), command_in(post.answers)
        replay = self.replay or self._start(post, told, command)
        if author == self.rival:
            if isinstance(command, commands.Commit):
                replay.rival_commitment = command.commitment
            is_roll = isinstance(command, commands.Reveal) and command.is_roll
            if is_roll and told.banked is not None:
                raise StrayedError(words.BANKS_FOR_RIVAL)
        elif author == self.player and command == commands.Play(Move(Verb.RESIGN)):
            self.is_leaving = True
        move = None
        if replay.is_news(told):
            self.position = post
            if replay.ask and replay.ask.seat == replay.seat:
                move = self._own_move(replay.ask, author == self.player and command in _BANKS)
        replay.follow(told, move)
        self.end = told.result

    def _own_move(self, ask: Prompt, has_banked_by_hand: bool) -> tuple[SeatAction, str]:
        said, self.unanswered = self.unanswered, None
        if said:
            return said.deed, said.hash
        if (
            has_banked_by_hand
            and ask.task is PromptKind.PLAY
            and self.replay
            and self.replay.game.rolls
        ):
            return SeatAction.BANK, ""
        raise StrayedError(words.SKIPS_YOU.format(ask=ask))

    def _start(self, post: HousePost, told: UpdatePost, command: commands.Command) -> Replay:
        assert self.pledge is not None
        mode, author, said = self._request.way, _answered(post), self.unanswered
        is_bracket = self.pledge.is_bracket
        if not told.is_opening or (mode in (Mode.SOLO, Mode.ACCEPT) and said is None):
            raise StrayedError(words.UNSTARTED)
        if said and not is_bracket:
            self.salt_post = said.ref
        elif author not in (None, self.house):
            self.salt_post = post.parent
            if author != self.player:
                if self.rival not in (None, author):
                    raise StrayedError(words.WRONG_RIVAL.format(seated=author, rival=self.rival))
                self.rival, self._rival_sat_with = author, command

        seat: Seat = 2 if mode is Mode.ACCEPT else 1
        if is_bracket and told.commitments.get(1) == self._commitment:
            seat = 1
        if mode is not Mode.SOLO and seat not in told.commitments:
            raise StrayedError(words.COMMITMENT_UNSHOWN)
        game = Daisy.offer(self.pledge.terms, against_bot=mode is Mode.SOLO)
        dice = Dice(game.name, self.pledge.match_id, Salt.of_post(self.salt_post or post.ref))
        self.replay = replay = Replay(game, dice, seat, self._commitment)
        if isinstance(self._rival_sat_with, _SITTING_DOWN):
            replay.rival_commitment = self._rival_sat_with.commitment
            replay.is_rival_self_held = replay.rival_commitment is not None
        if mode is Mode.SOLO:
            replay.ask = Prompt(seat, PromptKind.REVEAL, 0)
        else:
            self.unanswered = None
        return replay


def _answered(post: HousePost) -> str | None:
    return author_of(post.parent.uri) if post.parent else None


def own_copy(follower: Follower, record: dict[str, Any]) -> dict[str, Any]:
    """Return the player's copy of the house's, or raise `StrayedError`."""
    replay, pledge, result = follower.replay, follower.pledge, follower.end
    assert replay and pledge and isinstance(result, ResultPost)
    if problem := check_record(record).problem:
        raise StrayedError(words.RECORD_FAILS.format(problem=problem))
    if record["$type"] != COLLECTION or not is_house_copy(record):
        raise StrayedError(words.NO_HOUSE_COPY)
    game, proof = replay.game, record["daisychain"]
    if proof["pledge"] != pledge.pledge:
        raise StrayedError(words.RECORD_PLEDGE)
    if proof.get("selfHeld") != replay.self_held:
        raise StrayedError(words.RECORD_SELF_HELD.format(seats=replay.self_held))
    if not game.is_over:
        _forfeit(replay, record, has_resigned=follower.is_leaving)
    assert game.winner is not None
    if result.scores != (game.scores[game.winner - 1], game.scores[other(game.winner) - 1]):
        raise StrayedError(words.RESULT_SCORE.format(result=result.words))

    rival = follower.rival or record["players"][other(replay.seat) - 1]["did"]
    dids = [follower.player if seat == replay.seat else rival for seat in SEATS]
    salt_post = proof["salt"].get("post")
    if follower.salt_post is None and salt_post and author_of(salt_post["uri"]) in dids:
        replay.dice.salt = Salt.of_post(PostRef(salt_post["uri"], salt_post["cid"]))
    players = [RecordedPlayer(did, "", "", did == follower.house) for did in dids]
    mine = build_record(
        game,
        replay.dice,
        players,
        pledge=pledge.pledge,
        secret=proof["secret"],
        created_at=datetime.now(UTC),
    )
    if proof["salt"] != mine["daisychain"]["salt"]:
        raise StrayedError(words.RECORD_SALT)
    mine["daisychain"]["selfHeld"] = replay.self_held
    if fields := sorted({*differences(mine, record), *differences(record, mine)}):
        raise StrayedError(words.RECORD_DIFFERS.format(fields=", ".join(fields)))
    return copy_for(record, replay.seat)


def _forfeit(replay: Replay, record: dict[str, Any], *, has_resigned: bool) -> None:
    if "forfeitReason" not in record:
        raise StrayedError(words.ENDS_EARLY)
    loser: Seat = other(record["winner"])
    reason, ask = ForfeitReason(record["forfeitReason"]), replay.ask
    if reason is ForfeitReason.AWAY:
        if loser == replay.seat and not has_resigned:
            raise StrayedError(words.FALSE_RESIGNATION)
    else:
        is_timeout = reason is ForfeitReason.TURN_TIMEOUT
        if ask is None or ask.seat != loser or is_timeout != (ask.task is PromptKind.PLAY):
            raise StrayedError(words.WRONG_FORFEIT.format(seat=loser, reason=reason, ask=ask))
    replay.game.forfeit(loser, reason)
