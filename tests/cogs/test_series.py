import discord
import pytest

from bot.parsing.talk import read
from cogs.delivery.scheduled_events import _Listed
from tests.support.simulated import buttons, text


@pytest.fixture
def olga(server):
    role = server.guild.create_role("hosts", permissions=discord.Permissions(manage_events=True))
    return server.member("olga", roles=[role])


async def plan(server, olga, players, when="in 2h", button="Join", **options):
    await server.slash(olga, "tournament create", when=when, timezone="UTC", **options)
    await server.wait(0)
    for member in players:
        await server.click(member, server.marked("Sign-up", server.channel)[0], button)


async def start(server, olga):
    answer = await server.slash(olga, "tournament start")
    await server.wait(1)
    return text(answer.response)


def notes(server):
    return "\n".join(map(text, server.marked("Note", server.channel)))


async def live(server):
    return await server.store.read.tournaments.live()


@pytest.mark.parametrize(
    "words",
    [
        'tournament create named "Friday Swiss" tomorrow 7pm',
        "tournament create tomorrow 7pm called Friday Swiss",
        "tournament create called Friday Swiss, tomorrow 7pm",
        "can you set up a tournament called “Friday Swiss” tomorrow 7pm?",
    ],
)
def test_a_name_is_not_read_as_options(words):
    talk = read(words, lambda name: None)
    options = (talk.plain or talk.guesses[0].command).options
    assert (options.name, options.when, options.format) == ("Friday Swiss", "tomorrow 7pm", None)


async def test_a_series_keeps_its_regulars_and_winners_until_they_are_forgotten(server, olga):
    players = server.alice, server.bob, server.carol
    await plan(server, olga, players, "every day 19:00", "Join every time", name="*Dice* @everyone")
    await start(server, olga)
    assert "have a bye in \\*Dice\\* @\u200beveryone (#1)" in notes(server)
    (event,) = server.marked("Bracket", server.channel)
    assert "Final: You're waiting for an opponent to come through." in text(
        (await server.click(server.alice, event, "My match")).response
    )
    assert "Go to the board" in buttons(
        (await server.click(server.bob, event, "My match")).response
    )
    asked = await server.click(server.carol, event, "Withdraw")
    await server.click(server.carol, asked.response, "Yes, withdraw")
    await server.wait(1)
    for member in players[:2]:
        await server.click(member, server.board(), "Ready")
    await server.resign(server.bob)
    await server.wait(1)
    assert "Next: <t:" in notes(server)
    assert "Edition 1: alice" in text((await server.slash(olga, "tournament winners")).response)
    await server.slash(server.bob, "tournament leave", every_date=True)
    (following,) = await live(server)
    assert (following.edition, [p.name for p in following.people]) == (2, ["alice", "carol"])


async def test_forgetting_reaches_a_series(club):
    await club.say("olga", "tournament create every day 19:00")
    for name in ("ann", "bob"):
        await club.say(name, "join all")
    await club.say("olga", "tournament start")
    for name in ("ann", "bob"):
        await club.say(name, "ready")
    await club.say("bob", "resign")
    await club.say("ann", "forget me")
    [(_, winner)] = (await club.say("bob", "winners")).winners
    [following] = await club.store.read.tournaments.live()
    assert (winner.key, [each.person.name for each in following.regulars]) == ("", ["bob"])


async def test_a_new_cap_and_an_early_start_are_told(server, olga):
    await plan(server, olga, (server.alice, server.bob, server.carol))
    await server.slash(olga, "tournament edit", cap=2)
    await server.slash(olga, "tournament edit", cap=3)
    await server.wait(106 * 60)
    assert "moved to its waitlist" in notes(server)
    assert "you have a place" in notes(server)
    assert "two players have checked in" in await start(server, olga)
    for member in (server.alice, server.bob):
        await server.click(member, server.marked("Sign-up", server.channel)[0], "Check in")
    assert "2 players" in await start(server, olga)
    assert "left out for not checking in" in notes(server)


async def test_an_arenas_absentee_is_shown_the_way_back_and_redraws_are_spaced(server, olga):
    await plan(server, olga, (server.alice, server.bob), format="arena")
    await start(server, olga)
    (event,) = server.marked("Bracket", server.channel)
    await server.click(server.carol, event, "Join")
    await server.wait(1)
    assert text(server.marked("Bracket", server.channel)[0]) == text(event)
    await server.wait(14)
    assert "#3 carol" in text(server.marked("Bracket", server.channel)[0])
    await server.click(server.alice, server.board(), "Ready")
    await server.wait(20)
    await server.wait(1)
    [board] = [each for each in server.marked("Board") if "bob is paused" in text(each)]
    await server.click(server.bob, board, "I'm back")
    assert not (await live(server))[0].bracket.resting


async def test_someone_who_has_left_the_server_is_withdrawn(server, olga):
    await plan(server, olga, (server.alice, server.bob, server.carol))
    server.env.backend.remove_member(server.guild.id, server.bob.id)
    await server.wait(106 * 60)
    assert [each.name for each in (await live(server))[0].people] == ["alice", "carol"]


async def test_the_servers_event_follows_the_tournament_and_is_made_once(server, olga):
    async def listed():
        events = await server.bot.http.get_scheduled_events(server.guild.id, False)
        return [(each["name"], each["status"]) for each in events if each["status"] < 3]

    await plan(server, olga, (server.alice, server.bob))
    # As after a kill between the request and its answer.
    key = f"Event {(await live(server))[0].id}"
    await server.house.memory(server.bot.platform).save({key: _Listed()})
    await server.restart()
    await server.slash(olga, "tournament edit", name="Dice")
    await server.wait(1)
    assert await listed() == [("Dice", 1)]
    await start(server, olga)
    assert await listed() == [("Dice", 2)]
    await server.slash(olga, "tournament end")
    await server.wait(1)
    assert await listed() == []


@pytest.mark.parametrize(("status", "code"), [(503, 0), (404, 10004)])
async def test_a_failed_question_withdraws_nobody(server, olga, status, code):
    await plan(server, olga, (server.alice, server.bob))
    server.env.backend.remove_member(server.guild.id, server.bob.id)
    server.env.inject_error("GET", "/guilds/*/members/*", status=status, code=code, times=2)
    await server.wait(106 * 60)
    assert len((await live(server))[0].people) == 2
