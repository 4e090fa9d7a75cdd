import asyncio
from datetime import timedelta

import pytest

from bot.atproto.addresses import Address
from bot.atproto.posts import web_url
from bot.bluesky import cards
from bot.text.bluesky import summaries
from tests.support.network_table import answer, lost
from tests.support.publishing_bench import arrived_at, links, open_bench, text

TURN = 367


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path) as bench:
        yield bench


def linked_ids(post):
    return [Address.read(link).key for link in links(post)]


async def assert_each_is_posted_once(bench, matches):
    await bench.wait()
    assert {each["matchId"] for each in bench.records} >= {each.id for each in matches}
    for match in matches:
        (post,) = [each for each in bench.posts if match.id in linked_ids(each)]
        assert (await bench.reload(match)).post_url == web_url(post["uri"])
    assert (await bench.store.read.outbox.backlog())[0] == 0


@pytest.mark.parametrize(("settings", "most"), [({}, 12), ({"result_posts_per_hour": 2}, 2)])
async def test_no_hour_has_too_many_posts_and_no_result_waits_long(tmp_path, settings, most):
    async with open_bench(tmp_path, settings) as bench:
        matches = []
        for number in range(36):
            matches.append(await bench.finish(("daisy", "sevenup")[number % 2], f"p{number}"))
            await bench.wait(120)
            if number % 12 == 5:
                await bench.restart()
        await bench.wait(120, times=16)
        await assert_each_is_posted_once(bench, matches)
    times = list(map(arrived_at, bench.posts))
    spans = [last - first for first, last in zip(times, times[most:], strict=False)]
    assert min(spans) > timedelta(hours=1)
    for match in matches:
        (at,) = [arrived_at(each) for each in bench.posts if match.id in linked_ids(each)]
        assert at - match.result.at < timedelta(minutes=9 if most == 12 else 33)


async def test_a_quiet_hours_results_go_at_once_with_their_cards(bench):
    matches = [await bench.finish() for _ in range(3)]
    assert [bool(post["record"]["embed"]) for post in bench.posts] == [True] * 3
    await assert_each_is_posted_once(bench, matches)


async def test_a_digest_of_any_length_links_every_record(bench):
    match = await bench.reload(await bench.finish())
    for count in (*range(2, 12), 50, summaries.MOST_IN_A_DIGEST):
        digest = summaries.digest_post([match] * count)
        assert [each["features"][0]["uri"] for each in digest.facets] == [match.record_url] * count


async def test_what_one_digest_cannot_hold_goes_in_the_next(bench, monkeypatch):
    monkeypatch.setattr(summaries, "MOST_IN_A_DIGEST", 3)
    matches = [await bench.finish(first=f"p{number}") for number in range(8)]
    await bench.wait(TURN, times=2)
    assert [len(links(post)) for post in bench.posts] == [1, 1, 1, 3, 2]
    await assert_each_is_posted_once(bench, matches)


async def test_podiums_share_the_limit_and_alternate_with_results(tmp_path):
    async with open_bench(tmp_path, {"result_posts_per_hour": 1}) as bench:
        await bench.finish()
        for server in "123":
            await bench.crown(server)
        assert len(bench.posts) == 1
        for count in (2, 3):
            await bench.wait(3661)
            await bench.wait(10)
            assert len(bench.posts) == count
        champions, digest = bench.posts[1:]
        assert (text(champions).count("🏆"), len(links(digest))) == (3, 3)
        assert (await bench.store.read.outbox.backlog())[0] == 0


async def test_a_clock_set_back_holds_results_for_one_turn_at_most(bench):
    await bench.finish()
    bench.clock.advance(-86_400)
    await bench.restart()
    matches = [await bench.finish()]
    await bench.wait(TURN)
    await assert_each_is_posted_once(bench, matches)


async def test_short_points_fold_results_too(tmp_path):
    async with open_bench(tmp_path, {"points_per_hour": 100}) as bench:
        async with bench.store.transaction() as tables:
            await tables.repo.spend(bench.clock(), 50, 0)
        matches = [await bench.finish(), await bench.finish()]
        assert bench.posts == []
        await bench.wait(601)
        assert len(bench.posts) == 1
        await assert_each_is_posted_once(bench, matches)


@pytest.mark.parametrize("kind", ["record", "uploadBlob", "post"])
@pytest.mark.parametrize("fault", [lost(landed=True), lost(landed=False), answer(502), answer(429)])
async def test_a_result_is_written_once_through_any_fault_and_a_restart(bench, kind, fault):
    bench.inject(kind, fault, times=2)
    match = await bench.finish()
    await bench.restart()
    await bench.wait(5, times=2)
    assert (bench.faults, len(bench.posts), len(bench.records)) == ([], 1, 1)
    assert "embed" in bench.posts[0]["record"]
    await assert_each_is_posted_once(bench, [match])


async def test_an_outage_uses_up_no_turns(bench):
    bench.inject("post", answer(503), times=4)
    match = await bench.finish()
    await bench.wait(10, times=4)
    await assert_each_is_posted_once(bench, [match])


async def test_a_digest_whose_answer_is_lost_covers_only_what_it_links(bench):
    matches = [await bench.finish() for _ in range(5)]
    bench.inject("post", lost(landed=True))
    await bench.wait(TURN)
    matches.append(await bench.finish())
    await bench.wait(TURN, times=2)
    assert [len(links(post)) for post in bench.posts] == [1, 1, 1, 2, 1]
    await assert_each_is_posted_once(bench, matches)


@pytest.mark.parametrize("leaver", [0, 1, 2])
async def test_a_drafted_digest_is_redone_when_someone_in_it_is_forgotten(bench, leaver):
    for _ in range(3):
        await bench.finish()
    matches = [await bench.finish(first=f"p{number}") for number in range(3)]
    bench.inject("post", answer(503))
    await bench.wait(TURN)
    await bench.type(f"p{leaver}", "forget me")
    await bench.wait(5)
    assert linked_ids(bench.posts[-1]) == [each.id for each in matches]
    await assert_each_is_posted_once(bench, matches)


async def _fail():
    raise MemoryError


@pytest.mark.logs_errors
@pytest.mark.parametrize("trouble", [_fail, lambda: asyncio.Event().wait()])
async def test_results_and_podiums_go_without_a_picture_that_fails(bench, monkeypatch, trouble):
    monkeypatch.setattr(cards, "SECONDS_TO_DRAW", 0.01)
    bench.workers.trouble = trouble
    await bench.crown()
    await bench.wait(10)
    assert ["embed" in post["record"] for post in bench.posts] == [False, False]
    assert sum("tournament of 2" in text(post) for post in bench.posts) == 1


async def test_an_event_with_no_game_is_not_posted(bench):
    await bench.type("ann", "tournament create daisy to 10 in 2h", "1")
    for name, words in ("ann", "join"), ("ben", "join"), ("ann", "tournament start"):
        await bench.type(name, words, "1")
    assert (await bench.type("ben", "leave", "1")).tournament.bracket.is_over
    await bench.wait(TURN, times=2)
    assert bench.posts == []
