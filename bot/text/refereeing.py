"""An organiser's corrections in words."""

from datetime import datetime

from bot.model import refereeing as model
from bot.model.outcomes import Reason
from bot.model.people import Person, Platform
from bot.model.refereeing import Act, NamedFixture, Ruling, Which
from bot.model.tournaments import Stage, Tournament
from bot.text.brackets import tell_plan
from bot.text.phrases import Namer, You, count
from bot.text.reports import Report, TextStyle

HELD = "⏸️ An organiser has paused it. Clocks are stopped, and no new match opens."
NOT_A_MEMBER = "They aren't on this server. Invite them first."
WHICH = {Which.CURRENT: "The one they are due to play", Which.LAST: "The last that was decided"}
CAUSES = {
    Reason.WHICH_PLAYER: "Name one player, as in “tournament award @bob”.",
    Reason.REASON_TOO_LONG: "A reason can have up to {limit} characters. Say it again, shorter.",
    Reason.NOT_UNDER_WAY: (
        "That tournament isn't under way. If it is still to come, “tournament edit” can move it."
    ),
    Reason.NO_FIXTURE: (
        "They have no such match. I can change only the one that a player is due to play, or the "
        "last of theirs that was decided."
    ),
    Reason.OWN_FIXTURE: "That would change a match of your own. Ask another organiser.",
    Reason.BRING_BACK_ONESELF: "You can't bring yourself back. Ask another organiser.",
    Reason.BRING_BACK_FIRST: (
        "A player in that match has left or was taken out. “tournament add” brings them back."
    ),
    Reason.ALREADY_WON: "They have won that match already.",
    Reason.LATER_MATCH_BEGUN: (
        "It's too late: a match that depends on that result has begun, or is decided."
    ),
    Reason.ARENA_IS_OVER: "The arena is over, so nothing can be replayed. You can still award it.",
    Reason.ALREADY_ENTERED: "They are in that tournament already.",
    Reason.ALREADY_OUT: (
        "They have no match left in that tournament. To take them out of the next date, ask again "
        "once its sign-up is open."
    ),
    Reason.ON_THE_WAITLIST: "They are on its waitlist. “tournament edit” can allow more players.",
    Reason.TOO_LATE_TO_DISQUALIFY: (
        "That tournament has ended, so nobody can be disqualified. “tournament award” can still "
        "give a match of theirs to the opponent."
    ),
    Reason.KNOCKED_OUT: (
        "They have played all their matches. “tournament replay” or “tournament award” can "
        "change their last."
    ),
    Reason.NO_BYE_LEFT: (
        "There is no bye to seat them in: every first-round place is taken, or its holder has "
        "begun their next match."
    ),
    Reason.NOTHING_LEFT_TO_PLAY: "It's too late: they would have no match left to play.",
    Reason.CANNOT_CALL_THEM: (
        "I can't enter them, because I may not call them to their matches. Ask them to speak to "
        "me first, and to unmute me if they have muted me."
    ),
    Reason.ALREADY_PAUSED: "It is paused already. “tournament resume” starts it again.",
    Reason.NOTHING_TO_RESUME: "That tournament isn't paused.",
}
_DONE = {
    Act.AWARD: "{by} awarded {player} the win over {opponent} ({round}).",
    Act.REPLAY: "{by} ordered a replay of {player} v {opponent} ({round}).",
    Act.ADD: "{by} added {player}{to_play}.",
    Act.BRING_BACK: "{by} brought {player} back{to_play}.",
    Act.DISQUALIFY: "{by} disqualified {player}.",
    Act.PAUSE: "{by} paused it. Clocks are stopped, and no new match opens.",
    Act.RESUME: "{by} resumed it. Clocks are running again.",
}
_QUESTIONS = {
    Act.AWARD: "Award that player their match in {title}?",
    Act.REPLAY: "Replay that player's match in {title}?",
    Act.ADD: "Add that player to {title}?",
    Act.DISQUALIFY: "Disqualify that player from {title}?",
    Act.PAUSE: "Pause {title} for everyone, until you resume it?",
    Act.RESUME: "Resume {title}?",
}
_STANDS = {Stage.RUNNING: "under way", Stage.FINISHED: "finished"}


def question(command: model.RefereeCommand) -> str:
    title = "the tournament" if command.number is None else f"tournament #{command.number}"
    # A question names nobody, since it is not yet known that they are in the event.
    return _QUESTIONS[command.act].format(title=title)


def which_match(fixture: NamedFixture, name: Namer) -> str:
    return f"That match is {_fixture(fixture, name)}."


def report_ruling(ruling: Ruling, style: TextStyle) -> Report:
    def name(person: Person) -> str:
        named = style.name(person)
        return "you" if isinstance(named, You) else named

    fixture = ruling.fixture
    opponent = name(fixture.players[1]) if fixture else ""
    done = _DONE[ruling.act].format(
        by="you" if ruling.is_receipt else name(ruling.by),
        player=name(ruling.player) if ruling.player else "",
        opponent=opponent,
        round=fixture.title if fixture else "",
        to_play=f", to play {opponent}" if fixture else "",
    )
    head = [f"⚖️ Tournament #{ruling.number}: {done}"]
    tail = [f"Reason: “{style.escape(ruling.reason)}”"] if ruling.reason else []
    if tail and style.platform is Platform.BLUESKY:
        return Report(head, tail=tail)
    if ruling.other and ruling.which:
        other = Which.LAST if ruling.which is Which.CURRENT else Which.CURRENT
        how = f"set `match` to {other}" if style.platform is Platform.DISCORD else f"add “{other}”"
        tail.append(
            f"That was their {ruling.which} match. For {_fixture(ruling.other, name)}, {how}."
        )
    if ruling.redrawn:
        tail.append(f"That calls off {count(ruling.redrawn, 'pairing')} not yet begun.")
    if ruling.is_held and (ruling.act is not Act.PAUSE or ruling.is_receipt):
        tail.append(f"It stays paused until {style.command('tournament resume')}.")
    return Report(head, tail=tail)


def suggestion(tournament: Tournament, now: datetime) -> str:
    """Describe a tournament in the list that completes its number."""
    days = (tournament.starts_at - now).days
    due = f"starts in {count(days, 'day')}" if days > 0 else "starts within a day"
    is_held = tournament.held_since and tournament.stage is Stage.RUNNING
    stands = "paused" if is_held else _STANDS.get(tournament.stage, due)
    return f"#{tournament.number}, {stands}: {tell_plan(tournament.plan)}"


def _fixture(fixture: NamedFixture, name: Namer) -> str:
    return f"{' v '.join(map(name, fixture.players))} ({fixture.title})"
