import pytest

from bot.parsing.time_controls import TypedClock, read_clock
from bot.parsing.tournament_options import read_options

CLOCKS = {
    "clock 5+3": TypedClock(bank=300, increment=3),
    "Clock: 5 + 3": TypedClock(bank=300, increment=3),
    "5 min + 2s": TypedClock(bank=300, increment=2),
    "3|2": TypedClock(bank=180, increment=2),
    "0.5+0": TypedClock(bank=30, increment=0),
    "with a 5+3 clock": TypedClock(bank=300, increment=3),
    "time control 3m+2s a move": TypedClock(bank=180, increment=2),
    "3 minutes and 3 s a press": TypedClock(bank=180, increment=3),
    "5 minutes each": TypedClock(bank=300),
    "bank of 2 minutes": TypedClock(bank=120),
    "1 day a move": TypedClock(move=86_400),
    "a day per turn": TypedClock(move=86_400),
    "half an hour a move": TypedClock(move=1800),
    "12h per move": TypedClock(move=43_200),
    "1h30m/move": TypedClock(move=5400),
    "clock 1 min 30s a move": TypedClock(move=90),
    "5+3, 30s a move": TypedClock(30, 300, 3),
    "clock 10 minutes": TypedClock(either=600),
    "5 minute clock": TypedClock(either=300),
    "clock 5": TypedClock(bank=300),
    "no bank": TypedClock(no_bank=True),
    "clock default": TypedClock(default=True),
}
STARTS = [
    "in 2h",
    "in 5 minutes",
    "in 1h 30m",
    "in an hour",
    "friday 7pm UTC+2",
    "tomorrow 19:00 +2",
    "tomorrow 19h+2",
    "friday 7 o'clock",
    "friday 7 o clock",
    "every day 18:00",
    "19h each friday",
]


@pytest.mark.parametrize(("words", "meant"), CLOCKS.items())
def test_a_clock_is_read_beside_any_start_and_leaves_it_whole(words, meant):
    for start in STARTS:
        for text in (f"{start} {words}", f"daisy {words} {start}"):
            options = read_options(text)
            assert (options.when, read_clock(options.clock)) == (start, meant), text


@pytest.mark.parametrize("start", [*STARTS, "30 minutes", "7 o'clock tomorrow"])
def test_a_start_is_no_clock(start):
    options = read_options(start)
    assert (options.when, options.clock) == (start, None)


@pytest.mark.parametrize("words", ["", "fast", "5+3 3+2", "5+3 no bank", "-5+3", "5+3+1"])
def test_what_is_no_clock_is_not_guessed_at(words):
    assert read_clock(words) is None


@pytest.mark.parametrize("words", ["30s a move", "5+3", "clock 5 min", "5 min + 2s", "2m each"])
def test_an_arenas_length_is_no_clock(words):
    for text in (f"arena for 45m {words} in 2h", f"in 2h {words} arena for 45m"):
        options = read_options(text)
        assert (options.minutes, options.when) == (45, "in 2h"), text
        assert read_clock(options.clock) == read_clock(words)
