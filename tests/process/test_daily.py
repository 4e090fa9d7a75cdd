"""A day of the daily game, through the real process, the loopback Discord and a signed round."""

import asyncio
import re
import signal
from datetime import UTC, datetime, timedelta

from bot.games import daily
from bot.model.daily import round_of
from tests.support.beacon import BeaconServer, signed_round
from tests.support.discord_faults import hang
from tests.support.guests import Guests
from tests.support.process import hosting_in_steps


async def test_each_server_gets_one_post_through_an_outage_a_kill_and_a_refusal(tmp_path):
    async with hosting_in_steps(tmp_path) as host, BeaconServer() as beacon:
        discord = host.discord
        beacon.clock = lambda: datetime.fromtimestamp(discord.now(), UTC)
        close = (beacon.clock() + timedelta(minutes=3)).replace(second=0, microsecond=0)
        settings = beacon.variables | {"daily__closes": f"{close:%H:%M}"}
        bot = await host.start_bot(**settings)
        club, barred, deleted = clubs = [Guests(host) for _ in range(3)]
        for each in clubs:
            await each.slash(each.olga, "settings", daily_channel=each.channel)

        def posts(of):
            return [each for each in of.channel.messages if "is open" in each.text]

        [first] = posts(club)
        await discord.submit(await discord.click(club.alice, first, "Enter"), "2, 3, 4, 5, 6")
        await club.slash(club.bob, "daily", numbers="2 3 4 5 6")
        await barred.slash(barred.bob, "daily", numbers="2/3/4/5/6")
        discord.set_permissions(barred.channel, send_messages=False)
        discord.delete(deleted.channel)

        beacon.is_down = True
        await club.wait(300)
        assert "waiting for its dice" in (await club.slash(club.bob, "daily")).text
        assert posts(club) == [first]

        # The post lands, and the bot dies before it hears so.
        discord.inject(hang(applied=True), "POST", f"/channels/{club.channel.id}/messages")
        beacon.is_down = False
        waiting = asyncio.create_task(club.wait(10))
        await discord.until(lambda: len(posts(club)) == 2)
        waiting.cancel()
        await bot.stop(signal.SIGKILL)
        discord.rest.forget_nonces()
        bot = await host.start_bot(**settings)
        await club.wait(10)

        [_, post] = posts(club)
        turns = daily.roll_turns(signed_round(round_of(close)).signature)
        score = sum(daily.turn_scores(turns, (2, 3, 4, 5, 6)))
        table = re.findall(r"^#(\d) (\w+): (\d+)", post.text, re.M)
        assert table == [("1", "alice", str(score)), ("1", "bob", str(score))]
        assert post.files and not post.mentions and not discord.pushes
        assert "Rank 1 of 3 everywhere." in (await club.click(club.alice, post, "My result")).text

        assert len(posts(barred)) == 1
        discord.set_permissions(barred.channel, send_messages=None)
        await club.wait(5)
        assert len(posts(barred)) == 2
        elsewhere = discord.add_channel("other", deleted.guild)
        assert "no daily game" in (await deleted.slash(deleted.olga, "settings", elsewhere)).text
        assert not re.search(r"\[error|Traceback", bot.output)
