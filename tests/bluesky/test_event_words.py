import pytest

from tests.support.publishing_bench import open_bench, text


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path) as bench:
        yield bench


@pytest.mark.parametrize("words", ["tournament help", "help with tournaments"])
async def test_help_leads_to_swiss_and_the_referees_words(bench, words):
    told = text(await bench.post("olga", words))
    assert "create swiss" in told and "award @name" in told and told.endswith("disqualify.")
    assert "arena" not in told


async def test_a_length_is_not_passed_over(bench):
    told = text(await bench.post("olga", "tournament create friday 7pm for 2 hours"))
    assert "Only an arena lasts" in told
    assert not await bench.store.read.tournaments.live()
