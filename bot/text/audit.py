"""What the online checks find. The lower-case ones are causes, which follow a colon."""

from bot.records.verdict import Checked, Status

THE_URL = "The link"
BAD_URL = "that is neither an at:// address nor the link to a result post or a match's page"
NO_SUCH_PAGE = "no finished match is shown there. Copy the whole address from its result"
PAGE_FAILED = "that page's site answered {status}"
OTHER_MATCH_ON_PAGE = "that page gives the record of another match"
NOT_OUR_COLLECTION = "that collection holds none of our games"
NO_RECORD_IN_POST = "that post links to no record"
TOO_SLOW = "it took over {seconds} s"
A_RECORD = "A record"
WRONG_KEY = "the record is not kept under its own key"
KEPT_BY = "Kept in the account of {name}."
HOUSE_COPY = "A house copy, kept by {name}."
OWN_COPY = "The own copy of {name}, who was player {seat}."
OTHERS_COPY = "Someone else's copy: it is player {seat}'s, but kept by {name}."
NO_ORDER = "The order is not provable: {cause}."
PLEDGER = "The pledge was posted by {name}."
NO_HOUSE = "no trusted house vouches for it"
NO_HOUSE_COPY = "it is unsigned, and {house} keeps no house copy"
NO_REFEREE = "The referee is not provable: {cause}."
NEVER_COMMITTED = "player {seat} never gave their commitment when they accepted"
NO_MOVE_FOUND = "no move by player {seat} is to be found in the match's thread"
SALT_IS_NO_MOVE = "the salt's post is no move"
SALT_BY_STRANGER = "the salt's post is not by one of the players"
OTHER_PLEDGE = "the nearest pledge above the salt is not this one alone"
NO_PLEDGE = "no post above the salt shows a pledge"
BOT_NOT_PLEDGER = "the bot's seat belongs to someone who did not post the pledge"
PLAYER_PLEDGED = "a player posted the pledge, and so knew the secret"
COMMITMENT_GONE = "the post with a commitment of player {seat} is gone"
LONG_THREAD = "the thread goes back over {posts} posts"
POST_GONE = "a post of the thread has been deleted, or its account cannot be read"
POST_EDITED = "a post of the thread has been edited, or never had the CID claimed for it"
TOO_MANY_POSTS = "a player has too many posts to search"
NOT_A_POST = "the salt's thread names something that is not a post"
UNTRUSTED_PLEDGER = "the pledge's author is not known to be the trusted house"
OTHER_KEY = "it is signed by a key that is not known to be that of {house}"
REFEREED_BY = "{title}, refereed by {house}"
BY_PLEDGER = "{title}, by the word of {house}, who posted the pledge"
REFEREED_HERE = "I refereed this, so who played and how it ended are my word."
A_GUEST = "player {seat} (a guest)"
BY_DID = "seat {seat} ({did})"
WAR_TOTALS = "Only this game was checked. The lifetime totals are the player's word."
THE_ID = "The match id"
NO_SUCH_MATCH = "I have no finished match with that id that can be shown here"
WHAT_TO_SEND = "Say “verify” with a match id, or with the link to a result post."
NO_RECORD_THERE = "there is no record there"

_LONGEST_NAME = 64
_WAR_ENDINGS = {"player": "won", "computer": "lost", "draw": "drew"}


def is_confirmed(checked: Checked) -> bool:
    """Only such a record may have a tick beside its title."""
    return checked.verdict.ok and checked.verdict.checks.get("referee") is Status.PASSED


def tally(checked: list[Checked]) -> str:
    confirmed = sum(map(is_confirmed, checked))
    others = {
        "not provable": sum(each.verdict.ok for each in checked) - confirmed,
        "failed": sum(each.is_usable and not each.verdict.ok for each in checked),
        "unreadable": sum(not each.is_usable for each in checked),
    }
    rest = "".join(f", {count} {kind}" for kind, count in others.items() if count)
    return f"{confirmed} of {len(checked)} confirmed{rest}."


def not_checked(cause: str | None) -> str:
    return f"I couldn't check that: {cause}."


def differs(house: str | None, fields: list[str]) -> str:
    """None is the house that is speaking."""
    copy = f"the house copy of {house}" if house else "the match that I refereed"
    return f"{copy} differs in {', '.join(fields)[:80]}"


def vouched_for(voucher: str, caveat: str) -> str:
    return f"Not provable: only {_cut(voucher)} vouches for it. {caveat}"


def pledged_by(pledger: str, caveat: str) -> str:
    return f"Not provable: {_cut(pledger)} pledged it, not the house. {caveat}"


def war_title(match_id: str, winner: str, player: str) -> str:
    return f"WAR {match_id}: {player} {_WAR_ENDINGS[winner]}"


def _cut(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else name[:_LONGEST_NAME] + "…"
