"""Failures that other bots have had."""

import asyncio
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import discord
import pytest
import simcord

from bot.games.daisy import Turn, TurnEnd
from bot.games.registry import GAMES
from bot.model.outbox import Notice, Priority, RetryLaterError, UnreachablePlaceError
from bot.model.outcomes import MatchUpdate
from bot.model.people import Obstacle, Person, Place, Platform
from cogs.client import DiscordAdapter
from cogs.commands.dice_games import DiceGamesCog
from cogs.delivery.api import DiscordApi
from cogs.delivery.redraw import Redraw
from cogs.permissions import invite_url
from cogs.views import match_panels
from cogs.views.markdown import escape
from tests.support.simulated import CLOCKS, buttons, text


async def the_match(server):
    match_id = text(server.board()).split("-# Board ")[1][:13]
    return await server.store.read.matches.get(match_id)


async def test_an_unanswered_challenge_blocks_nobody_and_lapses(server):
    await server.slash(server.alice, "daisy challenge", user=server.bob)
    await server.start()
    assert server.up()
    await server.wait(596)
    assert buttons(server.channel.history()[0])
    await server.wait(2)
    lapsed = server.channel.history()[0]
    assert "Nobody took up" in text(lapsed)
    assert not buttons(lapsed)


async def test_a_double_click_counts_once(server):
    await server.start()
    member, board = server.up(), server.board()
    stale = match_panels.board(await the_match(server), CLOCKS)
    await server.click(member, board, "Roll")
    after_one, drawn = await the_match(server), text(server.board())
    # The phone still shows the old board when the second tap lands.
    await (
        server.bot.get_partial_messageable(server.room.id)
        .get_partial_message(board.id)
        .edit(**stale.to_edit())
    )
    answer = await server.click(member, server.board(), "Roll")
    assert not answer.ephemeral
    assert await the_match(server) == after_one
    assert text(server.board()) == drawn


async def test_challenging_oneself_or_a_bot(server):
    other_bot = server.guild.add_member(server.env.create_user("robot", bot=True))
    for user, reason in ((server.alice, "yourself"), (other_bot, "Other bots")):
        answer = await server.slash(server.alice, "daisy challenge", user=user)
        assert answer.ephemeral
        assert reason in text(answer.response)
    me = simcord.UserHandle(server.env, server.env.backend.bot_user)
    await server.slash(server.alice, "daisy challenge", user=me)
    assert (await the_match(server)).game.level == "perfect"


async def test_a_nickname_pings_nobody(server):
    server.alice = server.member("mallory", nick=f"@everyone <@{server.carol.id}>")
    await server.start()
    await server.wait(60)
    await server.click(server.carol, server.board(), "Roll")
    await server.wait(180)
    for message in server.channel.history() + server.room.history():
        assert not message.mention_everyone
        assert server.carol.id not in [user.id for user in message.mentions]
        assert "@everyone" not in text(message)
        assert server.carol.mention not in text(message)


@pytest.mark.parametrize(
    ("typed", "live"),
    [
        ("**b**", "**"),
        ("[a](https://example.test)", "://"),
        ("<t:1:R>", "<t:1"),
        ("a\n# b", "\n"),
        ("||x||", "||"),
        ("discord.gg/x", "discord.gg"),
        ("\u202eabc", "\u202e"),
    ],
)
def test_names_are_not_markup(typed, live):
    assert live not in escape(typed)


async def test_a_spectator_and_the_waiting_player_are_told_whose_turn_it_is(server):
    await server.start()
    up = server.up()
    before = await the_match(server)
    for member in {server.alice, server.bob, server.carol} - {up}:
        answer = await server.click(member, server.board(), "Roll")
        assert answer.ephemeral
        assert f"{up.name}'s turn" in text(answer.response)
    assert await the_match(server) == before


async def test_the_longest_board_and_thread_name_fit(server):
    await server.start(target=100)
    match = await the_match(server)
    match.game.rolls = [2] * 49
    match.game.turns = [Turn(1, [2] * 49 + [1], TurnEnd.BUST)] * 400
    for player in match.players:
        object.__setattr__(player, "person", Person(Platform.DISCORD, "1" * 19, "😀" * 32))
    [box] = match_panels.board(match, CLOCKS).components()
    assert 0 < sum(len(part.get("content", "")) for part in box["components"]) <= 4000
    assert len(match_panels.board(match, CLOCKS).to_send()["content"].encode("utf-16-le")) <= 4000
    assert len(match_panels.thread_name(match).encode("utf-16-le")) <= 200


async def test_a_restart_in_every_phase_resumes_the_match(server):
    made = await server.slash(server.alice, "daisy challenge", user=server.bob, target=15)
    await server.restart()
    await server.click(server.bob, made.response, "Accept")
    await server.restart()
    result = await server.play_out(between=server.restart)
    assert len(server.room.history()) == 2
    assert "challenges" in text((await server.click(server.alice, result, "Rematch")).response)

    await server.slash(server.alice, "daisy solo", target=10)
    await server.restart()
    await server.click(server.alice, server.board(), "Roll")
    assert "✓ The bot made only" in await server.fairness(await server.play_out())
    syncs = [
        each
        for each in server.env.http_requests
        if each.method == "PUT" and each.path.endswith("/commands")
    ]
    assert len(syncs) == 1


async def test_downtime_costs_nobody_their_clock(server):
    await server.start()
    await server.wait(30)
    await server.restart(down_for=7200)
    await server.wait(29)
    assert len(server.room.history()) == 1
    await server.wait(1)
    assert server.marked("Nudge")


async def test_a_clock_starts_only_when_its_board_arrives(server):
    made = await server.slash(server.alice, "daisy challenge", user=server.bob)
    server.env.inject_error("POST", "/channels/*/messages", status=503, times=4)
    await server.click(server.bob, made.response, "Accept")
    for _ in range(4):
        assert not server.room.history()
        await server.wait(500)
    await server.wait(59)
    assert len(server.room.history()) == 1


async def test_a_move_whose_answer_is_lost_still_reaches_the_board(server):
    await server.start()
    before = text(server.board())
    server.env.inject_error("POST", "/interactions/*/*/callback", status=503)
    await server.up().click(server.board(), label="Roll")
    assert text(server.board()) != before
    assert (await the_match(server)).move == 2


@pytest.mark.parametrize("mark", ["Match", "Board", "Result"])
async def test_a_message_sent_just_before_a_crash_is_not_sent_again(server, mark, monkeypatch):
    server.clock.now = server.env.now()
    save = Redraw._save

    async def crash_after_sending(redraw, part, **options):
        if part == mark.lower() and redraw.posted.parts[part].id:
            raise OSError
        await save(redraw, part, **options)

    async def never_noted(*args):
        pass

    monkeypatch.setattr(Redraw, "_save", crash_after_sending)
    if mark == "Match":
        monkeypatch.setattr(server.bot._messages, "answered", never_noted)
        await server.slash(server.alice, "daisy challenge", user=server.bob)
    else:
        await server.start()
    if mark == "Result":
        await server.resign(server.bob)
    assert (await server.store.read.outbox.backlog())[0] == 1
    monkeypatch.setattr(Redraw, "_save", save)
    await server.restart(down_for=600)
    assert (await server.store.read.outbox.backlog())[0] == 0
    assert len(server.marked(mark)) == 1


async def test_play_is_in_place_and_without_a_card_where_the_bot_may_do_no_more(server):
    denied = discord.PermissionOverwrite(create_public_threads=False, attach_files=False)
    server.channel = server.guild.create_text_channel(
        "bare", overwrites={server.guild.default_role: denied}
    )
    await server.env.settle()
    await server.start(target=10)
    result = await server.play_out()
    assert not server.channel.threads
    assert not result.attachments


async def test_a_card_that_may_no_longer_be_attached_is_left_out(server, monkeypatch):
    await server.start()
    draw, drawn = server.workers.run, []

    async def note_and_draw(*job):
        drawn.append(job)
        return await draw(*job)

    monkeypatch.setattr(server.workers, "run", note_and_draw)
    monkeypatch.setattr(DiscordApi, "may_attach", lambda *_: not drawn)
    await server.resign(server.alice)
    await server.wait(0)
    [result] = server.marked("Result")
    assert drawn and not result.attachments


async def test_too_many_threads_means_play_in_place(server):
    server.env.inject_error("POST", "/channels/*/messages/*/threads", status=400, code=160006)
    await server.start()
    assert server.up(server.channel)


async def test_a_channel_where_the_bot_cannot_post_names_the_permission(server):
    mute = server.guild.create_text_channel(
        "mute", overwrites={server.bot.user: discord.PermissionOverwrite(send_messages=False)}
    )
    await server.env.settle()
    answer = await server.slash(server.alice, "daisy solo", channel=mute)
    assert "Send Messages" in text(answer.response)


async def test_a_deleted_board_is_replaced_and_an_archived_thread_reopened(server):
    await server.start()
    await server.board().delete()
    server.env.inject_error(
        "PATCH", f"/channels/{server.room.id}/messages/*", status=400, code=50083
    )
    await server.wait(180)
    assert server.up()
    await server.wait(180)
    assert "ran out of time" in text(server.board())
    assert len(server.marked("Result")) == 1


async def test_a_board_stays_in_its_thread_when_the_channel_is_hidden_for_an_instant(
    server, monkeypatch
):
    await server.start()
    room, edit = server.room, DiscordApi.edit

    async def hidden_once(api, channel_id, *rest):
        if channel_id != room.id:
            return await edit(api, channel_id, *rest)
        monkeypatch.setattr(DiscordApi, "edit", edit)
        raise UnreachablePlaceError(Obstacle.CANNOT_VIEW)

    monkeypatch.setattr(DiscordApi, "edit", hidden_once)
    await server.resign(server.alice)
    await server.wait(5)
    assert "resigned" in text(server.board(room))
    assert not server.marked("Board", server.channel)


async def test_a_result_is_not_posted_again_for_the_sake_of_its_link(server):
    await server.start()
    await server.resign(server.alice)
    await server.wait(0)
    server.env.inject_error(
        "PATCH", f"/channels/{server.room.id}/messages/*", status=403, code=160005, times=None
    )
    match = await the_match(server)
    await server.house.reports.results_posted([], [match.id], "https://bsky.test/post")
    await server.wait(5)
    assert [len(server.marked("Result", each)) for each in (server.room, server.channel)] == [1, 0]


async def test_a_refusal_is_repeated_slowly_and_not_for_ever(server):
    made = await server.slash(server.alice, "daisy challenge", user=server.bob)
    server.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await server.click(server.bob, made.response, "Accept")
    tries = []
    for _ in range(5):
        for _ in range(30):
            await server.wait(20)
        tries.append(sum(each.path.endswith("/messages") for each in server.env.http_requests))
    # Once a minute: a look at the history and a send, in the thread and then in the channel.
    assert tries[0] <= 4 * 15
    assert tries[3] == tries[4]


async def test_no_secret_shows_before_the_end(server, caplog):
    caplog.set_level("INFO")
    await server.start(target=20)
    with closing(sqlite3.connect(server.path)) as database:
        [(secret,)] = database.execute("SELECT secret FROM matches")

    async def look():
        if server.up():
            assert secret not in repr([vars_of(each) for each in server.env.http_requests])

    def vars_of(request):
        return [request.path, request.json]

    await look()
    assert secret in await server.fairness(await server.play_out(between=look))
    assert secret not in caplog.text


def test_the_invite_asks_for_what_is_needed():
    assert "permissions=309237763072" in invite_url(1)


async def test_a_delivery_that_is_never_answered_is_tried_again(club, monkeypatch):
    async def hang(*_):
        await asyncio.Event().wait()

    match = await club.start()
    notice = Notice(Place(Platform.DISCORD, "1"), MatchUpdate(match))
    entry = SimpleNamespace(priority=Priority.TIMELY, notice=notice)
    monkeypatch.setattr("cogs.delivery.match_messages.MatchMessages.show", hang)
    monkeypatch.setattr("cogs.client._SECONDS_TO_DELIVER", 0)
    with pytest.raises(RetryLaterError):
        await asyncio.wait_for(DiscordAdapter(club.house, None).deliver(entry), 30)


async def test_only_a_new_match_s_board_says_that_it_is_on(club):
    match = await club.start()
    assert (
        f" is on. {match.awaited.name} won the coin toss" in match_panels.board(match, CLOCKS).lead
    )
    again = f"{match.awaited.name}, here is your board again."
    match.game.rolls = [2]
    assert match_panels.board(match, CLOCKS).lead == again
    match.game.rolls, match.game.turns = [], [Turn(1, [1], TurnEnd.BUST)] * 2
    assert match_panels.board(match, CLOCKS).lead == again


async def test_match_gives_up_on_a_request_that_is_never_answered(server, monkeypatch):
    async def hang(*_):
        await asyncio.Event().wait()

    await server.start()
    with monkeypatch.context() as patch:
        patch.setattr("cogs.delivery.api.DiscordApi.buttons_on", hang)
        patch.setattr("cogs.commands.matches._SECONDS_TO_BRING_BACK", 0)
        asked = await server.slash(server.alice, "match")
    assert "Discord is slow to answer" in asked.response.content
    asked = await server.slash(server.alice, "match")
    assert str(server.board().id) in asked.response.content


def test_every_dice_game_has_a_board_and_commands():
    assert match_panels._BOARDS.keys() == GAMES.keys()
    assert {group.name for group in DiceGamesCog.__cog_app_commands__} == GAMES.keys()


async def test_an_answer_that_outlasts_a_stop_is_dropped(server, monkeypatch):
    await server.start()
    await server.resign(server.alice)
    await server.wait(0)
    begun = asyncio.Future()

    async def never_done(*_):
        begun.set_result(asyncio.current_task())
        await asyncio.Future()

    monkeypatch.setattr(server.workers, "run", never_done)
    monkeypatch.setattr("cogs.client._GRACE_SECONDS", 0)
    [result] = server.marked("Result")
    click = asyncio.create_task(server.click(server.alice, result, "Download record"))
    answering = await begun
    await server.bot.close()
    assert answering.cancelling() or answering.done()
    await click
