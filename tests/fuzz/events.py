"""A tournament's options and clock. An input to `options` is `OPTIONS|EDIT`, for the real house."""

from functools import cache

from bot.games.brackets import MOST_ROUNDS, Format, most_players
from bot.model import time_control as limits
from bot.model import tournaments as model
from bot.parsing import talk
from bot.parsing.time_controls import read_clock, take_clock
from bot.terminal.speakers import person_named
from tests.fuzz.inputs import FOLDER, assert_storable, keep_open, of_text, run
from tests.support.club import open_club


@cache
def _club():
    return keep_open(open_club(FOLDER / "events.db"))


@of_text
def options(text):
    run(_organise(_club(), *text.partition("|")[::2]))


async def _organise(club, first, edit):
    made = await _send(club, f"tournament create {first}", model.CreateTournament)
    if made:
        await _send(club, f"tournament edit {edit}", model.EditTournament)
        ended = await club.send("olga", model.EndTournament(tournament_id=made.id))
        assert ended.event is model.Event.ENDED
        club.adapter.shown.clear()


async def _send(club, words, kind):
    """Return the tournament, unless the words are no such command or are refused."""
    meanings = [each.command for each in talk.read(words, person_named).readings]
    if not (command := next((each for each in meanings if isinstance(each, kind)), None)):
        return None
    if (outcome := await club.send("olga", command)).kind == "refusal":
        return None
    assert outcome.tournament.starts_at > club.clock()
    _check(outcome.tournament.plan)
    return outcome.tournament


def _check(plan):
    assert_storable(plan)
    assert 2 <= plan.cap <= most_players(plan.format)
    assert plan.best_of in model.BEST_OF
    assert len(plan.name) <= model.LONGEST_NAME
    assert plan.rounds is None or (plan.format is Format.SWISS and 1 <= plan.rounds <= MOST_ROUNDS)
    assert (plan.minutes is not None) == (plan.format is Format.ARENA)
    assert plan.minutes is None or model.SHORTEST_ARENA <= plan.minutes <= model.LONGEST_ARENA
    clock = plan.clock
    assert limits.SHORTEST_MOVE <= clock.move_seconds <= limits.LONGEST_MOVE
    assert clock.bank_seconds == 0 or clock.bank_seconds >= limits.SHORTEST_BANK
    assert clock.bank_seconds <= limits.LONGEST_BANK
    assert 0 <= clock.increment_seconds <= limits.LONGEST_INCREMENT


@of_text
def clocks(text):
    words, rest = take_clock(text)
    if words is None:
        assert rest.split() == text.split()
    for each in filter(None, (text, words)):
        if typed := read_clock(each):
            lengths = typed.move, typed.bank, typed.increment, typed.either
            assert typed.no_bank or typed.default or any(n is not None for n in lengths)
            assert all(n is None or n >= 0 for n in lengths)
            assert read_clock(f"  {each} ") == typed


SEEDS = {
    "options": [
        "7up round robin best of three cap 8 in 2h|double elimination to 30",
        "swiss with five rounds 5+3 tomorrow 7pm London|3 rounds no bank",
        "arena for 45 minutes every friday 19:00 ET|an hour and a half",
        'called "Tuesday Dice" first to 25 up to 16 players in 3 days|named Cup, 1 day a move',
        "knockout bo5 clock 2 min + 2s saturday noon UTC|move it to 11 March",
    ],
    "clocks": (
        "5+3;5 min + 2s;1 day a move;no bank;default clock;time control: half an hour each;"
        "in 1h 30m with a 3 minute bank and 2 seconds increment;30s per move, bank of 2.5m plus 1"
    ).split(";"),
}
