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


@pytest.mark.parametrize("words", ["join all", "Count me in every Friday!"])
async def test_a_reply_joins_every_date_before_sign_up_opens(bench, words):
    planned = await bench.answer_to("olga", "@house.test tournament create every friday 7pm")
    assert "say “join all”" in text(await bench.answer_to("ann", "join", planned))
    assert "signed up for every date" in text(await bench.answer_to("ann", words, planned))


async def test_plain_words_under_wars_rules_are_no_wish(bench):
    planned = await bench.answer_to("olga", "@house.test tournament create every friday 7pm")
    await bench.answer_to("ann", "join every week", planned)
    rules = await bench.answer_to("ann", "@house.test war rules")
    assert "no longer signed up" in text(await bench.answer_to("ann", "leave all", rules))
    assert "wish" not in text(await bench.answer_to("ben", "keep web", rules))
