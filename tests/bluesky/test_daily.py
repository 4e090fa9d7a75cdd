"""The daily game on Bluesky: the day's post, entries, receipts and results."""

from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from bot.model.daily import DailyResult, DailyStatus, Day, Winners
from bot.model.people import Person, Platform
from bot.text.bluesky import daily as words
from bot.text.bluesky.names import NameStyle
from tests.support.club import Clock
from tests.support.daily import MemoryBeacon, score_of
from tests.support.network_table import lost
from tests.support.posts import LONGEST_HANDLE
from tests.support.publishing_bench import links, mentions, open_bench, parent, text

SITE = {"public_url": "https://dice.test", "port": 1}


@asynccontextmanager
async def open_daily(path, **settings):
    async with open_bench(path, web=SITE, **settings) as bench:
        bench.house.beacon = MemoryBeacon(bench.clock)
        await bench.wait()
        yield bench


@pytest.fixture
async def bench(tmp_path):
    async with open_daily(tmp_path) as bench:
        yield bench


def openings(bench):
    return [each for each in bench.posts if not parent(each)]


def likes(bench):
    return {
        uri: each["subject"]["uri"]
        for uri, each in bench.network.records.items()
        if "subject" in each
    }


async def say(bench, name, said, under=None):
    post = bench.say(name, said, under)
    await bench.wait()
    return post


async def entry_of(bench, name):
    tables = bench.store.read
    account = await tables.accounts.find(Person(Platform.BLUESKY, f"did:plc:{name}", ""))
    today = (await tables.daily.days.latest()).number
    entry = account and await tables.daily.entries.newest(account.id, today - 1, today)
    return entry and entry.numbers


async def roll(bench):
    day = await bench.store.read.daily.days.latest()
    await bench.wait((day.rolled_at - bench.clock()).total_seconds())
    await bench.wait()
    return await bench.store.read.daily.days.get(day.number)


async def restart(bench):
    await bench.restart()
    bench.house.beacon = MemoryBeacon(bench.clock)


async def test_a_day_from_its_post_to_its_results(bench):
    (first,) = openings(bench)
    assert "#1: how far" in text(first) and "Mon 18:00 UTC" in text(first)
    ann = await say(bench, "ann", "I'll go 2!", first)
    ben = await say(bench, "ben", "@house.test daily 100/100/100/100/100")
    assert list(likes(bench).values()) == [ann["uri"], ben["uri"]]
    assert bench.posts == [first]

    day = await roll(bench)
    second, score = openings(bench)[1], score_of(day, 2)
    assert f"#1: @ann.test won with {score}." in text(second)
    assert f"Best possible: {day.best_score}." in text(second)
    assert (mentions(second), links(second)) == (["did:plc:ann"], ["https://dice.test/daily"])
    assert second["record"]["embed"]["images"]
    (result,), (lost_all,) = bench.replies_to(ann), bench.replies_to(ben)
    assert text(lost_all).splitlines() == [
        "Daisy daily #1: 0 🌼🌼🌼🌼🌼",
        "Rank 2 of 2. Streak: 1 day.",
        f"The best entry would have scored {day.best_score}.",
        "Reply with a number to play #2.",
    ]

    await say(bench, "ann", f"{score}!", result)
    assert await entry_of(bench, "ann") is None
    again = await say(bench, "ann", "99 today", result)
    assert (await entry_of(bench, "ann"), again["uri"] in likes(bench).values()) == (
        (99,) * 5,
        True,
    )

    (told,) = bench.replies_to(await say(bench, "cat", "30", first))
    assert text(told).startswith("#1 has closed") and "daily #2 is 30 in every" in text(told)


NO_ENTRIES = [
    ("150", True, "from 2 to 100 for all five turns, such as 20"),
    ("@house.test daily 20 30", False, "from 2 to 100 for all five turns, such as 20"),
    ("@house.test daily lots", False, "from 2 to 100 for all five turns, such as 20"),
    ("@house.test Daily!", False, "Each of 5 turns rolls"),
    ("@house.test how do I play the daily?", False, "Each of 5 turns rolls"),
    ("@house.test help", False, "“daily”"),
    ("@house.test daily challenge", False, "Each of 5 turns rolls"),
    ("how do I play?", True, "Each of 5 turns rolls"),
    ("@house.test what's my streak?", False, "#1 is open"),
    ("@house.test did I enter the daily?", False, "#1 is open"),
    ("who won?", True, "has been rolled yet"),
    ("@house.test daily leaderboard", False, "has been rolled yet"),
    ("@house.test daisy to 50", True, "first to 50"),
    ("@house.test tournament create daisy daily at 7pm", False, "ournament"),
    ("20. Stop tagging me", True, "mention"),
    ("I got 64 yesterday", True, None),
    ("@house.test Daisy daily #12: 64 🟩🌼🟩🟩🌼", False, None),
]


async def test_what_is_no_entry(bench):
    for number, (said, is_reply, answer) in enumerate(NO_ENTRIES):
        post = await say(bench, f"p{number}", said, openings(bench)[0] if is_reply else None)
        replies = [text(each) for each in bench.replies_to(post)]
        assert [answer in each for each in replies] == [True] * bool(answer), (said, replies)
    assert (await bench.store.read.daily.entries.count(1), likes(bench)) == (0, {})


async def test_under_an_entry_only_its_author_or_a_mention_enters(bench):
    entry = await say(bench, "ann", "20", openings(bench)[0])
    for name, said in (("ann", "actually 25"), ("ben", "30"), ("cat", "@house.test 35")):
        await say(bench, name, said, entry)
    entries = [await entry_of(bench, name) for name in ("ann", "ben", "cat")]
    assert entries == [(25,) * 5, None, (35,) * 5]


async def test_a_number_in_a_match_under_the_days_post_is_a_move(bench):
    board = await bench.answer_to("ann", "daisy to 100", openings(bench)[0])
    await bench.answer_to("ann", "5", board)
    assert await entry_of(bench, "ann") is None


@pytest.mark.parametrize("landed", [False, True])
async def test_each_write_is_made_once_through_a_lost_answer_and_a_restart(bench, landed):
    bench.inject("record", lost(landed=landed))
    entry = await say(bench, "ann", "20", openings(bench)[0])
    await restart(bench)
    await bench.wait(5)
    bench.inject("post", lost(landed=landed), times=2)
    await roll(bench)
    await restart(bench)
    await bench.wait(5, times=2)
    assert not bench.faults
    assert (len(likes(bench)), len(openings(bench)), len(bench.replies_to(entry))) == (1, 2, 1)


async def test_an_outage_of_days_ends_with_one_post(bench):
    bench.network.takes_posts = False
    await roll(bench)
    bench.network.takes_posts = True
    bench.clock.advance(5 * 86_400)
    await restart(bench)
    await bench.wait(times=3)
    assert [text(each).split(":")[0] for each in openings(bench)] == [
        "🌼 Daisy daily #1",
        "🌼 Daisy daily #3",
    ]


async def test_receipts_and_results_wait_for_the_budget_and_moves_do_not(tmp_path):
    async with open_daily(tmp_path, bluesky={"points_per_hour": 60}) as bench:
        (first,) = openings(bench)
        entries = [bench.say(f"p{n}", str(2 + n), first) for n in range(14)]
        await bench.wait(times=3)
        assert 0 < len(likes(bench)) < 14 and await bench.points() == 36
        board = await bench.answer_to("ann", "daisy to 100", first)
        await bench.answer_to("ann", "roll", board)
        await bench.wait(3700)
        await bench.wait()
        assert len(likes(bench)) == 14

        await roll(bench)
        await bench.wait(times=3)
        waiting = [each for each in entries if not bench.replies_to(each)]
        assert len(waiting) > 1 and await bench.points() <= 33
        muted = waiting[0]["author"]["handle"].removesuffix(".test")
        await bench.post(muted, "mute")
        await bench.wait(3700)
        await bench.wait(times=3)
        assert [each for each in entries if len(bench.replies_to(each)) != 1] == waiting[:1]


async def test_a_muted_winner_is_named_and_not_called(bench):
    entry = await say(bench, "ann", "2", openings(bench)[0])
    await bench.post("ann", "mute")
    await roll(bench)
    assert "ann.test won" in text(second := openings(bench)[1])
    assert (mentions(second), bench.replies_to(entry)) == ([], [])


async def test_forgetting_a_winner_takes_back_all_that_names_them_and_reopens_the_day(bench):
    entry = await say(bench, "ann", "2", openings(bench)[0])
    await roll(bench)
    naming = {*likes(bench), openings(bench)[1]["uri"], bench.replies_to(entry)[0]["uri"]}
    await bench.post("ann", "forget me")
    await bench.wait(times=2)
    assert set(bench.network.deleted) == naming
    _, _, again = openings(bench)
    assert "daily #2" in text(again) and "ann" not in repr(again)


async def test_forgetting_someone_while_the_post_is_drawn_leaves_them_out(bench):
    await say(bench, "ann", "2", openings(bench)[0])

    async def forget():
        bench.workers.trouble = None
        bench.say("ann", "@house.test forget me")
        await bench.adapter.poll()

    bench.workers.trouble = forget
    await roll(bench)
    _, second = openings(bench)
    assert "ann" not in repr(second)


def test_the_longest_posts_fit():
    last = Day(9998, Clock()(), 1, "ab")
    today, long = replace(last, number=9999), Person(Platform.BLUESKY, "did:plc:x", LONGEST_HANDLE)
    for site in ("https://dice.test", f"https://{LONGEST_HANDLE}"):
        naming = NameStyle(mentionable=[long.uid], room=32, site=site)
        post = words.opening_post(today, last, Winners(10**6, 500, 10**5, (long,) * 9), naming)
        assert post.fits and "@hhh" in post.text
        assert words.opening_post(today, None, None, naming).fits
    result = DailyResult(last, (99, 98, 97, 96, 100), 10**6, 10**6)
    for entry in (None, result.entry):
        assert "Rank" in words.status_post(DailyStatus(today, entry, result, 9999, last)).text


async def test_a_remark_under_ones_own_entry_gets_no_answer(bench):
    entry = await say(bench, "ann", "20", *openings(bench))
    assert not bench.replies_to(await say(bench, "ann", "again", entry))


@pytest.mark.parametrize(
    ("said", "under"),
    [
        ("again", "opening"),
        ("cancel my entry", "opening"),
        ("cancel my entry", "entry"),
        ("withdraw my entry", "entry"),
        ("Delete my entry please", "entry"),
    ],
)
async def test_asking_about_an_entry_shows_it_and_changes_nothing(bench, said, under):
    (first,) = openings(bench)
    entry = await say(bench, "ann", "20", first)
    above = first if under == "opening" else entry
    (answer,) = bench.replies_to(await say(bench, "ann", said, above))
    assert "You can change it until" in text(answer)
    assert await entry_of(bench, "ann") == (20,) * 5
