"""People on Bluesky. Each says a thing once, and waits for its reply however long that takes."""

import asyncio
import re
from functools import reduce
from itertools import count, cycle

from tests.soak.evidence import ID
from tests.soak.lag import lag
from tests.soak.tactics import TARGET, flip, should_bank

NESTED = "nested"
"""The field that makes a post too deep for a parser. Such a post needs no answer."""

_DEEP = reduce(lambda inner, _: {"in": inner}, range(205), "the end")
_ENTRANTS = 4
_STRANGERS_SECONDS = 15
_TOURNAMENTS = ("daisy to 10 swiss 2 rounds", "daisy to 10", "sevenup", "daisy to 10 roundrobin")


class BlueskyPlayers:
    def __init__(self, bot, proxy, pace, chance, tally):
        self._proxy = proxy
        self._pace = pace
        self._chance = chance
        self._tally = tally
        self._network = network = bot.network
        self._friends = [network.account("friend") for _ in range(6)]
        self._entrants = [network.account("entrant") for _ in range(_ENTRANTS)]
        # Each pair has one match at a time, so a post that calls either of them is about it.
        self._pairs = {
            name: [network.account(name) for _ in range(2)] for name in ("hidden", "gated", "gone")
        }
        self._met = set()
        self._has_walked_away = asyncio.Event()
        self.absences = {}
        """By match, the move at which a player walked away."""
        self.shares = {}
        """The match under which each `share` was posted, by its URI."""
        self.bot = bot
        self.war_player = network.account("warrior")
        self.people = [*self._friends, *self._entrants, self.war_player]
        self.people += [each for pair in self._pairs.values() for each in pair]

    async def play(self):
        async with asyncio.TaskGroup() as tasks:
            for game in (f"daisy to {TARGET}", "sevenup"):
                tasks.create_task(self._keep_playing(game, seats=1))
                tasks.create_task(self._keep_playing(game, seats=2))
            tasks.create_task(self._keep_warring())
            tasks.create_task(self._keep_meeting_strangers())
            tasks.create_task(self._keep_organising())
            for play in (self._play_labelled, self._play_gated, self._walk_away, self._ignore):
                tasks.create_task(self._keep(play))
            tasks.create_task(
                lag(self._network, self._pace, self._chance, self._tally, self._has_walked_away)
            )

    async def _keep(self, play):
        for number in count():
            await play(number)
            if self._pace.is_closing:
                return

    async def _challenge(self, pair, target):
        first, second = pair
        words = f"{self.bot} daisy to {target} vs {second}"
        root = await asyncio.to_thread(first.post, words, settle=False)
        return root, await self._reply_to(root)

    async def _play_labelled(self, number):
        """The AppView hides one player: from their answer, or from their first move on."""
        _, hidden = pair = self._pairs["hidden"]
        root, post = await self._challenge(pair, TARGET // 2)
        if number % 2:
            post = await self._move(hidden, post, "accept")
        self._tally["Bluesky: needs-review label"] += 1
        await asyncio.to_thread(self._network.label, hidden, "needs-review")
        await self._post_nested(hidden, "What a day.")
        if not number % 2:
            post = await self._move(hidden, post, "accept")
            self._proxy.break_thread(root, pair)
        await self._play_out(post, pair)
        await asyncio.to_thread(self._network.unlabel, hidden, "needs-review")

    async def _play_gated(self, number):
        """The root's author shuts the opponent out, and every other time the bot too."""
        author, opponent = pair = self._pairs["gated"]
        if number == 0:
            await asyncio.to_thread(author.follow, self.bot)
        root, pledge = await self._challenge(pair, TARGET // 2)
        post = await self._move(opponent, pledge, "accept")
        while author.did in post.mentions and "your turn" in post.text:
            post = await self._move(author, post, _choice(post))
        if "your turn" in post.text:
            self._tally["Bluesky: threadgate"] += 1
            await asyncio.to_thread(author.gate, root, [] if number % 2 else ["followingRule"])
            if self._chance.random() < 0.5:  # Their app saw the gate, and offers no reply.
                post = await self._proxy.first(lambda each: _moves_on(each, post, pair))
        await self._play_out(post, pair, may_move=True)

    async def _walk_away(self, number):
        """Someone leaves after one move, every other time in a thread that cannot be read."""
        pair = self._pairs["gone"]
        root, pledge = await self._challenge(pair, 100)
        post = await self._move(pair[1], pledge, "accept")
        await self._move(_awaited(post, pair), post, "roll")
        if number % 2:
            self._proxy.break_thread(root, pair)
        self._has_walked_away.set()
        await self._stay_away(pledge, move=2)

    async def _ignore(self, number):
        """A challenge goes unanswered, and its author mentions the bot in a very odd post."""
        pair = self._chance.sample(self._friends, 2)
        _, pledge = await self._challenge(pair, TARGET)
        await self._post_nested(pair[0], f"{self.bot} help")
        await self._stay_away(pledge, move=0)

    async def _stay_away(self, pledge, move):
        match_id = _match_of(pledge)
        self.absences[match_id] = move
        await self._proxy.first(lambda each: _closes(each, match_id))

    async def _keep_meeting_strangers(self):
        while not self._pace.is_closing:
            # New people each time, since one person may put only so much on the profile.
            pair = [await asyncio.to_thread(self._network.account, "stranger") for _ in range(2)]
            self.people += pair
            await self._play_anyone(pair)
            await self._pace.unless_closing(_STRANGERS_SECONDS)

    async def _play_anyone(self, pair):
        """A seat may rightly lapse before a lagging AppView shows the newcomer's post."""
        first, second = pair
        seat = await self._mention(first, "daisy anyone to 10")
        match_id = _match_of(seat)
        # Sometimes long enough for the seat to be posted on the profile.
        await self._pace.unless_closing(self._chance.choice((0, 6)))
        found = await self._mention(second, "daisy anyone to 10")
        if "\npledge" in found.text:
            await asyncio.gather(self._stay_away(seat, move=0), self._stay_away(found, move=0))
            return
        post = await self._proxy.first(
            lambda each: (
                _closes(each, match_id) or (match_id in each.text and "your table" in each.text)
            )
        )
        if "your table" in post.text:
            post = await self._move(second, post, "accept")
        if "your turn" not in post.text:
            await self._stay_away(seat, move=0)
            return
        self._tally["Anyone: paired on Bluesky"] += 1
        asked = await self._write(second, await self._play_out(post, pair), "share")
        self.shares[asked.uri] = match_id
        await self._reply_to(asked)

    async def _post_nested(self, person, words):
        self._tally["Bluesky: post nested 205 deep"] += 1
        await asyncio.to_thread(person.post, words, settle=False, **{NESTED: _DEEP})

    async def _keep_playing(self, game, seats):
        while not self._pace.is_closing:
            first, *others = people = self._chance.sample(self._friends, seats)
            words = " vs ".join([game, *map(str, others)])
            pledge = await self._mention(first, words)
            start = await self._move(people[-1], pledge, "accept" if others else "roll")
            await self._play_out(start, people)

    async def _play_out(self, post, people, may_move=False):
        while "your turn" in post.text:
            followed = people if may_move else ()
            post = await self._move(_awaited(post, people), post, _choice(post), followed)
        return post

    async def _keep_warring(self):
        while not self._pace.is_closing:
            post = await self._mention(self.war_player, "war")
            while "“flip all”" in post.text:
                post = await self._say(self.war_player, post, flip(post.text))

    async def _keep_organising(self):
        organiser, plans = self._entrants[0], cycle(_TOURNAMENTS)
        while not self._pace.is_closing:
            made = await self._mention(organiser, f"tournament create {next(plans)} in 2h")
            await asyncio.gather(*(self._say(each, made, "join") for each in self._entrants))
            async with asyncio.TaskGroup() as tasks:
                # The first matches may open before the start is answered.
                tasks.create_task(self._say(organiser, made, "tournament start"))
                while "🥈" not in (post := await self._proxy.first(self._is_bracket_news)).text:
                    self._met.add(post.uri)
                    tasks.create_task(self._meet(post))
                self._met.add(post.uri)

    def _is_bracket_news(self, post):
        is_podium = "Tournament #" in post.text and "🥈" in post.text
        return (is_podium or "both reply" in post.text) and post.uri not in self._met

    async def _meet(self, pledge):
        pair = [each for each in self._entrants if each.did in pledge.mentions]
        await asyncio.gather(*(self._write(each, pledge, "ready") for each in pair))
        start = await self._proxy.first(
            lambda each: _goes_on(each, pledge) and "“ready”" not in each.text
        )
        await self._play_out(start, pair)

    async def _mention(self, person, words):
        post = await asyncio.to_thread(person.post, f"{self.bot} {words}", settle=False)
        return await self._reply_to(post)

    async def _say(self, person, under, words):
        return await self._reply_to(await self._write(person, under, words))

    async def _move(self, person, under, words, followed=()):
        """Return the next news of the match, which may be in a new thread that calls `followed`."""
        post = await self._write(person, under, words)

        def is_news(each):
            is_ours = _goes_on(each, post) or _moves_on(each, post, followed)
            is_reminder = "⏰" in each.text or "\npledge" in each.text
            return each.parent_uri == post.uri or (is_ours and not is_reminder)

        return await self._proxy.first(is_news)

    async def _write(self, person, under, words):
        if words != "ready":
            await self._pace.think()
        # Nobody can see a post before the AppView has it. In a lag, people do not wait for that.
        await asyncio.to_thread(self._network.settle)
        return await asyncio.to_thread(person.reply, under, words, settle=False)

    async def _reply_to(self, post):
        return await self._proxy.first(lambda each: each.parent_uri == post.uri)


def _awaited(post, people):
    [player] = [each for each in people if each.did in post.mentions]
    return player


def _match_of(pledge):
    return re.search(rf"match ({ID})", pledge.text)[1]


def _closes(post, match_id):
    return match_id in post.text and "\npledge" not in post.text


def _choice(post):
    return "bank" if should_bank(post.text) else "roll"


def _is_later(post, earlier):
    return post.value["createdAt"] > earlier.value["createdAt"]


def _goes_on(post, earlier):
    return post.root == earlier.root and _is_later(post, earlier)


def _moves_on(post, earlier, people):
    is_called = any(each.did in post.mentions for each in people)
    return post.root != earlier.root and is_called and _is_later(post, earlier)
