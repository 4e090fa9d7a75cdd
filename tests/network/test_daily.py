"""The daily game on the reference network: a day in this process, and a week in the real one."""

import asyncio
import json
import re
import signal
from datetime import UTC, datetime, time, timedelta

from bot.atproto.addresses import LIKES
from bot.house import daily_result
from bot.model.daily import next_close
from bot.model.people import Person, Platform
from bot.store import read_store
from tests.support.beacon import BeaconServer, beacon_for
from tests.support.bluesky import PATIENCE
from tests.support.guests import Guests
from tests.support.network_table import lost
from tests.support.process import bluesky_variables, hosting_in_steps


def openings(bot):
    return [each for each in bot.posts() if each.parent_uri is None]


def liked(bot):
    return sorted(each.value["subject"]["uri"] for each in bot.records(LIKES))


def number_of(post):
    return int(re.search(r"daily #(\d+)", post.text)[1])


async def test_a_day_with_a_lost_like_a_deleted_entry_and_someone_forgotten(table, bot, alice, bob):
    table.clock.advance((next_close(table.clock(), time(12)) - table.clock()).total_seconds())
    async with beacon_for(table.house):
        await table.step()
        (first,) = openings(bot)
        table.line.inject("putRecord", lost(landed=True))
        entry, deleted = alice.reply(first, "I'll go 20!"), bob.post(f"{bot} daily 20")
        await table.step()
        changed = alice.reply(entry, "actually 2")
        await table.step(5)
        assert liked(bot) == sorted([entry.uri, deleted.uri, changed.uri])
        (seen,) = alice.call("app.bsky.feed.getLikes", uri=entry.uri)["likes"]
        assert seen["actor"]["did"] == bot.did
        bob.delete(deleted)

        await table.step(6 * 3600 + 120)
        await table.house.beacon.idle()
        await table.step()
        _, second = openings(bot)
        assert (number_of(second), len(second.images)) == (2, 1)
        (result,) = (each for each in bot.posts() if each.parent_uri)
        assert (result.parent_uri, "of 2." in result.text) == (changed.uri, True)

        await table.mention(alice, "forget me")
        await table.step()
        assert liked(bot) == [deleted.uri]
        assert [number_of(each) for each in openings(bot)] == [1, 2]
        assert not any(alice.handle in repr(each.value) for each in openings(bot))


class Week:
    def __init__(self, host, beacon, bot):
        self.host, self.clock, self.club = host, host.clock, Guests(host)
        self.settings = beacon.variables | bluesky_variables(bot)
        beacon.clock = self.now

    def now(self):
        return datetime.fromtimestamp(self.host.discord.now(), UTC)

    async def start(self):
        self.process = await self.host.start_bot(**self.settings)
        await self.process.until_logged("Bluesky is ready")

    async def kill(self):
        await self.process.stop(signal.SIGKILL)

    async def pass_the_close(self):
        wanted = next_close(self.now(), time(18)) + timedelta(minutes=5)
        is_running = bool(self.host.processes) and self.process.is_running
        await self.clock.skip((wanted - self.now()).total_seconds(), is_bot_running=is_running)

    async def until(self, look):
        async with asyncio.timeout(2 * PATIENCE):
            while not look():
                await self.clock.skip(1)
                await asyncio.sleep(0.1)

    def on_discord(self):
        return [each for each in self.club.channel.messages if "is open" in each.text]

    async def recomputed(self, day, numbers):
        asked = "daily", "--json", day.date, *numbers.split()
        status, printed = await self.host.finish(*asked, **self.settings)
        assert status == 0, printed
        return json.loads(printed.splitlines()[-1])["score"]


async def test_a_week_on_both_platforms_through_kills_and_an_outage(tmp_path, bot, alice, bob):
    """On Discord, Bob misses day 2, on which nothing is wrong. Both Alices miss day 5."""
    numbers = {day: f"{2 * day} 2 20 {day + 5} 12" for day in range(1, 8)}
    posted = {}
    async with hosting_in_steps(tmp_path) as host, BeaconServer() as beacon:
        week = Week(host, beacon, bot)
        club = week.club

        def is_open(day):
            told = [each for each in bot.posts() if each.parent_uri]
            return (
                any(number_of(each) == day for each in openings(bot))
                and any(f"#{day} is open" in each.text for each in week.on_discord())
                and len(told) >= len(posted) - (day > 5)
            )

        await week.pass_the_close()
        await week.start()
        await club.slash(club.olga, "settings", daily_channel=club.channel)
        for day, entry in numbers.items():
            if day != 5:
                await week.until(lambda day=day: is_open(day))
                await club.slash(club.alice, "daily", numbers=entry)
                posted[day, alice] = alice.reply(openings(bot)[-1], entry)
            if day != 2:
                await club.slash(club.bob, "daily", numbers=entry)
            posted[day, bob] = bob.post(f"{bot} daily {entry}")
            if day == 1:  # While it is hearing the entries.
                await week.kill()
                await week.start()
            await week.until(lambda: len(liked(bot)) >= len(posted))

            beacon.is_down = day in (4, 5)
            if day == 6:  # Through the close.
                await week.kill()
            await week.pass_the_close()
            if day == 3:  # While it is posting.
                ticking = asyncio.create_task(week.until(lambda: False))
                await host.discord.until(lambda: len(week.on_discord()) == 4)
                ticking.cancel()
                await week.kill()
                host.discord.rest.forget_nonces()
            if day in (3, 6):
                await week.start()
            beacon.is_down = day == 4
        await week.until(lambda: is_open(8))
        streaks = [(await club.slash(each, "daily")).text for each in (club.alice, club.bob)]
        assert await week.process.stop() == 0

        assert liked(bot) == sorted(each.uri for each in posted.values())
        assert [number_of(each) for each in openings(bot)] == [1, 2, 3, 4, 6, 7, 8]
        opened = [re.search(r"#(\d) is open", each.text)[1] for each in week.on_discord()]
        assert opened == list("1234678")
        del posted[4, bob]  # The outage ends with one reply each, and his is for day 5.
        results = {key: bot.wait_for_reply(post).text for key, post in posted.items()}
        assert len(bot.posts()) == len(results) + 7

        streaks += [results[7, alice], results[7, bob]]
        assert [re.search(r"Streak\D+(\d)", each)[1] for each in streaks] == list("6567")

        async with read_store(host.store) as tables:
            for number, entry in numbers.items():
                score = await week.recomputed(await tables.daily.days.get(number), entry)
                told = [text for (day, _), text in results.items() if day == number]
                assert all(each.startswith(f"Daisy daily #{number}: {score} ") for each in told)
                for user, missed in ((club.alice, 5), (club.bob, 2)):
                    person = Person(Platform.DISCORD, str(user.id), "")
                    result = await daily_result(tables, person, number)
                    assert (result and result.score) == (None if number == missed else score)
                if number != 4:  # The outage ended with one post, which has day 5's table.
                    table = week.on_discord()[opened.index(str(number + 1))].text
                    assert set(re.findall(r"^#\d \w+: (\d+)", table, re.M)) == {str(score)}
        assert not any(re.search(r"\[error|Traceback", each.output) for each in host.processes)
