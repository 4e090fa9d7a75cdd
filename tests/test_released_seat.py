"""The released `seat` and today's can each play at the other's house."""

import json
import shutil
from dataclasses import asdict
from pathlib import Path

import pytest

from bot.atproto.repos import Repos
from bot.seat import posts
from bot.seat.follower import Follower, own_copy
from bot.seat.journal import HousePost, SeatAction, open_private_file
from bot.text import protocol
from tests.support.club import Clock
from tests.support.released import (
    FACTS,
    FOLDER,
    assert_whole,
    clock_of_store,
    copy_of_store,
    cut_to,
    dumped,
    network,
    open_bluesky,
    reader,
    rows,
)

PINNED = json.loads((FOLDER / "matches.json").read_bytes())
SEAT_FILE = (FOLDER / "seat.json").read_bytes()
POSTS = [post for match in PINNED["matches"].values() for post in match["posts"]]
FOLLOWS_THE_HOUSE = {"viewer": {"followedBy": "at://a-follow"}}


def reading(read, text):
    told = read(text)
    return told and json.loads(json.dumps(asdict(told)))


@pytest.mark.parametrize("read", [protocol.read, reader.read], ids=["today's", "the frozen copy"])
def test_a_reader_makes_of_each_post_what_the_release_did(read):
    for post in POSTS + PINNED["fresh chain"]:
        assert cut_to(post["read"], reading(read, post["text"])) == post["read"], post["text"]


def acted_on(text, mentions, answers):
    """Return all that the released seat goes by. The words that it only prints may change."""
    told = reading(reader.read, text)
    told.pop("why", None)
    (told.get("result") or {}).pop("words", None)
    if call := told.get("call"):
        told["call"] = call.partition(", play ")[0] if ", play " in call else "both reply" in call
    return told, sorted(mentions), "the house" if answers and network.HOUSE in answers else answers


@pytest.mark.parametrize("web", [{}, {"public_url": "dice.test", "port": 80}], ids=["", "pages"])
@pytest.mark.parametrize("name", PINNED["matches"])
async def test_the_released_reader_reads_todays_house_as_it_did_its_own(
    tmp_path, name, web, monkeypatch
):
    match, profile = PINNED["matches"][name], network._profile

    async def no_hidden_posts(*_, **__):
        yield []

    # The release mentioned strangers too, and read nobody's repo before a deadline.
    monkeypatch.setattr(network, "_profile", lambda did: profile(did) | FOLLOWS_THE_HOUSE)
    monkeypatch.setattr(Repos, "pages", no_hidden_posts)
    async with open_bluesky(
        tmp_path / "house.db", PINNED["settings"] | {"web": web}, Clock()
    ) as today:

        def readable():
            return [each for each in today.network.by_house if reader.read(each["record"]["text"])]

        await today.wait()
        for step in match["steps"]:
            if "by" in step:
                number = step["under"]
                assert number is None or number < len(readable()), today.network.by_house[-1]
                under = None if number is None else readable()[number]
                today.network.say(step["by"], step["text"], under, step["ref"])
            await today.wait(step.get("wait", 1))

    assert [
        acted_on(
            post["record"]["text"], network.mentions(post), (network.parent(post) or {}).get("uri")
        )
        for post in readable()
    ] == [
        acted_on(post["text"], post["mentions"], post["answers"])
        for post in match["posts"]
        if post["read"]
    ]


async def test_a_seats_file_resumes_and_plays_on_to_the_end(tmp_path):
    file = Path(shutil.copy(FOLDER / "seat.json", tmp_path))
    with open_private_file(file, "sita.test") as vault:
        assert_whole(SEAT_FILE, dumped(vault.state))
        journal = vault.state.match
    follower = Follower(journal)
    for entry in journal.entries:
        follower.take(entry)
    assert (follower.owed, follower.next_roll > 1) == (SeatAction.ROLL, True)

    path = copy_of_store(tmp_path)
    rows("DELETE FROM outbox", path=path, mode="rw")  # Other people's, and slow to deliver.
    async with open_bluesky(path, FACTS["settings"], clock_of_store(), FACTS["posts"]) as today:
        net = today.network
        while deed := follower.owed:
            banks = deed is SeatAction.ROLL and follower.replay.game.in_hand >= 12
            said = posts.answer(journal, follower, SeatAction.BANK if banks else deed)
            follower.take(said)
            seen = len(net.by_house)
            net.say(
                "sita", said.record["text"], net.posts[follower.position.ref.uri], asdict(said.ref)
            )
            await today.wait()
            for post in net.by_house[seen:]:
                heard = HousePost(
                    ref=network.ref(post),
                    root=network.root(post),
                    parent=network.parent(post),
                    text=post["record"]["text"],
                    mentions=network.mentions(post),
                )
                if follower.concerns(heard):
                    follower.take(heard)
    (record,) = [each for uri, each in net.records.items() if follower.end.match_id in uri]
    copy = own_copy(follower, record)
    assert (copy["seat"], "forfeitReason" in copy) == (1, False)
