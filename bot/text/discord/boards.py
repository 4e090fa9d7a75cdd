"""The words and buttons of boards, results and sign-up sheets."""

PLEDGE = "pledge {pledge}"
SECRET = "secret {secret}"
FLIPS = {"flip": "Flip", "flip-10": "Flip 10", "flip-all": "Flip all"}

LAPSES = "Lapses in {time}."
ACCEPT = "Accept"
LUCKY_ACCEPT = "Accept with a lucky phrase"
DECLINE = "Decline"
CANCEL = "Cancel"
ROLL = "Roll"
LUCKY_ROLL = "Roll with a lucky phrase"
FIRST_ROLL = "{player}, your first roll tosses the coin and starts the match."
PRESS_READY = "Press Ready within {limit}, or it is a walkover."
READY = "Ready"
LUCKY_READY = "Ready with a lucky phrase"
COMMITMENTS = "commitments {tops}"
YOUR_TURN = "▶ {player}, your turn"
BOARD_AGAIN = "{player}, here is your board again."
IS_NEXT = "{player} is next."
WON_TOSS = "You won the coin toss. {player} is next."
MATCH_IS_ON = "{first} v {second} is on, and it's {up}'s turn."
NUDGE_READY = (
    "⏰ {players}, your match is waiting. Press Ready within {left}, or it is a walkover. [Go to "
    "the board]({url})"
)
NUDGE_TURN = "⏰ {players}, it's your turn. You have {left} left. [Go to the board]({url})"
FAILED_CHECK = "⚠️ This record failed its check: {problem}"
DOWNLOAD = "Download record"
REMATCH = "Rematch"
SAVE = "Save to my account"
ON_BLUESKY = "On Bluesky"

IN_HAND = "**{points} in hand**, {to_go} more to win"
BANK = "Bank"
RESIGN = "Resign"
EARLIER_DICE = "({count} more) {dice}"
ANALYSIS = "Analysis"

SEVEN = "{dice} Seven!"
DICE_PASS = "The dice pass by themselves in {seconds} seconds."
PASS = "Pass the dice"
ROLL_OUT = "Roll out"

WAR_TITLE = "### 🃏 WAR: {player} v the computer"
IMPORTED = "imported"
CUT_SHORT = "Your last game was flipped to its end. {ending}"
FIRST_FLIP = "{rules} Your first flip deals."
NEW_GAME = "New game"

CHECK_IN = "Check in"
SIGN_UP_CLOSED = "Sign-up is closed."
CALLED_OFF = "This one was called off."
STARTS = "{ping}Starts {time} ({relative})."
CHECK_IN_IS_OPEN = "**Check-in is open.** Those who don't check in are left out."
CHECK_IN_OPENS = "Check-in opens at {time}."
PLAYERS = "**Players, {size} of {cap}:** {names}"
NO_PLAYERS = "**Players, 0 of {cap}:** nobody yet"
WAITLIST = "**Waitlist:** {names}"
JOIN = "Join"
LEAVE = "Leave"
ENDED_EARLY = "It was ended early."
NOW_PLAYING = "{count} players. Now playing:"
AS_TEXT = "Text version"
AND_MORE = "…and {count} more"


def versus(*names: str) -> str:
    return " v ".join(names)


def rolls_so_far(rolls: int, totals: str) -> str:
    return f"**1 roll**: {totals}" if rolls == 1 else f"**{rolls:,} rolls**: {totals}"
