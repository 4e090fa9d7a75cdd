import hashlib
import json
import re

import discord
import pytest

from bot.records.check import check_record
from tests.support.simulated import buttons, parts, text


async def download(server, member, result):
    answer = await server.click(member, result, "Download record")
    assert answer.ephemeral
    return json.loads(await answer.response.attachments[0].read())


async def test_a_challenge_shows_rules_answers_and_the_pledge_last(server):
    made = await server.slash(server.alice, "daisy challenge", user=server.bob, target=30)
    shown = text(made.response)
    assert "First to 30 wins" in shown
    assert list(buttons(made.response)) == ["Accept", "Accept with a lucky phrase", "Decline"]
    assert re.fullmatch(r"-# Match \w{13} · pledge [0-9a-f]{64}", shown.splitlines()[-1])
    assert [user.id for user in made.response.message.mentions] == [server.bob.id]


async def test_two_players_finish_on_one_board_and_the_record_checks(server):
    await server.start(target=25)
    pledge = text(server.channel.history()[0]).split()[-1]
    result = await server.play_out()

    assert server.room.is_thread
    assert len(server.marked("Board")) == 1
    assert not buttons(server.board())
    assert "Every roll matches my pledge" in text(result)
    assert text(result).endswith(f"pledge {pledge}")
    [gallery] = [part for part in parts(result) if isinstance(part, discord.ui.MediaGallery)]
    assert "alice" in gallery.items[0].description
    assert "beats" in text(server.channel.history()[0])

    record = await download(server, server.bob, result)
    assert check_record(record).ok
    assert (record["seat"], record["daisychain"]["pledge"]) == (2, pledge)
    assert record["daisychain"]["secret"] in await server.fairness(result)
    for private in ("alice", "bob", str(server.alice.id), str(server.bob.id)):
        assert private not in json.dumps(record)
    assert (await download(server, server.carol, result))["seat"] == 1


@pytest.mark.parametrize("level", ["easy", "steady", "perfect"])
async def test_solo(server, level):
    await server.slash(server.alice, "daisy solo", level=level, target=40)
    assert "pledge" in text(server.board())
    await server.click(server.alice, server.board(), "Roll")
    result = await server.play_out()
    assert "✓ The bot made only" in await server.fairness(result)
    assert (await download(server, server.alice, result))["daisychain"]["level"] == level


async def test_a_lucky_phrase_salts_the_match_across_a_restart_and_is_not_kept(server):
    made = await server.slash(server.alice, "daisy challenge", user=server.bob, target=10)
    modal = await server.click(server.bob, made.response, "Accept with a lucky phrase")
    await server.restart()
    answer = await server.bob.submit_modal(modal, {"phrase": "  cafe\u0301 zebra "})
    assert answer.acknowledged
    record = await download(server, server.bob, await server.play_out())
    expected = hashlib.sha256("café zebra".encode()).hexdigest()
    assert record["daisychain"]["salt"] == {"kind": "phrase", "value": expected}
    assert not any(b"zebra" in file.read_bytes() for file in server.path.parent.glob("bot.db*"))


async def test_an_open_seat_goes_to_the_first_who_is_not_the_challenger(server):
    made = await server.slash(server.alice, "daisy challenge")
    own = await server.click(server.alice, made.response, "Accept")
    assert own.ephemeral
    assert "your own" in text(own.response)
    assert (await server.click(server.bob, made.response, "Cancel")).ephemeral
    await server.click(server.carol, made.response, "Accept")
    assert "carol" in text(server.board())


async def test_declining_closes_the_challenge(server):
    made = await server.slash(server.alice, "daisy challenge", user=server.bob)
    await server.click(server.bob, made.response, "Decline")
    [header] = server.channel.history()
    assert "bob declined" in text(header)
    assert not buttons(header)
    assert not server.channel.threads


async def test_resigning_and_one_rematch_for_both(server):
    await server.start()
    await server.resign(server.bob)
    [result] = server.marked("Result")
    assert "alice wins: bob resigned" in text(result)
    again = await server.click(server.bob, result, "Rematch")
    assert "already on the table" in text(
        (await server.click(server.alice, result, "Rematch")).response
    )
    assert text(again.response).split()[-1] != text(server.channel.history()[0]).split()[-1]
    await server.click(server.alice, again.response, "Accept")
    await server.play_out()
    assert len(server.marked("Result")) == 2
    assert len(server.channel.threads) == 1


async def test_a_nudge_then_a_forfeit(server):
    await server.start()
    slow = server.up()
    await server.wait(59)
    assert not server.marked("Nudge")
    await server.wait(1)
    [nudge] = server.marked("Nudge")
    assert [user.id for user in nudge.mentions] == [slow.id]
    await server.wait(119)
    assert not server.marked("Result")
    await server.wait(1)
    assert f"{slow.name} ran out of time" in text(server.marked("Result")[0])
    assert not buttons(server.board())


async def test_a_move_takes_the_nudge_away(server):
    await server.start()
    await server.wait(60)
    await server.click(server.up(), server.board(), "Roll")
    assert not server.marked("Nudge")


async def test_against_the_bot_a_match_waits_a_day_and_ends_quietly(server):
    await server.slash(server.alice, "daisy solo", level="easy", target=100)
    await server.click(server.alice, server.board(), "Roll")
    await server.wait(86_399)
    assert len(server.room.history()) == 1
    await server.wait(1)
    [result] = server.marked("Result")
    assert "ran out of time" in text(result)
    assert not result.mentions


async def test_glazes_differ_and_seat_one_keeps_a_contested_one(server):
    for member in (server.alice, server.bob):
        assert (await server.slash(member, "glaze", glaze="brick")).ephemeral
    assert "Your glaze is brick" in text((await server.slash(server.bob, "glaze")).response)
    await server.start(target=10)
    record = await download(server, server.alice, await server.play_out())
    assert [player["glaze"] for player in record["players"]] == ["brick", "jade"]


async def test_verify_reads_an_attached_record(server):
    await server.start(target=10)
    record = await download(server, server.alice, await server.play_out())

    async def verify(data):
        answer = await server.slash(server.carol, "verify", file=("match.JSON", data))
        return text(answer.followups[0] if answer.followups else answer.response)

    assert "✓ The dice follow from the secret" in await verify(
        json.dumps(record, indent=2).encode("utf-8-sig")
    )
    wrong = json.dumps(record | {"winner": 3 - record["winner"]})
    assert "✗ Failed on the scoring" in await verify(wrong.encode())
    many = await verify("\n".join([wrong] * 250).encode())
    assert "0 of 200" in many
    assert len(many) <= 2000
    assert "JSON" in await verify(b"{oops")
    assert "over 1 MB" in await verify(b" " * 1_000_001)
