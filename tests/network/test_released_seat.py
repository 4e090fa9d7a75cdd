"""The `daisychain seat` that people have installed, at today's house."""

import asyncio
import json
import os
import sys

import pytest

from bot.records.signature import signer
from tests.network.test_seat import Room, Seat, kill, own_copy
from tests.support.bluesky import DAISY
from tests.support.network_table import open_network_table
from tests.support.released_source import extract_release


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    return extract_release(tmp_path_factory.mktemp("release"))


class ReleasedRoom(Room):
    """Its seats run the release's code, with only the settings that the release knew."""

    def __init__(self, table, folder, release):
        super().__init__(table, folder)
        self.release = release

    def environment(self):
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DAISY", "PYTHON"))}
        network = self.table.bot.network
        return inherited | {
            "PYTHONPATH": str(self.release),
            "PYTHONUTF8": "1",
            "DAISYCHAIN_ALLOW_PRIVATE_HOSTS": "true",
            "DAISYCHAIN_BLUESKY__SERVICE": network.pds,
            "DAISYCHAIN_BLUESKY__PLC": network.plc,
            "DAISYCHAIN_BLUESKY__POLL_SECONDS": "0.2",
        }

    async def sit(self, who, *arguments):
        made = who.call("com.atproto.server.createAppPassword", {"name": "seat"})
        log = self.folder / f"seat{len(self.seats)}.log"
        with log.open("wb") as file:
            child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "bot", "seat", "--handle", who.handle),
                *("--house", self.table.bot.handle, *arguments),
                cwd=self.folder,
                env=self.environment() | {"BLUESKY_APP_PASSWORD": made["password"]},
                stdin=asyncio.subprocess.DEVNULL,
                stdout=file,
                stderr=file,
            )
        self.seats.append(Seat(child, log))
        return self.seats[-1]


@pytest.fixture
async def room(bot, tmp_path, release):
    # Python leaves a module's bytecode beside its source, which shows whose code the seat ran.
    compiled = "bot/seat/__pycache__/follower.*.pyc"
    for file in release.glob(compiled):
        file.unlink()
    async with open_network_table(tmp_path / "bot.db", bot, bluesky={"poll_seconds": 0.2}) as table:
        room = ReleasedRoom(table, tmp_path, release)
        yield room
        for seat in room.seats:
            await kill(seat)
            assert "Traceback" not in seat.output
    assert not room.seats or list(release.glob(compiled)), "the seat did not run the release's code"


async def test_it_plays_the_bot_and_saves_its_copy(room, alice, verify):
    seat = await room.sit(alice, "--target", "10", "--auto", "steady")
    assert "Your copy" in await room.end(seat)
    copy = own_copy(alice, verify, [1]).value
    assert "forfeitReason" not in copy
    assert [signer(copy)] == await room.table.house.views.keys.public()


@pytest.mark.parametrize("allow", [[], ["followingRule"]], ids=["and the bot", "alone"])
async def test_it_plays_on_when_its_rival_shuts_it_out(room, bot, alice, bob, verify, allow):
    bob.follow(bot)
    challenge = bob.post(f"{bot} daisy open to 13")
    await room.table.reply_to(challenge)
    seat = await room.sit(alice, "--accept", challenge.url, "--auto", "easy")
    answered = set()

    def bob_plays():
        last = bot.posts()[-1]
        if "seat 1 to play" in last.text and last.uri not in answered:
            answered.add(last.uri)
            bob.reply(last, "roll to 8")
        return seat.has_ended

    # Reaching 13 takes three rolls at least, and each needs a post from the seat.
    await room.until(lambda: bob_plays() or any("Roll 1:" in each.text for each in bot.posts()))
    bob.gate(challenge, allow=allow)
    await room.until(bob_plays)

    assert "Your copy" in await room.end(seat)
    copy = own_copy(alice, verify, [2]).value
    assert "forfeitReason" not in copy
    assert [signer(copy)] == await room.table.house.views.keys.public()
    assert bot.posts()[-1].root != challenge.ref
    assert alice.posts()[-1].root == bot.posts()[-1].root


async def test_it_ends_when_its_rival_is_forgotten(room, bot, alice, bob):
    challenge = bob.post(f"{bot} daisy open")
    await room.table.reply_to(challenge)
    seat = await room.sit(alice, "--accept", challenge.url, "--auto", "easy")
    await room.until(lambda: any("seat 1 to play" in each.text for each in bot.posts()))
    bob.post(f"{bot} forget me")
    assert "a former player resigned" in await room.end(seat)
    assert not any(each.mentions for each in bot.posts())


async def test_a_visitor_takes_its_open_seat_from_the_profile(room, bot, alice, bob):
    seat = await room.sit(alice, "--open", "--target", "10", "--auto", "easy")
    await room.until(lambda: any("Open seat" in each.text for each in bot.posts()))
    bob.reply(bot.posts()[-1], "accept")
    answered = set()

    def bob_plays():
        for post in bot.posts():
            is_call = "your table" in post.text
            if (is_call or "seat 2 to play" in post.text) and post.uri not in answered:
                answered.add(post.uri)
                bob.reply(post, "accept" if is_call else "roll to 8")
        return seat.has_ended

    await room.until(bob_plays)
    assert "Your copy" in await room.end(seat)
    assert await released_order(room, alice.records(DAISY)[0].uri) == "passed"


async def test_its_verify_passes_a_paired_match_in_which_one_never_moved(room, bot, alice, bob):
    table = room.table
    await table.mention(alice, "daisy anyone")
    await table.mention(bob, "daisy anyone")
    (call,) = [each for each in bot.posts() if "your table" in each.text]
    result = await table.say(bob, await table.say(bob, call, "accept"), "resign")
    assert await released_order(room, result.url) == "passed"


async def released_order(room, link):
    child = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "verify", "--json", link),
        cwd=room.folder,
        env=room.environment(),
        stdout=asyncio.subprocess.PIPE,
    )
    return json.loads((await child.communicate())[0])["checks"]["order"]
