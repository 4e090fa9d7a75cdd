"""What people say under an event's posts. It is Monday at noon."""

import pytest

from bot.model.people import Platform
from bot.model.tournaments import Stage
from tests.support.publishing_bench import open_bench, text


@pytest.fixture
async def bench(tmp_path):
    async with open_bench(tmp_path) as bench:
        yield bench


@pytest.fixture
async def created(bench):
    return await bench.answer_to("org", "@house.test tournament create every monday 2pm")


async def events(bench):
    return await bench.store.read.tournaments.live()


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("tournament move to 6pm", "Move tournament #1 to “6pm”?"),
        ("make it 8pm", "to “8pm”? That moves every date, not just the next. Reply yes."),
        ("tournament edit 8pm?", "to “8pm”?"),
        ("tournament edit best of 3?", "Change tournament #1 as you said?"),
        ("postpone until saturday", "to “saturday”?"),
        ("tournament postpone 1 hour", "to “1 hour later”? That moves only the next date."),
        ("push it back for an hour", "to “an hour later”?"),
        ("can we push it back by 30 mins", "to “30 mins later”?"),
        ("push the tournament 30 minutes later", "to “30 minutes later”?"),
        ("bring it forward an hour", "to “an hour earlier”?"),
        ("cancel this week", "Call off tournament #1 this time?"),
        ("tournament cancel this week", "Call off tournament #1 this time?"),
        ("skip next week", "Organisers: “tournament” and list, edit"),
        ("skip this week", "this time? That is the one on Mon 4 Jan at 14:00 UTC. Reply yes."),
        ("tournament drop @org.test?", "Take that player out of tournament #1?"),
        ("tournament at 3pm 🎉", "Set up a tournament for “at 3pm”?"),
        ("yes please", "Sign you up for the tournament?"),
        ("tournament skip 29 Jan", "Organisers: “tournament” and list, edit"),
        ("tournament rename Dice Night", "Change tournament #1 as you said?"),
        ("tournament start at 8pm", "Move tournament #1 to “8pm”?"),
        ("start the tournament in 10 minutes", "to “in 10 minutes”? That moves only the next"),
    ],
)
async def test_loose_words_get_a_question_or_the_help(bench, created, words, answer):
    before = await events(bench)
    assert answer in text(await bench.answer_to("org", words, created))
    assert await events(bench) == before


@pytest.mark.parametrize("words", ["tournament starts in 15 minutes!", "tournament 8pm instead"])
async def test_a_remark_about_an_event_makes_no_other(bench, created, words):
    bench.say("ann", f"@house.test {words}")
    await bench.step()
    assert len(await events(bench)) == 1


async def test_a_reply_to_an_events_post_means_it_though_another_shares_the_thread(bench, created):
    await bench.answer_to("org", "tournament create in 3h", created)
    assert "tournament #1" in text(await bench.answer_to("ann", "join", created))


@pytest.mark.parametrize("words", ["yes", "yep", "👍"])
async def test_a_yes_checks_an_entrant_in(bench, created, words):
    await bench.answer_to("ann", "join", created)
    await bench.step(106 * 60)
    assert [each.stage for each in await events(bench)] == [Stage.CHECK_IN]
    assert "checked in" in text(await bench.answer_to("ann", words, created))


async def test_a_player_may_be_dropped_with_a_reason(bench, created):
    await bench.answer_to("ann", "join", created)
    told = await bench.answer_to("org", "tournament drop @ann.test because she left", created)
    assert "is out of" in text(told)


async def test_ending_a_series_says_that_every_date_is_off(bench, created):
    assert "every later date" in text(await bench.answer_to("org", "tournament cancel", created))


@pytest.mark.parametrize(
    "said",
    [
        ["tournament edit name Saturday Dice"],
        ["rename the tournament to “Saturday Dice”", "yes"],
        ["tournament rename Saturday Dice", "yes"],
    ],
)
async def test_an_event_is_renamed(bench, created, said):
    for words in said:
        created = await bench.answer_to("org", words, created)
    assert [each.plan.name for each in await events(bench)] == ["Saturday Dice"]


@pytest.mark.parametrize(
    "words", ["can I join?", "is it too late to join?", "sorry I'm late, can I still join"]
)
async def test_a_newcomer_who_asks_to_join_is_offered_the_event(bench, created, words):
    asked = await bench.answer_to("ann", f"@house.test {words}")
    assert "signed up" in text(await bench.answer_to("ann", "yes", asked))


async def test_someone_who_cannot_come_is_asked_only_if_they_have_entered(bench, created):
    await bench.answer_to("ann", "join", created)
    words = "@house.test sorry, I can't make it"
    assert "Take you out" not in text(await bench.answer_to("bob", words))
    asked = await bench.answer_to("ann", words)
    assert "Take you out of the tournament?" in text(asked)
    await bench.answer_to("ann", "yes", asked)
    assert [each.entrants for each in await events(bench)] == [[]]


async def test_someone_who_cannot_come_next_week_stays_in_this_weeks(bench, created):
    await bench.answer_to("ann", "join", created)
    asked = await bench.answer_to("ann", "@house.test can't make it next week")
    assert "Take you out" not in text(asked)


async def test_cannot_make_it_in_a_casual_match_is_not_about_the_event(bench, created):
    await bench.answer_to("ann", "join", created)
    board = await bench.answer_to("ann", "@house.test daisy")
    assert "Take you out" not in text(await bench.answer_to("ann", "ugh, I can't make it", board))


async def test_a_late_yes_skips_no_later_date(bench, created):
    asked = await bench.answer_to("org", "skip this week", created)
    for minutes in (106, 15):
        await bench.step(minutes * 60)
    [next_week] = await events(bench)
    assert next_week.starts_at.day == 11
    await bench.answer_to("org", "yes", asked)
    assert await events(bench) == [next_week]


async def test_only_an_organiser_is_asked_about_a_skip(bench, created):
    assert "organisers" in text(await bench.answer_to("ann", "skip this week", created))


async def test_a_player_is_told_that_leaving_gives_up_their_match(bench, created):
    for name in ("ann", "bob"):
        await bench.answer_to(name, "join", created)
    await bench.answer_to("org", "tournament start", created)
    await bench.step()
    call = bench.network.by_house[-1]
    asked = await bench.answer_to("ann", "I have to drop out", call)
    assert "You would give up your match here." in text(asked)


async def test_dropping_out_of_a_match_leaves_its_date_though_the_next_is_open(bench):
    created = await bench.answer_to("org", "@house.test tournament create every day 2pm")
    for name in ("ann", "bob"):
        await bench.answer_to(name, "join all", created)
    await bench.answer_to("org", "tournament start", created)
    await bench.step()
    call = next(each for each in reversed(bench.network.by_house) if "ready" in text(each))
    [_, tomorrow] = sorted(await events(bench), key=lambda each: each.starts_at)
    assert tomorrow.stage is Stage.SIGN_UP
    assert len(tomorrow.entrants) == 2

    asked = await bench.answer_to("ann", "I have to drop out", call)
    assert "You would give up your match here." in text(asked)
    await bench.answer_to("ann", "yes", asked)
    assert await events(bench) == [tomorrow]


async def test_a_late_yes_leaves_no_later_date(bench, created):
    await bench.answer_to("ann", "join all", created)
    asked = await bench.answer_to("ann", "I have to drop out", created)
    assert "That is the one on" in text(asked)
    for minutes in (106, 15):
        await bench.step(minutes * 60)
    [next_week] = await events(bench)
    assert (next_week.starts_at.day, len(next_week.entrants)) == (11, 1)
    await bench.answer_to("ann", "yes", asked)
    assert await events(bench) == [next_week]


async def test_an_organiser_who_has_talked_a_lot_is_still_told_of_each_change(bench, created):
    for change in ("skip", "edit 8pm", "end"):
        for _ in range(9):
            looked = bench.say("org", "bracket", created)
            await bench.step(30)
        assert not bench.replies_to(looked)
        assert await bench.answer_to("org", f"tournament {change}", created)


@pytest.mark.parametrize(
    "words",
    [
        *("how do I join?", "how do I sign up?", "how do I enter", "how does this work?"),
        *("what is this?", "status", "who's playing?", "entrants", "how many players so far?"),
    ],
)
async def test_a_newcomer_who_asks_under_an_event_is_told_how_to_join(bench, created, words):
    assert "Say “join” to play." in text(await bench.answer_to("ann", words, created))
    assert not await bench.store.read.matches.live_on(Platform.BLUESKY)


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("how do I join the tournament?", "Say “join” to play."),
        ("how do I sign up for the tournament", "Say “join” to play."),
        ("how do tournaments work?", "Plan one:"),
        ("how do I run a tournament?", "Plan one:"),
        ("how do I play war?", "To play: “war”."),
        ("how does war work?", "To play: “war”."),
        ("war help", "To play: “war”."),
    ],
)
async def test_a_newcomer_who_asks_of_another_game_is_dealt_no_daisy(bench, created, words, answer):
    assert answer in text(await bench.answer_to("ann", f"@house.test {words}"))
    assert not await bench.store.read.matches.live_on(Platform.BLUESKY)


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ("war every friday 7pm", "WAR has one player"),
        ("every friday 7pm war", "WAR has one player"),
        ("WAR", "WAR has one player"),
        ("Tug of War Cup friday 7pm", "or one of the options"),
        ("“Dice War” sevenup friday 7pm", "or one of the options"),
        ("24 players every friday 7pm", "Up to 24 players."),
        ("double best of 3 16 players every friday 7pm London", "Up to 16 players."),
    ],
)
async def test_the_answer_to_a_plan_speaks_of_its_cap_or_its_game(bench, options, answer):
    assert answer in text(await bench.answer_to("org", f"@house.test tournament create {options}"))


async def test_an_event_cannot_be_changed_to_war(bench, created):
    before = await events(bench)
    assert "WAR has one" in text(await bench.answer_to("org", "tournament edit war", created))
    assert await events(bench) == before


@pytest.mark.parametrize("joining", ["join", "join all"])
async def test_a_regular_who_leaves_is_told_that_later_dates_stand(bench, created, joining):
    await bench.answer_to("ann", joining, created)
    left = text(await bench.answer_to("ann", "leave", created))
    assert ("still in for later dates" in left) == (joining == "join all")


async def test_a_player_who_asks_for_their_match_is_told_of_a_pause(bench, created):
    for name in ("ann", "bob"):
        await bench.answer_to(name, "join", created)
    for order in ("start", "pause"):
        await bench.answer_to("org", f"tournament {order}", created)
    assert "has paused it" in text(await bench.answer_to("ann", "my match", created))


@pytest.mark.parametrize("words", ["what are the rules?", "how do I play?"])
async def test_the_rules_under_an_event_are_its_games(bench, words):
    made = await bench.answer_to("org", "@house.test tournament create sevenup in 2h")
    assert "Seven-Up" in (told := text(await bench.answer_to("ann", words, made)))
    assert "Tournament" not in told


@pytest.mark.parametrize(
    ("elsewhere", "words", "answer"),
    [
        ("daisy", "who's winning?", "Tournament #1"),
        ("daisy", "where is my match?", "another thread"),
        ("daisy open", "status", "Tournament #1"),
        ("help", "sorry, can't make it", "You aren't in"),
    ],
)
async def test_someone_busy_elsewhere_is_answered_under_an_event(
    bench, created, elsewhere, words, answer
):
    await bench.answer_to("ann", f"@house.test {elsewhere}")
    assert answer in text(await bench.answer_to("ann", words, created))
