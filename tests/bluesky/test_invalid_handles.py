import re

import pytest
from pydantic import TypeAdapter

from bot.model.commands import AskLinkCode
from bot.model.people import Person, Platform
from bot.records.check import check_record
from bot.text.bluesky.names import NameStyle
from tests.support.publishing_bench import mentions, open_bench, text

INVALID = "handle.invalid"


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path) as bench:
        bench.without_handle = {"ann", "ben"}
        yield bench
        assert INVALID not in str([*map(text, bench.posts), *bench.workers.drawn])


@pytest.mark.parametrize("room", [64, 14, 8])
def test_people_look_different_in_any_room(room):
    dids = [f"did:plc:abcdef{sign}{'x' * 17}" for sign in "234"]
    dids += [f"did:web:the-same-start.example.test%3A{port}" for port in (1, 2)]
    people = [Person(Platform.BLUESKY, did, INVALID) for did in dids]
    naming = NameStyle({dids[0]: INVALID}, dids, room)
    names = list(map(naming.name, people))
    assert len(set(names)) == len(dids)
    assert all(re.fullmatch(r"[\w…-]+", name) and len(name) <= room for name in names)
    assert [naming.call(each).text for each in people] == [f"@{name}" for name in names]


def test_a_person_stored_with_an_invalid_handle_is_renamed_but_a_nickname_is_not():
    stored = {"key": "did:plc:ulkm4bewz45vltvngdwtqjel", "name": INVALID}
    read = TypeAdapter(Person).validate_python
    assert read(stored | {"platform": "bluesky"}).name == "did-ulkm4bew…"
    assert read(stored | {"platform": "discord"}).name == INVALID


async def test_a_match_its_card_and_its_stats_use_short_dids_and_its_record_does_not(bench):
    post = await bench.post("ben", "accept", await bench.post("ann", "daisy to 10 vs @ben.test"))
    while "rematch" not in text(post):
        post = await bench.post(mentions(post)[0].removeprefix("did:plc:"), "roll out", post)
    for shown in (text(post), str(bench.workers.drawn)):
        assert {"did-ann…", "did-ben…"} <= set(re.findall(r"did-\w+…", shown))
    (record,) = bench.records
    assert [each["handle"] for each in record["players"]] == [INVALID] * 2
    assert check_record(record).ok
    assert "did-ben…" in text(await bench.post("ann", "stats @ben.test"))
    assert "did-ben…" in text(await bench.post("ann", "leaderboard"))


async def test_war_uses_a_short_did(bench):
    await bench.post("ann", "flip all", await bench.post("ann", "war"))
    assert bench.workers.drawn[0][-1] == "did-ann…"


@pytest.mark.parametrize("had_a_handle", [False, True])
async def test_a_linked_player_is_still_linked(bench, had_a_handle):
    if had_a_handle:
        bench.without_handle.clear()
    for name in ("ann", "ben"):
        await bench.post(name, f"link {(await bench.type(name, AskLinkCode())).code}")
    bench.without_handle = {"ann", "ben"}
    for name in ("ann", "ben"):
        await bench.post(name, "help")
    assert (await bench.type("ann", AskLinkCode())).linked_to == "did-ann…"
    async with bench.store.transaction() as tables:
        await tables.accounts.set_publishing("1", "linked")
    await bench.crown()
    await bench.wait(10)
    for shown in (*map(text, bench.posts[-2:]), *map(str, bench.workers.drawn)):
        assert set(re.findall(r"did-\w+…|Guest", shown)) == {"did-ann…", "did-ben…"}
    assert len(bench.workers.drawn) == 2
    assert [each["handle"] for each in bench.records[0]["players"]] == [INVALID] * 2
