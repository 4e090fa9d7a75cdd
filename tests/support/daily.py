"""The daily game on the real house, with two platforms that take notes and a beacon in memory."""

from contextlib import asynccontextmanager
from itertools import count

from bot.games import daily
from bot.games.beacon import BeaconRound, due_at, first_round_from
from bot.games.pledge import PostRef
from bot.house import daily_standings
from bot.model.daily import DailyPeriod, EnterDaily, ShowDaily
from bot.model.people import Origin, Person, Place, Platform
from tests.support.club import RecordingAdapter, open_club

_EVENTS = count()


class MemoryBeacon:
    """Its rounds are unsigned, which the house cannot tell: checking them is the client's job."""

    trouble = None

    def __init__(self, clock):
        self.clock = clock
        self.is_down = False
        self.ahead_seconds = 0
        self.latest = None

    @staticmethod
    def round(number):
        return BeaconRound(number, f"{number:096x}")

    def is_up(self):
        return not self.is_down

    def ask(self, number):
        return self.round(number) if not self.is_down and due_at(number) <= self._now() else None

    def refresh(self):
        if not self.is_down:
            self.latest = self.round(first_round_from(self._now()) - 1)

    async def idle(self):
        pass

    def _now(self):
        return self.clock().timestamp() + self.ahead_seconds


def score_of(day, *numbers):
    turns = daily.roll_turns(MemoryBeacon.round(day.round).signature)
    return sum(daily.turn_scores(turns, daily.entry_of(numbers)))


class DailyClub:
    """A name with a dot is on Bluesky, and any other is on Discord."""

    def __init__(self, club):
        self.club, self.house, self.clock = club, club.house, club.clock
        self.views, self.wait = club.store.read, club.wait
        self.beacon = self.house.beacon = MemoryBeacon(club.clock)
        self.discord, self.bluesky = RecordingAdapter(club.clock), RecordingAdapter(club.clock)
        self.discord.platform, self.bluesky.platform = Platform.DISCORD, Platform.BLUESKY
        self.house.register(self.discord)
        self.house.register(self.bluesky)

    def origin(self, name, server="1"):
        event = f"e{next(_EVENTS)}"
        if "." not in name:
            place = Place(Platform.DISCORD, "10", server)
            return Origin(event, Person(Platform.DISCORD, name, name), place, manages_server=True)
        person = Person(Platform.BLUESKY, f"did:web:{name}", name)
        post = PostRef(f"at://{person.key}/app.bsky.feed.post/{event}", "cid")
        return Origin(event, person, Place(Platform.BLUESKY, post.uri), post, post)

    async def send(self, name, command, server="1"):
        outcome = (await self.house.handle(self.origin(name, server), command)).outcome
        await self.house.idle()
        return outcome

    async def enter(self, name, *numbers, server="1"):
        return await self.send(name, EnterDaily(numbers), server)

    async def status(self, name):
        return await self.send(name, ShowDaily())

    async def roll(self):
        """Go on to just after the open day's dice, and return that day."""
        day = await self.views.daily.days.latest()
        await self.wait((day.rolled_at - self.clock()).total_seconds())
        return await self.views.daily.days.get(day.number)

    async def table(self, period=DailyPeriod.DAY, server=None, **options):
        place = server and Place(Platform.DISCORD, "", server)
        shown = await daily_standings(self.views, period, server=place, **options)
        return [(each.rank, each.person and each.person.name, each.value) for each in shown.lines]


@asynccontextmanager
async def open_daily_club(path, now=None, **settings):
    async with open_club(path, **{"beacon": {"on": True}} | settings) as club:
        club.clock.now = now or club.clock.now
        daily_club = DailyClub(club)
        await club.wait(0)
        yield daily_club
