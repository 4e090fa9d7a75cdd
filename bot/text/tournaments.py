"""News of tournaments in words."""

from datetime import datetime
from typing import assert_never
from zoneinfo import ZoneInfo

from bot.model import tournaments as model
from bot.model.commands import Command
from bot.model.people import Platform
from bot.model.tournaments import Event, Stage, Tournament, TournamentNews
from bot.text import brackets as told
from bot.text.phrases import OBSTACLES, count
from bot.text.reports import Report, TextStyle
from bot.text.schedules import describe

_MOST_ITEMS = 16
_STAGES = {
    Stage.SCHEDULED: "starts {start}",
    Stage.SIGN_UP: "sign-up is open, starts {start}",
    Stage.CHECK_IN: "check-in is open, starts {start}",
    Stage.RUNNING: "under way since {start}",
}
_CLOSINGS = {
    Event.TOO_FEW: "{title} is called off: fewer than two players checked in.",
    Event.MISSED: "{title} is called off: I could not start it on time.",
    Event.SKIPPED: "{title} is skipped this time.",
    Event.ENDED: "{title} has been ended.",
}
_QUESTIONS: dict[type[Command], str] = {
    model.Leave: "Take you out of {title}?",
    model.StartTournament: "Start {title} now, with everyone who has joined?",
    model.SkipTournament: "Call off {title} this time?",
    model.EndTournament: "End {title}? That can't be undone.",
}


def heading(tournament: Tournament) -> str:
    return f"Tournament #{tournament.number}: {told.tell_plan(tournament.plan)}"


def question(command: Command) -> str:
    """Ask whether a loosely worded post meant this."""
    number = command.number if isinstance(command, model.TournamentCommand) else None
    title = "the tournament" if number is None else f"tournament #{number}"
    match command:
        case model.CreateTournament(options):
            return f"Set up a tournament for “{options.when}”?"
        case model.EditTournament(options):
            return f"Move {title} to “{options.when}”?"
        case _:
            return _QUESTIONS[type(command)].format(title=title)


def report_tournament(outcome: model.TournamentReport, style: TextStyle) -> Report:
    if isinstance(outcome, model.TournamentsShown):
        return _list(outcome.tournaments, style)
    if not isinstance(outcome, TournamentNews):
        assert_never(outcome)
    tournament, event = outcome.tournament, outcome.event
    title, start = f"Tournament #{tournament.number}", _time(tournament, style)
    if event in _CLOSINGS:
        tail = []
        if outcome.next_start:
            tail = [f"The next starts {_time(tournament, style, outcome.next_start)}."]
            if event is Event.ENDED:
                tail.append(f"{style.command('tournament end')} again stops the schedule.")
        return Report([_CLOSINGS[event].format(title=title)], tail=tail)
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
    head = [f"🏆 {lead}{heading(tournament)}."]
    if event is Event.SHOWN:
        names = [style.name(each) for each in tournament.people]
        head.append(f"Starts {start}. Signed up: {len(names)}.")
        return _cut(head, names, [_how_to_join(tournament, style)], style)
    starts = [_time(tournament, style, each) for each in tournament.next_starts]
    if event is Event.SIGN_UP or len(starts) == 1:
        head.append(f"Starts {start}.")
    else:
        head.append(f"Next starts: {'; '.join(starts)}.")
    schedule = tournament.plan.schedule
    is_roomy = schedule.repeats and style.platform is not Platform.BLUESKY
    repeats = [f"It runs {describe(schedule)}."] if is_roomy else []
    return Report(head, tail=[*repeats, _how_to_join(tournament, style)])


def _personal(news: TournamentNews, name: str, style: TextStyle) -> str:
    tournament = news.tournament
    title, start = f"tournament #{tournament.number}", _time(tournament, style)
    assert news.person is not None
    waiting = (tournament.place_of(news.person) or 0) - tournament.plan.cap
    if news.event in (Event.LEFT, Event.DROPPED):
        if tournament.bracket:
            return f"Out of {title}, the one under way: {name}."
        return f"Out of {title}, the one that starts {start}: {name}."
    if news.event is Event.PROMOTED:
        return f"A place came free: you're in {title}, which starts {start}."
    words = f"Signed up for {title}: {name}. It starts {start}."
    if news.event is Event.HERE:
        words = f"Checked in for {title}: {name}. It starts {start}."
    if waiting > 0:
        words += f" Number {waiting} on the waitlist: a place comes free if someone is missing."
    if news.event is Event.JOINED:
        words += " I'll call you to check in 15 minutes before."
    return words


def _bracket(news: TournamentNews, style: TextStyle) -> Report:
    tournament, bracket = news.tournament, news.tournament.bracket
    assert bracket is not None
    names = [style.name(each) for each in tournament.people]
    head = f"{heading(tournament)}, {count(bracket.size, 'player')}."
    is_whole = style.platform is Platform.TERMINAL
    if bracket.is_over:
        first, *rest = told.podium(bracket, names)
        return Report([head, first], rest, told.whole(bracket, names) if is_whole else [])
    if tournament.stage is Stage.CALLED_OFF:
        return Report([head, "It was ended early."], told.whole(bracket, names) if is_whole else [])
    is_start = news.event is Event.STARTED
    lines = told.whole(bracket, names) if is_whole else told.now_playing(bracket, names)
    return _cut([head, "It has started!"] if is_start else [head], lines, [], style)


def _list(tournaments: list[Tournament], style: TextStyle) -> Report:
    if not tournaments:
        how = style.command("tournament create daisy in 2h", "tournament create")
        return Report([f"No tournament is planned. {how} makes one."])
    items = [
        f"#{each.number} {told.tell_plan(each.plan)}: "
        + _STAGES[each.stage].format(start=_time(each, style))
        + (f"\n{_paused(each)}" if each.paused_by else "")
        for each in tournaments
    ]
    return Report(["Tournaments:"], items)


def _paused(tournament: Tournament) -> str:
    assert tournament.paused_by is not None
    return (
        f"⏸️ It is paused. {OBSTACLES[tournament.paused_by]} It goes on once I can post, "
        "or `/tournament edit` can choose another channel."
    )


def _cut(head: list[str], items: list[str], tail: list[str], style: TextStyle) -> Report:
    shown = items if style.platform is Platform.TERMINAL else items[:_MOST_ITEMS]
    return Report(head, shown, tail, len(items) - len(shown))


def _how_to_join(tournament: Tournament, style: TextStyle) -> str:
    if tournament.stage is Stage.SCHEDULED:
        return f"Sign-up opens {count(model.SIGN_UP_LASTS.days, 'day')} before."
    room = f"There is room for {tournament.plan.cap}."
    if style.platform is Platform.DISCORD:
        return f"Sign-up is open in <#{tournament.place.channel}>. {room}"
    return f"Say “join” to play. {room}"


def _time(tournament: Tournament, style: TextStyle, at: datetime | None = None) -> str:
    zone = ZoneInfo(tournament.plan.schedule.zone)
    return style.time((at or tournament.starts_at).astimezone(zone))
