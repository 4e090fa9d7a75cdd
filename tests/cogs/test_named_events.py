import pytest

from tests.cogs.test_series import live, olga, plan, start  # noqa: F401
from tests.support.simulated import text

NOT_COUNTED = "does not count in the standings"


@pytest.fixture
def host(olga):  # noqa: F811
    return olga


async def begin(server, host, **options):
    await plan(server, host, (server.alice, server.bob), **options)
    await start(server, host)


async def sit_down(server):
    for member in (server.alice, server.bob):
        await server.click(member, server.board(), "Ready")
    await server.wait(0)


async def test_a_weekly_swiss_shows_its_name_round_and_clock_on_the_board(server, host):
    await begin(server, host, when="every day 19:00", rounds=1, name="*Cup*", clock="2+5")
    title = "### \\*Cup\\* · Round 1 of 1 · Daisy to 50"
    assert text(server.board()).startswith(title)
    await sit_down(server)
    assert text(server.board()).startswith(title)
    assert "alice 2:00 · bob 2:00 (+5 s a press)" in text(server.board())
    await server.resign(server.bob)
    await server.wait(1)
    assert NOT_COUNTED not in text(server.marked("Result")[-1])
    assert "🏆 alice wins with 1 point" in text(server.marked("Note", server.channel)[-1])


@pytest.mark.parametrize("options", [{"minutes": 10, "clock": "2+5"}, {"clock": "no bank"}])
async def test_a_game_that_outlasts_its_event_says_that_it_does_not_count(server, host, options):
    await begin(server, host, name="Cup", **options)
    await sit_down(server)
    assert NOT_COUNTED not in text(server.board())
    await server.slash(host, "tournament end")
    await server.wait(1)
    assert NOT_COUNTED in text(server.board())
    await server.resign(server.bob)
    await server.wait(1)
    assert NOT_COUNTED in text(server.marked("Result")[-1])


async def test_a_length_typed_with_the_start_is_an_arenas_or_is_refused(server, host):
    asked = {"when": "friday 7pm for 2 hours", "timezone": "UTC"}
    answer = await server.slash(host, "tournament create", **asked)
    assert "Only an arena lasts" in text(answer.response) and not await live(server)
    await server.slash(host, "tournament create", format="arena", **asked)
    [arena] = await live(server)
    assert (arena.plan.minutes, arena.starts_at.hour) == (120, 19)
