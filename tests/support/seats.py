"""Seats' followers at the real house, whose posts reach them with no network between."""

import itertools
from dataclasses import replace

from bot.games.pledge import PostRef
from bot.house.accounts import players
from bot.model import outcomes
from bot.model.people import Origin, Person, Place, Platform
from bot.parsing.commands import parse
from bot.records.build import house_copy
from bot.seat import posts
from bot.seat.follower import Follower, own_copy
from bot.seat.journal import HousePost, Journal, MatchRequest, Mode, SeatAction
from bot.text.bluesky import matches as match_posts
from bot.text.bluesky.names import NameStyle
from tests.support.club import RecordingAdapter
from tests.support.posts import loud_style, posts_of

HOUSE = "did:plc:house"
# Everyone is shown by one name, so a follower cannot lean on names.
HANDLE = "someone.test"


def did(name):
    return f"did:plc:{name}"


def person(name):
    return Person(Platform.BLUESKY, did(name), HANDLE)


class SeatClient:
    def __init__(self, name, wish):
        self.name = name
        self.journal = Journal(
            wish=wish,
            player=did(name),
            house=HOUSE,
            invited=did(wish.subject) if wish.way is Mode.CHALLENGE else None,
            seed=name.encode().hex().ljust(64, "0"),
            cursor="",
        )
        self.follower = Follower(self.journal)

    def take(self, entry):
        self.journal.entries.append(entry)
        self.follower.take(entry)


class Thread(RecordingAdapter):
    """`forge` may change the text of each of the house's posts."""

    platform = Platform.BLUESKY

    def __init__(self, club):
        super().__init__(club.clock)
        self.club, self.seats, self.posts, self.words = club, [], [], {}
        self.root = self.match = self.last = None
        self.forge = lambda text: text
        self._numbers = itertools.count()
        self._read = 0

    async def open(self):
        self.club.house.register(self)
        async with self.club.house.transaction() as tx:
            await players.name_the_house(tx, HOUSE, "house.test")
        await self.club.house.tick()
        return self

    def ref(self, author):
        number = next(self._numbers)
        return PostRef(f"at://{author}/app.bsky.feed.post/{number}", f"bafyreia{'a' * 40}{number}")

    async def deliver(self, entry):
        outcome, origin = entry.notice.outcome, entry.notice.answers
        match = getattr(outcome, "match", None)
        if isinstance(outcome, outcomes.MatchStatus):
            outcome = outcomes.MatchUpdate(match, match.game.turns_played)
        if isinstance(outcome, outcomes.MatchUpdate):
            (words,) = posts_of([outcome], HANDLE)
        elif isinstance(outcome, outcomes.Nudge):
            words = match_posts.nudge_post(outcome, loud_style(match, HANDLE))
        elif isinstance(outcome, outcomes.Refusal):
            words = match_posts.refusal_post(
                outcome, loud_style(match, HANDLE) if match else NameStyle()
            )
        else:
            return
        parent = origin.post if origin else self.last
        features = [each["features"][0] for each in words.facets]
        post = self.house_post(self.forge(words.text), parent)
        post.mentions = [each["did"] for each in features if "did" in each]
        self.match = self.match or match
        is_news = isinstance(entry.notice.outcome, outcomes.MatchUpdate | outcomes.Nudge)
        if is_news and match.id == self.match.id:
            self.match, self.last = match, post.ref

    def house_post(self, text, parent):
        post = HousePost(ref=self.ref(HOUSE), root=self.root, parent=parent, text=text, mentions=[])
        post.answers = self.words.get(parent)
        self.posts.append(post)
        return post

    def read(self):
        """Show the seats the posts that they have not seen."""
        fresh, self._read = self.posts[self._read :], len(self.posts)
        for post, seat in itertools.product(fresh, self.seats):
            if not seat.follower.is_over and seat.follower.concerns(post):
                seat.take(post)

    async def say(self, name, words, ref=None, *, is_read=True):
        ref = ref or self.ref(did(name))
        self.root, self.words[ref] = self.root or ref, words
        place = Place(Platform.BLUESKY, self.root.uri)
        origin = Origin(ref.uri, person(name), place, ref, self.root)
        if pledges := [post.text[-64:] for post in self.posts if "\npledge " in post.text]:
            origin = replace(origin, pledge_seen=pledges[-1])
        await self.club.house.handle(origin, parse(words, lambda name: person(name.split(".")[0])))
        self.club.house.wake()
        await self.club.house.idle()
        if is_read:
            self.read()

    async def wait(self, seconds):
        await self.club.wait(seconds)
        self.read()

    async def sit(self, name, way=Mode.SOLO, **wish):
        seat = SeatClient(name, MatchRequest(way=way, **wish))
        self.seats.append(seat)
        if way is Mode.ACCEPT:
            seat.take(self.posts[0])
        await self.move(seat)
        return seat

    def write(self, seat, deed=None, bank_at=8):
        """Have a seat write down its next post."""
        follower = seat.follower
        deed = deed or follower.owed
        if deed is SeatAction.ROLL and follower.replay.game.in_hand >= bank_at:
            deed = SeatAction.BANK
        if deed is SeatAction.OFFER:
            invited = seat.journal.invited and Person(Platform.BLUESKY, did("bob"), "bob.test")
            said = posts.offer(seat.journal, Person(Platform.BLUESKY, HOUSE, "house"), invited)
        else:
            said = posts.answer(seat.journal, follower, deed)
        seat.take(said)
        return said

    async def send(self, seat, said):
        await self.say(seat.name, said.record["text"].removeprefix("@house "), said.ref)

    async def move(self, seat, deed=None, bank_at=8):
        await self.send(seat, self.write(seat, deed, bank_at))

    async def play(self, until=lambda: False, bank_at=8):
        while self.match.phase.is_live and not until():
            if seat := next((each for each in self.seats if each.follower.owed), None):
                await self.move(seat, bank_at=bank_at)
            else:
                name = self.match.awaited.person.key.removeprefix(did(""))
                assert name not in [each.name for each in self.seats], self.posts[-1].text
                await self.say(name, f"roll to {bank_at}")

    async def record(self):
        return house_copy(await self.club.store.read.records.get(self.match.id))

    async def copies(self):
        return [own_copy(seat.follower, await self.record()) for seat in self.seats]


async def begin(thread, seating, target=30):
    """Start a match in which alice has seat 1, and return the first seat that holds its chain."""
    if seating == "bot":
        return await thread.sit("alice", target=target, level="easy")
    if seating == "second":
        await thread.say("alice", f"daisy challenge @bob to {target}")
    else:
        await thread.sit("alice", Mode.CHALLENGE, subject="bob", target=target)
    await (thread.say("bob", "accept") if seating == "first" else thread.sit("bob", Mode.ACCEPT))
    return thread.seats[0]
