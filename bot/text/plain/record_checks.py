"""What checking a record says. A problem stands after a label, so it has no capital or stop."""

from datetime import UTC, datetime

# Reading a file.
INSTEAD = ". Use the match's .json file (Download record, or export), or its result post's link"
NOT_JSON = f"this is not JSON, so it is not a record{INSTEAD}"
A_PICTURE = f"this is a picture, not a record{INSTEAD}"
CUT_SHORT = "broken JSON: it is cut short"
ARRAY_CUT_SHORT = "broken JSON: the array is cut short"
NUMBER_TOO_LONG = "a number in it is too long to read"
BROKEN_JSON = "broken JSON: {cause} at line {line}, column {column}"
TOO_LARGE = "the record is over 1 MB, the most that is checked"
TOO_DEEP = "the record is nested over {most} deep, the most that is checked"
TOO_MANY_ROLLS = "the record has over {most:,} rolls, the most that are checked"
NOT_AN_OBJECT = f"this is not a record, which is a JSON object with a $type{INSTEAD}"
TYPE_MISSING = "$type is missing"
NO_RECORD = f"this is not a record: it has no $type, and no record under value{INSTEAD}"
UNSHOWABLE_COLLECTION = "this is a record of another collection, which is none of our games"
OTHER_COLLECTION = "this is a record of {collection}, which is none of our games"

# Titles.
UNKNOWN_MATCH = "Match record"
LINE = "Line {number}"
MATCH = "{game} {id}"
UNNAMED_MATCH = "{game} record"
DAISY, SEVEN_UP = "Daisy", "Seven-Up"
WON = "{match}: {winner} beat {loser} {won}–{lost}"
WON_BY_FORFEIT = "{match}: {winner} beat {loser} by forfeit at {won}–{lost}"
NO_RESULT = "{match}: {one} against {another}"
PLAYED = "{match}: {one} and {another}"
WAR_STATE = "WAR state"
WAR_SCORE = "WAR state: {wins} won, {losses} lost, {draws} drawn, by the player's word"
WAR_SCORE_AND_GAME = WAR_SCORE + "; its last game is {id}"
WAR_ENDINGS = {
    "player": ", won by {did}",
    "computer": ", lost by {did}",
    "draw": ", drawn by {did}",
}
SEAT_AND_DID = "seat {seat} ({did})"
BOT_AND_DID = "seat {seat} (a bot, {did})"

# The referee, and what is left unproven without one.
BAD_SIGNATURE = "the signature does not fit the record, so one of them was changed after signing"
NOT_SIGNED = "it has no signature, so nothing shows that the house you trust refereed it"
OTHER_SIGNER = "it was signed by a key that you did not name, not by the house you trust"
SIGNED_BY_TRUSTED = "Signed by {key}, which you trust."
SIGNED_BY_OTHER = "Signed by {key}. Anyone can make a key: if it is your house's, --trust it."
UNSIGNED = "Unsigned: only its holder vouches for it."
HEADLINE = "{title}. {caveat}"
HOLDERS_WORD = "The dice add up; the players, the banks and any forfeit are the holder's word."
PLAYERS_HOLDERS_WORD = "The dice add up; the players and the passes are the holder's word."
DICE_HOLDERS_WORD = "The rounds add up; the players and the dice are the holder's word."
DEAL_HOLDERS_WORD = "The deal adds up; that it was ever played is the holder's word."
NO_DEAL = "It has no deal to check."

# Shape. A misfit is a field's place and a complaint, ours or pydantic's.
MISSING = "is missing"
NOT_A_TID = "should be a TID"
NOT_A_HASH = "should be 64 lower-case hex digits"
NOT_A_ROUND_SIGNATURE = "should be 96 lower-case hex digits"
NOT_A_DID = "should be a DID"
NOT_A_HANDLE = "should be a handle"
NOT_AN_AT_URI = "should be an at:// URI"
NOT_A_CID = "should be a CID"
NOT_A_TIME = "should be a date and time with its zone, such as 2026-01-31T18:30:00Z"
NO_SUCH_TIME = "should be a date and time that exists"
NOT_TRUE = "should be true or absent"
NOT_UNICODE = "should be valid Unicode"
FIELD_NOT_AN_OBJECT = "should be an object"
LATER_VERSION = "should be {version}; a later one needs a newer Daisychain"
BOTS_COPY = "seat {seat} is a bot's, and a bot has no copy"
HOUSE_COPY_SEAT = "a house copy is seat 1's"
WRONG_LENGTH = "should be {length} characters long"
TOO_LONG = "should have at most {graphemes} characters and {size} bytes"
SAME_GLAZE = "both players have the same glaze"
NO_FORFEIT_REASON = "a forfeit needs a forfeitReason"
NEEDLESS_FORFEIT_REASON = "a won match has no forfeitReason"

# Dice and pledge, in every game.
WRONG_STARTER = "the coin (roll 0) gives seat {first} the start, not seat {recorded}"
UNUSED_RECHAIN = "no roll uses the rechain from roll {roll}"
BROKEN_CHAIN = (
    "seat {seat}'s last reveal does not lead to its commitment over rolls {first} to {last}"
)
WRONG_PLEDGE = "the pledge does not follow from the secret, the match's terms and seat 1's DID"
SALT_KIND = "a salt names a post exactly when its kind is post"
WRONG_SALT = "the salt is not the hash of its post's CID"
NO_PHRASE = "no lucky phrase salted this game"
WRONG_PHRASE = (
    "the salt is not the hash of that phrase. Copy the rest of the line after “lucky” as it was "
    "typed: capitals, spaces, quotation marks and punctuation all count"
)
SELF_HELD_TWICE = "selfHeld names a seat twice"
MISPLACED_RECHAIN = "rechain {number} starts at roll {roll}, not at roll {due}"
WRONG_COMMITMENT = (
    "seat {seat}'s commitment from roll {roll} does not follow from the secret and the salt"
)
MISSING_RECHAIN = "there is no rechain at roll {roll}"

# The beacon.
BEACON_SALT_KIND = "a salt that names a round of the beacon has the kind click"
WRONG_BEACON_SALT = "the salt does not follow from the signature given for round {round}"
NOT_DRANDS = "the signature given for round {round} of the beacon is not drand's"
NOT_TEST_KEYS = (
    "the signature given for round {round} of the beacon does not fit beacon.public_key, which "
    "is a test key and not drand's"
)
DRAND_SALT = (
    "The salt is from drand's round {round}, which nobody knew before {time}. The record can't "
    "show that the pledge came earlier."
)
TEST_KEY_SALT = (
    "The salt is from round {round} of a test beacon, not drand. Whoever holds its key could "
    "have known the salt at any time."
)

# Daisy.
TURN_AFTER_END = "turn {turn} comes after the match was over"
WRONG_TURN = "turn {turn} is seat {due}'s, not seat {seat}'s"
TURN_GOES_ON = "turn {turn} goes on after its {end}"
WRONG_END = "turn {turn} is a {end}, not a {recorded}"
FALSE_BUST = "turn {turn} is called a bust, but it has no 1"
FALSE_WIN = "turn {turn} is called a win, but it falls short of the target"
FALSE_FORFEIT = "turn {turn} is called a forfeit, but the match is called won"
NOT_WON = "the match is called won, but after turn {turn} nobody has {target}"
NOT_FORFEITED = "the match is called a forfeit, but turn {turn} won it"
WRONG_WINNER = "seat {winner} won in turn {turn}, not seat {recorded}"
BOT_BANKS = "in turn {turn} the bot banks with {in_hand} in hand, where {level} would roll"
BOT_ROLLS = "in turn {turn} the bot rolls with {in_hand} in hand, where {level} would bank"
BOT_FORFEITS = "the bot is said to forfeit, which it never does"
WRONG_DIE = "roll {roll}, in turn {turn}, is recorded as {recorded}, but the chains give {thrown}"
BOT_IN_SEAT_1 = "the house's bot sits in seat {seat}, not seat 1"
LEVEL_WITHOUT_BOT = "a level is pledged exactly when the bot plays"
BOT_SELF_HELD = "the bot's seat is called self-held, but the house holds its chain"

# Seven-Up.
WRONG_DICE = (
    "roll {roll}, in round {round}, is recorded as {recorded[0]}-{recorded[1]}, but the chains "
    "give {thrown[0]}-{thrown[1]}"
)
WRONG_ROUND = "round {round} is seat {due}'s, not seat {seat}'s"
ROUND_GOES_ON = "round {round} goes on after a 7"
ROUND_UNFINISHED = "round {round} does not end with a 7"
WRONG_SUMMARY = "seat {seat}'s {figure} is recorded as {recorded}, but the rounds give {true}"
SEVEN_UP_TERMS = "Seven-Up has no self-held seats and no bot levels"

# WAR.
HAS_SUIT = "a card of rank {rank} has a suit"
NO_SUIT = "a card of rank {rank} has no suit"
WRONG_TOTAL = (
    "the score does not add up: gamesPlayed is {played}, but wins, losses and draws make {total}"
)
RESULT_NOT_SCORED = "the score does not add up: it leaves out the last result"
CARD_REPEATED = "the card {card} is repeated"
CARD_MISSING = "the card {card} is missing"
STRAY_JOKER = "there is a joker, but the jokers rule is off"
DECK_EMPTY = "the game in progress is already over: a deck is empty"
PAST_CAP = "the game in progress is at round {round}, past its round cap"
RESULT_DISAGREES = "the last result's winner, reason and cards do not agree"
WRONG_RESULT = "the last result's {figure} is {recorded}, but the pledged deal gives {true}"
NOT_WAR = "it is not a {collection} record"

_ITEM_NAMES = {
    "commitments": "commitment",
    "lastReveals": "last reveal",
    "players": "player",
    "rechains": "rechain",
    "rolls": "die",
    "rounds": "round",
    "turns": "turn",
}


def utc(unix_seconds: int) -> str:
    return f"{datetime.fromtimestamp(unix_seconds, UTC):%Y-%m-%d %H:%M:%S} UTC"


def unchecked_handles(handles: dict[int, str]) -> str | None:
    given = ", ".join(f"seat {seat} as {handle}" for seat, handle in handles.items())
    return f"Handles are unchecked. The record gives {given}." if given else None


def misfit(path: tuple[int | str, ...], complaint: str) -> str:
    steps: list[str] = []
    for step in path:
        if isinstance(step, int):
            field = steps.pop()
            if field[-1].isdigit():  # A list in a list: one of a roll's two dice.
                steps.append(field.replace("die", "roll"))
                field = "rolls"
            steps.append(f"{_ITEM_NAMES.get(field, field)} {step + 1}")
        else:
            steps.append(step)
    place = "'s ".join(steps)
    return f"{place} {complaint}"
