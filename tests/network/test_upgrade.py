"""The release's own process is killed in mid-play on both platforms, and today's takes over.

Daisy is played to 10 and nobody banks, so one roll ends no game, however the dice fall, and the
records must hold exactly as many dice as people asked for.
"""

import asyncio
import json
import re
import signal
from collections import Counter
from types import SimpleNamespace

import pytest

from tests.soak.proxy import open_proxy
from tests.support.beacon import TEST_KEY, BeaconServer
from tests.support.bluesky import DAISY, PATIENCE, SEVENUP, until
from tests.support.discord_faults import hang
from tests.support.discord_messages import has_mark
from tests.support.network_table import match_id, up
from tests.support.process import bluesky_variables, hosting
from tests.support.released import rows
from tests.support.released_source import extract_release, released_verify, start_release

_PLAYERS = ("alice", "bob", "carol", "dave")
# Daisy, Seven-Up, the challenge, and a bracket's three.
_MATCHES_EACH = 6
_PRESSES = ("Accept", "Ready", "Roll out", "Roll", "Pass the dice", "Flip all")


class OnDiscord:
    def __init__(self, discord):
        self.discord, self.rolls, self.war = discord, 0, None
        self.people = [discord.user(name) for name in _PLAYERS]
        self.olga = discord.user("olga", is_admin=True)

    async def begin(self):
        discord, (alice, bob, carol, dave) = self.discord, self.people
        await discord.until(lambda: discord.commands)
        await discord.slash(self.olga, "settings", publish="all")
        self.daisy = await self._start(alice, "daisy challenge", user=bob, target=10)
        await self.press(await self._start(carol, "sevenup challenge", user=dave), "Roll")
        await discord.slash(alice, "daisy challenge", user=carol, target=10)
        self.war = (await discord.slash(dave, "war play")).message
        await discord.click(dave, self.war, "Flip")

        await discord.slash(self.olga, "tournament create", when="in 2h", timezone="UTC", target=10)
        sheet = await discord.message_with("Join")
        for person in self.people:
            await discord.click(person, sheet, "Join")
        await discord.slash(self.olga, "tournament start")
        await discord.until(lambda: len(self._with("Ready")) == 2)
        playing, half_ready = self._with("Ready")
        for board in (playing, playing, half_ready):
            await self.press(board, "Ready")
        await self.press(playing, "Roll")

    async def _start(self, challenger, command, **options):
        earlier = self._with("Roll")
        await self.press((await self.discord.slash(challenger, command, **options)).message)
        return await self.discord.until(
            lambda: next((each for each in self._with("Roll") if each not in earlier), None)
        )

    async def leave_unsent(self):
        """A roll is made, and its answer never arrives."""
        answer = self.discord.inject(hang(), "POST", "/callback")
        self.stale = self.daisy.buttons["Roll"]
        self.unanswered = asyncio.ensure_future(self.press(self.daisy, "Roll"))
        await self.discord.until(lambda: answer.caught)

    async def finish(self):
        await self.discord.until(lambda: self.daisy.buttons.get("Roll", self.stale) != self.stale)
        while len(self.marked("Result")) < _MATCHES_EACH or self._with(*_PRESSES):
            await self.discord.until(
                lambda: self._with(*_PRESSES) or len(self.marked("Result")) >= _MATCHES_EACH
            )
            await asyncio.gather(*map(self.press, self._with(*_PRESSES)))
        await self.discord.until(lambda: any("🥈" in each.text for each in self.marked("Bracket")))

    async def press(self, message, label=None):
        label = label or next(each for each in _PRESSES if each in message.buttons)
        self.rolls += label == "Roll" and "Seven-Up" not in message.text
        pattern = {"Accept": r"<@(\d+)>", "Ready": r"⏳ <@(\d+)>"}.get(label, r"<@(\d+)>, (?:y|p)")
        named = re.search(pattern, message.text)
        presser = self.people[-1] if message is self.war else self.discord.users[int(named[1])]
        shown = message.text, message.buttons
        answer = await self.discord.click(presser, message, label)
        # Seven-Up's clock passes the dice too, and may be the quicker.
        is_refused = answer.message and answer.message.is_private and label != "Pass the dice"
        assert not is_refused, (shown, answer.message)
        await self.discord.until(lambda: (message.text, message.buttons) != shown)

    def marked(self, mark):
        return [each for each in self._public() if has_mark(each.text, mark)]

    def _with(self, *labels):
        return [each for each in self._public() if each.buttons.keys() & labels]

    def _public(self):
        return [each for each in self.discord.messages.values() if not each.is_private]


class Line:
    """The proxy's weather: what becomes of the bot's writes."""

    fault = None

    def draw(self, platform, method):
        return self.fault if method == "POST" else None

    def cut(self, *, lands):
        self.fault = SimpleNamespace(name="cut", lands=lands, status=502)


class OnBluesky:
    def __init__(self, bot, proxy, line):
        self.bot, self.proxy, self.line, self.rolls = bot, proxy, line, 0
        self.people = [bot.network.account(name) for name in _PLAYERS]
        self.said = []

    async def begin(self):
        alice, bob, carol, dave = self.people
        self.daisy, self.sevenup, self.challenge, self.war, _ = await asyncio.gather(
            self._chain((alice, f"daisy to 10 vs {bob}"), (bob, "accept")),
            self._chain((carol, f"sevenup vs {dave}"), (dave, "accept"), (None, "roll")),
            self._chain((alice, f"daisy to 10 vs {carol}")),
            self._chain((dave, "war"), (dave, "flip")),
            self._begin_bracket(),
        )

    async def _begin_bracket(self):
        organiser = self.people[0]
        made = await self._chain((organiser, "tournament create daisy to 10 in 2h"))
        await asyncio.gather(*(self.say(each, made, "join") for each in self.people))
        await self.say(organiser, made, "tournament start")
        self.semis = [await self._next_pledge([])]
        self.semis.append(await self._next_pledge(self.semis))
        await self.say(self._pair(self.semis[1])[0], self.semis[1], "ready")
        self.playing = await self.say(None, await self._sit(self.semis[0]), "roll")

    async def leave_unsent(self, has_moved):
        """One reply lands without the bot knowing, and another does not land."""
        self.line.cut(lands=True)
        self.daisy = await self.say(None, self.daisy, "roll")
        self.line.cut(lands=False)
        self.unanswered = [await self.write(None, self.sevenup, "roll")]
        await asyncio.to_thread(until, has_moved)

    async def post_while_down(self):
        self.line.fault = None
        self.unanswered.append(await self.write(self.people[-1], self.war, "flip all"))

    async def finish(self):
        sevenup, war = await asyncio.gather(*map(self.reply_to, self.unanswered))
        assert "Pledged secret" in war.text
        accepted = await self.say(self.people[2], self.challenge, "accept")
        second = await self.say(self._pair(self.semis[1])[1], self.semis[1], "ready")
        boards = self.daisy, sevenup, accepted, self.playing, second
        await asyncio.gather(*map(self._play_out, boards))
        await self._play_out(await self._sit(await self._next_pledge(self.semis)))
        await self._first(lambda each: "🥈" in each.text and "Tournament #" in each.text)

    async def _chain(self, *steps):
        post = None
        for person, words in steps:
            post = await self.say(person, post, words)
        return post

    async def _sit(self, pledge):
        for person in self._pair(pledge):
            post = await self.say(person, pledge, "ready")
        return post

    async def _play_out(self, post):
        while "your turn" in post.text:
            post = await self.say(None, post, "roll")

    async def say(self, person, under, words):
        return await self.reply_to(await self.write(person, under, words))

    async def write(self, person, under, words):
        """With no person, it is whoever the post calls."""
        person = person or up(under, *self.people)
        self.rolls += words == "roll" and self._is_daisy(under)
        if under:
            # Nobody can see a post before the AppView has it.
            await asyncio.to_thread(self.bot.network.settle)
            post = await asyncio.to_thread(person.reply, under, words)
        else:
            post = await asyncio.to_thread(person.post, f"{self.bot} {words}")
        self.said.append(post)
        return post

    def _is_daisy(self, post):
        roots = {each.uri: each.text for each in self.said}
        return "sevenup" not in roots.get(post.root["uri"], "")

    async def reply_to(self, post):
        return await self._first(lambda each: each.parent_uri == post.uri)

    async def _next_pledge(self, known):
        return await self._first(lambda each: "both reply" in each.text and each not in known)

    async def _first(self, is_wanted):
        return await asyncio.wait_for(self.proxy.first(is_wanted), PATIENCE)

    def _pair(self, pledge):
        return [each for each in self.people if each.did in pledge.mentions]


def stored(host, sql):
    return rows(sql, path=host.store)


def matches(host):
    return {key: json.loads(state) for key, state in stored(host, "SELECT id, state FROM matches")}


def dice_in(value, is_roll=False):
    """Return every face under a `rolls`, in order."""
    if isinstance(value, dict):
        return [face for key, each in value.items() for face in dice_in(each, key == "rolls")]
    if isinstance(value, list):
        return [face for each in value for face in dice_in(each, is_roll)]
    return [value] if is_roll else []


@pytest.fixture
async def host(tmp_path):
    async with hosting(tmp_path, is_forked=True) as host:
        yield host
        for process in host.processes:
            print(process.output)


async def test_the_release_is_killed_in_mid_play_and_today_finishes_it(
    host, bot, tmp_path_factory, verify, monkeypatch
):
    release, line = extract_release(tmp_path_factory.mktemp("release")), Line()
    # The release would wait five minutes between a server's threads.
    host.discord.limits.is_on = False
    async with open_proxy(bot.network.pds, line, Counter()) as proxy, BeaconServer() as mirror:
        settings = bluesky_variables(bot, service=proxy.url)
        old = await start_release(host, release, **settings)
        discord, bluesky = OnDiscord(host.discord), OnBluesky(bot, proxy, line)
        await old.until_logged("Discord is ready")
        await old.until_logged("Bluesky is ready")
        await asyncio.gather(discord.begin(), bluesky.begin())

        def moves():
            return sum(each["move"] for each in matches(host).values())

        expected = moves() + 2
        await bluesky.leave_unsent(lambda: moves() >= expected)
        await discord.leave_unsent()
        await old.stop(signal.SIGKILL)
        discord.unanswered.cancel()
        before = matches(host)
        assert stored(host, "PRAGMA user_version") == [(1,)]
        unsent = dict(stored(host, "SELECT platform, count(*) FROM outbox GROUP BY platform"))
        assert unsent["discord"] >= 1 and unsent["bluesky"] >= 2
        await bluesky.post_while_down()

        new = await host.start_bot(**settings | mirror.variables)
        await asyncio.gather(discord.finish(), bluesky.finish())
        await asyncio.to_thread(
            until, lambda: len(bot.records(DAISY) + bot.records(SEVENUP)) == 2 * _MATCHES_EACH
        )
        assert await new.stop() == 0
    assert not re.search(r"\[error|Traceback", new.output)
    assert "schema-1.backup is the copy from before" in new.output
    assert stored(host, "SELECT * FROM set_aside") == []

    after = matches(host)
    assert [each["phase"] for each in after.values()] == ["finished"] * 2 * _MATCHES_EACH
    for key, match in before.items():
        thrown = dice_in(match["game"])
        assert after[key]["pledge"] == match["pledge"]
        assert dice_in(after[key]["game"])[: len(thrown)] == thrown
    records = [each.value for each in bot.records(DAISY) + bot.records(SEVENUP)]
    assert sorted(each["matchId"] for each in records) == sorted(after)
    assert (
        len(dice_in([each.value for each in bot.records(DAISY)])) == discord.rolls + bluesky.rolls
    )
    # Only Discord's final was pledged by a house that knows the beacon.
    (salted,) = [each for each in records if "beacon" in each["daisychain"]["salt"]]
    assert salted["matchId"] not in before

    counts = [len(discord.marked(each)) for each in ("Board", "Result", "Game", "Bracket")]
    assert counts == [_MATCHES_EACH, _MATCHES_EACH, 1, 1]
    posts = bot.posts()
    for post in bluesky.said:
        answers = [each.text for each in posts if each.parent_uri == post.uri]
        assert len(answers) == 1, (post.text, answers)
    assert max(Counter((each.parent_uri, each.text) for each in posts).values()) == 1
    pledges = [each for each in posts if "\npledge" in each.text and " is ready" not in each.text]
    assert list(Counter(map(match_id, pledges)).values()) == [1] * (_MATCHES_EACH + 1)  # With WAR.

    for player in (discord.people[-1].name, bluesky.people[-1].handle):
        status, output = await host.finish("export", "--war", player)
        assert status == 0, output
        records.append(json.loads(output))
    monkeypatch.setenv("DAISYCHAIN_BEACON__PUBLIC_KEY", TEST_KEY)
    typed = "\n".join(map(json.dumps, records))
    for verdicts in (released_verify(release, records), verify("-", typed=typed)):
        assert [(each["ok"], each["checks"]["pledge"]) for each in verdicts] == (
            [(True, "passed")] * len(records)
        )
    online = verify(
        "--trust", bot.handle, *(f"at://{bot.handle}/{each}" for each in (DAISY, SEVENUP))
    )
    assert [each["checks"]["referee"] for each in online] == ["passed"] * len(after)
    assert sum(each["checks"]["order"] == "passed" for each in online) >= _MATCHES_EACH
