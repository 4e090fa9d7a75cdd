"""Turning an organiser's options into a plan that can be run."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.config import BlueskySettings
from bot.games.brackets import MOST_ROUNDS, Format, most_fixtures, most_players
from bot.games.registry import GAMES, Game
from bot.games.table import Terms
from bot.house.matches.lifecycle import offer_game
from bot.house.tournaments.time_controls import choose_clock
from bot.house.transaction import Transaction
from bot.house.write_budget import CREATE_POINTS
from bot.model.outcomes import Reason, RefusedError
from bot.model.people import Place
from bot.model.schedule import Schedule, WhenFault
from bot.model.time_control import TimeControl, typical_game_seconds
from bot.model.tournaments import (
    ARENA_MINUTES,
    BEST_OF,
    LONGEST_ARENA,
    LONGEST_NAME,
    SHORTEST_ARENA,
    Options,
    Plan,
    Tournament,
)
from bot.parsing.arena_length import minutes_beside_start
from bot.parsing.times import Timing, WhenError, is_for_one_date, read_change, read_when
from bot.text.names import cleaned, is_legible

# The pledge, two answers to "ready" and the record.
_WRITES_AROUND_A_GAME = 4
# The rest is left for everyone who is not in the bracket.
_SHARE_OF_BUDGET = 0.8


def require_dice_game(options: Options) -> None:
    if options.game and options.game not in GAMES:
        raise RefusedError(Reason.NO_WAR_EVENTS)


def make_plan(
    tx: Transaction, place: Place, options: Options, schedule: Schedule, old: Plan | None
) -> Plan:
    name = options.game or (old.terms.game if old else "daisy")
    targets = options.target, old.terms.target if old else None, tx.settings.daisy.target
    target = next(each for each in targets if each is not None)
    game = offer_game(Terms(name, target))

    form, rounds, minutes = _format(options, old)
    best_of = old.best_of if old and form is not Format.ARENA else 1
    best_of = best_of if options.best_of is None else options.best_of
    if form is Format.ARENA and tx.on(place).is_public:
        raise RefusedError(Reason.ARENA_TOO_FAST)
    if form is Format.ARENA and best_of != 1:
        raise RefusedError(Reason.ARENA_HAS_SINGLE_GAMES)
    if best_of not in BEST_OF:
        raise RefusedError(Reason.BEST_OF_NOT_OFFERED)

    clock = choose_clock(tx, place, options.clock, old.clock if old else None)

    most = most_players(form)
    if options.cap is not None and not 2 <= options.cap <= most:
        raise RefusedError(Reason.CAP_NOT_OFFERED, limit=most)
    if tx.on(place).is_public:
        most = largest_cap(tx.settings.bluesky, game, form, best_of, rounds, clock)
        if most < 2:
            raise RefusedError(Reason.NO_WRITE_BUDGET)
        if options.cap and options.cap > most:
            raise RefusedError(Reason.OVER_WRITE_BUDGET, limit=most)
    cap = options.cap or (min(old.cap, most) if old else most)

    role = (old.role if old else None) if options.role is None else options.role or None
    return Plan(
        schedule,
        game.terms,
        form,
        best_of,
        cap,
        role,
        rounds,
        minutes,
        clock=clock,
        name=_name(options, old),
    )


def _name(options: Options, old: Plan | None) -> str:
    if options.name is None:
        return old.name if old else ""
    name = cleaned(options.name)
    if len(name) > LONGEST_NAME or (name and not is_legible(name)):
        raise RefusedError(Reason.NAME_NOT_USABLE, limit=LONGEST_NAME)
    return name


def _format(options: Options, old: Plan | None) -> tuple[Format, int | None, int | None]:
    """Return the format, with its rounds or minutes. Either of those names its format too."""
    has_rounds, has_minutes = options.rounds is not None, options.minutes is not None
    implied = Format.SWISS if has_rounds else Format.ARENA if has_minutes else Format.SINGLE
    form = options.format or (old.format if old else implied)
    if has_rounds and form is not Format.SWISS:
        raise RefusedError(Reason.ONLY_SWISS_HAS_ROUNDS)
    if not has_minutes:
        options = replace(options, minutes=minutes_beside_start(options.when or ""))
    if options.minutes is not None and form is not Format.ARENA:
        raise RefusedError(Reason.ONLY_ARENA_HAS_MINUTES)
    if options.rounds is not None and not 1 <= options.rounds <= MOST_ROUNDS:
        raise RefusedError(Reason.ROUNDS_NOT_OFFERED, limit=MOST_ROUNDS)
    if options.minutes is not None and not SHORTEST_ARENA <= options.minutes <= LONGEST_ARENA:
        raise RefusedError(Reason.MINUTES_NOT_OFFERED, limit=LONGEST_ARENA)
    rounds = options.rounds or (old.rounds if old else None)
    minutes = options.minutes or (old.minutes if old else None) or ARENA_MINUTES
    return form, rounds if form is Format.SWISS else None, minutes if form is Format.ARENA else None


def largest_cap(
    settings: BlueskySettings,
    game: Game,
    form: Format,
    best_of: int,
    rounds: int | None = None,
    clock: TimeControl | None = None,
) -> int:
    """Fit check-in and a whole round into one hour's writes, and everything into one day's."""
    # Under a slow clock a game's moves are spread over many hours, or days.
    seconds = typical_game_seconds(game.terms, clock, is_posted=True)
    in_an_hour, in_a_day = (
        best_of * (game.typical_moves * min(1, window / seconds) + _WRITES_AROUND_A_GAME)
        for window in (3600, 86_400)
    )
    hourly, daily = (
        points * _SHARE_OF_BUDGET / CREATE_POINTS
        for points in (settings.points_per_hour, settings.points_per_day)
    )
    fitting = (
        size
        for size in range(most_players(form), 1, -1)
        if size + size // 2 * in_an_hour <= hourly
        and 2 * size + most_fixtures(form, size, rounds) * in_a_day <= daily
    )
    return next(fitting, 0)


def first_timing(tx: Transaction, place: Place, options: Options) -> Timing:
    # A server's members share a clock that is seldom UTC, and its command has a field for it.
    needs_zone = tx.on(place).has_servers
    with _refusing():
        schedule = read_when(options.when or "", options.zone, tx.now, needs_zone=needs_zone)
    if start := schedule.next_after(tx.now):
        return Timing(schedule, start)
    raise RefusedError(WhenFault.TOO_FAR)


def edited_timing(tx: Transaction, tournament: Tournament, options: Options) -> Timing:
    old = Timing(tournament.plan.schedule, tournament.slot, tournament.moved_from)
    is_only_a_time = options == Options(options.when, options.zone)
    if old.schedule.repeats and is_for_one_date(options.when or "") and not is_only_a_time:
        raise RefusedError(Reason.ONLY_TIME_FOR_ONE_DATE)
    with _refusing():
        return read_change(options.when or "", options.zone, tx.now, old)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except WhenError as error:
        raise RefusedError(error.fault, choices=error.choices) from None
