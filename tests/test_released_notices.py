"""What the release left in its outbox is delivered by today's platforms. None of it is dropped."""

import json
import logging
import re
import sqlite3
from contextlib import closing

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer, unused_port

from bot.atproto.repos import cid_of
from bot.config import Settings
from bot.store.platform_state import PlatformState
from bot.web.server import open_web
from tests.support.released import (
    CIPHER,
    FACTS,
    assert_whole,
    clock_of_store,
    copy_of_store,
    dumped,
    network,
    open_bluesky,
    rows,
)
from tests.support.simulated import open_server, text

# What the post of a kind must show or link to. Every kind is also checked by where it is posted.
SAYS = {
    "link-code": "23456789AB",
    "war-proposals": "a wish",
    "stats": "sam.test",
    "save-news": "https://dice.test/save/",
    "tournaments": "#1",
    "nudge": "⏰",
}


@pytest.fixture
def platform_state_read(monkeypatch):
    """Note each memo as its platform first reads it, in whatever class that now is."""
    read, get = {}, PlatformState.get

    async def noting(self, platform, key, shape):
        if memo := await get(self, platform, key, shape):
            read.setdefault(key, dumped(memo))
        return memo

    monkeypatch.setattr(PlatformState, "get", noting)
    return read


@pytest.fixture
async def players_pds():
    """It takes players' records and revocations, and knows no DID."""
    taken = []

    async def take(request):
        is_record = request.path.endswith("putRecord")
        taken.append(await request.json() if is_record else dict(await request.post()))
        return web.json_response({"uri": "at://unused", "cid": cid_of(taken[-1].get("record", {}))})

    app = web.Application()
    app.router.add_post("/{path:.*}", take)
    async with TestServer(app) as server:
        yield str(server.make_url("")).rstrip("/"), taken


def rewrite(path, change):
    """Point the copy's addresses at the stand-ins, which are new at each run."""
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.create_function("change", 1, change)
        connection.executescript(
            "UPDATE outbox SET notice = change(notice), lane = change(lane);"
            "UPDATE matches SET state = change(state), channel = change(channel);"
            "UPDATE tournaments SET state = change(state), channel = change(channel),"
            " league = change(league);"
            # In two steps, since a new id may be an old one that has yet to be changed.
            "UPDATE accounts SET key = '~' || key;"
            "UPDATE accounts SET key = change(substr(key, 2));"
            "UPDATE parties SET ref = '~' || ref; UPDATE parties SET ref = change(substr(ref, 2));"
            "UPDATE grants SET state = change(state); UPDATE memos SET value = change(value);"
        )


def waiting(path, *platforms):
    found = rows("SELECT platform, lane, attempts FROM outbox", path=path)
    return [each for each in found if each[0] in platforms]


def notices(platform):
    found = rows("SELECT notice, draft FROM outbox WHERE platform = ?", platform)
    return [(json.loads(notice), draft and json.loads(draft)) for notice, draft in found]


def warnings(caplog):
    return [each.getMessage() for each in caplog.records if each.levelno >= logging.WARNING]


def assert_platform_state_whole(stored, read, shapes):
    keys = [key for key in stored if key in read]
    for key in keys:
        assert_whole(stored[key], read[key])
    assert {re.sub(r"^[2-7a-z]{13}$", "match", key).split()[0] for key in keys} >= shapes


async def test_on_bluesky_and_to_players_repos(tmp_path, players_pds, platform_state_read, caplog):
    address, taken = players_pds
    path = copy_of_store(tmp_path)

    def reseal(found):
        tokens = CIPHER.decrypt(found[0]).replace(b"https://pds.test", address.encode())
        return CIPHER.encrypt(tokens).decode()

    rewrite(path, lambda value: re.sub(r"gAAAAA[\w=-]+", reseal, value))
    settings = FACTS["settings"] | {"allow_private_hosts": True}
    settings["bluesky"] = settings["bluesky"] | {"plc": address}
    settings["web"] = settings["web"] | {"host": "127.0.0.1", "port": unused_port()}
    async with (
        open_bluesky(path, settings, clock_of_store(), FACTS["posts"]) as today,
        open_web(today.house),
    ):
        for _ in range(12):
            await today.wait()
        assert waiting(path, "bluesky", "web") == []

    # A post in a thread that is still being opened waits its turn.
    assert [each for each in warnings(caplog) if "still being opened" not in each] == []
    net, before = today.network, {post["uri"] for post in FACTS["posts"]}
    assert net.logins == 0
    unclaimed = [post for post in net.by_house if post["uri"] not in before]

    def claim(is_it):
        post = next(filter(is_it, unclaimed), None)
        assert post, (notice, [each["record"]["text"] for each in unclaimed])
        unclaimed.remove(post)
        return f"{post['record']['text']} {post['record'].get('facets')}"

    said = {}
    for notice, draft in sorted(notices("bluesky"), key=lambda each: not each[0]["answers"]):
        outcome, kind = notice["outcome"], notice["outcome"]["kind"]
        if draft:
            claim(lambda post, draft=draft: post["uri"].endswith(draft["key"]))
            uri = f"at://{network.HOUSE}/{network.POSTS}/{draft['key']}"
            assert net.posts[uri]["record"] == draft["record"]
        elif kind == "silence":
            assert notice["answers"]["post"] not in map(network.parent, unclaimed)
        elif asked := notice["answers"]:
            said[kind] = claim(lambda post, asked=asked: network.parent(post) == asked["post"])
        elif called := [person["key"] for person in notice["calls"]]:
            said[kind] = claim(lambda post, called=called: network.mentions(post) == called)
        elif kind == "nudge":
            root = notice["place"]["channel"]
            said[kind] = claim(lambda post, root=root: network.root(post)["uri"] == root)
        elif kind == "post-result":
            claim(lambda post, about=outcome["match_id"]: about in post["record"]["text"])
        elif kind == "war-build":
            about = f"build-{outcome['build']['number']}"
            claim(lambda post, about=about: about in post["record"]["text"])
        elif kind == "retract":
            assert outcome["uri"] in net.deleted
        else:
            key = {"publish-record": outcome.get("match_id"), "publish-ruleset": "self"}[kind]
            assert any(uri.endswith(f"/{key}") for uri in net.records), notice
    assert unclaimed == []
    assert {kind: words for kind, words in SAYS.items() if words in said[kind]} == SAYS
    # No other outcome is answered with the help.
    assert {kind for kind in said if said[kind] == said["help"]} == {"help"}

    lacking = rows(
        "SELECT ref, subject FROM parties JOIN records ON subject = match_id"
        " WHERE ref = 'did:plc:sam' AND subject NOT IN (SELECT match_id FROM copies)"
    )
    assert len(lacking) == 2
    written = {(each["repo"], each["rkey"]) for each in taken if "repo" in each}
    (copy,) = [each["outcome"] for each, _ in notices("web") if "match_id" in each["outcome"]]
    assert written == {*lacking, (copy["did"], copy["match_id"]), ("did:plc:wes", "self")}
    assert [each["token"] for each in taken if "token" in each] == ["fake-refresh"]

    stored = dict(rows("SELECT key, value FROM memos"))
    shapes = {"session", "bookmark", "opening", "match", "proposal", "tournament"}
    assert_platform_state_whole(stored, platform_state_read, shapes)


async def _stand_ins(server):
    """Make each message and thread that the store knows, and map the stored ids to theirs."""
    ids = {FACTS["discord"][name]: getattr(server, name).id for name in ("alice", "bob", "carol")}
    ids |= {FACTS["discord"]["server"]: server.guild.id}
    ids |= {FACTS["discord"]["channel"]: server.channel.id}
    channel = server.bot.get_channel(server.channel.id)

    async def send(room, stored_id, button="none"):
        view = discord.ui.LayoutView().add_item(discord.ui.TextDisplay("as released"))
        view.add_item(discord.ui.ActionRow(discord.ui.Button(label="Roll", custom_id=button)))
        message = await room.send(view=view)
        ids[str(stored_id)] = message.id
        return message

    for key, value in rows("SELECT key, value FROM memos WHERE platform = 'discord'"):
        memo = json.loads(value)
        if "id" in memo:
            await send(channel, memo["id"])
        elif parts := memo.get("parts"):
            header = await send(channel, parts.pop("match")["id"])
            thread = await header.create_thread(name="match")
            for part in parts.values():
                await send(thread, part["id"], f"dc1:roll:{key}:{part['move']}")
    return ids


async def test_on_discord(tmp_path, platform_state_read, caplog):
    path = copy_of_store(tmp_path)
    async with open_server(tmp_path / "empty.db", clock=clock_of_store()) as server:
        ids = await _stand_ins(server)
        rewrite(path, lambda value: re.sub(r"\b\d{19}\b", lambda n: str(ids[n[0]]), value))
        stored = dict(rows("SELECT key, value FROM memos", path=path))
        platform_state_read.clear()
        server.path, server.settings = path, Settings(**FACTS["settings"])
        await server.restart()
        for _ in range(3):
            await server.wait(1)
        assert waiting(path, "discord") == []
        assert warnings(caplog) == []

        def shown(room):
            return {message.id: text(message) for message in room.history()}

        rooms = {thread.id: thread for thread in server.channel.threads}
        outcomes = {each["outcome"]["kind"]: each["outcome"] for each, _ in notices("discord")}
        assert outcomes.keys() == {
            *("match-update", "nudge", "tournament-changed", "proposal-news", "save-news")
        }
        sheet = json.loads(stored[f"Sign-up {outcomes['tournament-changed']['tournament_id']}"])
        assert re.search(rf"bob|{server.bob.id}", shown(server.channel)[sheet["id"]])
        assert any("jokers" in each.lower() for each in shown(server.channel).values())
        assert any(
            server.bob.mention in each for each in shown(server.bob.user.dm_channel).values()
        )
        unseen = outcomes["match-update"]["match"]["id"]
        assert any(unseen in each for each in shown(server.room).values())

        nudged = outcomes["nudge"]["match"]
        posted = json.loads(stored[nudged["id"]])
        room = rooms[posted["room"]]
        player = str(ids[nudged["players"][nudged["game"]["awaited"] - 1]["person"]["key"]])
        assert player in text(room.history()[-1])
        assert room.history()[-1].id != posted["parts"]["board"]["id"]
    # The `commands` memo is left unread on purpose: Discord itself is asked what it has.
    assert_platform_state_whole(stored, platform_state_read, {"match", "Sign-up"})
