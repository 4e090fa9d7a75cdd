"""The real process, killed at each step between a pledge and its round."""

import json
import re
import signal
import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from tests.support.beacon import BeaconServer, promised_by, salt_of
from tests.support.discord_faults import drop, error, hang
from tests.support.guests import Guests
from tests.support.process import hosting_in_steps
from tests.support.released_source import extract_release, released_verify


class Table(Guests):
    async def run(self, **settings):
        self.bot = await self.host.start_bot(**self.mirror.variables | settings)
        await self.wait()

    async def kill(self, **settings):
        """Stay down for some rounds, so that a new choice of round would show."""
        await self.bot.stop(signal.SIGKILL)
        self.discord.advance(30)
        await self.run(**settings)

    def stored(self, table):
        with closing(sqlite3.connect(self.host.store)) as store:
            return [json.loads(row) for (row,) in store.execute(f"SELECT state FROM {table}")]

    def salts(self):
        dice = [match["dice"] for match in self.stored("matches")]
        games = [state["game"] for state in self.stored("war_states")]
        return [each["salt"]["value"] for each in dice + games if each and each["salt"]]

    def secrets(self):
        query = "SELECT secret FROM matches UNION SELECT secret FROM war_states"
        with closing(sqlite3.connect(self.host.store)) as store:
            return [secret for (secret,) in store.execute(query) if secret]

    def pledges(self):
        return self.marked("Match") + self.marked("Game")

    async def press_start(self, label):
        presser = self.bob if label == "Accept" else self.alice
        await self.click(presser, await self.discord.message_with(label), label)


@pytest.fixture
async def table(tmp_path):
    async with (
        hosting_in_steps(tmp_path) as host,
        BeaconServer(lambda: datetime.fromtimestamp(host.discord.now(), UTC)) as mirror,
    ):
        table = Table(host)
        table.mirror = mirror
        await table.run()
        yield table
        assert not re.search(r"\[error|Traceback", "".join(each.output for each in host.processes))


STARTS = {"daisy challenge": "Accept", "sevenup solo": "Roll", "war play": "Flip"}


@pytest.mark.parametrize("command", STARTS)
@pytest.mark.parametrize("has_landed", [True, False])
async def test_killed_at_every_step_the_first_message_decides(table, command, has_landed):
    discord = table.discord
    answer = discord.inject(hang(applied=has_landed), "POST", "/callback")
    asked = discord.slash(table.alice, command, within=table.channel)
    await discord.until(lambda: answer.caught)
    await table.kill()
    asked.cancel()
    table.mirror.lie = "a renumbered round"
    await table.wait(10)
    (pledge,) = table.pledges()
    await table.kill()
    await table.wait(10)
    assert len(pledge.versions) == 1 and "beacon will salt" in pledge.text

    await table.press_start(STARTS[command])
    await table.wait(30)
    await table.kill()
    await table.wait(40)
    assert table.salts() == []
    table.mirror.lie = None
    await table.wait(10)
    await table.kill()
    await table.wait(10)
    assert table.salts() == [salt_of(pledge).value] and table.pledges() == [pledge]
    assert not any("Refresh" in each.buttons for each in discord.messages.values())


def pledge_on(message):
    return re.search(r"pledge ([0-9a-f]{64})", message.text)[1]


@pytest.mark.parametrize("command", STARTS)
@pytest.mark.parametrize("loss", ["deleted", "hidden"])
async def test_a_pledge_whose_message_is_lost_is_withdrawn_and_never_played(table, command, loss):
    discord = table.discord
    discord.inject(hang(applied=True), "POST", "/callback")
    first = (await discord.slash(table.alice, command, within=table.channel)).message
    lost, (secret,) = pledge_on(first), table.secrets()
    await table.bot.stop(signal.SIGKILL)
    if loss == "deleted":
        discord.delete(first)
    else:
        discord.set_permissions(guild=table.guild, read_message_history=False)
    discord.advance(30)
    await table.run()
    await table.wait(10)

    (second,) = [each for each in table.pledges() if each is not first]
    assert pledge_on(second) != lost and table.secrets() != [secret]
    assert f"`{lost[:8]}…`, secret `{secret}`" in second.text
    await table.press_start(STARTS[command])
    await table.wait(10)
    assert table.salts() == [salt_of(second).value]


@pytest.mark.parametrize("command", ["daisy challenge", "war play"])
async def test_a_withdrawn_pledges_message_cannot_fix_the_new_round(table, command):
    discord = table.discord
    discord.set_permissions(guild=table.guild, read_message_history=False)
    discord.inject(drop(), "POST", "/callback")
    resent = discord.inject(error(), "POST", r"/channels/\d+/messages$", times=2)
    first = await table.slash(table.alice, command)
    assert resent.caught
    discord.set_permissions(guild=table.guild, read_message_history=True)
    presser = table.bob if command == "daisy challenge" else table.alice
    assert "Press again" in (await table.click(presser, first, STARTS[command])).text

    await table.wait(30)
    (second,) = [each for each in table.pledges() if each is not first]
    assert second.text.count("Withdrawn") == 1
    await table.click(presser, first, STARTS[command])
    await table.wait(10)
    assert table.salts() == [salt_of(second).value] and pledge_on(first) == pledge_on(second)


@pytest.mark.parametrize("seconds_down", [10, 300])
async def test_an_events_lost_pledge_gets_no_second_round(table, seconds_down):
    await table.plan()
    table.discord.set_permissions(guild=table.guild, read_message_history=False)
    sent = table.discord.inject(
        hang(applied=True), "POST", rf"/channels/(?!{table.channel.id})\d+/messages$"
    )
    started = table.discord.slash(table.olga, "tournament start", within=table.channel)
    await table.discord.until(lambda: sent.caught)
    await table.bot.stop(signal.SIGKILL)
    started.cancel()
    await table.host.clock.skip(seconds_down, is_bot_running=False)
    await table.run()
    await table.wait(10)
    for player in (table.alice, table.bob):
        await table.click(player, table.board, "Ready")
    pledges = table.pledges()
    assert len({pledge_on(each) for each in pledges}) == len(pledges) == 1 + (seconds_down > 60)
    assert table.salts() == [salt_of(pledges[-1]).value]


@pytest.mark.parametrize("command", ["daisy challenge", "war play"])
async def test_a_press_that_overtakes_the_report_of_its_message_gets_the_same_round(table, command):
    table.discord.inject(drop(), "POST", "/callback")
    table.discord.inject(error(), "GET", "/messages$", times=1)
    await table.slash(table.alice, command)
    (pledge,) = table.pledges()
    await table.press_start(STARTS[command])
    await table.wait(30)
    assert table.salts() == [salt_of(pledge).value] and table.pledges() == [pledge]


async def test_war_asked_for_again_after_a_kill_keeps_the_round_of_its_first_board(table):
    table.discord.inject(hang(applied=True), "POST", "/callback")
    first = (await table.discord.slash(table.alice, "war play", within=table.channel)).message
    await table.kill()
    again = await table.slash(table.alice, "war play")
    await table.wait(30)
    await table.click(table.alice, again, "Flip")
    await table.wait(5)
    assert promised_by(again) != promised_by(first)
    assert table.salts() == [salt_of(first).value]


async def test_war_asked_for_again_does_not_stand_in_for_a_first_board_that_is_lost(table):
    table.discord.inject(hang(applied=True), "POST", "/callback")
    first = (await table.discord.slash(table.alice, "war play", within=table.channel)).message
    table.discord.delete(first)
    await table.kill()
    again = await table.slash(table.alice, "war play")
    assert "Press again" in (await table.click(table.alice, again, "Flip")).text
    await table.wait(30)
    await table.click(table.alice, again, "Flip")
    await table.wait(5)
    (resent,) = [each for each in table.pledges() if each is not again]
    assert pledge_on(resent) != pledge_on(first) and table.salts() == [salt_of(resent).value]


async def test_war_whose_first_board_could_never_be_sent_is_pledged_anew(table):
    table.discord.inject(error(404, 10062), "POST", "/callback")
    table.discord.inject(error(400, 50035), "POST", rf"/channels/{table.channel.id}/messages$")
    asked = table.discord.slash(table.alice, "war play", within=table.channel)
    await table.wait(30)
    asked.cancel()
    assert table.pledges() == []
    again = await table.slash(table.alice, "war play")
    assert "Withdrawn" in again.text
    await table.wait(30)
    await table.click(table.alice, again, "Flip")
    await table.wait(5)
    assert table.salts() == [salt_of(again).value]


async def test_an_events_round_outlasts_a_kill_its_messages_and_the_beacons_switch(table):
    await table.plan()
    sent = table.discord.inject(
        hang(applied=True), "POST", rf"/channels/(?!{table.channel.id})\d+/messages$"
    )
    started = table.discord.slash(table.olga, "tournament start", within=table.channel)
    await table.discord.until(lambda: sent.caught)
    await table.kill()
    started.cancel()
    await table.wait(10)
    (pledge,) = table.pledges()
    for message in (pledge, table.board):
        table.discord.delete(message)
    await table.kill(beacon__on=False)
    await table.wait(10)
    for player in (table.alice, table.bob):
        await table.click(player, table.board, "Ready")
    await table.wait(300)
    assert table.salts() == [] and "No clock is running" in table.board.text
    await table.kill()
    await table.wait(10)
    for player in (table.alice, table.bob):
        assert "Press Ready within" in table.pushes(player)[-1]
        await table.click(player, table.board, "Ready")
    assert table.salts() == [salt_of(pledge).value] and table.up


async def test_a_challenge_is_not_edited_to_see_that_it_is_there(table):
    table.discord.set_permissions(guild=table.guild, read_message_history=False)
    header = await table.challenge()
    await table.kill()
    await table.slash(table.alice, "match")
    assert len(header.versions) == 1


@pytest.mark.parametrize("is_resent", [False, True])
async def test_records_that_the_beacon_salted_pass_the_releases_verify(table, tmp_path, is_resent):
    records = []
    for command, options in {
        "daisy solo": {"target": 10},
        "sevenup solo": {},
        "war play": {},
    }.items():
        if is_resent:
            table.discord.inject(error(404, 10062), "POST", "/callback")
        asked = table.discord.slash(table.alice, command, within=table.channel, **options)
        await table.discord.until(lambda: len(table.pledges()) > len(records))
        await table.wait(25)
        asked.cancel()
        pledge = max(table.pledges(), key=lambda each: each.id)
        board = pledge if command == "war play" else table.board
        while moves := [
            each for each in board.buttons if re.match("Flip all|Roll(?! with)|Pass", each)
        ]:
            await table.click(table.alice, board, moves[-1])
            assert "Refresh" not in board.buttons
        result = board if command == "war play" else table.marked("Result")[-1]
        assert ("Withdrawn" in result.text) == is_resent
        pressed = await table.discord.click(table.alice, result, "Download record")
        await table.wait()
        files = [file for each in (pressed.message, *pressed.followups) for file in each.files]
        records.append(json.loads(files[0].data))
        assert salt_of(pledge).value in json.dumps(records[-1])
    verdicts = released_verify(extract_release(tmp_path), records)
    assert [(each["ok"], each["checks"]["pledge"]) for each in verdicts] == [(True, "passed")] * 3
