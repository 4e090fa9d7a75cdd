"""All that the audit knows: what the platforms hold, what the commands print, and the logs."""

import re
from datetime import datetime
from functools import reduce
from heapq import merge

from pydantic import BaseModel

from tests.support.discord_messages import unseen_mark

ID = r"[2-7a-z]{13}"
SECRET = r"[0-9a-f]{64}"
EVENT_OVER = "\n🏆|🥈|🥉|No podium"
# A post that is short of room leaves the first out.
WAR_OVER = re.compile("the biggest pot|“war” to play again")
MOVES = ("accept", "ready", "roll", "bank")


def time_of(timestamp):
    return datetime.fromisoformat(timestamp).timestamp()


def time_of_id(match_id):
    """An id is a TID: microseconds, and then ten bits that tell ties apart."""
    digits = ("234567abcdefghijklmnopqrstuvwxyz".index(each) for each in match_id)
    return (reduce(lambda number, digit: number * 32 + digit, digits) >> 10) / 1e6


class Sight(BaseModel):
    """A post, or one version of a message."""

    at: float
    text: str
    whole: str
    """With its buttons, links and picture descriptions."""


class Message(BaseModel):
    versions: list[Sight]
    is_standing: bool = True
    """Public, not deleted, and not in a locked thread."""
    was_taken: bool = False
    """Whether it was the moderator who deleted it or locked its thread."""
    gone_at: float | None = None
    """When it was deleted, or its thread was locked."""
    server: str = ""
    """The kind of event that a referee holds there, if any."""
    next_round: int = 0
    """The beacon's round that a pledge in it would promise."""

    @property
    def text(self):
        return self.versions[-1].text

    @property
    def mark(self):
        """Return what its small print says it is, such as `("Board", match_id)`."""
        marks = rf"^-# (Match|Board|Nudge|Result|Game|Sign-up|Bracket) ({ID}|\d+|\u2060\S+)"
        found = re.search(marks, self.text, re.MULTILINE)
        return found.groups() if found else unseen_mark(self.text) or (None, None)


class Post(Sight):
    uri: str
    root: str
    parent: str | None
    is_bots: bool
    people: list[str] = []
    """The DID of the player who wrote it, or of each whom the bot mentions in it."""


class Act(BaseModel):
    """One try at a referee's command. With no answer, it may or may not have worked."""

    verb: str
    server: str
    player: str | None
    at: float
    reason: str | None = None
    answer: str | None = None
    answered_at: float | None = None

    @property
    def is_done(self):
        return bool(re.search("⚖️|is out of", self.answer or ""))


class Entry(BaseModel):
    """One try at entering the daily game."""

    person: str
    numbers: list[int]
    at: float
    taken_at: float | None = None
    """When its receipt was seen."""
    uri: str | None = None

    @property
    def words(self):
        return " ".join(map(str, self.numbers))


class Visit(BaseModel):
    path: str
    status: int
    asked_at: float
    at: float
    hashes: list[str] = []
    record: dict | None = None


class Evidence(BaseModel):
    messages: list[Message]
    presses: dict[str, int]
    """By match, how many different moves were asked for on Discord."""
    absences: dict[str, int]
    """By match, the move at which a player walked away."""
    online: list[tuple[float, float]]
    """When each of the bot's connections to Discord began and ended."""
    posts: list[Post]
    """Oldest first."""
    posts_written: list[str]
    """A URI for each different post that the PDS took from the bot."""
    records: list[dict]
    house_copies: list[dict]
    war_states: dict[str, dict]
    verdicts: dict[str, dict]
    """What `verify` says of each record, house copy and WAR state, under the key that the
    house showed before its first kill."""
    logs: list[str]
    credentials: list[str]
    mishaps: list[str]
    tally: dict[str, int]
    acts: list[Act] = []
    closes_at: float | None = None
    """The end of the daily game's first day."""
    entries: list[Entry] = []
    daily_shown: dict[str, str] = {}
    """What `/daily` showed each person on Discord after the dice."""
    liked: list[str] = []
    """The subject of each of the bot's likes."""
    shares: dict[str, str] = {}
    """The match under which each `share` was posted, by its URI."""
    visits: list[Visit] = []

    @property
    def kills(self):
        return sum(count for name, count in self.tally.items() if name.startswith("Kills"))

    def ends(self):
        return {each["matchId"]: time_of(each["createdAt"]) for each in self.records}

    @property
    def sights(self):
        versions = [version for each in self.messages for version in each.versions]
        return versions + [post for post in self.posts if post.is_bots]

    def marked(self, kind, *, or_taken=False):
        """Return each standing message of a kind, after the id in its mark."""
        found = (m for m in self.messages if m.is_standing or (or_taken and m.was_taken))
        marks = ((each.mark, each) for each in found)
        return [(subject, message) for (its, subject), message in marks if its == kind]

    def headers(self):
        """Return each Discord match's first header. One that is lost with its table stays lost."""
        found = sorted(self.marked("Match", or_taken=True), key=lambda e: -e[1].versions[0].at)
        return dict(found)

    def closings(self, pattern):
        """Return when each Discord match's header or board first said such words."""
        said = [
            (sight.at, match_id)
            for kind in ("Match", "Board")
            for match_id, message in self.marked(kind, or_taken=True)
            for sight in message.versions
            if re.search(pattern, sight.text)
        ]
        return {match_id: at for at, match_id in sorted(said, reverse=True)}

    def passes_taken(self, record):
        """Count the dice that passed by themselves, on a board that the moderator had taken.

        That costs nobody a roll, so the bot does not stop to put the board back.
        """
        if not (passed := record.get("handoffs", []).count("auto")):
            return 0
        last_seen = (
            [sight.text for sight in board.versions if sight.at <= board.gone_at][-1:]
            for match_id, board in self.marked("Board", or_taken=True)
            if match_id == record["matchId"] and board.was_taken
        )
        return min(passed, sum("pass by themselves" in "".join(each) for each in last_seen))

    def boards(self):
        """Return all that each match's boards showed, oldest first."""
        shown = {}
        for match_id, board in self.marked("Board", or_taken=True):
            shown.setdefault(match_id, []).append(board.versions)
        return {
            match_id: list(merge(*boards, key=lambda sight: sight.at))
            for match_id, boards in shown.items()
        }

    def threads(self, *, war):
        """Return the posts of each Bluesky game, in all its threads, by the id in its pledge."""
        first_roots, by_root = self._first_roots(), {}
        for post in self.posts:
            by_root.setdefault(first_roots.get(post.root, post.root), []).append(post)
        return {
            pledged[1]: by_root[first_roots.get(post.root, post.root)]
            for post in self.posts
            if (pledged := re.search(rf"match ({ID})\npledge", post.text))
            and ("WAR:" in post.text) == war
        }

    def _first_roots(self):
        """For each thread that a match moved to, return the one in which it began.

        A post that names no match is about the one that its player was last in. Only those who
        play one match at a time meet a gate.
        """
        moved, last_in = {}, {}
        for post in self.posts:
            named = re.findall(rf"match ({ID})", post.text)
            if post.is_bots and not post.parent and (named or "your turn" in post.text):
                known = [last_in[each] for each in named or post.people if each in last_in]
                moved[post.uri] = known[0] if known else post.uri
            last_in |= dict.fromkeys(named + post.people, moved.get(post.root, post.root))
        return moved

    def wars(self):
        """Return what each platform showed of each game of WAR."""
        threads = self.threads(war=True).items()
        return {
            "Discord": {game: board.versions for game, board in self.marked("Game")},
            "Bluesky": {game: [each for each in posts if each.is_bots] for game, posts in threads},
        }
