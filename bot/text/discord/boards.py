"""The words and buttons of boards, results and sign-up sheets."""

PLEDGE = "pledge {pledge}"
SECRET = "secret {secret}"
FLIPS = {"flip": "Flip", "flip-10": "Flip 10", "flip-all": "Flip all"}

ACCEPT_WITHIN = "Accept within {time}. Then each move may take {move}."
BOARD_BELOW = "👇 Open the board below to play."
GO_TO_BOARD = "Go to the board"
ACCEPT = "Accept"
LUCKY_ACCEPT = "Accept with a lucky phrase"
DECLINE = "Decline"
CANCEL = "Cancel"
ROLL = "Roll"
LUCKY_ROLL = "Roll with a lucky phrase"
FIRST_ROLL = "{player}, press **Roll** to start. A coin toss decides who goes first."
WHY_LUCKY = "A lucky phrase is optional. It is mixed into the dice, so that I can't pick them."
PRESS_READY = "Press Ready within {limit}, or you give up the match."
READY = "Ready"
LUCKY_READY = "Ready with a lucky phrase"
YOUR_TURN = "▶ {player}, your turn"
BOARD_AGAIN = "{player}, here is your board again."
IS_NEXT = "{player} is next."
WON_TOSS = "You won the coin toss."
LOST_TOSS = "I won the coin toss, so I went first."
MATCH_IS_ON = "{first} v {second} is on. {up} won the coin toss and goes first."
NUDGE_READY = (
    "⏰ {players}, your match is waiting. Press Ready within {left}, or you give it up."
)
WAS_IT_FAIR = "Was this fair?"
DOWNLOAD = "Download record"
REMATCH = "Rematch"
SAVE = "Save to my account"
ON_BLUESKY = "On Bluesky"

IN_HAND = "**{points} this turn**, {to_go} more to win"
BANK = "Bank"
BANK_POINTS = "Bank {points}"
ROLL_TO = "Roll to {points}"
ROLLS_ADD_UP = "Your rolls add up until you bank them, or a 1 🌼 loses them."
HOW_TO_ROLL_TO = "**Roll to {points}** rolls until this turn has {points} or more, then banks."
HOW_TO_BANK = (
    "**Bank** adds {points} to your score. **Roll** tries for more, but a 1 🌼 loses them."
)
DAISY_CLOCK = "Move within {time}, or you lose the match."
DAISY_NUDGE = "⏰ {players}, it's your turn. Move within {left}, or you lose the match."
RESIGN = "Resign"
EARLIER_DICE = "({count} more) {dice}"
ANALYSIS = "Analysis"

SEVEN = "{dice} Seven!"
DICE_PASS = "That ends your round. The dice pass by themselves in {seconds} seconds."
PASS = "Pass the dice"
ROLL_TO_SEVEN = "Roll until a 7"
ROUND_LENGTHS = "How many rolls each round lasted:"
HOW_TO_LAST = "A total of 7 ends your round. The more rolls it lasts, the better."
SEVENUP_CLOCK = "Move within {time}, or I roll for you."
SEVENUP_NUDGE = "⏰ {players}, it's your turn. Move within {left}, or I roll for you."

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
