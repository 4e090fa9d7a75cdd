"""`daisychain daily`: a day's dice and an entry's score, from the beacon alone."""

import asyncio
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from pathlib import Path

import click

from bot.atproto.fetch import FetchError
from bot.beacon import BeaconClient
from bot.cli.options import config_option
from bot.config import Settings, load_settings
from bot.errors import UnusableError
from bot.games import daily
from bot.games.beacon import PUBLIC_KEY, BeaconRound, due_at, is_genuine
from bot.model.daily import close_of, round_of
from bot.records.reading import read_items
from bot.text import command_line as words
from bot.text.daily_card import tell_turn
from bot.text.plain.record_checks import INSTEAD, utc
from bot.text.plain.settings import UNREADABLE
from bot.ticker import wall_clock

_DAYS_FROM_NOW = {"yesterday": -1, "today": 0, "tomorrow": 1}
# Not 01/02/2026, which is two dates. The day's picture has "2 Jan 2026".
_DATE_FORMATS = ("%Y-%m-%d", "%Y/%m/%d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")


# Unknown options pass through so that a negative number is refused as a number.
@click.command("daily", context_settings={"ignore_unknown_options": True})
@click.argument("arguments", metavar="DATE [NUMBER...]", nargs=-1)
@click.option(
    "--round",
    "round_file",
    metavar="FILE",
    help="Take drand's JSON for the round from FILE, or - for standard input, in place of DATE. "
    "It needs no network.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the round, the dice and the score.")
@config_option
def command(
    arguments: tuple[str, ...], round_file: str | None, as_json: bool, config_file: Path | None
) -> None:
    """Work out a day's dice in the daily game, and an entry's score.

    DATE is the UTC date on which entries closed, such as 2026-03-14, or today or yesterday. The
    entry is one NUMBER for all five turns, or five. If the house does not close at 18:00 UTC, set
    daily.closes as it does.

    Exit status: 0 fine, 1 if the signature in FILE does not fit, 2 if there are no dice to show.
    """
    settings = load_settings(config_file)
    is_drand = settings.beacon.public_key == PUBLIC_KEY
    day, numbers = _split_date(" ".join(arguments).replace(",", " ").split())
    if day is not None and round_file is None:
        entry = _entry(numbers)
        given = asyncio.run(_fetch(day, settings))
    elif round_file is not None and day is None:
        entry = _entry(numbers)
        given = _read(round_file)
        if not is_genuine(given, settings.beacon.public_key):
            told = words.NOT_DRANDS_ROUND if is_drand else words.NOT_TEST_KEYS_ROUND
            raise click.ClickException(told.format(round=given.round))
    else:
        raise UnusableError(words.DATE_AND_ROUND if day else words.no_date(numbers))

    turns = daily.roll_turns(given.signature)
    if not is_drand:
        click.echo(words.TEST_DICE, err=as_json)
    if as_json:
        score = sum(daily.turn_scores(turns, entry)) if entry else None
        click.echo(json.dumps({"round": given.round, "turns": turns, "score": score}))
    else:
        click.echo(_heading(given.round, settings.daily.closes))
        click.echo("\n".join(_lines(turns, entry)))


def _split_date(typed: list[str]) -> tuple[date | None, list[str]]:
    """Return the date that the words start with, if they do, and the rest."""
    if typed and (days := _DAYS_FROM_NOW.get(typed[0].lower())) is not None:
        return wall_clock().astimezone(UTC).date() + timedelta(days), typed[1:]
    for spelling in _DATE_FORMATS:
        length = len(spelling.split())
        with suppress(ValueError):
            written = datetime.strptime(" ".join(typed[:length]), spelling).replace(tzinfo=UTC)
            return written.date(), typed[length:]
    return None, typed


def _entry(typed: list[str]) -> tuple[int, ...] | None:
    for word in typed:
        if not re.fullmatch(r"-?\d{1,9}", word):
            told = words.NO_SUCH_OPTION if word.startswith("-") else words.NOT_A_NUMBER
            raise UnusableError(told.format(word=word))
    entry = daily.entry_of([int(word) for word in typed])
    if typed and entry is None:
        raise UnusableError(words.BAD_ENTRY.format(lowest=daily.LOWEST, highest=daily.HIGHEST))
    return entry


async def _fetch(day: date, settings: Settings) -> BeaconRound:
    close = close_of(day, settings.daily.closes)
    if close.timestamp() < due_at(1):
        raise UnusableError(words.BEFORE_THE_BEACON.format(day=day, start=utc(due_at(1))))
    if due_at(number := round_of(close)) > wall_clock().timestamp():
        raise UnusableError(words.not_rolled(day, settings.daily.closes))
    if not settings.beacon.on:
        raise UnusableError(words.NO_FETCHING.format(round=number))
    async with BeaconClient(settings.beacon, wall_clock) as beacon:
        try:
            return await beacon.fetch(number)
        except FetchError as error:
            raise UnusableError(words.NO_ROUND.format(round=number, cause=error)) from None


def _read(file: str) -> BeaconRound:
    try:
        with click.open_file(file, "rb") as stream:
            items = list(islice(read_items(stream), 2))
    except OSError as error:
        raise UnusableError(UNREADABLE.format(file=file, cause=error.strerror)) from None
    if problem := next((item.problem for item in items if item.problem), None):
        cause = words.NOT_JSON if problem.endswith(INSTEAD) else problem
    elif len(items) != 1:
        cause = words.SEVERAL_ROUNDS if items else words.EMPTY
    elif given := BeaconRound.from_json(items[0].value):
        return given
    else:
        cause = words.NOT_A_ROUND
    name = words.STDIN if file == "-" else file
    raise UnusableError(words.BAD_ROUND_FILE.format(file=name, cause=cause))


def _heading(number: int, closes: time) -> str:
    """Any genuine round gives dice, so say whether this one is a day's."""
    day = datetime.fromtimestamp(due_at(number) - daily.ROLLED_AFTER_SECONDS, UTC).date()
    # The round may be a second or two late, and so past midnight. Round 1 is no day's.
    days = (
        each for each in (day, day - timedelta(1)) if round_of(close_of(each, closes)) == number > 1
    )
    fits = words.ROUND_FITS.format(round=number, time=utc(due_at(number)))
    return f"{fits}\n{words.rolls_day(next(days, None), closes)}"


def _lines(turns: daily.Turns, entry: tuple[int, ...] | None) -> Iterator[str]:
    for index, rolls in enumerate(turns):
        line = words.DAILY_TURN.format(turn=index + 1, dice=tell_turn(rolls))
        if entry:
            number = entry[index]
            line += words.GOING_FOR.format(number=number, points=daily.banked(rolls, number))
        yield line
    best = words.BEST_POSSIBLE.format(best=daily.best_score(turns))
    yield words.SCORE.format(score=sum(daily.turn_scores(turns, entry))) + best if entry else best
