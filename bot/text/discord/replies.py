"""What only the person who acted reads."""

from typing import assert_never

from bot.model.people import Publishing

HELP = """\
### 🌼 Daisy
Roll one die as often as you dare, then bank. A 1 loses the turn's points. First to the target wins.
`/daisy challenge` plays a friend, or anyone. You have {clock} a move.
`/daisy solo` plays me, with no hurry. `/match` finds your boards.
### 🎲 Seven-Up
Roll two dice until they total 7, three rounds each. Nobody wins: see who lasts longest.
`/sevenup challenge` and `/sevenup solo`.
### 🃏 WAR
`/war play` deals you a game against the computer. `/war propose` asks to change the `/war rules`.
### 🏆 Tournaments
`/tournament create` plans a bracket, once or every week. `/stats` and `/leaderboard` show ratings.
### Fair dice
Before a match I post a **pledge** that fixes my part of every roll. A **lucky phrase** adds a \
part that I couldn't choose; with a plain press, you take my word for that. At the end I reveal my \
secret and sign the result. `/verify` proves that the dice follow from the pledge and that the \
result is as I refereed it. It can't prove that I didn't look ahead.
### You
`/glaze` chooses the colour of your dice.
Results are posted to Bluesky without your name. `/link` adds your handle, and `/unlink` takes it \
off again. `/settings` chooses which of this server's results are posted.
`/save` keeps your records in your own Bluesky repo. `/forget` erases your data."""

_CHECK_IT = "Anyone can check it with `/verify` or `daisychain verify`."
YOUR_RECORD = f"Your copy of the record. {_CHECK_IT}"
SEAT_1_RECORD = f"Seat 1's copy of the record. {_CHECK_IT}"
YOUR_WAR_STATE = f"Your WAR state. {_CHECK_IT}"

UNKNOWN_BUTTON = "I don't know that button."
TOO_FAST = "That's too fast, so I skipped it. Wait a moment and try again."
NOT_INVITED = (
    "My commands are here, but I'm not a member of this server, so I can't run a game. An admin "
    "can [invite me](<{url}>)."
)
STORE_FAILED = "I can't save anything just now, so that was not played. Try again in a moment."
FAILED = "Something went wrong on my side. Please try again."
CANNOT_RUN_MATCH = "I can't run a match here. Ask an admin for: {missing}."
NO_ANALYSIS = "Only a finished Daisy match has an analysis."
ANALYSIS_HEADING = "### Analysis"
FORGET_ME = "Forget me"
FORGET_WARNING = (
    "This erases your names, stats, solo games, WAR game and proposals in every server, and those "
    "of a linked Bluesky account. You give up your matches in progress and leave your tournaments. "
    "I delete my Bluesky posts that name you. Your opponents' results stay without your name, and "
    "if you played linked, each record keeps your DID. Messages already in a server stay. "
    "It can't be undone."
)

AND_MORE = "…and {count} more."
NO_MATCHES = (
    "You have no dice match going here. `/daisy solo` starts one, and `/war play` shows your WAR "
    "game."
)
MATCH_TIMED_OUT = "{what}: Discord is slow to answer. Try `/match` again in a moment."
MATCH_AWAITS_YOU = "{what}: [your move]({url})"
MATCH_AWAITS_OTHER = "{what}: [see the board]({url})"
CHALLENGE_GONE = "{what}: its message is gone, so it will lapse. Challenge again."
BOARD_REFUSED = (
    "{what}: I can't post its board. Ask an admin to check my permissions. Nobody loses on time "
    "meanwhile."
)
RECORD_GONE = "I no longer have that record."
PHRASE_TITLE = "Your lucky phrase"
PHRASE_LABEL = "Something new, that nobody could guess"
PHRASE_HINT = "It is mixed into every roll, so I can't pick the dice. It isn't stored."

ONE_THING_TO_CHECK = "Give me one thing to check: a file, a link or a match id."
FILE_TOO_LARGE = "That file is over 1 MB. `daisychain verify` takes any size."
WHAT_TO_SEND = (
    "Send the file from **Download record** (the card is only a picture), the match id in a "
    "result's small print, or the link to a result post on Bluesky."
)
A_PICTURE = f"That is a picture, not a record. {WHAT_TO_SEND}"
STOPPED_AT = "I stopped at {most}. `daisychain verify` checks any number."

BRACKET_GONE = "I no longer have that bracket."
YOU_CANNOT_POST = "You can't post in {channel}, so choose another channel."
CANNOT_RUN_TOURNAMENT = "I can't run a tournament in that channel. Ask an admin for: {lacking}."
NO_PING_EVERYONE = (
    "I don't ping everyone. Make a role for those who want to be told, and choose that."
)
CANNOT_PING = (
    "I can't ping {role}. In Server Settings, under Roles, turn on “Allow anyone to @mention this "
    "role”."
)
NO_WAR_YET = "You haven't played WAR yet. `/war play` starts a game."


def publishing(choice: Publishing) -> str:
    match choice:
        case Publishing.ALL:
            return "All results (unlinked players stay anonymous)"
        case Publishing.LINKED:
            return "Only results in which every player has linked"
        case Publishing.NONE:
            return "None"
    assert_never(choice)
