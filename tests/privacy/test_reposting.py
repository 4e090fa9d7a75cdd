"""Other people's results stand when someone is forgotten, and nobody is mentioned for it."""

import json
import re
from datetime import timedelta

import pytest

from bot.atproto.posts import web_url
from bot.records.check import check_record
from bot.records.verdict import Status
from bot.store.schema import migrations
from tests.support.chains import Holder
from tests.support.network_table import answer, lost
from tests.support.privacy import begin_on_bluesky, link, settle, standing
from tests.support.publishing_bench import arrived_at, links, mentions, open_bench, parent, text
from tests.support.released import reader, rows


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path) as bench:
        yield bench


async def forget(bench, name="quill"):
    """Return the posts that it caused, less the answer."""
    before, asked = len(bench.posts), bench.say(name, "@house.test forget me")
    await settle(bench)
    caused = [post for post in bench.posts[before:] if post not in bench.replies_to(asked)]
    assert not any(map(mentions, caused))
    assert not [post for post in standing(bench) if name in text(post)]
    return caused


def copies(bench):
    kept = (each for uri, each in bench.network.records.items() if uri not in bench.network.deleted)
    return [each for each in kept if "players" in each]


def telling_of(bench, match_id):
    return [post for post in standing(bench) if any(match_id in each for each in links(post))]


async def test_a_guest_needs_no_repost(bench):
    match = await bench.finish(first="zelda")
    await bench.crown()
    await settle(bench)
    writes = len(bench.posts), len(bench.records)
    for name in ("zelda", "ann"):
        await bench.type(name, "forget me")
    await settle(bench)
    assert (len(bench.posts), len(bench.records), bench.network.deleted) == (*writes, [])
    assert (await bench.reload(match)).post_url == web_url(bench.posts[0]["uri"])


async def test_results_and_digests_come_back_without_the_name_and_within_the_pace(bench):
    await link(bench, "zelda", "quill")
    matches = [
        await bench.finish(first=name) for name in ["zelda", "ann", "cat", "zelda", "dan"] * 2
    ]
    for _ in range(6):
        await bench.post("quill", "resign", await begin_on_bluesky(bench, "quill", "rita"))
    await settle(bench)
    ids = [record["matchId"] for record in copies(bench)]
    assert len(ids) == 16
    caused = await forget(bench)
    assert caused and not any(map(parent, caused))
    assert [len(telling_of(bench, each)) for each in ids] == [1] * 16
    assert len(copies(bench)) == 16 and "quill.test" not in json.dumps(copies(bench))
    keys = await bench.store.read.keys.public()
    verdicts = [check_record(record, keys) for record in copies(bench)]
    assert all(each.ok and each.checks["referee"] is Status.PASSED for each in verdicts)
    for match in matches:
        (post,) = telling_of(bench, match.id)
        assert (await bench.reload(match)).post_url == web_url(post["uri"])
    assert not any("on Discord" in text(post) and "rita" in text(post) for post in caused)
    paced = [arrived_at(post) for post in bench.posts if links(post) and not parent(post)]
    assert paced[-1] - paced[0] < timedelta(hours=1) and len(paced) <= 12


async def test_what_nobody_else_played_is_deleted(bench):
    rolled = await bench.post("quill", "roll", await bench.post("quill", "daisy to 100"))
    await bench.post("quill", "resign", rolled)
    await bench.post("quill", "resign", await begin_on_bluesky(bench, "quill", "rita"))
    assert len(copies(bench)) == 2
    await forget(bench)
    assert len(copies(bench)) == len([each async for each in bench.store.read.records.each()]) == 1
    assert await forget(bench, "rita") == []
    assert copies(bench) == [] and not any(map(links, standing(bench)))


async def test_a_copy_loses_its_handle_even_if_its_server_has_stopped_publishing(bench):
    await link(bench, "zelda", "quill")
    await bench.finish(first="zelda")
    async with bench.store.transaction() as tables:
        await tables.accounts.set_publishing("1", "none")
    assert await forget(bench) == []
    assert [each["handle"] for each in copies(bench)[0]["players"]] == ["handle.invalid"] * 2


@pytest.mark.parametrize("choice", ["all", "linked"])
async def test_a_podium_from_discord_comes_back(bench, choice):
    await link(bench, "ann", "quill")
    await link(bench, "ben", "rita")
    async with bench.store.transaction() as tables:
        await tables.accounts.set_publishing("1", choice)
    await bench.crown()
    await settle(bench)
    (podium,) = [post for post in await forget(bench) if "tournament of 2" in text(post)]
    assert "rita" in text(podium) and parent(podium) is None


async def test_what_the_release_posted_comes_back_too(bench):
    """The release noted whom a post names, and the migration works out what it tells of."""
    await link(bench, "ann", "quill")
    await bench.crown()
    matches = [await bench.finish(first=name) for name in ("cat", "ann", "dan")]
    for server in "23":
        await bench.crown(server)
    await settle(bench)
    noted = set(rows("SELECT * FROM post_subjects", path=bench.path))
    assert len({subject for _, subject in noted}) == 9
    script = migrations()[1]
    backfill = re.findall(r"INSERT INTO post_subjects.*?;", script, re.DOTALL)
    for statement in ("DELETE FROM post_subjects", *backfill):
        rows(statement, path=bench.path, mode="rw")
    assert set(rows("SELECT * FROM post_subjects", path=bench.path)) >= noted
    caused = await forget(bench)
    assert [len(telling_of(bench, each.id)) for each in matches] == [1, 1, 1]
    assert sum(text(post).count("🏆") for post in caused) == 3


async def open_bracket(bench, *names):
    created = await bench.post("olga", "tournament create daisy to 10 in 2h")
    for name in names:
        await bench.post(name, "join", created)
    await bench.post("olga", "tournament start", created)
    return [post for post in bench.posts if "pledge" in text(post)]


async def test_a_podium_on_bluesky_comes_back(bench):
    (pledge,) = await open_bracket(bench, "quill", "rita")
    for name in ("quill", "rita"):
        last = await bench.post(name, "ready", pledge)
    while not bench.records:
        last = await bench.post(mentions(last)[0].removeprefix("did:plc:"), "roll out", last)
    await settle(bench)
    (podium,) = [post for post in await forget(bench) if "tournament of 2" in text(post)]
    assert "rita" in text(podium) and "Discord" not in text(podium)


async def test_a_walkover_that_ends_a_bracket_mentions_nobody_and_a_seat_can_read_it(bench):
    await open_bracket(bench, "quill", "rita")
    (closing,) = [post for post in await forget(bench) if "walkover" in text(post)]
    assert reader.read(text(closing))


@pytest.mark.parametrize("seconds", [0, 105 * 60])
@pytest.mark.parametrize("creator", ["olga", "quill"])
async def test_leaving_a_sign_up_mentions_nobody(bench, creator, seconds):
    created = await bench.post(creator, "tournament create daisy in 2h cap 2")
    await bench.wait(5)  # For its invitation.
    for name in ("quill", "rita", "sam"):
        await bench.post(name, "join", created)
    await bench.wait(seconds)
    before = len(bench.posts)
    await bench.post("quill", "forget me")
    await bench.wait(times=2)
    assert len(bench.posts) - before == 1 + bool(seconds or creator == "quill")
    assert not any(map(mentions, bench.posts[before:]))


async def test_a_waiting_call_still_reaches_the_others(bench):
    created = await bench.post("olga", "tournament create daisy in 2h")
    await bench.wait(5)  # For its invitation.
    for name in ("quill", "rita"):
        await bench.post(name, "join", created)
    bench.inject("post", answer(503))
    await bench.wait(105 * 60)
    await bench.post("quill", "forget me")
    await bench.wait(5, times=2)
    calls = [post for post in standing(bench) if "Say “here”" in text(post)]
    assert [did for post in calls for did in mentions(post)] == ["did:plc:rita"]


@pytest.mark.parametrize("leaver", ["quill", "rita"])
@pytest.mark.parametrize("is_self_held", [False, True])
async def test_a_live_opponent_is_answered_under_their_own_post(bench, leaver, is_self_held):
    commit = f" {Holder('quill').commit()}" * is_self_held
    pledge = await bench.post("quill", f"daisy challenge @rita.test{commit}")
    await bench.post("rita", "accept", pledge)
    (told,) = await forget(bench, leaver)
    stayer = ({"quill", "rita"} - {leaver}).pop()
    assert parent(told)["uri"].startswith(f"at://did:plc:{stayer}/")
    assert copies(bench) == []
    if is_self_held:
        assert reader.read(text(told))


async def test_a_result_that_was_waiting_is_told_once(bench):
    last = await begin_on_bluesky(bench, "quill", "rita")
    bench.inject("record", answer(503), times=2)
    await bench.post("quill", "resign", last)
    (told,) = await forget(bench)
    (copy,) = copies(bench)
    assert telling_of(bench, copy["matchId"]) == [told] and "quill.test" not in json.dumps(copy)


@pytest.mark.parametrize("kind", ["record", "uploadBlob", "post"])
@pytest.mark.parametrize("is_linked", [False, True])
@pytest.mark.parametrize("is_answered", [False, True])
async def test_a_write_in_flight_ends_without_the_name(bench, kind, is_linked, is_answered):
    async def forgotten_meanwhile(send):
        await bench.type("zelda", "forget me")
        return await (send() if is_answered else lost(landed=True)(send))

    if is_linked:
        await link(bench, "zelda", "quill")
    bench.inject(kind, forgotten_meanwhile)
    match = await bench.finish(first="zelda")
    await settle(bench)
    # A linked DID that was not public yet stays private.
    kept = int(not is_linked or kind != "record")
    assert (len(telling_of(bench, match.id)), len(copies(bench))) == (kept, kept)
    assert "quill" not in "".join(map(text, standing(bench)))
    assert "quill.test" not in json.dumps(copies(bench))
    assert "zelda" not in "".join(bench.store._batcher.connection.iterdump())
