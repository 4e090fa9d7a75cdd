import pytest

from bot.model.tournaments import Stage
from bot.seat.journal import MatchRequest, Mode
from tests.seat.conftest import thread  # noqa: F401
from tests.support.club import Clock
from tests.support.publishing_bench import mentions, open_bench, text
from tests.support.released import FACTS, clock_of_store, copy_of_store, open_bluesky, reader
from tests.support.seats import SeatClient


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path) as bench:
        yield bench


async def start(bench, names=("ann", "ben")):
    await bench.post("olga", "tournament create daisy to 10 in 2h")
    for name in names:
        await bench.post(name, "join #1")
    await bench.post("olga", "tournament start #1")
    await bench.wait(times=2)


def standing(bench, words):
    kept = [each for each in bench.posts if each["uri"] not in bench.network.deleted]
    return [each for each in kept if words in text(each)]


async def test_a_ruling_calls_its_players_and_a_loose_one_is_asked_first(bench):
    await start(bench)
    assert "for organisers" in text(await bench.post("cy", "tournament award @ben.test"))
    question = await bench.post("olga", f"give @ben.test the win because {'x' * 85} @cy.test a.com")
    assert text(question).endswith("Reply yes.")
    await bench.post("olga", "yes", question)
    await bench.wait(times=2)
    [told] = [each for each in bench.posts if "olga.test awarded ben.test" in text(each)]
    assert text(told).endswith("@cy.test a.com”") and len(told["record"]["facets"]) == 2
    assert sorted(mentions(told)) == ["did:plc:ann", "did:plc:ben"]
    assert standing(bench, "Reason") == [told]
    await bench.post("olga", "forget me")
    await bench.wait(times=3)
    assert not standing(bench, "Reason")


async def test_a_stranger_is_neither_added_nor_named(bench):
    await start(bench, ("ann", "ben", "cy"))
    assert "I may not call them" in text(await bench.post("olga", "tournament add @dee.test"))
    assert not standing(bench, "dee.test")
    await bench.post("dee", "help")
    await bench.post("olga", "tournament add @dee.test")
    await bench.wait(times=2)
    assert standing(bench, "olga.test added dee.test, to play ann.test")


async def test_a_corrected_final_replaces_the_published_podium(bench):
    await bench.crown()
    [event] = await bench.store.read.tournaments.finished_since("discord 1", Clock().now)
    loser = event.people[2 - event.bracket.champion].name
    await bench.type("olga", f"tournament award @{loser}")
    await bench.wait(600, times=3)
    assert len([each for each in bench.posts if "🥈" in text(each)]) == 2
    assert len(standing(bench, "🥈")) == 1


async def test_a_final_corrected_on_bluesky_replaces_its_podium_too(bench):
    await start(bench)
    pledge = next(each for each in bench.posts if "pledge" in text(each))
    for name, words in (("ann", "ready"), ("ben", "ready"), ("ben", "resign")):
        await bench.post(name, words, pledge)
    await bench.wait(times=2)
    assert "ann.test wins!" in text(*standing(bench, "🥈"))
    await bench.post("olga", "tournament award @ben.test")
    await bench.wait(times=3)
    assert "ben.test wins!" in text(*standing(bench, "🥈"))


async def test_forget_me_takes_the_referee_and_the_reason_out_of_what_waits(bench):
    await bench.crown()
    bench.discord.deliveries_per_second = 0
    await bench.wait(2)
    await bench.type("olga", "tournament replay @ben because of a secret")
    await bench.type("olga", "forget me")
    async with bench.store.transaction() as tables:
        waiting = str(await tables.outbox._run("SELECT notice FROM outbox"))
    assert '"ruling"' in waiting
    assert "a secret" not in waiting and "olga" not in waiting


async def test_the_releases_bracket_takes_a_ruling_and_finishes(tmp_path):
    path = copy_of_store(tmp_path)
    async with open_bluesky(path, FACTS["settings"], clock_of_store()) as today:
        [before] = [each for each in await today.store.read.tournaments.live() if each.bracket]
        for words in ("tournament pause #1", "tournament resume #1", "tournament award @quin.test"):
            today.network.say("olga", f"@house.test {words}")
            for _ in range(5):
                await today.wait()
        after = await today.store.read.tournaments.get(before.id)
    assert (after.stage, after.bracket.fixture(1).winner) == (Stage.FINISHED, 2)
    assert any("olga.test awarded quin.test" in text(each) for each in today.network.by_house)


@pytest.mark.parametrize("moves", [None, 1, 7])
@pytest.mark.parametrize("verb", ["award", "replay"])
async def test_a_ruling_ends_the_match_for_a_released_seat(thread, verb, moves):  # noqa: F811
    await thread.say("olga", "tournament create in 2h")
    for name in "alice", "bob":
        await thread.say(name, "join")
    await thread.say("olga", "tournament start")
    match_id = thread.match.id
    await thread.club.house.reports.match_moved(match_id, thread.root.uri)
    for name in "alice", "bob":
        thread.seats.append(seat := SeatClient(name, MatchRequest(way=Mode.ACCEPT)))
        seat.take(thread.posts[0])
    for _ in range(0 if moves is None else 2 + moves):
        await thread.move(next(each for each in thread.seats if each.follower.owed))
    await thread.say("olga", f"tournament {verb} @bob.test")

    [told] = [reader.read(each.text) for each in thread.posts if "an organiser" in each.text]
    assert (told.result if moves == 7 else told).match_id == match_id
    assert [each.follower.end.match_id for each in thread.seats] == [match_id] * 2
