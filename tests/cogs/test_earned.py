"""What Discord rates, and what it says of a match or an event that earned nothing."""

import pytest

from tests.cogs.test_tournaments import create, organiser  # noqa: F401
from tests.support.simulated import buttons, text

ABSENT = "Not rated: the challenger never came to the board."


async def leaderboard(server):
    return text((await server.slash(server.carol, "leaderboard")).response)


async def hand_over(server):
    player = server.up()
    await server.click(player, server.board(), "Roll")
    if server.up() is player:
        bank = next(label for label in buttons(server.board()) if label.startswith("Bank"))
        await server.click(player, server.board(), bank)


@pytest.mark.parametrize(
    ("sleeper", "has_played"), [("alice", False), ("alice", True), ("bob", False), ("bob", True)]
)
async def test_only_a_challenger_who_never_pressed_times_out_for_free(server, sleeper, has_played):
    await server.start()
    while server.up() is not getattr(server, sleeper):
        await hand_over(server)
    for _ in range(2 * has_played):
        await hand_over(server)
    for _ in range(4):
        await server.wait(61)
    (result,) = server.marked("Result")
    is_free = sleeper == "alice" and not has_played
    assert "ran out of time" in text(result) and (ABSENT in text(result)) == is_free
    stats = text((await server.slash(getattr(server, sleeper), "stats")).response)
    assert ("1 lost" in stats) != is_free
    # Whoever wins the toss and then sleeps has lost a match with no roll, which ranks nobody.
    has_no_roll = "no die was rolled" in text(result)
    assert (sleeper in await leaderboard(server)) != (is_free or has_no_roll)


async def test_a_drop_shows_on_the_board_and_leaves_no_podium(server, organiser):  # noqa: F811
    await create(server, organiser)
    (sheet,) = server.marked("Sign-up", server.channel)
    for member in server.alice, server.bob:
        await server.click(member, sheet, "Join")
    await server.slash(organiser, "tournament start")
    await server.wait(1)
    for member in server.alice, server.bob:
        await server.click(member, server.board(), "Ready")
    await hand_over(server)
    await server.slash(organiser, "tournament drop", player=server.bob)
    await server.wait(1)
    assert "alice wins: bob was removed by an organiser" in text(server.board())
    assert not buttons(server.board()) and not server.marked("Result")
    for mark in "Bracket", "Note":
        assert "No podium, as no game" in text(server.marked(mark, server.channel)[-1])
    assert "Nobody is rated" in await leaderboard(server)
