"""What the bot puts on its profile: open seats, events and shared results."""

import pytest

from bot.house.invitations import MOST_POSTS_A_DAY
from tests.support.network_table import lost
from tests.support.publishing_bench import links, mentions, open_bench, parent, text

HOUR = 3600


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path, war={"refs": ["did:plc:rita"]}) as bench:
        yield bench


async def ask(bench, name, words):
    return await bench.answer_to(name, f"@house.test {words}")


async def profile(bench):
    await bench.wait(6, times=2)
    return [p for p in bench.posts if not parent(p) and p["uri"] not in bench.network.deleted]


def calls(bench, name):
    return [
        p for p in bench.posts if "your table" in text(p) and mentions(p) == [f"did:plc:{name}"]
    ]


async def finish(bench):
    board = await bench.answer_to("ben", "accept", await ask(bench, "ann", "daisy vs @ben.test"))
    return await bench.answer_to("ben", "resign", board)


async def test_the_second_to_ask_is_called_to_the_first_and_the_seat_leaves_the_profile(bench):
    pledge = await ask(bench, "ann", "daisy anyone to 30")
    (seat,) = await profile(bench)
    assert "ann.test wants a game of Daisy to 30" in text(seat) and not mentions(seat)
    found = await ask(bench, "ben", "anyone up for daisy?")
    assert links(found) == links(seat) and links(seat)[0].endswith(pledge["uri"][-13:])
    (call,) = calls(bench, "ben")
    assert parent(call)["uri"] == pledge["uri"]
    assert links(await bench.answer_to("ben", "accept", found)) == links(seat)
    assert calls(bench, "ben") == [call]
    assert "Who will play cat" in text(await ask(bench, "cat", "daisy anyone"))
    assert "won the toss" in text(await bench.answer_to("ben", "accept", call))
    assert ["cat.test" in text(each) for each in await profile(bench)] == [True]
    assert "no longer open" in text(await bench.answer_to("dan", "accept", seat))


async def test_only_a_seat_that_suits_is_taken(bench):
    await ask(bench, "ann", "daisy anyone to 30")
    await ask(bench, "eve", f"daisy open to 40 commit {'a' * 64}")
    for name, words in [
        ("ann", "daisy anyone"),
        ("ben", "daisy anyone to 40"),
        ("cat", "sevenup anyone"),
        ("dan", "daisy open"),
        ("fay", "daisy challenge"),
        ("gus", f"daisy anyone commit {'b' * 64}"),
    ]:
        assert f"Who will play {name}" in text(await ask(bench, name, words))
    assert "cat.test is waiting" in text(await ask(bench, "ann", "7up with anybody"))


async def test_two_who_ask_at_once_are_paired_and_an_unanswered_call_frees_the_seat(bench):
    for name in ("ann", "ben"):
        bench.say(name, "@house.test daisy anyone")
    assert len(await profile(bench)) == 1 and len(calls(bench, "ben")) == 1
    await bench.wait(601)
    assert "ann.test is waiting" in text(await ask(bench, "cat", "daisy anyone"))


async def test_a_visitor_takes_a_seat_in_their_own_words(bench):
    await ask(bench, "ann", "sevenup open")
    (seat,) = await profile(bench)
    for name, words in {
        "ben": "accept",
        "cat": "I'm in!",
        "dan": "Can I play?",
        "eve": "join",
    }.items():
        await bench.answer_to(name, words, seat)
        assert calls(bench, name), words
    assert "your own" in text(await bench.answer_to("ann", "accept", seat))
    await ask(bench, "fay", "mute")
    assert links(await bench.answer_to("fay", "accept", seat)) and not calls(bench, "fay")


async def test_nobody_is_paired_while_blocks_cannot_be_read(bench):
    await ask(bench, "ann", "daisy anyone")
    bench.fails = lambda method, query: method == "getRelationships"
    asked = bench.say("ben", "@house.test daisy anyone")
    await bench.wait(61, times=9)
    assert ["Who will play ben" in text(each) for each in bench.replies_to(asked)] == [True]


@pytest.mark.parametrize("words", ["cancel", "forget me", None])
async def test_a_seat_that_closes_leaves_the_profile(bench, words):
    pledge = await ask(bench, "ann", "daisy anyone")
    assert await profile(bench)
    await (bench.answer_to("ann", words, pledge) if words else bench.wait(25 * HOUR))
    assert await profile(bench) == []


async def test_one_person_cannot_fill_the_profile(bench):
    for _ in range(MOST_POSTS_A_DAY + 1):
        await ask(bench, "ann", "daisy open")
    assert len(await profile(bench)) == MOST_POSTS_A_DAY


async def test_an_invitation_is_posted_once_and_a_reply_joins_its_own_event(bench):
    await ask(bench, "cat", "tournament create sevenup in 3h")
    await profile(bench)
    await ask(bench, "ann", "tournament create daisy in 2h")
    bench.inject("post", lost(landed=True))
    await bench.wait(6)
    await bench.restart()
    _, invitation = await profile(bench)
    joined = await bench.answer_to("ben", "count me in", invitation)
    assert "signed up for tournament #2" in text(joined)
    assert "out of tournament #2" in text(await bench.answer_to("ben", "leave", joined))
    assert (await profile(bench))[1:] == [invitation]


@pytest.mark.parametrize("words", ["tournament end", "forget me"])
async def test_an_invitation_follows_an_edit_and_goes_with_its_event(bench, words):
    made = await ask(bench, "ann", "tournament create daisy in 2h")
    await profile(bench)
    await bench.answer_to("ann", "tournament edit to 20", made)
    assert ["Daisy to 20" in text(each) for each in await profile(bench)] == [True]
    await bench.answer_to("ann", words, made)
    assert await profile(bench) == []


async def test_each_date_of_a_series_is_the_only_one_on_the_profile(bench):
    await ask(bench, "ann", "tournament create daisy every day at 20:00")
    seen = set()
    for _ in range(3):
        (invitation,) = await profile(bench)
        seen.add(text(invitation))
        assert "signed up" in text(await bench.answer_to("ben", "join", invitation))
        (event,) = await bench.store.read.tournaments.live()
        await bench.wait((event.starts_at - bench.clock()).total_seconds() - 900)
        await bench.wait(901)
    assert len(seen) == 3


async def test_only_a_referees_name_for_an_event_reaches_the_profile(bench):
    for name, title in {"ann": "Free coins at evil.test", "rita": "Daisy Cup"}.items():
        assert title in text(await ask(bench, name, f'tournament create named "{title}" in 2h'))
    shown = " ".join(map(text, await profile(bench)))
    assert "Tournament #1" in shown and "evil" not in shown and "Daisy Cup" in shown


async def test_an_invitation_waits_for_the_write_budget(bench):
    await ask(bench, "ann", "tournament create daisy in 5h")
    async with bench.store.transaction() as tables:
        await tables.repo.spend(bench.clock(), 3600, 0)
    assert await profile(bench) == []
    await bench.wait(HOUR + 60)
    assert len(await profile(bench)) == 1


async def test_a_player_shares_a_result_once_and_forgetting_covers_it(bench):
    result = await finish(bench)
    assert "“share”" in text(result)
    assert "one of its players" in text(await bench.answer_to("cat", "share", result))
    bench.inject("post", lost(landed=True), times=2)
    await bench.answer_to("ann", "Share this!", result)
    await bench.restart()
    assert "already" in text(await bench.answer_to("ben", "share", result))
    (shared,) = await profile(bench)
    assert "ben.test resigned" in text(shared) and not mentions(shared)
    assert shared["record"]["embed"]["images"] and links(shared)
    await ask(bench, "ben", "forget me")
    (again,) = await profile(bench)
    assert "ann.test wins" in text(again) and "ben" not in text(again)


async def test_there_is_nothing_to_share_before_a_result(bench):
    for words in ("daisy", "war"):
        answer = await bench.answer_to("ann", "share", await ask(bench, "ann", words))
        assert "reply “share” to one of yours" in text(answer)


async def test_a_game_of_war_is_shared_too(bench):
    result = await bench.answer_to("ann", "flip all", await ask(bench, "ann", "war"))
    assert "one of its players" in text(await bench.answer_to("ben", "share", result))
    for _ in range(2):
        await bench.answer_to("ann", "share", result)
    (shared,) = await profile(bench)
    assert "WAR" in text(shared) and shared["record"]["embed"]["images"]
    await ask(bench, "ann", "forget me")
    assert await profile(bench) == []


async def test_only_the_rules_in_force_stay_on_the_profile(bench):
    for change in ("aces low", "add jokers"):
        await ask(bench, "rita", f"war — {change}")
    assert ["build-2" in text(each) for each in await profile(bench)] == [True]
