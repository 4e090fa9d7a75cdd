"""What every registered dice game must do, with a restart before every step."""

import io

import pytest
import regex
from rich.console import Console

from bot.games.registry import GAMES
from bot.model.commands import Forget
from bot.parsing.challenges import GAME_WORDS
from bot.pictures.cards import _CARDS
from bot.records.check import COLLECTIONS, DICE_RECORDS
from bot.terminal import screen
from bot.terminal.adapter import TerminalAdapter
from bot.terminal.screen import Screen
from bot.text.narrator import _NARRATORS
from cogs.views import match_panels
from tests.support.club import InlineWorkers, open_club
from tests.support.posts import LONGEST_HANDLE, posts_of
from tests.support.simulated import open_server, text

pytestmark = pytest.mark.parametrize("game", GAMES)


@pytest.mark.parametrize("is_solo", [False, True])
async def test_on_discord(tmp_path, game, is_solo):
    async with open_server(tmp_path / "bot.db", daisy={"target": 15}) as server:
        if is_solo:
            await server.slash(server.alice, f"{game} solo")
            await server.restart()
            await server.click(server.alice, server.board(), "Roll")
        else:
            made = await server.slash(server.alice, f"{game} challenge", user=server.bob)
            await server.restart()
            await server.click(server.bob, made.response, "Accept")
        result = await server.play_out(between=server.restart)
        assert "Every roll matches my pledge" in text(result)
        assert result.attachments


async def test_at_the_terminal(tmp_path, game):
    console = Console(file=io.StringIO())
    for number in range(40):
        async with open_club(tmp_path / "table.db", seed=number) as club:
            table = TerminalAdapter(club.house, Screen(console, club.store.path), InlineWorkers())
            await table.hear("roll out" if number else game)
        if "daisychain export" in console.file.getvalue():
            break
    assert "Every roll matches my pledge." in console.file.getvalue()


async def test_in_posts(club, game):
    updates = [await club.say("alice", game)]
    while not updates[-1].match.result:
        updates.append(await club.say("alice", "roll out"))
    assert "Every roll matches my pledge." in posts_of(updates, LONGEST_HANDLE)[-1].text


async def test_a_match_that_everyone_leaves_ends_with_a_record(club, game):
    timed_out, forgotten = await club.start(game), await club.start(game, "other", "cat", "dan")
    for name in ("cat", "dan"):
        await club.send(name, Forget())
    assert (await club.reload(forgotten)).result.verdict.ok
    for _ in range(6):
        await club.wait(181)
    assert (await club.reload(timed_out)).result.verdict.ok


def test_it_is_listed_in_every_layer(game):
    lists = {
        "bot/records/check.py": DICE_RECORDS,
        "bot/parsing/challenges.py": regex.compile(GAME_WORDS).groupindex,
        "bot/text/narrator.py": _NARRATORS,
        "bot/pictures/cards.py": _CARDS,
        "bot/terminal/screen.py": screen._BOARDS,
        "cogs/views/match_panels.py": match_panels._BOARDS,
    }
    assert [file for file, listed in lists.items() if game not in listed] == []
    # What a sign-in asks to write, and what `verify` reads.
    assert DICE_RECORDS[game].collection in COLLECTIONS


async def test_only_daisy_feeds_the_rating(club, game, monkeypatch):
    if game != "daisy":
        monkeypatch.setattr(GAMES[game], "winner", 1)
    await club.finish(await club.start(game))
    assert (await club.say("alice", "stats")).stats.is_rated == (game == "daisy")
