"""The messages of a dice match: its header, board, nudge and result."""

from datetime import datetime
from enum import StrEnum
from zlib import crc32

from discord import ButtonStyle
from discord.utils import format_dt

from bot.config import ClockSettings
from bot.games.glazes import GLAZES
from bot.games.table import BOT_SEAT, Verb
from bot.house import move_seconds, seconds_for_this_move
from bot.model.match import Match, Phase
from bot.model.next_steps import NextStep
from bot.model.outcomes import Nudge
from bot.model.pages import match_path, page_token
from bot.pictures.frame import Picture
from bot.text import fairness, history, next_steps, phrases
from bot.text.clocks import PAUSED, PAUSED_READY, exactly, tell_banks, tell_clock
from bot.text.discord import beacon
from bot.text.discord import boards as say
from bot.text.names import isolated
from bot.text.narrator import narrate
from cogs.views import beacon_lines, daisy_board, sevenup_board
from cogs.views.markdown import escape, mention, name, small, unseen
from cogs.views.panel import Button, Panel, move_button
from cogs.views.thread_titles import thread_title
from cogs.views.tournament_panels import back_button

# The one list of dice games in `cogs`. Their slash commands are in `commands/dice_games.py`.
_BOARDS = {"daisy": daisy_board, "sevenup": sevenup_board}


class MatchAction(StrEnum):
    """Buttons that are not moves. Posted buttons hold these values, so they never change."""

    ACCEPT = "accept"
    LUCKY_ACCEPT = "lucky-accept"
    LUCKY_ROLL = "lucky-roll"
    DECLINE = "decline"
    CANCEL = "cancel"
    REMATCH = "rematch"
    DOWNLOAD = "download"
    SAVE = "save"
    READY = "ready"
    LUCKY_READY = "lucky-ready"
    FAIRNESS = "fairness"
    REFRESH = "refresh"


def mark(match: Match, part: str) -> str:
    """Return the small print by which a message can be found again in a channel's history."""
    if part == "nudge":
        # The id would mean nothing to its reader. No notification has the number 0.
        return unseen(0) + unseen(crc32(match.id.encode()))
    return _visible_mark(match, part)


def marks(match: Match, part: str) -> tuple[str, str]:
    """Return the mark, and the one that the first release would have sent."""
    return mark(match, part), _visible_mark(match, part)


def _visible_mark(match: Match, part: str) -> str:
    return f"{part.capitalize()} {match.id}"


def pledge_line(match: Match, part: str) -> str:
    return f"{mark(match, part)} · {say.PLEDGE.format(pledge=match.pledge)}"


def _pledged(match: Match, part: str) -> str:
    pledge = small(pledge_line(match, part))
    if part != "board":
        pledge = "\n".join([*beacon_lines.withdrawn(match), pledge])
    if match.phase.is_live:
        return "\n".join([*beacon_lines.before_play(match), pledge])
    return "\n".join([*beacon_lines.called_off(match, match.unplayed_secret), pledge])


def _with_lucky_phrase(match: Match, part: str) -> str:
    """The small print under the buttons that start a match."""
    *promise, pledge = _pledged(match, part).splitlines()
    return "\n".join([*promise, small(beacon.WHY_LUCKY if promise else say.WHY_LUCKY), pledge])


def _move_time(match: Match, clocks: ClockSettings) -> str:
    return phrases.duration(move_seconds(match, clocks))


def board_link(url: str) -> Button:
    return Button(say.GO_TO_BOARD, url)


def page_button(site: str, match_id: str, secret: str) -> Button:
    """With its token, so that it works whether or not the match is published."""
    return Button(say.MATCH_PAGE, site + match_path(match_id, page_token(secret)))


def thread_name(match: Match) -> str:
    game = match.berth.title if match.berth else narrate(match, name).title()
    return thread_title(f"{game}: ", [player.person for player in match.players])


def _title(match: Match) -> str:
    event = match.berth.event_name if match.berth else ""
    named = f"{escape(isolated(event))} · " if event else ""
    return f"{named}{phrases.round_of(match)}{narrate(match, name).title()}"


def header(match: Match, clocks: ClockSettings) -> Panel:
    """The message in the channel: first the challenge, then the match's summary."""
    narrator = narrate(match, name)
    title = f"### 🎲 {_title(match)}"
    colour = GLAZES[match.player(1).glaze].face
    if match.phase is Phase.CHALLENGE:
        lapse = phrases.duration(clocks.challenge_seconds)
        limits = say.ACCEPT_WITHIN.format(time=lapse, move=_move_time(match, clocks))
        if match.invited:
            limits += f" {say.WHO_DECLINES}"
        answers = [
            move_button(match, say.ACCEPT, MatchAction.ACCEPT, ButtonStyle.success),
            move_button(match, say.LUCKY_ACCEPT, MatchAction.LUCKY_ACCEPT),
            move_button(match, say.DECLINE if match.invited else say.CANCEL, MatchAction.DECLINE),
        ]
        invitation = phrases.invitation(
            match, lambda person: mention(person) if person is match.invited else name(person)
        )
        return Panel(
            "\n".join([title, f"**{invitation}**", *narrator.rules(), limits]),
            [answers],
            _with_lucky_phrase(match, "match"),
            colour,
            pings=[match.invited] if match.invited else [],
        )
    if match.result:
        body = [narrator.result()]
    elif match.phase.is_live:
        names = (f"**{name(each.person)}**" for each in match.players)
        body = [say.versus(*names), *narrator.rules(), say.BOARD_BELOW]
    else:
        body = [phrases.closing(match, name)]
    return Panel("\n".join([title, *body]), small_print=_pledged(match, "match"), colour=colour)


def board(match: Match, clocks: ClockSettings, runs_out: datetime | None = None) -> Panel:
    narrator = narrate(match, name)
    title = f"### {_title(match)}"
    people = [player.person for player in match.players]
    if match.phase is Phase.SOLO:
        start = [
            move_button(match, say.ROLL, Verb.THROW, ButtonStyle.primary),
            move_button(match, say.LUCKY_ROLL, MatchAction.LUCKY_ROLL),
            move_button(match, say.CANCEL, MatchAction.CANCEL),
        ]
        ask = say.FIRST_ROLL.format(player=mention(people[0]))
        small_print = _with_lucky_phrase(match, "board")
        return Panel("\n".join([title, ask, *narrator.rules()]), [start], small_print, pings=people)
    if match.berth and match.phase is Phase.READY:
        seats = [
            f"{'✅' if seat in match.ready else '⏳'} {mention(person)}"
            for seat, person in enumerate(people, 1)
        ]
        limit = exactly(match.berth.ready_seconds)
        ask = PAUSED_READY if match.is_paused else say.PRESS_READY.format(limit=limit)
        ask = "\n".join(
            [
                *([beacon.READY_AGAIN] if match.waited_from else []),
                ask,
                *next_steps.how_decided(match.game.name),
                *map(small, tell_clock(match.berth.clock)),
            ]
        )
        sit = [
            move_button(match, say.READY, MatchAction.READY, ButtonStyle.success),
            move_button(match, say.LUCKY_READY, MatchAction.LUCKY_READY),
        ]
        return Panel(
            "\n".join([title, *seats, ask]),
            # Only the press that starts the match salts it.
            [sit if match.ready else sit[:1]],
            _pledged(match, "board"),
            pings=people,
        )
    if match.phase is Phase.BEACON:
        seated = say.versus(*(name(each) if each.is_bot else mention(each) for each in people))
        limit = beacon.EVENT_WAITS if match.berth else beacon.OR_CALLED_OFF
        return Panel(
            "\n".join([title, seated, beacon.MATCH_WAITS, small(limit)]),
            [[move_button(match, beacon.REFRESH, MatchAction.REFRESH)]],
            _pledged(match, "board"),
            pings=people,
        )
    if match.dice is None:
        lines = [title, phrases.closing(match, name), *_next_steps(match)]
        foot = _pledged(match, "board") if match.unplayed_secret else small(mark(match, "board"))
        return Panel("\n".join(lines), [_way_back(match)], foot)
    drawn = _BOARDS[match.game.name]
    lines = [title, *drawn.lines(match, match.game), ""]
    small_print = small(mark(match, "board"))
    if match.awaited is None:
        return Panel("\n".join([*lines, f"**{narrator.result()}**"]), small_print=small_print)
    up = match.awaited
    lines += [*tell_banks(match, name), *([PAUSED] if match.is_paused else [])]
    lines += next_steps.not_counted(match)
    lines.append(say.YOUR_TURN.format(player=mention(up.person)))
    lines.append(small(*_guidance(match, clocks, runs_out)))
    lead = say.BOARD_AGAIN.format(player=name(up.person))
    if not (match.is_solo or match.game.turns_played or match.game.rolls):
        lead = say.MATCH_IS_ON.format(
            first=name(people[0]), second=name(people[1]), up=name(up.person)
        )
    rows, colour = drawn.buttons(match, match.game), GLAZES[up.glaze].face
    return Panel("\n".join(lines), rows, small_print, colour, pings=people, lead=lead)


def _guidance(match: Match, clocks: ClockSettings, runs_out: datetime | None) -> list[str]:
    """Tell the player who is up what the buttons do, and how long they have."""
    game, drawn = match.game, _BOARDS[match.game.name]
    # A wait that the rules impose is paused too, so its hint would be wrong.
    lines, last = [] if match.is_paused and game.own_allowance else drawn.hints(game), []
    if not game.turns_played and not game.rolls:
        lines.insert(0, say.WON_TOSS)
    elif match.is_solo and match.move == (2 if match.held_move else 1) and game.first == BOT_SEAT:
        lines.insert(0, say.LOST_TOSS)
    if runs_out:
        last.append(drawn.COUNTDOWN.format(when=format_dt(runs_out, "R")))
    elif not (game.own_allowance or match.is_paused):
        last.append(drawn.CLOCK.format(time=exactly(seconds_for_this_move(match, clocks))))
    if not match.is_solo:
        # Both stay mentioned, since an edit that leaves someone out takes back their badge.
        waiting = next(each.person for each in match.players if each is not match.awaited)
        last.append(say.IS_NEXT.format(player=mention(waiting)))
    return [*lines, " ".join(last)] if last else lines


def nudge(nudged: Nudge, board_url: str) -> Panel:
    match, left = nudged.match, phrases.duration(nudged.seconds_left)
    people = [each.person for each in match.players if match.is_waiting_for(each.person)]
    words = say.NUDGE_READY if match.phase is Phase.READY else _BOARDS[match.game.name].NUDGE
    text = words.format(players=" ".join(map(mention, people)), left=left)
    return Panel(text, [[board_link(board_url)]], small(mark(match, "nudge")), pings=people)


def result(match: Match, card: Picture | None, can_save: bool, site: str | None = None) -> Panel:
    headline, *details = narrate(match, name).result().splitlines()
    lines = [f"### {headline}", *details, *history.result_lines(match, name)]
    lines += [fairness.dice_line(match), *beacon_lines.under_result(match)]
    if note := phrases.rating_note(match):
        lines.append(note)
    if score := phrases.fixture_score(match, name):
        lines.append(f"**{score}**")
    lines += _next_steps(match)
    first = [move_button(match, say.WAS_IT_FAIR, MatchAction.FAIRNESS)]
    if not match.berth:
        first.insert(0, move_button(match, say.REMATCH, MatchAction.REMATCH, ButtonStyle.primary))
    if site and match.result:
        first.append(page_button(site, match.id, match.result.secret))
    second = _BOARDS[match.game.name].result_buttons(match)
    second.append(move_button(match, say.DOWNLOAD, MatchAction.DOWNLOAD))
    if can_save:
        second.append(move_button(match, say.SAVE, MatchAction.SAVE))
    if match.post_url:
        second.append(Button(say.ON_BLUESKY, match.post_url))
    winner = match.game.winner
    colour = GLAZES[match.player(winner).glaze].face if winner else None
    return Panel(
        "\n".join(lines), [first, second, _way_back(match)], _pledged(match, "result"), colour, card
    )


def _next_steps(match: Match) -> list[str]:
    return next_steps.after(match, name, next_steps.PRESS_BACK)


def _way_back(match: Match) -> list[Button]:
    slot = match.berth
    return [back_button(slot.tournament_id)] if slot and NextStep.PAUSED in slot.next_steps else []
