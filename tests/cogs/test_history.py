from bot.model.people import Person, Platform
from bot.model.stats import Stats
from tests.support.simulated import buttons, text


async def test_history_links_to_boards_and_turns_its_pages(server):
    for _ in range(9):
        await server.start()
        await server.resign(server.bob)
        await server.wait(30)
    assert "Head to head: alice leads 9–0." in text(server.marked("Result")[-1])
    listed = (await server.slash(server.carol, "history", user=server.alice)).response
    assert f"/{server.room.id}/{server.board().id}>" in text(listed).splitlines()[1]
    await server.restart()
    listed = (await server.click(server.carol, listed, "Next")).response
    assert text(listed).startswith("History for alice, page 2 of 2:\nWon by forfeit v bob")
    shown = (await server.slash(server.bob, "stats", against=server.alice)).response
    assert "alice leads 9–0" in text(shown)


async def test_whoever_turns_the_leaderboard_gets_their_own_copy(server):
    async with server.store.transaction() as tables:
        for place, key in enumerate([*range(1, 12), server.bob.id]):
            person = Person(Platform.DISCORD, str(key), "x")
            await tables.accounts.add(person, f"did:{key}", "h")
            await tables.standings.save(
                f"discord {server.guild.id}", person, Stats(50 - place, 5, 1)
            )
    first = (await server.slash(server.alice, "leaderboard")).response
    second = (await server.click(server.bob, first, "Next")).response
    assert "page 2 of 2" in text(second)
    assert "bob is #12" in text(second)
    assert list(buttons(second)) == ["Previous"]
    (public,) = server.channel.history()
    assert "page 1 of 2" in text(public)
