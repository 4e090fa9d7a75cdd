"""Answers meant for one person: why the house said no, and what to say instead."""

import re

from bot.games.daisy import OFFERED_TARGETS
from bot.games.glazes import GLAZES
from bot.games.table import Foul
from bot.model.match import Match, Phase
from bot.model.outcomes import Reason, Refusal
from bot.model.people import Obstacle
from bot.model.schedule import WhenFault
from bot.text import daily, protocol, refereeing
from bot.text.house_rules import CHANGEABLE
from bot.text.narrator import narrate
from bot.text.phrases import OBSTACLES, Namer, You, addressed, listed

_CAUSES: dict[Reason | Foul | WhenFault | Obstacle, str] = {
    **{
        obstacle: f"It can't start yet. {why} `/tournament edit` can choose another channel."
        for obstacle, why in OBSTACLES.items()
    },
    **{reason: words for reason, words in (refereeing.CAUSES | daily.CAUSES).items()},  # noqa: C416 (widens the key)
    Reason.SELF_CHALLENGE: "You can't challenge yourself. Pick someone else, or play me.",
    Reason.BOT_CHALLENGE: "Other bots can't take a seat. Challenge a person, or play me.",
    Reason.LEVEL_FOR_A_PERSON: "A level says how I play. Leave it out to challenge a person.",
    Reason.ALREADY_PLAYING: "You already have a match going here.",
    Reason.ANOTHER_THREAD: "Your match is in another thread, and I take its moves only there.",
    Reason.NO_MATCH: "You have no match here.",
    Reason.NO_CHALLENGE: "There is no challenge waiting for you here.",
    Reason.TOO_LATE_TO_CANCEL: "The match has begun, so it can't be cancelled. You can “resign”.",
    Reason.NO_FINISHED_MATCH: "You have no finished match here to play again.",
    Reason.NOTHING_TO_ANALYSE: "Say “analysis” under the result of a Daisy match that you played.",
    Reason.ONLY_DAISY_ANALYSED: "Only Daisy has choices to analyse. That game was all luck.",
    Reason.NOT_INVITED: "That challenge isn't yours to answer.",
    Reason.OWN_CHALLENGE: "That is your own challenge.",
    Reason.CHALLENGE_CLOSED: "That challenge is no longer open.",
    Reason.SEAT_GONE: "That seat is no longer open. Say “daisy anyone” for another.",
    Reason.SEAT_BARRED: "I can't seat you there. Say “daisy anyone” for another opponent.",
    Reason.NOTHING_TO_SHARE: (
        "I share only Daisy, Seven-Up and WAR results. On Bluesky, reply “share” to one of yours."
    ),
    Reason.NOT_YOURS_TO_SHARE: "I share a result only when one of its players asks.",
    Reason.CANNOT_SHARE: "That match has no published record, so I can't share it.",
    Reason.ALREADY_SHARED: "That result is already shared. Look for it on my profile.",
    Reason.TOO_MANY_SHARES: "I share {limit} results a day for each player. Ask again tomorrow.",
    Reason.NOT_STARTED: "The match hasn't started yet.",
    Reason.NOT_SEATED: "You don't have a seat in this match.",
    Reason.REMATCH_WAITING: "A rematch is already on the table.",
    Reason.NOTHING_TO_STOP: "To stop my mentions, reminders and challenges, say “mute”.",
    Reason.UNKNOWN_GLAZE: f"I don't have that glaze. There are {listed(list(GLAZES), 'and')}.",
    Reason.UNCLEAR: "I didn't catch that.",
    Reason.NO_QUESTION: "I have no question open for you here. Tell me again what you'd like.",
    Reason.ANSWER_THE_PLEDGE: "To keep the dice fair, say that in a reply to this post.",
    Reason.PLEDGE_ON_ITS_WAY: "I'm still setting this game up. Press again in a moment.",
    Reason.UNKNOWN_PERSON: "I can't find that person. Mention them by their whole handle.",
    Reason.TOO_MANY_OPEN: (
        "You have started {limit} matches here that are still open. Finish or cancel one first: "
        "`/match` finds them."
    ),
    Reason.TOO_MANY_STARTS: (
        "You have started {limit} matches here within an hour, which is the most. To play on now, "
        "press **Rematch** or use the command in one of your threads."
    ),
    Reason.TOO_MANY_UNPLAYED: (
        "You have started {limit} matches within an hour that were not played. Try again later, "
        "or accept someone else's challenge."
    ),
    Reason.TOO_MANY_CHALLENGES: (
        "They haven't taken up your last {limit} challenges, so I won't ping them again for up to "
        "a day. They can challenge you, or accept a challenge that you leave open to anyone."
    ),
    Reason.OPPONENT_MUTED: "That person isn't taking challenges.",
    Reason.OPPONENT_BUSY: "Your opponent is in another match here. Try again when it is over.",
    Reason.OPPONENT_GONE: "Your opponent has left the table.",
    Reason.NO_BLUESKY: "This bot has no Bluesky account, so there is nothing to link.",
    Reason.NO_DISCORD: "This bot isn't on Discord, so there is nothing to link.",
    Reason.BAD_LINK_CODE: "That code is wrong, used or expired. /link on Discord gives another.",
    Reason.NO_LINK_CODE: "To link your accounts, use /link on Discord. It gives a code to post.",
    Reason.NOT_LINKED: "You have no linked account.",
    Reason.NOTHING_TO_CHECK: "Say “verify” and a match id, or the link to a result post.",
    Reason.UNKNOWN_RULES: f"I didn't follow those rules. You can choose: {CHANGEABLE}.",
    Reason.NOT_YOUR_WAR: "That is someone else's game of WAR, or an old one. Start your own game.",
    Reason.NO_WAR: "You haven't played WAR yet. Say “war” for a game.",
    Reason.NO_WAR_EVENTS: "WAR has one player, so a tournament is of “daisy” or “sevenup”.",
    Reason.WAR_NOT_OVER: "A game can be checked once it is over. Say “flip all” to finish it.",
    Reason.NOT_A_REF: "Only a referee can approve or reject. To back a proposal, ask for it too.",
    Reason.NOT_A_HOUSE_REF: (
        "Only a referee of the house can decide that, since other servers play by its rules too. "
        "You decide this server's own rules: see `/war server`."
    ),
    Reason.NOT_A_SERVER_REF: (
        "Only someone with Manage Server can approve or reject here. "
        "To back a proposal, ask for it too."
    ),
    Reason.NOT_A_RULES_MANAGER: (
        "Only someone with Manage Server can choose whose WAR rules this server plays by."
    ),
    Reason.AGAINST_ONESELF: "That takes two different players. Name an opponent.",
    Reason.NO_SUCH_PROPOSAL: "That proposal isn't waiting. It may have been decided already.",
    Reason.WHICH_PROPOSAL: (
        "Which one? “war proposals” lists them. Add its number, as in “approve {limit}”."
    ),
    Reason.NOTHING_TO_UNDO: "WAR's rules have never been changed, so there is nothing to undo.",
    Reason.NO_SUCH_BUILD: "There is no such build. Name one from “war builds”, or build-0.",
    Reason.ONLY_A_WISH: "That is a wish, which I can't apply. Reject it to dismiss it.",
    Reason.ONE_CHANGE_AN_HOUR: "You can change the rules once an hour. Ask again a little later.",
    Reason.NOT_A_SERVER_MANAGER: "Changing that needs the Manage Server permission.",
    Reason.NOTHING_TO_EDIT: "Nothing has changed. Name what should, such as its time or its game.",
    Reason.NO_TOURNAMENT: "No such tournament is planned or under way here.",
    Reason.WHICH_TOURNAMENT: (
        "There are several tournaments, and “tournament list” numbers them. "
        "Add the number, as in #{limit}."
    ),
    Reason.NOT_AN_ORGANISER: "That is for organisers. Ask whoever set the tournament up.",
    Reason.NOT_A_SERVER_ORGANISER: (
        "That is for organisers. Ask someone with the Manage Events permission."
    ),
    Reason.DROP_FROM_OWN_MATCH: (
        "You can't drop anyone from a match that you are in. Play it out, resign, "
        "or ask another organiser. Whoever doesn't come loses when their time is up."
    ),
    Reason.TOO_MANY_SCHEDULES: "At most {limit} tournaments can be planned. End one first.",
    Reason.BEST_OF_NOT_OFFERED: "A tournament is best of 1, 3 or 5.",
    Reason.CAP_NOT_OFFERED: "That kind of tournament takes from 2 to {limit} players.",
    Reason.CLOCK_NOT_OFFERED: (
        "A clock is a bank of 30 seconds to 3 hours plus up to 60 seconds a press, or from "
        "10 seconds to 1 day a move. Try “5+3” (minutes + seconds), “30s a move” or “no bank”."
    ),
    Reason.POSTED_CLOCK_NOT_OFFERED: (
        "Here the clock is a limit for each move, from 1 minute to 1 day, with no bank. "
        "Try “12h a move”."
    ),
    Reason.OVER_WRITE_BUDGET: (
        "That needs more posts than Bluesky lets me make. Try again with “{limit} players”."
    ),
    Reason.NO_WRITE_BUDGET: "That needs more posts than Bluesky lets me make. Try a shorter game.",
    Reason.SIGN_UP_NOT_OPEN: "Sign-up opens 3 days before the start. I'll announce it then.",
    Reason.NEXT_DATE_NOT_OPEN: (
        "Sign-up opens 3 days before the next date. To join every date now, say “join all”."
    ),
    Reason.TOO_EARLY_TO_START: (
        "It can't start before sign-up opens, 3 days ahead. To play sooner, edit its time to “now”."
    ),
    Reason.CHECK_IN_NOT_OPEN: "Check-in opens 15 minutes before the start.",
    Reason.ALREADY_STARTED: "That tournament has started.",
    Reason.TOO_LATE_TO_JOIN: "That tournament has started. An organiser may be able to add you.",
    Reason.ONLY_TIME_FOR_ONE_DATE: (
        "Only the time can change for one date, so I changed nothing. Edit the rest for the whole "
        "series, and change it back afterwards."
    ),
    Reason.NAME_NOT_USABLE: "A name must be readable, and at most {limit} characters long.",
    Reason.NOT_A_SERIES: "That tournament doesn't repeat, so there is only the one to join.",
    Reason.NOT_A_REGULAR: "You aren't signed up for every date of that tournament.",
    Reason.TOO_FEW_CHECKED_IN: "It can't start until two players have checked in.",
    Reason.WAITLIST_FULL: "That tournament and its waitlist are full.",
    Reason.ARENA_TOO_FAST: "An arena is too fast for posts. In a Swiss everyone keeps playing too.",
    Reason.ARENA_HAS_SINGLE_GAMES: "An arena is played in single games. Leave out the best-of.",
    Reason.MINUTES_NOT_OFFERED: "An arena can last from 1 to {limit} minutes.",
    Reason.ROUNDS_NOT_OFFERED: "A Swiss can have from 1 to {limit} rounds.",
    Reason.ONLY_SWISS_HAS_ROUNDS: "Only a Swiss has a chosen number of rounds.",
    Reason.ONLY_ARENA_HAS_MINUTES: (
        "Only an arena lasts a chosen time. Ask for the arena format, or leave the length out."
    ),
    Reason.ONLY_ARENA_PAUSES: "You can pause only while you're playing in an arena.",
    Reason.NOT_PAUSED: "You aren't paused in a tournament. To enter one, say “join”.",
    Reason.PAST_HALF_WAY: "That tournament is past half way, so it's too late to join.",
    Reason.TOURNAMENT_FULL: "That tournament is full.",
    Reason.TAKEN_OUT: "You were taken out of that tournament. An organiser can bring you back.",
    Reason.NOTHING_TO_LEAVE: (
        "You aren't in that tournament, or are out of it already. "
        "If you meant another, “tournament list” numbers them."
    ),
    Reason.NOT_ENTERED: (
        "That player isn't in the tournament, or is out of it already. "
        "To see who is in, use “tournament bracket”."
    ),
    Reason.TOO_FEW_PLAYERS: "It can't start until two players have joined.",
    Reason.NOTHING_TO_READY: (
        "No tournament match is waiting for you here. I'll call you when yours is ready."
    ),
    Reason.NOT_A_HASH: "A commitment or a link is exactly 64 hex digits.",
    Reason.COMMITMENT_SEEN: "I have seen that commitment before. Make a chain from a new seed.",
    Reason.NO_OWN_CHAIN_IN_GAME: "You can hold your own chain only in Daisy.",
    Reason.HOUSE_HOLDS_CHAIN: "I hold your chain in this match, so I need no hash from you.",
    Reason.WRONG_LINK: "That link doesn't hash to your last one, so nothing was played.",
    Reason.LINK_NEEDED: "You hold your own chain, so each roll needs your next link.",
    Reason.LINK_AWAITED: "The match is waiting for a link or a fresh commitment.",
    Reason.NOTHING_TO_REVEAL: "No roll is waiting for a link.",
    Reason.NOTHING_TO_COMMIT: "Your chain hasn't run out.",
    Reason.COMMITMENT_NEEDED: "A rematch needs a new chain: say “rematch commit HEX”.",
    WhenFault.PAST: "That time is past. Try one like “in 2h” or “tomorrow 7pm”.",
    WhenFault.UNKNOWN_ZONE: (
        "I don't know that time zone. Try one like ET, CET, Tokyo, UTC-5 or Europe/London."
    ),
    WhenFault.NO_ZONE: "Which time zone is that in? Add it, as in “7pm ET” or “19:00 London”.",
    WhenFault.TWO_WAY_ZONE: "That could be more than one time zone.",
    WhenFault.TWO_WAY_DATE: "That date reads two ways.",
    WhenFault.TWO_WAY_TIME: "That time reads two ways.",
    WhenFault.TWO_WAY_REPEAT: "That could repeat in two ways.",
    WhenFault.WRONG_WEEKDAY: "That date falls on another day of the week. Give only one of them.",
    WhenFault.NO_TIME: "What time of day? Try again with one, as in “friday 7pm”.",
    WhenFault.NO_DAY: (
        "Which day? Try again with one, as in “saturday 7pm”, “every mon and thu 7pm” "
        "or “first friday of the month 7pm”."
    ),
    WhenFault.ONLY_A_ZONE: "To change the time zone, give the time as well, as in “7pm ET”.",
    WhenFault.HAS_AN_END: (
        "A schedule can't be given an end. Leave that out, and use “tournament end” when it's time."
    ),
    WhenFault.TOO_FAR: "That is over a year away. Try one like “tomorrow 7pm”.",
    WhenFault.UNREADABLE: (
        "I couldn't read when it starts, or one of the options. Try “in 2h”, “tomorrow 7pm”, "
        "“8 January 19:00” or “every friday 19:00”."
    ),
    Foul.MATCH_OVER: "That match is over.",
    Foul.NOT_YOUR_TURN: "Not your turn yet.",
    Foul.NOTHING_TO_BANK: "Roll at least once before you bank.",
    Foul.NO_RESIGNING: "There is no resigning in this game. If you leave, I'll roll for you.",
    Foul.NO_SUCH_MOVE: "There is no such move here.",
    Foul.TARGET_NOT_OFFERED: (
        f"The target must be from {OFFERED_TARGETS[0]} to {OFFERED_TARGETS[-1]}. "
        "Send the whole request again, with one in that range."
    ),
}
_TYPED_COMMAND = re.compile(r"“((?:tournament|war|daisy) [a-z]+)”")
WITH_SLASH_COMMANDS = {
    **{reason: _TYPED_COMMAND.sub(r"`/\1`", words) for reason, words in _CAUSES.items()},
    Reason.WHICH_TOURNAMENT: (
        "There are several tournaments, and `/tournament list` numbers them. "
        "Set `number` to one, such as {limit}."
    ),
    Reason.WHICH_PROPOSAL: (
        "Which one? `/war proposals` lists them. Set `number` to one, such as {limit}."
    ),
    Reason.NOT_PAUSED: "You aren't paused in a tournament. `/tournament join` enters one.",
    Reason.NEXT_DATE_NOT_OPEN: (
        "Sign-up opens 3 days before the next date. "
        "To join every date now, use `/tournament join every_date`."
    ),
    Reason.NO_WAR: "You haven't played WAR yet. `/war play` deals you a game.",
}
_OWN_TURN = {Foul.NOTHING_TO_BANK, Foul.NO_SUCH_MOVE}
_NOT_THEIRS = {Reason.NOT_SEATED, Reason.NOT_INVITED, Reason.CHALLENGE_CLOSED, Foul.NOT_YOUR_TURN}
_NEEDS_A_START = {Reason.NO_MATCH, Reason.NO_CHALLENGE, Reason.NO_FINISHED_MATCH, Reason.UNCLEAR}


def cause(refusal: Refusal, name: Namer, *, has_slash_commands: bool = False) -> str:
    """Say what is wrong, and whom the match is waiting for."""
    causes = WITH_SLASH_COMMANDS if has_slash_commands else _CAUSES
    words, match = causes[refusal.reason].format(limit=refusal.limit), refusal.match
    if refusal.reason is Reason.UNCLEAR and match and match.awaited:
        words = "I didn't catch a move in that."
    if refusal.fixture:
        return f"{words} {refereeing.which_match(refusal.fixture, name)}"
    if refusal.choices:
        return f"{words} Which do you mean? Try again with {say(list(refusal.choices))}."
    if match is None or match.is_solo:
        return words
    if match.awaited and refusal.reason not in _OWN_TURN:
        awaited = name(match.awaited.person)
        return addressed(awaited, f"{words} It's {awaited}'s turn.", f"{words} It's your turn.")
    if match.phase is Phase.CHALLENGE and refusal.reason is not Reason.UNCLEAR:
        invited = name(match.invited) if match.invited else "an opponent"
        return f"{words} It's waiting for {addressed(invited, invited, 'you')}."
    return words


def with_remedy(refusal: Refusal, name: Namer) -> str:
    """Add the words that would work, for platforms where moves are typed."""
    words, match = cause(refusal, name), refusal.match
    if match and match.phase is Phase.CHALLENGE and isinstance(name(match.player(1).person), You):
        return f"{words} To withdraw it, say “cancel”."
    if match and refusal.reason not in _NOT_THEIRS and (options := choices(match)):
        return f"{words} Say {say(options)}."
    if refusal.reason in _NEEDS_A_START:
        return f"{words} Say “daisy” to play me, or “help”."
    return words


def choices(match: Match) -> list[str]:
    if match.phase is Phase.CHALLENGE:
        return ["accept", "decline"] if match.invited else ["accept"]
    if match.phase is Phase.READY:
        return ["ready"]
    if not match.phase.is_live:
        return []
    return protocol.choices(match) or narrate(match, lambda _: "").choices()


def say(options: list[str]) -> str:
    return listed([f"“{option}”" for option in options])
