from datetime import UTC, datetime, timedelta

import httpx

from tests.support.bluesky import DAISY, MENTION, PROFILE, facet, timestamp
from tests.support.network_table import match_id, open_network_table, up

DAY = 86_400


async def test_a_match_is_played_by_replies_and_ends_in_its_result_post(table, bot, alice, bob):
    bob.follow(bot)
    pledge = await table.mention(alice, f"daisy challenge {bob} to 25")
    assert pledge.text.startswith("Daisy to 25. Roll")
    assert pledge.text.endswith((await table.match(pledge)).pledge)
    assert pledge.mentions == [bob.did]

    started = await table.say(bob, pledge, "Accept!")
    result = await table.play_out(started, alice, bob, between=table.restart)
    (record,) = bot.records(DAISY)
    assert record.key == match_id(pledge) == match_id(result)
    assert record.value["daisychain"]["houseCopy"] is True
    assert f"rkey={record.key}" in result.cited[0]
    assert bot.blob(result.images[0]["image"]).startswith(b"\x89PNG")
    assert len(bot.posts()) == len(alice.posts()) + len(bob.posts())
    assert all(record.value["daisychain"]["secret"] not in post.text for post in bot.posts())

    again = await table.say(bob, result, "again")
    assert again.mentions == [alice.did]
    assert "won the toss" in (await table.say(alice, again, "yes")).text


async def test_one_player_has_a_match_in_each_thread(table, alice):
    pledges = [await table.mention(alice, "daisy to 100") for _ in range(2)]
    await table.say(alice, pledges[0], "roll")
    assert [(await table.match(each)).phase for each in pledges] == ["playing", "solo"]


async def test_a_move_reaches_its_match_from_anywhere_in_the_thread(table, bot, alice):
    pledge = await table.mention(alice, "daisy to 100")
    board = await table.say(alice, pledge, "roll")
    await table.say(alice, pledge, "roll")
    assert (await table.match(pledge)).move == 1, "two replies to one board are one move"
    await table.say(alice, board, "roll")
    await table.say(alice, alice.posts()[0], f"roll {bot}")
    assert (await table.match(pledge)).move == 3


async def test_a_move_outside_its_thread_is_pointed_to_it(table, alice, bob, carol):
    pledge = await table.mention(alice, f"daisy challenge {bob}")
    assert (await table.mention(bob, "accept")).links == [pledge.url]
    assert "no match here" in (await table.mention(bob, "roll")).text

    board = await table.say(bob, pledge, "accept")
    before = await table.match(pledge)
    pointer = await table.mention(up(board, alice, bob), "roll")
    assert "another thread" in pointer.text
    assert pointer.links == [board.url]
    assert await table.match(pledge) == before
    assert "no challenge" in (await table.mention(bob, "accept")).text
    assert "no match here" in (await table.mention(carol, "roll")).text


async def test_an_accept_under_the_challenger_is_noticed_but_never_salts(table, alice, bob):
    pledge = await table.mention(alice, f"daisy challenge {bob}")
    stray = bob.reply(alice.posts()[0], "accept")
    await table.step(5)
    shown_again = await table.reply_to(stray)
    match = await table.match(pledge)
    assert match.phase == "challenge"
    assert match.pledge in shown_again.text
    await table.say(bob, shown_again, "accept")
    assert (await table.match(pledge)).dice.salt.post.uri == bob.posts()[-1].uri


async def test_talk_gets_silence_and_the_awaited_player_a_hint(table, bot, alice, bob, carol):
    board = await table.begin(alice, bob)
    talk = carol.reply(board, "nice roll!")
    # The awaited player's would be a move, wherever it stood.
    aside = (bob if up(board, alice, bob) is alice else alice).reply(talk, "roll")
    await table.step(60)
    assert bot.replies_to(talk) == bot.replies_to(aside) == []
    assert "didn't catch" in (await table.say(up(board, alice, bob), board, "hmm")).text
    assert "don't have a seat" in (await table.say(carol, board, "roll")).text


async def test_challenging_oneself_another_bot_or_this_bot(table, bot, alice, carol):
    labels = {"$type": "com.atproto.label.defs#selfLabels", "values": [{"val": "bot"}]}
    carol.write(PROFILE, {"labels": labels}, "self")
    assert "yourself" in (await table.mention(alice, f"daisy challenge {alice}")).text
    assert "Other bots" in (await table.mention(alice, f"daisy challenge {carol}")).text
    assert "can't find" in (await table.mention(alice, "daisy challenge @nobody.test")).text
    assert (await table.match(await table.mention(alice, f"daisy challenge {bot}"))).is_solo


async def test_a_stranger_is_never_mentioned_and_a_follower_is(table, bot, alice, bob, carol):
    carol.follow(bot)
    for person in (bob, carol):
        alice.post(f"{bot} daisy challenge {person}")
    await table.step()
    await table.step(DAY + 1)
    assert sum("Nobody took up" in post.text for post in bot.posts()) == 2
    assert [did for post in bot.posts() for did in post.mentions] == [carol.did]


async def test_one_reminder_and_then_the_forfeit(table, bot, alice, bob):
    board = await table.begin(alice, bob)
    for seconds in (DAY / 2 + 1, DAY / 4, DAY / 4):
        await table.step(seconds)
    reminder, result = bot.posts()[2:]
    assert reminder.mentions == [up(board, alice, bob).did]
    assert "ran out of time" in result.text
    assert bot.records(DAISY)[0].value["forfeitReason"] == "turn-timeout"


async def test_mute_stops_mentions_and_challenges(table, alice, bob):
    await table.mention(bob, "mute")
    assert "isn't taking" in (await table.mention(alice, f"daisy vs {bob}")).text
    await table.mention(bob, "unmute")
    assert (await table.mention(alice, f"daisy vs {bob}")).mentions == [bob.did]


async def test_forget_me_leaves_the_opponents_result_standing(table, bot, alice, bob, carol):
    await table.play_out(await table.begin(alice, bob, "daisy to 10"), alice, bob)
    await table.say(bob, bot.posts()[-1], "verify this")
    others = await table.mention(carol, "daisy")
    farewell = await table.mention(alice, "forget me")
    for _ in range(3):
        await table.step()
    assert "keeps any Bluesky ID" in farewell.text
    (result,) = [post for post in bot.posts() if post.uri not in (others.uri, farewell.uri)]
    assert (result.mentions, result.parent_uri) == ([], None)
    assert "former player" in result.text.lower() and alice.handle not in result.text
    (published,) = bot.records(DAISY)
    [kept] = [record async for record, _ in table.store.read.records.each()]
    for record in (published.value, kept):
        assert [each["handle"] for each in record["players"]] == ["handle.invalid", bob.handle]


async def test_two_bots_do_not_answer_each_other_for_ever(table, bot, carol):
    carol.post(f"{bot} help")
    for _ in range(12):
        await table.step()
        carol.reply(bot.posts()[-1], "help")
    assert len(bot.posts()) == 8


async def test_the_profile_is_labelled_and_otherwise_kept(tmp_path, bot):
    bot.write(PROFILE, {"displayName": "Dice"}, "self")
    async with open_network_table(tmp_path / "bot.db", bot) as table:
        await table.restart()
    (profile,) = bot.records(PROFILE)
    assert profile.value["displayName"] == "Dice"
    assert profile.value["labels"]["values"] == [{"val": "bot"}]


async def test_odd_posts_do_not_stop_the_poll(table, bot, alice, bob):
    alice.post(f"{bot} help", embed={"$type": "test.unknown.embed", "what": 1})
    split = [facet(1, 3, MENTION, did=bot.did)]
    alice.write(
        "app.bsky.feed.post", {"text": "🎲🎲 daisy", "facets": split, "createdAt": timestamp()}
    )
    alice.post("roll with the punches", facets=[facet(0, 4, MENTION, did=bot.did)])
    await table.mention(bob, "glaze jade")
    assert len(bot.posts()) == 2


async def test_backdated_and_tied_posts_are_each_answered_once(table, bot, alice, bob):
    board = await table.begin(alice, bob)
    tie = datetime.now(UTC)
    for _ in range(130):
        alice.reply(board, "so exciting", at=tie, settle=False)
    move = up(board, alice, bob).reply(board, "roll", at=tie - timedelta(days=3))
    await table.step(60)
    await table.step(60)
    assert len(bot.replies_to(move)) == 1
    assert (await table.match(bot.posts()[0])).move == 2


async def test_a_hidden_move_is_found_before_a_forfeit(table, bot, alice, bob):
    board = await table.begin(alice, bob)
    up(board, alice, bob).reply(board, "roll")
    table.line.inject("listNotifications", _no_notifications, times=5)
    table.clock.advance(DAY + 5)
    await table.adapter.poll()
    await table.house.tick()
    await table.house.idle()
    match = await table.match(bot.posts()[0])
    assert (match.phase, match.move) == ("playing", 2)


async def _no_notifications(send):
    return httpx.Response(200, json={"notifications": []})


async def test_a_changed_handle_keeps_its_seat(table, bot, alice):
    pledge = await table.mention(alice, "daisy to 100")
    alice.change_handle("renamed")
    assert f"@{alice.handle}" in (await table.say(alice, pledge, "roll")).text


async def test_a_deleted_move_stands_and_is_answered_where_it_shows(table, bot, alice, bob):
    board = await table.begin(alice, bob)
    player = up(board, alice, bob)
    move = player.reply(board, "roll")
    table.house.wake = lambda: None
    await table.adapter.poll()
    del table.house.wake
    player.delete(move)
    await table.step()
    assert bot.posts()[-1].parent_uri == board.uri
    assert (await table.match(bot.posts()[0])).move == 2


async def test_a_block_ends_by_the_clock_and_holds_up_nobody(table, bot, alice, bob, carol):
    await table.begin(alice, bob)
    alice.block(bot)
    await table.mention(carol, "help")
    await table.step(DAY + 1)
    await table.step()
    assert len(bot.records(DAISY)) == 1
    assert (await table.store.read.outbox.backlog())[0] == 0


async def test_a_gated_thread_is_played_in_a_new_one(table, bot, alice):
    alice.gate(alice.post(f"{bot} daisy to 10"))
    await table.step()
    (pledge,) = bot.posts()
    assert pledge.parent_uri is None
    assert alice.did in pledge.mentions
    await table.play_out(pledge, alice)


async def test_challenges_that_share_a_thread_are_told_apart(table, bot, alice, bob, carol):
    to_bob = await table.mention(alice, f"challenge {bob}")
    to_carol = await table.say(alice, to_bob, f"daisy vs {carol}")
    carols = await table.say(carol, to_bob, f"daisy vs {bob}")
    await table.say(alice, carols, "daisy open")
    assert alice.handle in (await table.say(bob, to_bob, "no thanks")).text
    await table.say(bob, carols, "accept")
    assert "already have a match" in (await table.say(carol, to_carol, "accept")).text


async def test_whoever_is_left_by_a_forgotten_player_is_told(table, bot, alice, bob, carol):
    await table.begin(alice, bob)
    await table.mention(carol, f"daisy vs {alice}")
    farewell = await table.mention(alice, "forget me")
    for _ in range(3):
        await table.step()
    told = [post for post in bot.posts() if post.uri != farewell.uri]
    assert sorted(post.parent_uri.split("/")[2] for post in told) == sorted([bob.did, carol.did])
    assert not any(post.mentions or alice.handle in post.text for post in told)
