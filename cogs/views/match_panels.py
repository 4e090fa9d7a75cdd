"""The messages of a dice match: its header, board, nudge and result."""

from enum import StrEnum

from discord import ButtonStyle

from bot.config import ClockSettings
from bot.games.glazes import GLAZES
from bot.games.table import Verb
from bot.model.match import Match, Phase, Result
from bot.model.outcomes import Nudge
from bot.pictures.frame import Picture
from bot.text import phrases
from bot.text.discord import boards as say
from bot.text.narrator import narrate
from cogs.views import daisy_board, sevenup_board
from cogs.views.markdown import checks, escape, mention, name, small
from cogs.views.panel import Button, Panel, move_button

# The one list of dice games in `cogs`. Their slash commands are in `commands/dice_games.py`.
_BOARDS = {"daisy": daisy_board, "sevenup": sevenup_board}
_THREAD_NAME_LIMIT = 100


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


def mark(match: Match, part: str) -> str:
    """Return the small print by which a message can be found again in a channel's history."""
    return f"{part.capitalize()} {match.id}"


def _pledged(match: Match, part: str) -> str:
    return small(f"{mark(match, part)} · {say.PLEDGE.format(pledge=match.pledge)}")


def thread_name(match: Match) -> str:
    players = say.versus(*(player.name for player in match.players))
    # Discord repeats the name in a message of its own, which is out of `allowed_mentions`' reach.
    players = players.replace("@", "＠")
    title = f"{match.berth.title if match.berth else narrate(match, name).title()}: {players}"
    # Discord counts UTF-16 units, and an emoji is two.
    return title.encode("utf-16-le")[: 2 * _THREAD_NAME_LIMIT].decode("utf-16-le", "ignore")


def header(match: Match, clocks: ClockSettings) -> Panel:
    """The message in the channel: first the challenge, then the match's summary."""
    narrator = narrate(match, name)
    title = f"### 🎲 {phrases.round_of(match)}{narrator.title()}"
    pledged = _pledged(match, "match")
    colour = GLAZES[match.player(1).glaze].face
    if match.phase is Phase.CHALLENGE:
        lapse = small(say.LAPSES.format(time=phrases.duration(clocks.challenge_seconds)))
        answers = [
            move_button(match, say.ACCEPT, MatchAction.ACCEPT, ButtonStyle.success),
            move_button(match, say.LUCKY_ACCEPT, MatchAction.LUCKY_ACCEPT),
            move_button(match, say.DECLINE if match.invited else say.CANCEL, MatchAction.DECLINE),
        ]
        invitation = phrases.invitation(
            match, lambda person: mention(person) if person is match.invited else name(person)
        )
        return Panel(
            "\n".join([title, f"**{invitation}**", *narrator.rules()]),
            [answers],
            f"{lapse}\n{pledged}",
            colour,
            pings=[match.invited] if match.invited else [],
        )
    if match.result:
        body = [narrator.result()]
    elif match.phase.is_live:
        names = (f"**{name(each.person)}**" for each in match.players)
        body = [say.versus(*names), *narrator.rules()]
    else:
        body = [phrases.closing(match, name)]
    return Panel("\n".join([title, *body]), small_print=pledged, colour=colour)


def board(match: Match) -> Panel:
    narrator = narrate(match, name)
    title = f"### {narrator.title()}"
    people = [player.person for player in match.players]
    if match.phase is Phase.SOLO:
        start = [
            move_button(match, say.ROLL, Verb.THROW, ButtonStyle.primary),
            move_button(match, say.LUCKY_ROLL, MatchAction.LUCKY_ROLL),
            move_button(match, say.CANCEL, MatchAction.CANCEL),
        ]
        ask = say.FIRST_ROLL.format(player=mention(people[0]))
        return Panel(f"{title}\n{ask}", [start], _pledged(match, "board"), pings=people)
    if match.berth and match.phase is Phase.READY:
        seats = [
            f"{'✅' if seat in match.ready else '⏳'} {mention(person)}"
            for seat, person in enumerate(people, 1)
        ]
        limit = phrases.duration(match.berth.ready_seconds)
        ask = say.PRESS_READY.format(limit=limit)
        sit = [
            move_button(match, say.READY, MatchAction.READY, ButtonStyle.success),
            move_button(match, say.LUCKY_READY, MatchAction.LUCKY_READY),
        ]
        return Panel(
            "\n".join([f"### {phrases.round_of(match)}{narrator.title()}", *seats, ask]),
            # Only the press that starts the match salts it.
            [sit if match.ready else sit[:1]],
            _pledged(match, "board"),
            pings=people,
        )
    if match.dice is None:
        return Panel(
            f"{title}\n{phrases.closing(match, name)}", small_print=small(mark(match, "board"))
        )
    drawn = _BOARDS[match.game.name]
    lines = [title, *drawn.lines(match, match.game), ""]
    commitments = say.COMMITMENTS.format(tops=phrases.commitments(match))
    small_print = small(f"{mark(match, 'board')} · {commitments}")
    if match.awaited is None:
        return Panel("\n".join([*lines, f"**{narrator.result()}**"]), small_print=small_print)
    up = match.awaited
    lines.append(say.YOUR_TURN.format(player=mention(up.person)))
    lead = say.BOARD_AGAIN.format(player=name(up.person))
    if not match.is_solo:
        # Both stay mentioned, since an edit that leaves someone out takes back their badge.
        waiting = next(each.person for each in match.players if each is not up)
        is_next = say.IS_NEXT if match.game.turns_played else say.WON_TOSS
        lines.append(small(is_next.format(player=mention(waiting))))
        if not (match.game.turns_played or match.game.rolls):
            lead = say.MATCH_IS_ON.format(
                first=name(people[0]), second=name(people[1]), up=name(up.person)
            )
    rows, colour = drawn.buttons(match, match.game), GLAZES[up.glaze].face
    return Panel("\n".join(lines), rows, small_print, colour, pings=people, lead=lead)


def nudge(nudged: Nudge, board_url: str) -> Panel:
    match, left = nudged.match, phrases.duration(nudged.seconds_left)
    people = [each.person for each in match.players if match.is_waiting_for(each.person)]
    called = " ".join(map(mention, people))
    words = say.NUDGE_READY if match.phase is Phase.READY else say.NUDGE_TURN
    text = words.format(players=called, left=left, url=board_url)
    return Panel(text, small_print=small(mark(match, "nudge")), pings=people)


def result(match: Match, outcome: Result, card: Picture | None, can_save: bool) -> Panel:
    verdict = outcome.verdict
    lines = [f"### {narrate(match, name).result()}", checks(verdict)]
    if verdict.problem:
        lines.append(say.FAILED_CHECK.format(problem=escape(verdict.problem)))
    if note := phrases.rating_note(match):
        lines.append(note)
    if score := phrases.fixture_score(match, name):
        lines.append(f"**{score}**")
    winner, secret = match.game.winner, say.SECRET.format(secret=outcome.secret)
    buttons = [move_button(match, say.DOWNLOAD, MatchAction.DOWNLOAD)]
    if not match.berth:
        buttons.insert(0, move_button(match, say.REMATCH, MatchAction.REMATCH, ButtonStyle.primary))
    buttons += _BOARDS[match.game.name].result_buttons(match)
    if can_save:
        buttons.append(move_button(match, say.SAVE, MatchAction.SAVE))
    if match.post_url:
        buttons.append(Button(say.ON_BLUESKY, match.post_url))
    return Panel(
        "\n".join(lines),
        [buttons],
        small(phrases.order(match), f"{mark(match, 'result')} · {secret}"),
        GLAZES[match.player(winner).glaze].face if winner else None,
        card,
    )
