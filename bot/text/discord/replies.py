"""What only the person who acted reads."""

from typing import assert_never

from bot.model.people import Publishing

YOU = "you"

_CHECK_IT = "Anyone can check it with `/verify` or `daisychain verify`."
YOUR_RECORD = f"Your copy of the record. {_CHECK_IT}"
OTHERS_RECORD = f"This is {{player}}'s copy of the record. {_CHECK_IT}"
WAR_RECORD = f"The record of this game. {_CHECK_IT}"
OPEN_THE_PAGE = "Save the .html file and open it in a browser, to replay and check it offline."

UNKNOWN_BUTTON = "I don't know that button."
TOO_FAST = "That's too fast, so I skipped it. Wait a moment and try again."
NOT_INVITED = (
    "My commands are here, but I'm not a member of this server, so I can't run a game. An admin "
    "can [invite me](<{url}>)."
)
STORE_FAILED = "I can't save anything just now, so that was not played. Try again in a moment."
FAILED = "Something went wrong on my side. Please try again."
CANNOT_RUN_MATCH = "I can't run a match here. Ask an admin for: {missing}."
PAIRED = "{name} was waiting here, so you have taken their open seat."
BOARD_IS_READY = "Your board is ready, in a thread of its own."
ASK_TO_RESIGN = "Resign this match? {winner} wins it, and that can't be undone."
RESIGN_SURE = "Yes, resign"
PLAY_ON = "Keep playing"
RESIGNED = "You resigned."
NOT_RESIGNED = "You haven't resigned."
MATCH_IS_OVER = "That match is already over."
WHAT_FAILED = "What is wrong: {problem}"
NO_ANALYSIS = "Only a finished Daisy match has an analysis."
ANALYSIS_HEADING = "### Analysis"
FORGET_ME = "Forget me"

AND_MORE = "…and {count} more."
NO_MATCHES = (
    "You have no dice match going here. `/daisy solo` starts one, and `/war play` shows your WAR "
    "game."
)
MATCH_TIMED_OUT = "{what}: Discord is slow to answer. Try `/match` again in a moment."
MATCH_AWAITS_YOU = "{what}: [your move]({url})"
MATCH_AWAITS_OTHER = "{what}: [see the board]({url})"
CHALLENGE_GONE = "{what}: its message is gone, so nobody can accept it. Challenge again."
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
    "result's small print, or the link to its page or its post on Bluesky."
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
WAR_GONE = "I no longer have that game. `/war play` starts another."
NOT_PROPOSED = "Nothing has changed. `/war rules` shows the rules."
PROPOSE, DO_NOT_PROPOSE = "Propose it", "Cancel"
APPROVE, REJECT = "Approve", "Reject"
APPROVE_NUMBER, REJECT_NUMBER = "Approve #{number}", "Reject #{number}"
KEEP_OWN_RULES, FOLLOW_THE_HOUSE = "Keep our own rules", "Follow the house rules"
USE_HERE = "Use it in this server"
PREVIOUS_PAGE, NEXT_PAGE = "Previous", "Next"


def forget_warning(has_bluesky: bool) -> str:
    on_bluesky = (
        " If you linked a Bluesky account, its data goes too. I delete my posts that name you, but "
        "the record of a match that you played linked keeps that account's ID."
    )
    return (
        "This erases your names, stats, solo games, daily entries, WAR game and proposals in every "
        "server. You give up your matches in progress and leave your tournaments. Your opponents' "
        "results stay without your name. Messages already in a server stay."
        f"{on_bluesky * has_bluesky} It can't be undone."
    )


def publishing(choice: Publishing) -> str:
    match choice:
        case Publishing.ALL:
            return "All results (unlinked players stay anonymous)"
        case Publishing.LINKED:
            return "Only results in which every player has linked"
        case Publishing.NONE:
            return "None"
    assert_never(choice)
