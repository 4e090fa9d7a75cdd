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
