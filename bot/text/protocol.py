"""Every post that `seat` reads, with the pattern that parses it above the code that writes it.

FROZEN. Installed seats hang, or accuse the house, when these words change, so none is borrowed
from the everyday wording. docs/own-chain.md describes them for other people's programs.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.atproto.richtext import Hyperlink, Line, Piece, RichText, fullest, shown_address
from bot.games.daisy import DAISY_FACE, Daisy, TurnEnd
from bot.games.strategy import Level
from bot.games.table import SEATS, ForfeitReason, Seat, Terms, other
from bot.model.match import Match, Overruled, Phase
from bot.model.next_steps import NextStep
from bot.model.outcomes import MatchUpdate, Nudge
from bot.model.pages import match_path
from bot.model.people import NOBODY, Person
from bot.records.verdict import Status, Verdict
from bot.text.bluesky.names import NameStyle

_NAME = r"(?:@?[\w.…-]+|a former player)"
_HASH = "[0-9a-f]{64}"
_ID = "[2-7a-z]{13}"


class PromptKind(StrEnum):
    PLAY = "play roll"
    REVEAL = "reveal link"
    COMMIT = "commit afresh"


class Prompt(NamedTuple):
    """Who must do what."""

    seat: Seat
    task: PromptKind
    roll: int | None

    def __str__(self) -> str:
        return f"seat {self.seat} to {self.task}{'' if self.roll is None else f' {self.roll}'}"


@dataclass(frozen=True, slots=True)
class ResultPost:
    match_id: str
    words: str
    scores: tuple[int, int]
    """The winner's first."""
    has_record: bool


@dataclass(frozen=True, slots=True)
class UpdatePost:
    """What one post says of a match that is under way or has just ended."""

    coin: Seat | None
    roll: tuple[int, int] | None
    """Its number and its face."""
    banked: int | None
    score: tuple[int, int, int] | None
    """Each seat's, and what is in hand."""
    ask: Prompt | None
    result: ResultPost | None
    commitments: dict[Seat, str]
    links: list[tuple[Seat, int, str]]

    @property
    def has_events(self) -> bool:
        return (self.coin, self.roll, self.banked) != (None, None, None)

    @property
    def is_opening(self) -> bool:
        return self.coin is not None or (self.ask is not None and self.ask.roll == 0)


@dataclass(frozen=True, slots=True)
class ReminderPost:
    ask: Prompt


@dataclass(frozen=True, slots=True)
class PledgePost:
    match_id: str
    pledge: str
    terms: Terms
    is_bracket: bool
    call: str
    """The line that says who is to answer."""

    @property
    def asks_both(self) -> bool:
        return "both reply" in self.call

    def invites(self, name: str) -> bool:
        return self.call.startswith(f"{name}, play ")


@dataclass(frozen=True, slots=True)
class ClosingPost:
    """Why a match ended before its coin."""

    why: str
    match_id: str


def is_used(match: Match) -> bool:
    return bool(match.dice and match.dice.own)


def write(
    update: MatchUpdate, naming: NameStyle, move_seconds: float | None = None
) -> RichText | None:
    """Return None for a post that no seat reads."""
    match = update.match
    is_self_held = any(each.commitment for each in match.players)
    if match.phase.is_pending:
        is_read = isinstance(match.game, Daisy) and (is_self_held or not match.is_solo)
        return _pledge_post(match, naming, move_seconds) if is_read else None
    if match.overruled:
        return _overruled_post(match, match.overruled, naming)
    if match.removed:
        return _removal_post(match, match.removed, naming)
    if match.phase is Phase.CALLED_OFF:
        return _called_off_post(match, naming) if is_self_held else None
    if match.dice is None:
        return _closing_post(match, naming)
    return _update_post(update, naming) if is_used(match) else None


def read(text: str) -> UpdatePost | ReminderPost | PledgePost | ClosingPost | None:
    """A post counts only as a whole, because the house quotes other people's words in some."""
    text = text.rstrip()
    if found := _UPDATE.fullmatch(text):
        return _read_update(found)
    if (found := _REMINDER.fullmatch(text)) and (ask := _read_prompt(found)):
        return ReminderPost(ask)
    if found := _PLEDGE.fullmatch(text):
        level = Level(found["level"]) if found["level"] else None
        terms = Terms("daisy", int(found["target"]), level)
        is_bracket = bool(found["bracket"])
        return PledgePost(found["id"], found["pledge"], terms, is_bracket, found["call"])
    if found := _CLOSING.fullmatch(text):
        return ClosingPost(found["why"], found["id"])
    return None


_PLEDGE = re.compile(
    r"(?P<bracket>🏆 .*)?Daisy to (?P<target>\d+)"
    rf"(?: \((?P<level>{'|'.join(Level)})\))?(?:\. Roll .*)?\n"
    rf"(?P<call>.*)\n\nmatch (?P<id>{_ID})\npledge (?P<pledge>{_HASH})"
)


def _pledge_post(match: Match, naming: NameStyle, move_seconds: float | None) -> RichText:
    """Only the words after "Roll " are free. They give way first, since a seat seeks its name."""
    game = match.game
    assert isinstance(game, Daisy)
    title = f"Daisy to {game.target} ({game.level})" if game.level else f"Daisy to {game.target}"
    rules = ". Roll a die: rolls add up until you bank (keep) them, but a 1 🌼 loses them."
    goal = f" First to {game.target} wins."
    clock = f" {_duration(move_seconds)} per move." if move_seconds else ""
    tails = [rules + goal + clock, rules + clock, rules]
    leads: list[list[Piece]] = [[]]
    if match.phase is Phase.READY:
        title, tails, leads = _round(match) + title, [*tails, ""], naming.event_leads(match)
    call, pledge = call_line(match, naming), pledge_lines(match.id, match.pledge)
    return fullest(
        RichText([*lead, title + tail], call, pledge) for lead in leads for tail in tails
    )


def call_line(match: Match, naming: NameStyle) -> Line:
    """Say who is to answer a pledge."""
    people = [each.person for each in match.players]
    names = list(map(naming.name, people))
    if match.phase is Phase.SOLO:
        return [naming.call(people[0]), ", reply “reveal HEX”."]
    if match.phase is Phase.READY and match.ready:
        here = match.ready[0] - 1
        return f"{names[here]} is ready. {names[1 - here]}: reply “ready”."
    if match.phase is Phase.READY:
        assert match.berth is not None
        first, second = map(naming.call, people)
        limit = _duration(match.berth.ready_seconds)
        return [first, " v ", second, f": both reply “ready” within {limit}, or it is a walkover."]
    if match.invited:
        return [naming.call(match.invited), f", play {names[0]}? Reply “accept” or “decline”."]
    return f"Who will play {names[0]}? Reply “accept”."


def pledge_lines(match_id: str, pledge: str) -> str:
    return f"\nmatch {match_id}\npledge {pledge}"


_CLOSING = re.compile(
    rf"(?:{_NAME}:? ){{0,2}}?(?:\n(?:.* · )?)?(?P<why>"
    rf"(?:{_NAME} declined the challenge from {_NAME}"
    rf"|{_NAME} called it off"
    rf"|{_NAME} (?:never rolled,|left before the coin,|wins by walkover|wins as the higher).*"
    r"|Nobody took up the challenge .*|The tournament was ended, .*)\.)"
    rf"\nmatch (?P<id>{_ID})"
)
CALLED_OFF = "We never rolled, because I couldn't show the board. Nobody won or lost."


def _closing_post(match: Match, naming: NameStyle) -> RichText:
    challenger = match.player(1).person
    lead: list[Piece] = [naming.call(challenger), ": "] if match.invited == NOBODY else []
    if match.phase in (Phase.WALKOVER, Phase.SCRAPPED, Phase.ABANDONED):
        lead = [*naming.calls(match), "\n", _round(match)]
    why = _why_closed(match, naming)
    # A seat takes any words after a walkover's, on the same line.
    more = _next_steps(match, naming) if match.phase is Phase.WALKOVER else []
    return RichText([*lead, " ".join([why, *more])], f"match {match.id}")


_STEPS = {NextStep.STILL_IN: "is still in", NextStep.OUT: "is out", NextStep.DONE: "is done"}


def _next_steps(match: Match, naming: NameStyle) -> list[str]:
    steps = zip(match.players, match.berth.next_steps if match.berth else (), strict=False)
    return [
        f"{naming.name(player.person)} {_STEPS[step]}."
        for player, step in steps
        if step in _STEPS and player.person.key
    ]


def _why_closed(match: Match, naming: NameStyle) -> str:
    names = [naming.name(each.person) for each in match.players]
    if match.phase is Phase.DECLINED and match.invited:
        return f"{naming.name(match.invited)} declined the challenge from {names[0]}."
    if match.phase is Phase.WALKOVER and match.ready:
        return f"{names[match.walks_over - 1]} wins by walkover."
    if match.phase is Phase.WALKOVER:
        return f"{names[0]} wins as the higher seed: neither player was ready."
    if match.phase is Phase.ABANDONED:
        left = names[other(match.walks_over) - 1]
        return f"{left} left before the coin, so the match is cancelled and has no record."
    if match.phase is Phase.SCRAPPED:
        return "The tournament was ended, so this match is off."
    if match.phase is Phase.CANCELLED:
        return f"{names[0]} called it off."
    if match.is_solo:
        return f"{names[0]} never rolled, so the match lapsed."
    return f"Nobody took up the challenge from {names[0]} in time."


def _removal_post(match: Match, removed: Seat, naming: NameStyle) -> RichText | None:
    """The one released closing that blames nobody or, after the coin, a result with no record."""
    game, stayed = match.game, other(removed)
    winner, loser = (naming.name(match.player(seat).person) for seat in (stayed, removed))
    if game.first is None:
        lead = [*naming.calls(match), "\n", _round(match)]
        return RichText([*lead, f"{winner} wins by walkover."], f"match {match.id}")
    if not isinstance(game, Daisy):
        return None
    score = f"{game.scores[stayed - 1]}–{game.scores[removed - 1]}"
    return RichText(
        f"{winner} wins: {loser} was removed ({score}).",
        f"End of match {match.id}",
        [*naming.calls(match), "An organiser's decision, so there is no record or rating."],
    )


def _overruled_post(match: Match, how: Overruled, naming: NameStyle) -> RichText:
    """A released seat takes a closing only before it has seen the coin, and a result after."""
    game, seat, is_awarded = match.game, match.walks_over, how is Overruled.AWARDED
    winner = naming.name(match.player(seat).person)
    act = {
        Overruled.AWARDED: "an organiser awarded the match",
        Overruled.REPLAYED: "an organiser ordered a replay",
        Overruled.REDRAWN: "an organiser changed the draw",
    }[how]
    if game.first is None:
        why = f"{winner} wins by walkover: " if is_awarded else "We never rolled, because "
        return RichText(
            [*naming.calls(match), "\n", _round(match), f"{why}{act}."], f"match {match.id}"
        )
    order = (seat, other(seat)) if is_awarded else SEATS
    score = ""
    if isinstance(game, Daisy):
        score = f" ({'–'.join(str(game.scores[each - 1]) for each in order)})"
    return RichText(
        f"{winner if is_awarded else 'Nobody'} wins: {act}{score}.",
        f"End of match {match.id}",
        [*naming.calls(match), "There is no record or rating."],
    )


def _called_off_post(match: Match, naming: NameStyle) -> RichText:
    """A released seat takes a closing only before it has seen the coin, and a result after."""
    game = match.game
    assert isinstance(game, Daisy)
    # Against the bot the coin's post is the first update, and may be the one that was refused.
    is_coin_seen = game.turns or game.rolls or match.renewed_at_move == match.move - 1
    if game.first is None or (match.is_solo and not is_coin_seen):
        return RichText([*naming.calls(match), CALLED_OFF], f"match {match.id}")
    score = f"{game.scores[0]}–{game.scores[1]}"
    words = f"Nobody wins: this match is called off because its board could not be shown ({score})."
    return RichText(words, f"End of match {match.id}", naming.calls(match) or None)


_ASK = rf"{_NAME}, seat (?P<asked>[12]) to (?P<task>[a-z]+ [a-z]+)(?: (?P<due>\d+))?: “.*\."
_UPDATE = re.compile(
    rf"(?:Coin: seat (?P<coin>[12]) starts, {_NAME}\.\n)?"
    rf"(?:Roll (?P<number>\d+): (?P<face>\d+)(?: 🌼 bust)? for {_NAME}\.\n)?"
    rf"(?:Banked: (?P<banked>\d+) by {_NAME}\.\n)?"
    rf"(?:(?:Score: (?P<first>\d+)–(?P<second>\d+)(?:, (?P<held>\d+) in hand)? \(.*\)\n)?{_ASK}"
    rf"|(?P<result>{_NAME} (?:beats|wins:) {_NAME} [a-z (]*(?P<won>\d+)–(?P<lost>\d+)\)?\.)\n"
    rf"(?:[✓✗–] .*\n)*(?P<end>The record|End) of match (?P<id>{_ID})(?:\n(?!seat ).*)?)"
    rf"(?P<hashes>(?:\nseat [12] (?:commitment|link \d+) {_HASH})*)"
)
_FORFEITS = {
    ForfeitReason.AWAY: "{winner} wins: {loser} resigned ({score}).",
    ForfeitReason.TURN_TIMEOUT: "{winner} wins: {loser} ran out of time ({score}).",
    ForfeitReason.NO_REVEAL: "{winner} wins: {loser} did not reveal a link ({score}).",
}
_MARKS = {Status.PASSED: "✓", Status.FAILED: "✗", Status.NOT_PROVABLE: "–"}


def _update_post(update: MatchUpdate, naming: NameStyle) -> RichText:
    match, game = update.match, update.match.game
    assert match.dice is not None and isinstance(game, Daisy)
    story, names = happenings(update, naming.name), [naming.name(p.person) for p in match.players]
    if match.result is None:
        held = f", {game.in_hand} in hand" if game.rolls else ""
        score = f"Score: {game.scores[0]}–{game.scores[1]}{held} ({names[0]} v {names[1]})"
        shown = score if match.dice.next_roll > 1 else None
        return RichText(*story, shown, _prompt_line(match, naming), *hashes(update))
    assert game.winner is not None
    won, lost = game.winner - 1, other(game.winner) - 1
    how = game.forfeit_reason
    result = _FORFEITS[how] if how else "{winner} beats {loser} {score}."
    score = f"{game.scores[won]}–{game.scores[lost]}"
    record = Hyperlink("The record", match.record_url) if match.record_url else "End"
    last: list[Piece] = [*naming.calls(match), fixture := _fixture_score(match, names)]
    if not naming.is_brief:
        last += [f" {line}" for line in _next_steps(match, naming)]
    if naming.site and match.record_url:
        # A seat allows one line after the record's, so the page shares it.
        last += [" " * bool(fixture), shown_address(naming.site + match_path(match.id))]
    lasts = [last]
    if rated := ratings_line(match):
        # The ratings share it too, unless the hashes leave them no room.
        lasts = [[rated, " " * any(last), *last], *[last] * naming.is_brief]
    return fullest(
        RichText(
            *story,
            result.format(winner=names[won], loser=names[lost], score=score),
            *(() if naming.is_brief else _checks(match.result.verdict)),
            [record, f" of match {match.id}"],
            each,
            *hashes(update),
        )
        for each in lasts
    )


def ratings_line(match: Match) -> str | None:
    """It needs no names, since the result has just put the winner first. A seat passes over it."""
    if match.head_to_head is None or (winner := match.game.winner) is None:
        return None
    order = winner - 1, other(winner) - 1
    wins = "–".join(str(match.head_to_head[each]) for each in order)
    changes = [change for each in order if (change := match.rating_changes[each])]
    rated = ", ".join(f"{each.after} ({each.signed})" for each in changes)
    lead = "Loser's rating" if len(changes) == 1 else "Ratings"
    return f"{lead} {rated}. Head to head {wins}." if changes else f"Head to head {wins}."


def _read_update(found: re.Match[str]) -> UpdatePost | None:
    ask, result = _read_prompt(found), None
    if found["id"]:
        scores = int(found["won"]), int(found["lost"])
        result = ResultPost(found["id"], found["result"], scores, found["end"] != "End")
    elif ask is None:
        return None
    hashes = [line.split() for line in found["hashes"].splitlines() if line]
    first, second, held = (int(found[name] or 0) for name in ("first", "second", "held"))
    return UpdatePost(
        _seat(found["coin"]) if found["coin"] else None,
        (int(found["number"]), int(found["face"])) if found["number"] else None,
        int(found["banked"]) if found["banked"] else None,
        (first, second, held) if found["first"] else None,
        ask,
        result,
        {_seat(each[1]): each[3] for each in hashes if each[2] == "commitment"},
        [(_seat(each[1]), int(each[3]), each[4]) for each in hashes if each[2] == "link"],
    )


def happenings(update: MatchUpdate, name: Callable[[Person], str]) -> Iterator[str]:
    match, game = update.match, update.match.game
    assert match.dice is not None and isinstance(game, Daisy)
    number = match.dice.next_roll - 1
    if update.is_rolled and number == 0:
        assert game.first is not None
        yield f"Coin: seat {game.first} starts, {name(match.player(game.first).person)}."
    elif update.is_rolled:
        face = (game.rolls or game.turns[-1].rolls)[-1]
        who = name(match.player(_last_roller(game)).person)
        yield f"Roll {number}: {face}{' 🌼 bust' * (face == DAISY_FACE)} for {who}."
    for turn in game.turns[update.seen_turns :]:
        if turn.end is TurnEnd.BANK:
            yield f"Banked: {sum(turn.rolls)} by {name(match.player(turn.seat).person)}."


def hashes(update: MatchUpdate) -> Iterator[str]:
    match, dice = update.match, update.match.dice
    assert dice is not None and isinstance(match.game, Daisy)
    given = [chain for chain in dice.own if chain.link]
    if update.is_rolled:
        # The house's link comes last, and of two players the one who did not roll.
        held = [seat for seat in SEATS if dice.own_chain(seat) is None]
        number = dice.next_roll - 1
        seat = held[0] if held else other(_last_roller(match.game) if number else 1)
        if update.is_start:
            yield f"seat {seat} commitment {dice.pairs[0].commitments[seat - 1]}"
        yield f"seat {seat} link {number} {dice.pairs[-1].last_reveals[seat - 1]}"
    elif match.result is None and given:
        yield f"seat {given[0].seat} link {dice.next_roll} {given[0].link}"
    elif match.result is None:
        for seat, commitment in zip(SEATS, dice.fresh_commitments or (), strict=False):
            yield f"seat {seat} commitment {commitment}"


def _checks(verdict: Verdict) -> Iterator[str]:
    for status in Status:
        if names := [name for name, its in verdict.checks.items() if its is status]:
            yield f"{_MARKS[status]} {status.capitalize()}: {', '.join(names)}"


def _fixture_score(match: Match, names: list[str]) -> str:
    if (slot := match.berth) is None:
        return ""
    if slot.withdrawn:
        return f"{slot.title}: won by {names[other(slot.withdrawn) - 1]}, by withdrawal."
    winner = match.game.advancing
    wins = slot.wins_after(winner)
    score = f" {wins[winner - 1]}–{wins[2 - winner]}" if slot.best_of > 1 else ""
    if slot.is_decided_by(winner):
        return f"{slot.title}: won by {names[winner - 1]}{score}."
    return f"Best of {slot.best_of}: this game to {names[winner - 1]}, now{score}."


def _prompt_line(match: Match, naming: NameStyle) -> Line:
    assert match.awaited is not None
    assert isinstance(match.game, Daisy)
    plain = "“roll” or “bank”" if match.game.rolls else "“roll”, “roll to 20” or “roll out”"
    options = " or ".join(f"“{each}”" for each in choices(match) or ()) or plain
    return [naming.call(match.awaited.person), f", {ask(match)}: {options}."]


def _read_prompt(found: re.Match[str]) -> Prompt | None:
    if found["task"] not in list(PromptKind):
        return None
    roll = int(found["due"]) if found["due"] else None
    return Prompt(_seat(found["asked"]), PromptKind(found["task"]), roll)


def ask(match: Match) -> Prompt:
    assert match.dice is not None
    if (owing := match.owing) is None:
        assert match.game.awaited is not None
        return Prompt(match.game.awaited, PromptKind.PLAY, match.dice.next_roll)
    if owing.tip is None:
        return Prompt(owing.seat, PromptKind.COMMIT, None)
    return Prompt(owing.seat, PromptKind.REVEAL, match.dice.next_roll)


def choices(match: Match) -> list[str] | None:
    """List what the awaited player can say, if they hold their own chain."""
    if match.phase is Phase.SOLO:
        return ["reveal HEX"] if match.player(1).commitment else None
    if owing := match.owing:
        return ["reveal HEX" if owing.tip else "commit HEX"]
    if match.awaited and match.awaited.commitment:
        assert isinstance(match.game, Daisy)
        return ["roll HEX", "bank"] if match.game.rolls else ["roll HEX"]
    return None


_REMINDER = re.compile(rf"⏰ .*\n(?:.*\n){{1,2}}{_ASK}")
_MOST_DICE_TOLD = 12


def reminder_post(nudge: Nudge, naming: NameStyle, starts_thread: bool) -> RichText:
    match, game = nudge.match, nudge.match.game
    assert isinstance(game, Daisy)
    dice = " ".join(map(str, game.rolls))
    if len(game.rolls) > _MOST_DICE_TOLD:
        dice = f"{len(game.rolls)} dice, ending {' '.join(map(str, game.rolls[-3:]))}"
    first, second = (naming.name(each.person) for each in match.players)
    return RichText(
        time_left_line(nudge, starts_thread),
        f"This turn: {dice} → {game.in_hand} in hand" if game.rolls else None,
        f"{first} {game.scores[0]} · {second} {game.scores[1]} (to {game.target})",
        _prompt_line(match, naming),
    )


def time_left_line(nudge: Nudge, starts_thread: bool) -> str:
    moved = "The old thread limits replies, so we play on here. " if starts_thread else ""
    return f"⏰ {moved}{_duration(nudge.seconds_left)} left to move."


def _duration(seconds: float) -> str:
    units = (("day", 86_400), ("hour", 3600), ("minute", 60))
    fitting = ((u, n) for u, n in units if seconds >= n and (seconds % n == 0 or seconds >= 3 * n))
    unit, length = next(fitting, ("second", 1))
    number = round(seconds / length)
    return f"1 {unit}" if number == 1 else f"{number:,} {unit}s"


def _round(match: Match) -> str:
    if (slot := match.berth) is None:
        return ""
    return f"{slot.title}, game {sum(slot.wins) + 1} · " if slot.best_of > 1 else f"{slot.title} · "


def _last_roller(game: Daisy) -> Seat:
    return game.awaited if game.rolls and game.awaited else game.turns[-1].seat


def _seat(digit: str) -> Seat:
    return 1 if digit == "1" else 2
