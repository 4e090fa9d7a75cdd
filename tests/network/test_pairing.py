"""`daisy anyone`, and a seat taken from the profile."""

from io import BytesIO

import pytest
from PIL import Image

from bot.pictures import byline
from tests.support.bluesky import timestamp


def call_to(bot, person):
    return [p for p in bot.posts() if "your table" in p.text and p.mentions == [person.did]]


async def profile(table, visitor):
    await table.step(6)
    await table.step()
    feed = visitor.call(
        "app.bsky.feed.getAuthorFeed", actor=table.bot.did, filter="posts_no_replies"
    )
    shown = {each["post"]["uri"] for each in feed["feed"]}
    return [post for post in table.bot.posts() if post.uri in shown]


def block_by_list(owner, other):
    made = {"createdAt": timestamp()}
    purpose = {"purpose": "app.bsky.graph.defs#modlist", "name": "No"}
    listed = owner.write("app.bsky.graph.list", made | purpose)
    owner.write("app.bsky.graph.listitem", made | {"subject": other.did, "list": listed.uri})
    owner.write("app.bsky.graph.listblock", made | {"subject": listed.uri})


async def test_a_paired_match_proves_its_order_and_can_be_shared(table, bot, alice, bob, verify):
    await table.mention(alice, "daisy anyone")
    await table.mention(bob, "find me an opponent")
    assert len(await profile(table, bob)) == 1
    board = await table.say(bob, *call_to(bot, bob), "accept")
    # Alice has posted nothing but her challenge.
    result = await table.say(bob, board, "resign")
    await table.say(bob, result, "share")
    (shared,) = await profile(table, bob)
    (verdict,) = verify(shared.url)
    assert verdict["checks"]["order"] == "passed" and verdict["ok"]
    assert not shared.mentions
    card = Image.open(BytesIO(bot.blob(shared.images[0]["image"])))
    strip = byline._strip(bot.handle, card.width)
    assert card.crop((0, card.height - strip.height, *card.size)).tobytes() == strip.tobytes()


@pytest.mark.parametrize("how", ["blocks", "is blocked", "list"])
async def test_nobody_is_seated_across_a_block(table, bot, alice, bob, carol, how):
    pledge = await table.mention(alice, "daisy anyone")
    (seat,) = await profile(table, bob)
    if how == "list":
        block_by_list(alice, bob)
    else:
        alice.block(bob) if how == "blocks" else bob.block(alice)
    assert "Who will play bob" in (await table.mention(bob, "daisy anyone")).text
    assert "can't seat you" in (await table.say(bob, seat, "accept")).text
    bob.reply(pledge, "accept")
    await table.step()
    assert (await table.match(pledge)).is_open_seat and not call_to(bot, bob)
    await table.say(carol, seat, "I'll play")
    assert "won the toss" in (await table.say(carol, *call_to(bot, carol), "accept")).text


async def test_a_seat_in_a_gated_thread_is_not_offered_to_strangers(table, bot, alice, bob):
    asked = alice.post(f"{bot} daisy open")
    alice.gate(asked, allow=["mentionRule"])
    await table.reply_to(asked)
    assert await profile(table, bob) == []
    assert "Who will play bob" in (await table.mention(bob, "daisy anyone")).text
