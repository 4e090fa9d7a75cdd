"""What a stranger is shown, from `/help` to the result."""

import re
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.config import Settings
from bot.games.daisy import TurnEnd
from bot.model.commands import FIRST_GAME
from bot.model.outbox import Notice
from bot.model.people import Place, Platform
from bot.model.saving import SaveNews, SaveStatus
from bot.records.verdict import Status
from bot.text.discord import help as help_text
from cogs.delivery.api import DiscordApi
from cogs.delivery.notifications import send_notification
from cogs.views import match_panels
from cogs.views.markdown import small, unseen
from cogs.views.panel import Panel, move_button
from tests.cogs.test_faults import the_match
from tests.support.simulated import CLOCKS, buttons, open_server, text

EVERYTHING = {
    "bluesky": {"handle": "bot.test", "app_password": "fake-password"},
    "web": {"public_url": "https://bot.test", "port": 8080, "token_key": "k" * 32},
    "war": {"refs": ["1"]},
}
JARGON = r"(?i)\(perfect|roll out|\bseat|\bref\b|\brepo\b|commitment|passed|walkover"


def link(message):
    return buttons(message)["Go to the board"].url


def address_of_board(server):
    return f"https://discord.com/channels/{server.guild.id}/{server.room.id}/{server.board().id}"


async def hold(server, rolls):
    """Put these dice in the hand of whoever is up, and show them."""
    match = await the_match(server)
    match.game.rolls = rolls
    async with server.store.transaction() as tables:
        await tables.matches.save(match)
    await draw(server, match_panels.board(match, CLOCKS))
    return match


async def draw(server, panel):
    room = server.bot.get_partial_messageable(server.room.id)
    await room.get_partial_message(server.board().id).edit(**panel.to_edit())


async def test_play_deals_the_first_game_and_leads_to_its_board(server):
    helped = await server.slash(server.alice, "help")
    dealt = await server.click(server.alice, helped.response, "Play")
    assert helped.ephemeral and not dealt.ephemeral
    assert (await the_match(server)).game.terms == FIRST_GAME
    assert link(*dealt.followups) == address_of_board(server)


@pytest.mark.parametrize("command", ["daisy solo", "sevenup solo"])
async def test_the_answer_to_solo_leads_to_the_board(server, command):
    made = await server.slash(server.alice, command)
    assert "Open the board below" in text(made.response)
    [pointer] = made.followups
    assert pointer.ephemeral and link(pointer) == address_of_board(server)


async def test_accepting_leads_to_the_board_unless_it_is_right_there(server):
    made = await server.slash(server.alice, "daisy challenge", user=server.bob)
    accepted = await server.click(server.bob, made.response, "Accept")
    assert link(*accepted.followups) == address_of_board(server)
    assert not (await server.slash(server.carol, "daisy solo", server.room)).followups


async def test_help_names_every_command_of_a_bot_that_has_everything(server):
    shown = help_text.the_rest(Settings(**EVERYTHING))
    for command in server.bot.tree.get_commands():
        assert command.name == "help" or f"/{command.name}" in shown


async def test_a_bot_without_bluesky_or_referees_promises_neither(server):
    for command in "help", "forget":
        shown = text((await server.slash(server.alice, command)).response)
        assert not re.search("Bluesky|/link|/save|/settings|referee|propose", shown)
    assert "for everyone" in help_text.the_rest(Settings(war={"admin": "anyone"}))


async def test_bank_names_its_points_and_banks_them(server):
    await server.start(target=100)
    assert buttons(server.board())["Bank"].disabled
    seat = (await hold(server, [6, 5, 2])).game.awaited
    assert list(buttons(server.board())) == ["Roll", "Bank 13", "Roll to 20", "Resign"]
    assert "**Bank** adds 13 to your score" in text(server.board())
    await server.click(server.up(), server.board(), "Bank 13")
    assert (await the_match(server)).game.scores[seat - 1] == 13


async def test_roll_to_20_plays_a_whole_turn_and_stops_at_20(server):
    await server.start(target=100)
    while server.up():
        await server.click(server.up(), server.board(), "Roll to 20")
    match = await the_match(server)
    assert len(match.game.turns) == match.move - 1
    banked = [turn.rolls for turn in match.game.turns if turn.end is TurnEnd.BANK]
    assert banked and all(sum(rolls[:-1]) < 20 <= sum(rolls) for rolls in banked)


async def test_roll_to_20_is_off_once_it_would_only_bank(server):
    await server.start(target=100)
    await hold(server, [5] * 4)
    assert buttons(server.board())["Roll to 20"].disabled


async def test_resign_asks_first_and_the_yes_outlives_a_move_and_a_restart(server):
    await server.start(target=100)
    before = await the_match(server)
    asked = await server.click(server.bob, server.board(), "Resign")
    assert asked.ephemeral and "alice wins it" in text(asked.response)
    kept = await server.click(server.bob, asked.response, "Keep playing")
    assert not buttons(kept.response)
    assert await the_match(server) == before

    first, second = [await server.click(server.bob, server.board(), "Resign") for _ in range(2)]
    await server.click(server.up(), server.board(), "Roll")
    await server.restart()
    done = await server.click(server.bob, first.response, "Yes, resign")
    assert text(done.response) == "You resigned." and not buttons(done.response)
    assert "bob resigned" in text(server.board()) and not buttons(server.board())
    late = await server.click(server.bob, second.response, "Yes, resign")
    assert "already over" in text(late.response)
    assert len(server.marked("Result")) == 1


async def test_a_spectator_is_not_asked_to_resign(server):
    await server.start()
    refused = await server.click(server.carol, server.board(), "Resign")
    assert refused.ephemeral and not buttons(refused.response)
    assert server.up()


async def test_the_buttons_of_the_first_release_act_as_they_did(server):
    await server.start(target=100)

    async def press(action):
        match = await the_match(server)
        old = move_button(match, "Old", action)
        assert old.press.custom_id == f"dc1:{action}:{match.id}:{match.move}"
        await draw(server, replace(match_panels.board(match, CLOCKS), rows=[[old]]))
        await server.click(server.up(), server.board(), "Old")
        return (await the_match(server)).game

    while not (game := await press("roll")).rolls:
        pass
    assert sum((await press("bank")).scores) == game.in_hand
    assert (await press("resign")).forfeit_reason == "away"


async def test_a_private_answer_calls_its_reader_you(server):
    await server.start(target=100)
    await server.resign(server.bob)
    [result] = server.marked("Result")
    again = await server.click(server.alice, result, "Rematch")
    assert "You challenge bob" in text((await server.slash(server.alice, "match")).response)
    await server.click(server.bob, again.response, "Accept")
    refused = await server.click(server.up(), result, "Rematch")
    assert "your turn" in text(refused.response)


@pytest.mark.parametrize(
    ("game", "cost"), [("daisy", "you lose the match"), ("sevenup", "I roll for you")]
)
async def test_the_clock_and_its_cost_are_told_as_they_are_set(tmp_path, game, cost):
    async with open_server(tmp_path / "bot.db", discord={"forfeit_seconds": 300}) as server:
        made = await server.slash(server.alice, f"{game} challenge", user=server.bob)
        assert "each move may take 5 minutes" in text(made.response)
        await server.click(server.bob, made.response, "Accept")
        assert f"Move within 5 minutes, or {cost}." in text(server.board())
        await server.wait(60)
        [nudge] = server.marked("Nudge")
        assert f"Move within 4 minutes, or {cost}." in text(nudge)
        assert not re.search(r"\w", text(nudge).splitlines()[-1], re.ASCII)
        assert link(nudge) == address_of_board(server)


async def test_a_board_against_the_bot_tells_its_own_clock(server):
    await server.slash(server.carol, "daisy solo", target=100)
    await server.click(server.carol, server.board(), "Roll")
    assert "Move within 1 day" in text(server.board())


@pytest.mark.parametrize("game", ["daisy", "sevenup"])
async def test_no_message_of_a_match_has_our_vocabulary(server, game):
    seen = []

    async def read():
        for message in server.channel.history() + server.room.history():
            seen.extend([text(message), *buttons(message)])

    await server.slash(server.alice, f"{game} solo")
    await read()
    await server.click(server.alice, server.board(), "Roll")
    result = await server.play_out(between=read)
    seen.append(await server.fairness(result))
    seen.append(text((await server.click(server.carol, result, "Download record")).response))
    assert not [each for each in seen if re.search(JARGON, each)]


async def test_a_result_is_the_winner_the_ratings_a_line_on_the_dice_and_the_pledge(server):
    await server.start(target=10)
    result = await server.play_out()
    match = await the_match(server)
    winner, rating, head_to_head, dice, small_print = text(result).splitlines()
    assert rating.startswith("Rating: ")
    assert head_to_head.endswith(" leads 1–0.")
    assert match.player(match.game.winner).name in winner.split(" beat")[0]
    assert "You have my word" in dice
    assert small_print == f"-# Result {match.id} · pledge {match.pledge}"
    story = await server.fairness(result)
    for value in match.pledge, match.dice.salt.value, match.result.secret:
        assert f"`{value}`" in story
    assert "You still trust" in story

    match.result.verdict.checks["dice"] = Status.FAILED
    assert "failed my own check" in match_panels.result(match, None, False).text


@pytest.mark.parametrize("mark", [unseen(5), "Note 5."])
async def test_a_notification_is_not_sent_again_under_either_mark(server, mark):
    api, place = (
        DiscordApi(server.bot, server.house),
        Place(Platform.DISCORD, str(server.channel.id)),
    )
    news = SaveNews(SaveStatus.ALREADY)
    await api.send(server.channel.id, Panel("Sent before a crash", small_print=small(mark)), "k")
    for number in 5, 2, 11:
        entry = SimpleNamespace(id=number, notice=Notice(place, news), queued_at=server.env.now())
        for _ in range(2):
            await send_notification(api, entry, news, server.workers)
    _, *others = map(text, server.channel.history())
    assert len(others) == 2
    assert not re.search(r"Note|\d", "".join(others))
