"""Real `daisychain seat` processes, at the real house on the reference network."""

import asyncio
import json
import os
import re
import sys
import time
from pathlib import Path

import pytest

from bot.text import protocol
from tests.support.bluesky import DAISY, PATIENCE, until
from tests.support.process import Process

ROOT = Path(__file__).parents[2]


class Seat(Process):
    def type(self, lines, *, is_last=False):
        self._child.stdin.write(lines.encode())
        if is_last:
            self._child.stdin.close()

    @property
    def has_ended(self):
        return self._child.returncode is not None


class Room:
    def __init__(self, table, folder):
        self.table, self.folder, self.seats, self.passwords = table, folder, [], {}

    async def sit(self, who, *arguments, password=None):
        """The password is given only the first time, so later runs must keep their session."""
        if who.did not in self.passwords and password is None:
            made = who.call("com.atproto.server.createAppPassword", {"name": "seat"})
            password = self.passwords[who.did] = made["password"]
        log = self.folder / f"seat{len(self.seats)}.log"
        with log.open("wb") as file:
            child = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "bot", "seat", "--handle", who.handle),
                *("--house", self.table.bot.handle, *arguments),
                env=os.environ
                | {
                    "PYTHONPATH": str(ROOT),
                    "PYTHONUTF8": "1",
                    "BLUESKY_APP_PASSWORD": password or "",
                    "DAISYCHAIN_ALLOW_PRIVATE_HOSTS": "true",
                    "DAISYCHAIN_BLUESKY__SERVICE": who.network.pds,
                    "DAISYCHAIN_BLUESKY__PLC": who.network.plc,
                    "DAISYCHAIN_BLUESKY__POLL_SECONDS": "0.2",
                },
                stdin=asyncio.subprocess.PIPE,
                stdout=file,
                stderr=file,
                start_new_session=True,  # With no terminal to ask for a password at.
            )
        self.seats.append(Seat(child, log))
        return self.seats[-1]

    async def until(self, look):
        """Run the house until `look` finds something, for as long as the seats show progress."""
        shown = deadline = None
        while not (found := look()):
            if shown != (shown := [seat.output for seat in self.seats]):
                deadline = time.monotonic() + 2 * PATIENCE
            assert time.monotonic() < deadline, shown
            await self.table.step(0.5)
            await asyncio.sleep(0.1)
        return found

    async def shown(self, seat, words):
        await self.until(lambda: words in seat.output or seat.has_ended)
        assert words in seat.output

    async def end(self, seat, status=0):
        await self.until(lambda: seat.has_ended)
        assert await seat.status() == status, seat.output
        return seat.output

    def state(self, who):
        return self.folder / "data" / "daisychain" / "seats" / f"{who.handle}.json"


@pytest.fixture
async def room(table, tmp_path):
    room = Room(table, tmp_path)
    yield room
    for seat in room.seats:
        await kill(seat)
        assert "Traceback" not in seat.output
        assert not any(each in seat.output for each in room.passwords.values())


async def kill(seat):
    await seat.stop(9)


def own_copy(who, verify, self_held):
    (copy,) = who.records(DAISY)
    (verdict,) = verify(copy.uri)
    unproven = {name for name, status in verdict["checks"].items() if status != "passed"}
    assert unproven == ({"pledge"} if len(self_held) == 2 else set())
    assert copy.value["players"][copy.value["seat"] - 1]["did"] == who.did
    assert copy.value["daisychain"]["selfHeld"] == self_held
    assert "houseCopy" not in copy.value["daisychain"]
    return copy


def assert_each_post_was_a_move(bot, *people):
    hashes = [h for who in people for p in who.posts() for h in re.findall(r"\w{64}", p.text)]
    assert len(set(hashes)) == len(hashes)
    assert len(bot.posts()) == sum(len(who.posts()) for who in people)


async def test_two_seats_play_each_other_through_a_kill(room, bot, alice, bob, verify):
    first = await room.sit(alice, "--challenge", bob.handle, "--target", "10", "--auto", "easy")
    await room.shown(first, "Waiting for")
    second = await room.sit(bob, "--accept", "--auto", "perfect")
    await room.shown(second, "they hold theirs")
    await kill(second)
    second = await room.sit(bob, "--auto", "perfect")
    for seat in (first, second):
        assert "Your copy" in await room.end(seat)
    mine, theirs = (own_copy(who, verify, [1, 2]) for who in (alice, bob))
    assert (mine.key, mine.value | {"seat": 2}) == (theirs.key, theirs.value)
    assert_each_post_was_a_move(bot, alice, bob)


async def test_a_seat_plays_the_bot_by_pipe_through_kills(room, bot, alice, verify):
    # Easy banks at most 15 a turn, so whatever the dice, alice gets a second turn.
    options = ("--target", "31", "--level", "easy")
    seat = await room.sit(alice, *options)
    await room.shown(seat, "Your turn")
    posted = len(alice.posts())
    seat.type("bank\ndance\nroll\n")
    await asyncio.to_thread(until, lambda: len(alice.posts()) > posted)
    await kill(seat)
    assert "before you bank" in seat.output
    assert "Say roll, bank" in seat.output

    # As if the kill had come between the post and the note that it was sent.
    state = json.loads(room.state(alice).read_text())
    state["match"]["entries"][-1]["is_sent"] = False
    room.state(alice).write_text(json.dumps(state))
    seat = await room.sit(alice, *options)
    seat.type("", is_last=True)
    assert "The match is saved" in await room.end(seat)

    seat = await room.sit(alice)
    seat.type("roll to 12\n" * 50, is_last=True)
    assert "Your copy" in await room.end(seat)
    own_copy(alice, verify, [1])
    assert_each_post_was_a_move(bot, alice)
    assert room.passwords[alice.did] not in room.state(alice).read_text()


async def test_a_seat_takes_the_open_seat_of_a_house_held_human(room, bot, alice, bob, verify):
    challenge = bob.post(f"{bot} daisy open to 10")
    await room.table.reply_to(challenge)
    seat = await room.sit(alice, "--accept", challenge.url, "--auto", "easy")
    answered = set()

    def bob_plays():
        last = bot.posts()[-1]
        if "seat 1 to play" in last.text and last.uri not in answered:
            answered.add(last.uri)
            bob.reply(last, "roll to 8")
        return seat.has_ended

    await room.until(bob_plays)
    assert "the house holds theirs" in await room.end(seat)
    own_copy(alice, verify, [2])


async def test_a_silent_seat_forfeits_by_no_reveal(room, bot, alice, bob, verify):
    first = await room.sit(alice, "--open", "--target", "100")
    await room.shown(first, "Waiting for an opponent")
    second = await room.sit(bob, "--accept", re.search(r"https://\S+", first.output)[0])
    seats = {alice: first, bob: second}
    (roller,) = await room.until(lambda: [w for w in seats if "Your turn" in seats[w].output])
    (silent,) = set(seats) - {roller}
    await kill(seats[silent])
    seats[roller].type("roll\n")
    await room.until(lambda: "to reveal link 1" in bot.posts()[-1].text)
    await room.table.step(86_401)
    assert "did not reveal a link" in await room.end(seats[roller])
    assert own_copy(roller, verify, [1, 2]).value["forfeitReason"] == "no-reveal"

    posted = len(silent.posts())
    assert "did not reveal a link" in await room.end(await room.sit(silent))
    assert (len(silent.posts()), len(silent.records(DAISY))) == (posted, 1)


async def test_a_house_that_lies_about_a_roll_is_caught(room, alice, monkeypatch):
    def lies(update, name, honest=protocol.happenings):
        for line in honest(update, name):
            yield re.sub(r"(?<=Roll 2: )\d", lambda face: str(int(face[0]) % 6 + 1), line)

    monkeypatch.setattr(protocol, "happenings", lies)
    for _ in range(2):
        output = await room.end(await room.sit(alice, "--auto", "steady"), status=1)
        assert re.search(r"strayed: it gives roll 2 as \d, but the links give \d", output)
        assert (len(alice.posts()), alice.records(DAISY)) == (4, [])


async def test_a_seat_readies_for_a_bracket_match_and_resigns(room, table, bot, alice, bob):
    made = await table.mention(alice, "tournament create daisy in 2h")
    for person in (alice, bob):
        await table.say(person, made, "join")
    await table.say(alice, made, "tournament start")
    first = await room.sit(alice, "--accept")
    await room.until(lambda: "is ready" in bot.posts()[-1].text)
    second = await room.sit(bob, "--accept")
    await room.shown(second, "they hold theirs")
    second.type("resign\n")
    for seat in (first, second):
        assert f"{bob.handle} resigned" in await room.end(seat)


async def test_what_ends_before_a_match_ends_with_one_clear_line(room, table, bot, alice, bob):
    assert "app password is needed" in await room.end(await room.sit(alice, password=""), 2)
    assert "refused the login" in await room.end(await room.sit(alice, password="wrong"), 2)
    assert "No Daisy challenge" in await room.end(await room.sit(alice, "--accept"), 2)
    seat = await room.sit(alice, "--challenge", bob.handle)
    await room.shown(seat, "Waiting for")
    await table.say(bob, bot.posts()[-1], "decline")
    assert f"{bob.handle} declined" in await room.end(seat)
    await table.mention(bob, "mute")
    seat = await room.sit(alice, "--challenge", bob.handle)
    assert "isn't taking challenges" in await room.end(seat, 2)
