"""A move made in time counts, whatever the AppView shows."""

from contextlib import nullcontext

import pytest

from bot.atproto.fetch import Fetcher, FetchError
from tests.support.bluesky import DAISY
from tests.support.network_table import answer, match_id, up

DAY = 86_400


def hiding(network, how, player):
    if how == "label":
        network.label(player, "needs-review")
    return network.stalled() if how == "lag" else nullcontext()


def checks(verify, bot):
    (verdict,) = verify(bot.records(DAISY)[0].uri)
    return verdict["checks"]


@pytest.mark.parametrize("how", ["label", "lag"])
async def test_a_hidden_move_is_played_and_the_next_comes_at_once(
    table, network, bot, alice, bob, how
):
    board = await table.begin(alice, bob)
    player = up(board, alice, bob)
    with hiding(network, how, player):
        move = player.reply(board, "roll")
        await table.step(DAY + 1)
        (board,) = bot.replies_to(move)
        assert "your turn" in board.text
        if up(board, alice, bob) is not player:
            passed = up(board, alice, bob).reply(board, "roll to 2")
            await table.step(60)
            await table.step(60)
            (board,) = bot.replies_to(passed)
        assert "resigned" in (await table.say(player, board, "resign")).text


@pytest.mark.parametrize("how", ["label", "lag"])
@pytest.mark.parametrize("under", ["the pledge", "the challenge"])
async def test_a_hidden_answer_keeps_a_challenge_from_lapsing(
    table, network, bot, alice, bob, how, under
):
    challenge = alice.post(f"{bot} daisy vs {bob}")
    pledge = await table.reply_to(challenge)
    with hiding(network, how, bob):
        accepted = bob.reply(pledge if under == "the pledge" else challenge, "accept")
        await table.step(DAY + 1)
    (reply,) = bot.replies_to(accepted)
    assert ("won the toss" if under == "the pledge" else "reply “accept”") in reply.text


@pytest.mark.parametrize("how", ["label", "lag"])
async def test_a_hidden_answer_to_a_call_keeps_an_open_seat_from_lapsing(
    table, network, bot, alice, bob, how
):
    await table.mention(alice, "daisy anyone")
    await table.mention(bob, "daisy anyone")
    (call,) = [post for post in bot.posts() if "your table" in post.text]
    with hiding(network, how, bob):
        accepted = bob.reply(call, "accept")
        await table.step(DAY + 1)
    (reply,) = bot.replies_to(accepted)
    assert "won the toss" in reply.text and bob.handle in reply.text


async def test_a_failed_look_up_of_a_handle_seats_nobody_without_it(
    table, network, bot, alice, bob, monkeypatch
):
    request = Fetcher.request

    async def fail_handles(self, method, url, **options):
        if url.endswith("resolveHandle"):
            raise FetchError("timed out")
        return await request(self, method, url, **options)

    await table.mention(alice, "daisy anyone")
    await table.mention(bob, "daisy anyone")
    (call,) = [post for post in bot.posts() if "your table" in post.text]
    with network.stalled():
        accepted = bob.reply(call, "accept")
        with monkeypatch.context() as patch:
            patch.setattr(Fetcher, "request", fail_handles)
            await table.step(DAY + 1)
        await table.step(60)
    (reply,) = bot.replies_to(accepted)
    assert "won the toss" in reply.text and bob.handle in reply.text


async def test_hidden_players_do_not_lose_by_walkover(table, network, bot, alice, bob):
    made = await table.mention(alice, "tournament create daisy to 100 in 2h")
    for person in (alice, bob):
        await table.say(person, made, "join")
    await table.say(alice, made, "tournament start")
    (pledge,) = [post for post in bot.posts() if "both reply" in post.text]
    for person in (alice, bob):
        network.label(person, "needs-review")
        person.reply(pledge, "ready")
    await table.step(601)
    assert "won the toss" in bot.posts()[-1].text


async def test_a_prompt_that_was_never_indexed_costs_no_clock(table, network, bot, alice, bob):
    pledge = await table.mention(alice, f"daisy to 100 vs {bob}")
    bob.reply(pledge, "accept")
    with network.stalled():
        await table.step()
        await table.step(DAY + 1)
    await table.step(DAY - 60)
    assert not bot.records(DAISY)
    await table.step(61)
    assert bot.records(DAISY)[0].value["forfeitReason"] == "turn-timeout"


@pytest.mark.parametrize("has_moved", [True, False])
async def test_the_clock_waits_one_allowance_for_a_pds(
    table, network, bot, alice, bob, monkeypatch, has_moved
):
    board = await table.begin(alice, bob)
    network.label(player := up(board, alice, bob), "needs-review")
    move = player.reply(board, "roll" if has_moved else "hmm")

    async def unreachable(*_, **__):
        raise FetchError("that host cannot be reached")

    with monkeypatch.context() as outage:
        outage.setattr(Fetcher, "request", unreachable)
        for seconds in (DAY / 2 + 1, DAY / 2, DAY - 120):
            await table.step(seconds)
        assert "⏰" in bot.posts()[-1].text
        if not has_moved:
            await table.step(180)
            assert "ran out of time" in bot.posts()[-1].text
            return
    await table.step(60)
    assert "your turn" in bot.replies_to(move)[0].text
    assert not bot.records(DAISY)


async def bobs_turn(table, alice, bob):
    """Alice owns the root post. Nobody can reach 100 while banking at 2."""
    root = alice.post(f"{table.bot} daisy to 100 vs {bob}")
    board = await table.say(bob, await table.reply_to(root), "accept")
    if up(board, alice, bob) is alice:
        board = await table.say(alice, board, "roll to 2")
    return root, board


@pytest.mark.parametrize("lets_the_bot_in", [False, True])
async def test_a_gate_moves_the_match_with_a_fresh_clock(
    table, bot, alice, bob, verify, lets_the_bot_in
):
    root, _ = await bobs_turn(table, alice, bob)
    await table.step(DAY - 600)
    alice.follow(bot)
    alice.gate(root, ["followingRule"] if lets_the_bot_in else [])
    await table.step(601)
    moved = bot.posts()[-1]
    assert (moved.parent_uri, moved.mentions) == (None, [bob.did])
    assert "we play on here" in moved.text
    await table.step(DAY - 600)
    board = await table.say(bob, moved, "roll to 2")
    assert board.root == moved.ref
    await table.say(alice, board, "resign")
    assert checks(verify, bot)["order"] == "passed"


async def test_a_move_that_a_gate_hides_counts_even_after_the_match_has_moved(
    table, bot, alice, bob
):
    root, board = await bobs_turn(table, alice, bob)
    alice.gate(root)
    await table.step(60)
    await table.step(60)
    moved = bot.posts()[-1]
    assert moved.parent_uri is None
    bob.reply(board, "roll to 2")
    await table.step(DAY + 1)
    assert bot.replies_to(moved)[0].mentions == [alice.did]
    assert not bot.records(DAISY)


@pytest.mark.parametrize("rule", ["mentionRule", "followerRule"])
async def test_a_gate_that_lets_everyone_play_moves_nothing(table, bot, alice, bob, rule):
    root, board = await bobs_turn(table, alice, bob)
    for account in (bob, bot):
        account.follow(alice)
    alice.gate(root, [rule])
    await table.step(60)
    await table.step(60)
    assert (await table.say(bob, board, "roll to 2")).root == root.ref


@pytest.mark.parametrize("is_gated_first", [True, False])
async def test_order_holds_for_a_challenge_that_had_to_move(
    table, bot, alice, bob, verify, is_gated_first
):
    root = alice.post(f"{bot} daisy to 100 vs {bob}")
    if not is_gated_first:
        await table.step()
    alice.gate(root)
    for _ in range(2):
        await table.step(60)
    pledge = bot.posts()[-1]
    assert (pledge.parent_uri, match_id(pledge)) == (None, match_id(bot.posts()[0]))
    # The challenger never posts in the new thread.
    await table.say(bob, await table.say(bob, pledge, "accept"), "resign")
    assert checks(verify, bot)["order"] == "passed"


async def test_reading_a_match_again_costs_the_same_at_any_depth(table, bot, alice, bob):
    board, costs = await table.begin(alice, bob), []
    for _ in range(2):
        await table.step(1)
        table.line.calls.clear()
        await table.step(60)
        costs.append(list(table.line.calls))
        for _ in range(6):
            board = await table.say(up(board, alice, bob), board, "roll to 2")
    reads = [[call for call in each if call.startswith("getPost")] for each in costs]
    assert reads == [["getPosts"]] * 2


async def test_a_thread_that_always_fails_holds_up_no_other(table, bot, alice, bob, carol):
    pledge = await table.mention(alice, f"daisy to 100 vs {bob}")
    accepted = bob.reply(carol.reply(pledge, "good luck"), f"{bot} accept")
    table.line.inject("getPostThread", answer(502), times=1000)
    assert "“daisy”" in (await table.mention(carol, "help")).text
    assert table.adapter.uptime()
    for _ in range(8):
        await table.step(61)
    (again,) = bot.replies_to(accepted)
    assert "won the toss" in (await table.say(bob, again, "accept")).text


async def test_verify_reads_a_quote_that_has_a_picture(table, bot, alice):
    result = await table.say(
        alice, await table.say(alice, await table.mention(alice, "daisy to 100"), "roll"), "resign"
    )
    media = {
        "$type": "app.bsky.embed.external",
        "external": {"uri": "https://example.test", "title": "", "description": ""},
    }
    embed = {
        "$type": "app.bsky.embed.recordWithMedia",
        "record": {"record": result.ref},
        "media": media,
    }
    assert "✓" in (await table.reply_to(alice.post(f"{bot} verify", embed=embed))).text
