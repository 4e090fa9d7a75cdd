"""The daily game's pages."""

import re
from html import unescape

import pytest

from bot.games.beacon import CHAIN_HASH
from bot.model.commands import Forget
from bot.model.people import Publishing
from tests.support.daily import open_daily_club, score_of
from tests.support.site import visiting


@pytest.fixture
async def game(tmp_path):
    async with open_daily_club(tmp_path / "club.db") as game:
        yield game


@pytest.fixture
async def http(game):
    async with visiting(game) as http:
        yield http


async def rows(http, path, table="day"):
    section = (await http.get(path)).text.partition(f'id="{table}"')[2].partition("</section>")[0]
    found = re.findall(r'"rank">(\d+)</td><th scope="row">(.*?)<small.*?"number">(\d+)', section)
    return [(int(rank), name, int(value)) for rank, name, value in found]


async def test_the_days_their_tables_and_how_to_recompute_them(game, http):
    assert "#1 takes entries until" in (await http.get("/daily")).text
    assert 'href="/daily"' in (await http.get("/")).text
    days = []
    for number in (2, 3):
        await game.enter("ann.test", number)
        assert "ann.test" not in (await http.get(f"/daily/{len(days) + 1}")).text
        days.append(await game.roll())
    first, second = score_of(days[0], 2), score_of(days[1], 3)
    assert await rows(http, "/daily") == [(1, "ann.test", second)]
    assert await rows(http, "/daily", "week") == [(1, "ann.test", first + second)]
    assert await rows(http, "/daily/streaks", "streaks") == [(1, "ann.test", 2)]
    for path in ("/daily/1", "/daily/2027-01-04/", "/daily/2027-01-04.", "/daily/1?page=99"):
        assert await rows(http, path) == [(1, "ann.test", first)], path
    page = unescape((await http.get("/daily/1")).text)
    assert f"https://api.drand.sh/{CHAIN_HASH}/public/{days[0].round}" in page
    assert "<kbd>daisychain daily 2027-01-04 20<" in page and 'href="/daily/2027-01-05"' in page
    faces = [int(face) for face in re.findall(r"face-(\d)", page)]
    assert faces == [face for rolls in days[0].turns for face in rolls]
    for nothing in ("0", "4", "2027-01-03", "2027-02-30", "9999-12-31", "9" * 30, "²", "soon"):
        assert (await http.get(f"/daily/{nothing}")).status_code == 404, nothing


async def test_a_page_names_nobody_on_discord_and_follows_consent_at_once(game, http):
    for name, server in (("ann.test", ""), ("secret", "1"), ("recluse", "2")):
        await game.enter(name, 2, server=server)
    await game.roll()
    assert [name for _, name, _ in await rows(http, "/daily")] == ["ann.test", *["A guest"] * 2]
    async with game.house.transaction() as tx:
        await tx.tables.accounts.set_publishing("2", Publishing.NONE)
    await game.send("ann.test", Forget())
    for table in ("day", "week", "streaks"):
        assert [name for _, name, _ in await rows(http, "/daily", table)] == ["A guest"]
    assert not re.search("secret|recluse|ann.test", (await http.get("/daily")).text)


async def test_a_long_table_comes_in_pages(game, http):
    for number in range(51):
        await game.enter(f"p{number}.test", 20)
    await game.roll()
    paths = "/daily", "/daily/1", "/daily/1?page=2"
    assert [len(await rows(http, path)) for path in paths] == [10, 50, 1]
    assert 'href="/daily/2027-01-04?page=2"' in (await http.get("/daily/1")).text


async def test_another_close_is_in_the_command(tmp_path):
    async with (
        open_daily_club(tmp_path / "club.db", daily={"closes": "20:00"}) as game,
        visiting(game) as http,
    ):
        await game.roll()
        assert "CLOSES=20:00 daisychain daily 2027-01-04" in (await http.get("/daily")).text


async def test_a_house_with_no_daily_game_has_no_page_or_link(club):
    async with visiting(club) as http:
        assert (await http.get("/daily")).status_code == 404
        assert "/daily" not in (await http.get("/")).text
