"""Someone whom the bot has just written to is heard, even if the AppView notifies nobody."""

from contextlib import nullcontext

import pytest

from bot.atproto.repos import Repos


async def at_a_board(table, player):
    return await table.say(player, await table.mention(player, "daisy to 100"), "roll")


@pytest.mark.parametrize("how", ["label", "indexed before its parent"])
@pytest.mark.parametrize("restarts", [False, True])
async def test_a_hidden_reply_to_a_result_is_answered_once(
    table, network, bot, alice, how, restarts
):
    resigned = alice.reply(await at_a_board(table, alice), "resign")
    with nullcontext() if how == "label" else network.stalled(bot):
        result = await table.reply_to(resigned)
        if how == "label":
            network.label(alice, "needs-review")
        asked = alice.reply(result, "rematch")
    await table.adapter.poll()
    await table.house.idle()
    assert not bot.replies_to(asked)
    await (table.restart(down_for=30) if restarts else table.step(30))
    (pledge,) = bot.replies_to(asked)
    assert "\npledge" in pledge.text
    assert (await table.match(pledge)).player(1).person.name == alice.handle
    await table.step(60)
    assert len(bot.replies_to(asked)) == 1


async def test_a_hidden_player_of_war_is_heard(table, network, bot, alice):
    pledge = await table.mention(alice, "war")
    network.label(alice, "needs-review")
    flipped = alice.reply(pledge, "flip all")
    await table.step(30)
    assert len(bot.replies_to(flipped)) == 1


@pytest.mark.parametrize("how", ["block", "mute"])
async def test_whom_the_operator_has_shut_out_stays_unheard(table, bot, alice, how):
    answer = await table.mention(alice, "war")
    if how == "block":
        bot.block(alice)
    else:
        bot.call("app.bsky.graph.muteActor", {"actor": alice.did})
    alice.reply(answer, "daisy")
    await table.step(30)
    assert len(bot.posts()) == 1
    assert not await table.store.read.matches.live_on("bluesky")


async def test_a_silent_person_is_read_less_and_less_and_then_not_at_all(table, alice, monkeypatch):
    await table.mention(alice, "war")
    began, looks, pages = table.clock(), [], Repos.pages

    def counted(*arguments, **options):
        looks.append((table.clock() - began).total_seconds())
        return pages(*arguments, **options)

    monkeypatch.setattr(Repos, "pages", counted)
    for _ in range(2 * 3600 // 30):
        table.clock.advance(30)
        await table.adapter.sweep()
    assert looks == [30, 60, 120, 240, 480, 960, 1920]
