"""News of tournaments in words."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import assert_never
from zoneinfo import ZoneInfo

from bot.games.brackets import Format, most_players
from bot.model import tournaments as model
from bot.model.commands import Command
from bot.model.people import Platform
from bot.model.tournaments import Event, Stage, Tournament, TournamentNews
from bot.text import brackets as told
from bot.text import formats, next_steps, series, standings
from bot.text.clocks import tell_clock
from bot.text.names import isolated
from bot.text.phrases import OBSTACLES, You, count
from bot.text.refereeing import HELD
from bot.text.reports import Report, TextStyle
from bot.text.schedules import describe, zone_name

_MOST_ITEMS = _FEW_PLACES = 16
_STAGES = {
    Stage.SCHEDULED: "Starts {start}.",
    Stage.SIGN_UP: "Starts {start}. You can join now.",
    Stage.CHECK_IN: "Starts {start}. Check in now.",
    Stage.RUNNING: "Under way since {start}.",
}
_CLOSINGS = {
    Event.TOO_FEW: "{title} is called off: fewer than two players checked in.",
    Event.MISSED: "{title} is called off: I could not start it on time.",
    Event.SKIPPED: "{title} won't be held on {start}: that date is skipped.",
    Event.ENDED: "{title} is called off.",
    Event.CLOSED_EARLY: "{title} is closed early. Games under way are played out, but don't count.",
}
DATES_MOVED = {
    model.DatesMoved.NEXT: "That moves only the next date.",
    model.DatesMoved.EVERY: "That moves every date, not just the next.",
    model.DatesMoved.ENDS_SERIES: "It would then run only once.",
}
_QUESTIONS: dict[type[Command], str] = {
    model.DropPlayer: "Take that player out of {title}?",
    model.EditTournament: "Change {title} as you said?",
    model.Leave: "Take you out of {title}?",
    model.StartTournament: "Start {title} now, with everyone who has joined?",
    model.SkipTournament: "Call off {title} this time?",
    model.EndTournament: "End {title}? That can't be undone.",
}


def heading(tournament: Tournament, escape: Callable[[str], str] = str) -> str:
    title, name = f"Tournament #{tournament.number}", tournament.plan.name
    if name:
        title = f"{escape(isolated(name))} (#{tournament.number})"
    if tournament.edition > 1:
        title += f", edition {tournament.edition}"
    return f"{title}: {told.tell_plan(tournament.plan)}"


def question(command: Command) -> str:
    """Ask whether a loosely worded post meant this."""
    number = command.number if isinstance(command, model.TournamentCommand) else None
    title = "the tournament" if number is None else f"tournament #{number}"
    match command:
        case model.CreateTournament(options):
            kind = {Format.ARENA: "an arena", Format.SWISS: "a Swiss", None: "a tournament"}
            when = f" for “{options.when}”" if options.when else ""
            return f"Set up {kind.get(options.format, kind[None])}{when}?"
        case model.EditTournament(options) if options == model.Options(options.when or ""):
            return f"Move {title} to “{options.when}”?"
        case _:
            return _QUESTIONS[type(command)].format(title=title)


def which_date(tournament: Tournament) -> str:
    return f"That is the one on {_local_time(tournament, tournament.starts_at)}."


def report_tournament(outcome: model.TournamentReport, style: TextStyle) -> Report:
    if isinstance(outcome, model.TournamentsShown):
        return _help(style) if outcome.is_help else _list(outcome.tournaments, style)
    if not isinstance(outcome, TournamentNews):
        assert_never(outcome)
    tournament, event = outcome.tournament, outcome.event
    title, start = series.title(tournament, style), start_time(tournament, style)
    if told_of_series := series.report_series(outcome, style, start):
        return told_of_series
    if event in _CLOSINGS:
        tail = []
        if outcome.next_start:
            tail = [f"The next starts {start_time(tournament, style, outcome.next_start)}."]
            if event is Event.ENDED:
                tail.append(f"To call off every date, use {style.command('tournament end')} again.")
        elif event is Event.ENDED and tournament.plan.schedule.repeats and not tournament.bracket:
            tail = ["So is every later date."]
        return Report([_CLOSINGS[event].format(title=title, start=start)], tail=tail)
    if event is Event.ABOUT_TO_END:
        return _ask_to_end(tournament, style)
    if event is Event.PAUSED:
        where = f"Your tournament #{tournament.number} in <#{tournament.place.channel}>:"
        return Report([where, _paused(tournament)])
    if event is Event.EDITED and tournament.bracket:
        return Report([f"{title} goes on in <#{tournament.place.channel}>."])
    if outcome.person:
        return Report([_personal(outcome, style.name(outcome.person), style)])
    if event is Event.CHECK_IN:
        how = "Press **Check in**" if style.platform is Platform.DISCORD else "Say “here”"
        return Report([f"{title} starts {start}. {how} now, or you'll be left out."])
    if event is Event.MOVED:
        return Report([f"{title} has moved: it now starts {start}."])
    if event is Event.NO_ROOM:
        return Report([f"{title} has started, and no place came free. Sorry!"])
    if tournament.bracket:
        return _bracket(outcome, style)

    lead = {Event.EDITED: "Changed. ", Event.SIGN_UP: "Coming up: "}.get(event, "")
    head = [f"🏆 {lead}{heading(tournament, style.escape)}."]
    if event is Event.SHOWN:
        names = [style.name(each) for each in tournament.people]
        joined = f"{count(len(names), 'player')} so far:" if names else "Nobody has joined yet."
        return _cut([*head, f"Starts {start}.", joined], names, _joining(tournament, style), style)
    return _plan(head, tournament, style)


def places_left(tournament: Tournament) -> list[str]:
    """Speak of the cap only when it is near enough to matter."""
    left = tournament.plan.cap - len(tournament.entrants)
    if left <= 0:
        return ["It's full, but you can join the waitlist."]
    return [f"{count(left, 'place')} left."] if left <= _FEW_PLACES else []


def _plan(head: list[str], tournament: Tournament, style: TextStyle) -> Report:
    """Say how the time was read, so that a mistake shows before anyone has joined."""
    schedule = tournament.plan.schedule
    start, *later = (start_time(tournament, style, each) for each in tournament.next_starts)
    if style.platform is Platform.DISCORD and not schedule.repeats:
        # Each reader is shown their own time, which does not say what zone was taken.
        local = tournament.starts_at.astimezone(ZoneInfo(schedule.zone))
        start += f" ({local:%H:%M} {zone_name(schedule.zone)})"
    head = [*head, f"Starts {start}."]
    if style.platform is not Platform.BLUESKY:
        head += next_steps.how_decided(tournament.plan.terms.game)
    if schedule.repeats:
        head.append(f"It runs {describe(schedule)}.")
    if later and style.platform is not Platform.BLUESKY:
        head.append(f"After that: {'; '.join(later)}.")
    is_cap_told = tournament.stage.is_open and places_left(tournament)
    is_unlimited = tournament.plan.cap == most_players(tournament.plan.format)
    cap = [] if is_cap_told or is_unlimited else [f"Up to {tournament.plan.cap} players."]
    return Report(
        [*head, *tell_clock(tournament.plan.clock)],
        tail=_joining(tournament, style),
        asides=[*cap, formats.estimate(tournament), formats.how_it_works(tournament.plan.format)],
    )


def _ask_to_end(tournament: Tournament, style: TextStyle) -> Report:
    return Report(
        [
            f"End tournament #{tournament.number} for good?",
            f"It runs {describe(tournament.plan.schedule)}. "
            f"That calls off {start_time(tournament, style)} and every date after it.",
        ]
    )


def _personal(news: TournamentNews, name: str, style: TextStyle) -> str:
    tournament, event = news.tournament, news.event
    title, start = series.title(tournament, style, "tournament"), start_time(tournament, style)
    assert news.person is not None
    # Only at the terminal do several people read the answer to one.
    is_reader = isinstance(name, You) or (
        style.platform is not Platform.TERMINAL and event is not Event.DROPPED
    )
    who = "You're" if is_reader else f"{name} is"
    if event is Event.LEFT and tournament.bracket and tournament.plan.format is Format.ARENA:
        how = style.command("back", "tournament join")
        return f"{who} paused in {title}, with no points lost. To play on, use {how}."
    if event is Event.JOINED and tournament.bracket:
        when = "as soon as an opponent is free" if tournament.ends_at else "for the next round"
        call = series.promise(news, style, when, f"look for your match {when}")
        return f"{who} in {title}. {call[0].upper()}{call[1:]}."
    if event in (Event.LEFT, Event.DROPPED):
        which = "is under way" if tournament.bracket else f"starts {start}"
        words = f"{who} out of {title}, which {which}."
        if event is Event.LEFT and not tournament.bracket and tournament.has_regular(news.person):
            stop = style.command("leave all", "tournament leave every_date")
            words += f" {who} still in for later dates. To stop that, use {stop}."
        return words
    if event is Event.PROMOTED:
        return f"A place came free! {who} in {title}, which starts {start}."
    waiting = (tournament.place_of(news.person) or 0) - tournament.plan.cap
    if waiting > 0:
        words = f"{who} number {waiting} on the waitlist for {title}."
        if event is Event.HERE:
            call = series.promise(news, style, "if a place comes free", "look for a place then")
            return f"{words} It starts {start}, and {call}."
    else:
        words = f"{who} {'checked in' if event is Event.HERE else 'signed up'} for {title}."
    if event is Event.HERE:
        call = series.promise(news, style, "to your match", "look for your match then")
        return f"{words} It starts {start}, and {call}."
    when = "check in 15 minutes before"
    call = series.promise(news, style, f"to {when}", f"remember to {when}")
    return f"{words} It starts {start}, and {call}."


def _bracket(news: TournamentNews, style: TextStyle) -> Report:
    tournament, bracket = news.tournament, news.tournament.bracket
    assert bracket is not None
    names = [style.name(each) for each in tournament.people]
    head = f"{heading(tournament, style.escape)}, {count(bracket.size, 'player')}."
    is_whole = style.platform is Platform.TERMINAL
    if bracket.is_over:
        first, *rest = told.podium(bracket, names)
        champion = names[bracket.champion - 1] if bracket.champion else ""
        wins = "You win" if isinstance(champion, You) else f"{champion} wins"
        won = f"🏆 {wins}{standings.margin(bracket) if champion else ''}!"
        lead = [won] if bracket.champion else [head, first]
        tail = [head] if bracket.champion else []
        if news.next_start:
            when = start_time(tournament, style, news.next_start)
            how = style.command("join all", "tournament join every_date")
            tail.append(f"Next: {when}. For every date: {how}.")
        if is_whole:
            tail += told.whole(bracket, names)
        elif news.reader and not bracket.format.is_planned:
            tail.insert(0, standings.lines(bracket, names)[news.reader])
        return Report(lead, rest, tail)
    if tournament.stage is Stage.CALLED_OFF:
        return Report([head, "It was ended early."], told.whole(bracket, names) if is_whole else [])
    is_start = news.event is Event.STARTED
    if not (bracket.format.is_planned or is_start):
        return _standings(news, names, style)
    lines = told.whole(bracket, names) if is_whole else told.now_playing(bracket, names)
    if not bracket.format.is_planned:
        begun = f"It has started! {how_far(tournament, style)}"
        return _cut([head, begun], told.now_playing(bracket, names), [], style)
    return _cut([head, "It has started!"] if is_start else [head], lines, [], style)


def how_far(tournament: Tournament, style: TextStyle) -> str:
    """Say which round a Swiss is in, or when an arena ends."""
    assert tournament.bracket is not None
    if tournament.held_since:
        return f"{standings.stage(tournament.bracket)}. {HELD}"
    if tournament.ends_at is None:
        return f"{standings.stage(tournament.bracket)}."
    return f"It ends {start_time(tournament, style, tournament.ends_at)}."


def _standings(news: TournamentNews, names: list[str], style: TextStyle) -> Report:
    tournament, bracket = news.tournament, news.tournament.bracket
    assert bracket is not None
    head = [f"{heading(tournament)}, {count(bracket.size, 'player')}.", how_far(tournament, style)]
    table = standings.lines(bracket, names)
    if style.platform is Platform.TERMINAL:
        playing = [f"Playing now: {each}" for each in told.now_playing(bracket, names)]
        return Report(head, list(table.values()), [standings.KEYS[bracket.format], *playing])
    report = _cut(head, list(table.values()), [], style)
    return replace(report, kept=table.get(news.reader or 0))


def _help(style: TextStyle) -> Report:
    formats = "swiss, double" if style.platform is Platform.BLUESKY else "swiss, arena, double"
    return Report(
        [
            "Plan one: “tournament create swiss friday 7pm ET”.",
            f"Formats: single, {formats}, round robin.",
            "Players: join, here, leave, standings, my match.",
            "Organisers: “tournament” and list, edit, start, skip, end, pause or resume.",
            "To referee: “tournament award @name”, or replay, add, drop, disqualify.",
        ]
    )


def _list(tournaments: list[Tournament], style: TextStyle) -> Report:
    if not tournaments:
        how = style.command("tournament create daisy in 2h", "tournament create")
        return Report([f"No tournament is planned. {how} makes one."])
    items = [
        f"#{each.number} "
        + (f"{style.escape(isolated(each.plan.name))}: " if each.plan.name else "")
        + f"{told.tell_plan(each.plan)}. "
        + _STAGES[each.stage].format(start=start_time(each, style))
        + _pattern(each, style)
        + (f"\n{_paused(each)}" if each.paused_by else "")
        + (f"\n{HELD}" if each.held_since else "")
        for each in tournaments
    ]
    return Report(["Tournaments:"], items)


def _pattern(tournament: Tournament, style: TextStyle) -> str:
    schedule = tournament.plan.schedule
    if not (tournament.stage.is_upcoming and schedule.repeats):
        return ""
    is_cramped = style.platform is Platform.BLUESKY
    return " It repeats." if is_cramped else f" It runs {describe(schedule)}."


def _paused(tournament: Tournament) -> str:
    assert tournament.paused_by is not None
    return (
        f"⏸️ It is paused. {OBSTACLES[tournament.paused_by]} It goes on once I can post, "
        "or `/tournament edit` can choose another channel."
    )


def _cut(head: list[str], items: list[str], tail: list[str], style: TextStyle) -> Report:
    shown = items if style.platform is Platform.TERMINAL else items[:_MOST_ITEMS]
    return Report(head, shown, tail, len(items) - len(shown))


def _joining(tournament: Tournament, style: TextStyle) -> list[str]:
    if tournament.stage is Stage.SCHEDULED:
        return [f"Sign-up opens {count(model.SIGN_UP_LASTS.days, 'day')} before."]
    how = "Say “join” to play."
    if style.platform is Platform.DISCORD:
        how = f"To play, press **Join** in <#{tournament.place.channel}>."
    return [" ".join([how, *places_left(tournament)])]


def start_time(tournament: Tournament, style: TextStyle, at: datetime | None = None) -> str:
    at = at or tournament.starts_at
    return style.time(at) if style.platform is Platform.DISCORD else _local_time(tournament, at)


def _local_time(tournament: Tournament, at: datetime) -> str:
    zone = tournament.plan.schedule.zone
    local = at.astimezone(ZoneInfo(zone))
    return f"{local:%a} {local.day} {local:%b at %H:%M} {zone_name(zone)}"
