"""A tournament's title, its series, and news that is for certain players."""

from collections import Counter

from bot.games.brackets import Format
from bot.model.next_steps import NextStep
from bot.model.people import Platform
from bot.model.tournaments import MOST_MISSED, Event, Tournament, TournamentNews
from bot.text import next_steps
from bot.text.names import isolated
from bot.text.phrases import You, count, listed
from bot.text.refereeing import HELD
from bot.text.reports import Report, TextStyle

_CALLS = {
    Event.BYE: "{who} a bye in {title}. {bye} Your next match opens when its opponent is known.",
    Event.PLACE_GAINED: "{Title} is bigger now, so {who} a place. It starts {start}.",
    Event.PLACE_LOST: "{Title} is smaller now, so {who} moved to its waitlist.",
    Event.LEFT_OUT: "{Title} was started early, and {who} been left out for not checking in.",
    Event.MISSED_TOO_MANY: (
        "{who} missed {most} dates of {title} in a row, so I've ended the sign-up for every date. "
        "To renew it, use {renew}."
    ),
}
_PLACES = ("the winner of", "in second place in", "in third place in")
_OWN = (Event.JOINED_ALL, Event.LEFT_ALL, Event.NEXT, Event.WINNERS)


def title(tournament: Tournament, style: TextStyle, word: str = "Tournament") -> str:
    if name := tournament.plan.name:
        return f"{style.escape(isolated(name))} (#{tournament.number})"
    return f"{word} #{tournament.number}"


def promise(news: TournamentNews, style: TextStyle, call: str, instead: str) -> str:
    """Promise a call, but not to someone who has muted the bot."""
    if news.is_muted and style.platform is not Platform.TERMINAL:
        return f"you've muted me, so {instead}"
    return f"I'll call you {call}"


def report_series(news: TournamentNews, style: TextStyle, start: str) -> Report | None:
    tournament, event = news.tournament, news.event
    if event not in (*_CALLS, *_OWN):
        return None
    named = title(tournament, style, "tournament")
    if event in _CALLS:
        names = [style.name(each) for each in news.about]
        who = "you have"
        if names and not (len(names) == 1 and isinstance(names[0], You)):
            who = f"{listed(names, 'and')} {'has' if len(names) == 1 else 'have'}"
        bye = "It is a point." if tournament.plan.format is Format.SWISS else "No game this round."
        words = _CALLS[event]
        who = "You have" if words.startswith("{who}") and who == "you have" else who
        values = {
            "title": named,
            "Title": title(tournament, style),
            "renew": style.command("join all", "tournament join every_date"),
        }
        return Report([words.format(who=who, start=start, bye=bye, most=MOST_MISSED, **values)])
    if event is Event.WINNERS:
        return _winners(news, style)
    assert news.person is not None
    name = style.name(news.person)
    is_reader = isinstance(name, You) or style.platform is not Platform.TERMINAL
    who = "You're" if is_reader else f"{name} is"
    if event is Event.LEFT_ALL:
        return Report([f"{who} no longer signed up for any date of {named}."])
    if event is Event.NEXT:
        return Report([_next(news, style, who, start)])
    stop = style.command("leave all", "tournament leave every_date")
    is_waiting = (tournament.place_of(news.person) or 0) > tournament.plan.cap
    call = promise(news, style, "to check in each time", "check in each time without a call")
    return Report(
        [
            f"{who} signed up for every date of {named}.",
            f"Next: {start}{' (waitlist)' * is_waiting}, and {call}.",
        ],
        tail=[f"To stop, use {stop}, or miss {MOST_MISSED} in a row."],
    )


def _next(news: TournamentNews, style: TextStyle, who: str, start: str) -> str:
    tournament, person = news.tournament, news.person
    assert person is not None
    named, seed = title(tournament, style, "tournament"), tournament.place_of(person)
    if seed is None:
        return f"{who} not in {named}."
    if (bracket := tournament.bracket) is None:
        where = "on the waitlist" if seed > tournament.plan.cap else "signed up"
        return f"{who} {where} for {named}, which starts {start}."
    if bracket.is_over:
        for place, seeds in zip(_PLACES, bracket.podium(), strict=False):
            if seed in seeds:
                return f"{who} {place} {named}, which is over."
        return f"{who} not in the top three of {named}, which is over."
    step = tournament.next_for(person)
    if step in (NextStep.PLAYING, NextStep.WAITING) and not tournament.has_match(person):
        if tournament.held_since:
            return "An organiser has paused the tournament. Your next match opens when they resume."
        if bracket.format is Format.SWISS:
            left = count(len(bracket.open()), "table")
            return f"{who} waiting for the next round. This one has {left} to finish."
        for fixture in bracket.fixtures():
            if fixture.how is None and set(fixture.seeds) == {seed, None}:
                return f"{bracket.title(fixture)}: {who} waiting for an opponent to come through."
        return f"{who} waiting for an opponent to be free."
    for fixture in bracket.open() if step is NextStep.PLAYING else ():
        if seed in fixture.seeds:
            rival = next(tournament.people[e - 1] for e in fixture.seeds if e and e != seed)
            held = f" {HELD}" if tournament.held_since else ""
            return f"{bracket.title(fixture)}: {who} playing {style.name(rival)}.{held}"
    how = next_steps.PRESS_BACK if style.platform is Platform.DISCORD else next_steps.SAY_BACK
    return next_steps.step_of(step, who, how)


def _winners(news: TournamentNews, style: TextStyle) -> Report:
    named = title(news.tournament, style, "tournament")
    if not news.winners:
        return Report([f"Nobody has won {named} yet."])
    items = [f"Edition {edition}: {style.name(person)}" for edition, person in news.winners]
    wins = Counter(person.uid for _, person in news.winners if person.key)
    tail = [
        f"Most of these: {listed([style.name(p) for p in best.values()], 'and')}, with {most}."
        for most in [max(wins.values(), default=0)]
        if most > 1 and (best := {p.uid: p for _, p in news.winners if wins[p.uid] == most})
    ]
    return Report([f"Latest winners of {named}:"], items, tail)
