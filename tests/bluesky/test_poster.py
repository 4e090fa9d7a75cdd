import pytest

from tests.support.network_table import answer, lost
from tests.support.publishing_bench import open_bench


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path) as bench:
        yield bench


async def test_a_repeated_post_is_identical(bench):
    bench.inject("post", lost(landed=True))
    await bench.finish()
    (first,) = bench.posts
    await bench.wait(30)
    assert [(each["uri"], each["cid"]) for each in bench.posts] == [(first["uri"], first["cid"])]
    assert (bench.calls.count("post"), bench.calls.count("uploadBlob")) == (2, 1)


async def test_a_picture_that_the_pds_threw_away_is_uploaded_again(bench):
    bench.inject("post", answer(400, "BlobNotFound"))
    await bench.finish()
    await bench.wait(5)
    (post,) = bench.posts
    assert (bench.calls.count("uploadBlob"), "embed" in post["record"]) == (2, True)


async def test_a_refused_post_is_not_tried_again(bench):
    bench.inject("post", answer(400, "InvalidRequest"))
    await bench.finish()
    await bench.wait(600)
    assert (bench.posts, bench.calls.count("post")) == ([], 1)


async def test_past_the_days_pictures_a_post_has_none(bench):
    async with bench.store.transaction() as tables:
        await tables.repo.spend(bench.clock(), 0, 949)
    for seconds in (0, 0, 86_460):
        await bench.wait(seconds)
        await bench.finish()
    assert ["embed" in post["record"] for post in bench.posts] == [True, False, True]


async def test_forgetting_deletes_what_names_that_person_and_no_more(bench):
    theirs = await bench.finish(first="leaver")
    await bench.finish()
    await bench.type("leaver", "forget me")
    await bench.wait()
    (record,) = [uri for uri in bench.network.records if uri.endswith(theirs.id)]
    assert sorted(bench.network.deleted) == sorted([record, bench.posts[0]["uri"]])


@pytest.mark.parametrize("kind", ["record", "post"])
async def test_what_waits_is_not_written_once_its_player_is_forgotten(bench, kind):
    bench.inject(kind, answer(503))
    await bench.finish()
    await bench.type("ann", "forget me")
    await bench.wait(60)
    assert (bench.posts, len(bench.records)) == ([], int(kind == "post"))


async def test_a_post_in_flight_when_its_player_is_forgotten_is_deleted_after_it_lands(bench):
    async def forgotten_meanwhile(send):
        await bench.type("ann", "forget me")
        return await send()

    bench.inject("post", forgotten_meanwhile)
    await bench.finish()
    await bench.wait(5)
    # Once for the request, which may have come too early, and once for the landing.
    assert bench.network.deleted.count(bench.posts[0]["uri"]) == 2
