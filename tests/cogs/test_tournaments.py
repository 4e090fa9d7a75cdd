import discord
import pytest

from bot.games.brackets import Bracket, Format, How
from bot.model.people import Person, Platform
from bot.model.tournaments import Entrant, Stage
from cogs.views import tournament_panels
from tests.support.simulated import buttons, parts, text


@pytest.fixture
def organiser(server):
    role = server.guild.create_role("hosts", permissions=discord.Permissions(manage_events=True))
    return server.member("olga", roles=[role])


async def create(server, member, when="in 2h", **options):
    options = {"when": when, "timezone": "Europe/London"} | options
    made = await server.slash(member, "tournament create", **options)
    await server.wait(0)
    return made.response


async def only_tournament(server):
    league = f"discord {server.guild.id}"
    return await server.store.read.tournaments.last_played(league, None)


async def test_thirteen_play_a_double_elimination_with_a_restart_in_every_round(server, organiser):
    players = {each.mention: each for each in (server.member(f"p{n}") for n in range(13))}
    await create(server, organiser, format="double", target=10)
    (sheet,) = server.marked("Sign-up", server.channel)
    for member in players.values():
        await server.click(member, sheet, "Join")
    await server.restart()
    await server.wait(105 * 60)
    (call,) = server.marked("Note", server.channel)
    assert len(call.mentions) == 13
    for member in players.values():
        await server.click(member, call, "Check in")
    await server.restart()
    await server.wait(15 * 60 - 20)

    done, rounds = set(), 0
    while rooms := [r for r in server.channel.threads if "Ready" in buttons(server.board(r))]:
        rounds += 1
        for room in rooms:
            board = server.board(room)
            assert "pledge" in text(board)
            pinged = [players[each.mention] for each in board.mentions]
            await server.click(pinged[0], board, "Ready")
        await server.restart(down_for=600)
        for room in rooms:
            board = server.board(room)
            await server.click(players[text(board).split("⏳ ")[1].split()[0]], board, "Ready")
        await server.restart()
        for room in rooms:
            done.add(server.board(room).id)
            while "▶ " in text(board := server.board(room)):
                await server.click(players[text(board).split("▶ ")[1].split(",")[0]], board, "Roll")
        for _ in range(3):
            await server.wait(1)

    tournament = await only_tournament(server)
    played = [each for each in tournament.bracket.fixtures() if each.how is How.PLAYED]
    assert (tournament.stage, len(played)) == (Stage.FINISHED, len(done))
    assert len(done) in (24, 25)
    assert rounds >= 8
    assert len(server.channel.threads) <= 6
    assert server.marked("Match", server.channel) == []
    champion = tournament.people[tournament.bracket.podium()[0][0] - 1]
    (bracket,) = server.marked("Bracket", server.channel)
    assert f"🏆 {champion.name}\n" in text(bracket)
    assert any(isinstance(part, discord.ui.MediaGallery) for part in parts(bracket))
    podium = server.marked("Note", server.channel)[-1]
    assert [str(each.id) for each in podium.mentions] == [champion.key]
    assert "Grand final" in text(
        (await server.click(server.carol, bracket, "Text version")).response
    )
    assert "#1 p" in text((await server.slash(server.carol, "leaderboard")).response)


async def test_the_games_of_a_best_of_share_one_thread(server, organiser):
    await create(server, organiser, best_of=3, target=10)
    for member in (server.alice, server.bob):
        await server.click(member, server.marked("Sign-up", server.channel)[0], "Join")
    await server.slash(organiser, "tournament start")
    await server.wait(1)
    while "Ready" in buttons(server.board()):
        for member in (server.alice, server.bob):
            await server.click(member, server.board(), "Ready")
        await server.resign(server.bob)
        await server.wait(1)
    assert len(server.channel.threads) == 1
    first, second = server.marked("Result")
    assert "now 1–0" in text(first)
    assert "Final: won by alice 2–0" in text(second)
    assert "Rematch" not in buttons(second)


async def test_a_schedule_shows_three_starts_and_pings_its_role_once(server, organiser):
    role = server.guild.create_role("players", mentionable=True)
    made = await create(server, organiser, "every friday 19:00", ping_role=role)
    assert text(made).count("<t:") == 3
    assert server.marked("Sign-up", server.channel) == []
    await server.wait(2 * 86_400)
    await server.click(server.alice, server.marked("Sign-up", server.channel)[0], "Join")
    await server.restart()
    (sheet,) = server.marked("Sign-up", server.channel)
    assert role.mention in text(sheet)
    assert "Players (1):** alice" in text(sheet)
    assert "256" not in text(made) + text(sheet)


async def test_refusals_say_what_to_do(server, organiser):
    quiet = server.guild.create_role("quiet", mentionable=False)
    assert "Manage Events" in text(await create(server, server.alice))
    assert "Allow anyone to @mention" in text(await create(server, organiser, ping_role=quiet))
    assert "Europe/London" in text(await create(server, organiser, timezone="Mars/Olympus"))
    assert "3 April" in text(await create(server, organiser, "03/04/2027 19:00"))
    await create(server, organiser)
    for name in ("start", "skip", "end", "edit"):
        assert "organisers" in text((await server.slash(server.bob, f"tournament {name}")).response)
    offered = await organiser.autocomplete(server.channel, "tournament create", "timezone", "syd")
    assert offered[0]["value"] == "Australia/Sydney"


async def test_a_full_sheet_and_the_biggest_bracket_fit_their_messages(club):
    tournament = (await club.say("olga", "tournament create double in 2h")).tournament
    person = Person(Platform.DISCORD, "1", "😀_" * 16)
    tournament.entrants = [Entrant(person, True)] * 512
    panels = [tournament_panels.sheet(tournament)]
    tournament.bracket, tournament.stage = Bracket(Format.DOUBLE, 256), Stage.RUNNING
    panels.append(tournament_panels.bracket(tournament, None))
    for panel in panels:
        assert "more" in panel.text
        assert len((panel.text + panel.small_print).encode("utf-16-le")) < 2 * 2000


async def test_a_result_offers_its_analysis(server):
    await server.start(target=20)
    assert "Analysis" not in buttons(server.board())
    shown = (await server.click(server.carol, await server.play_out(), "Analysis")).response
    assert "luck" in text(shown)
    assert any(isinstance(part, discord.ui.MediaGallery) for part in parts(shown))
    assert "rating" in text((await server.slash(server.carol, "stats", user=server.bob)).response)


async def test_a_best_of_whose_thread_is_deleted_gets_another(server, organiser):
    await create(server, organiser, best_of=3)
    for member in (server.alice, server.bob):
        await server.click(member, server.marked("Sign-up", server.channel)[0], "Join")
    await server.slash(organiser, "tournament start")
    await server.wait(1)
    for member in (server.alice, server.bob):
        await server.click(member, server.board(), "Ready")
    server.env.backend.delete_channel(server.room.id)
    await server.env.settle()
    await server.wait(181)
    assert "game 2" in text(server.board())


async def test_entrants_hear_of_a_new_time_and_of_a_skip(server, organiser):
    await create(server, organiser)
    await server.click(server.bob, server.marked("Sign-up", server.channel)[0], "Join")
    await server.slash(organiser, "tournament edit", when="in 1h")
    await server.slash(organiser, "tournament skip")
    moved, skipped = server.marked("Note", server.channel)
    assert ("moved" in text(moved), "is called off" in text(skipped)) == (True, True)
    assert [each.id for each in moved.mentions + skipped.mentions] == [server.bob.id] * 2


async def test_ending_a_schedule_asks_first(server, organiser):
    async def listed():
        return text((await server.slash(server.bob, "tournament list")).response)

    await create(server, organiser, "every friday 19:00")
    for answer, is_kept in (
        ("Keep it", True),
        ("Skip the next one", True),
        ("End it for good", False),
    ):
        asked = (await server.slash(organiser, "tournament end")).response
        assert "for good?" in text(asked)
        assert "every Friday" in await listed()
        await server.click(organiser, asked, answer)
        assert ("every Friday" in await listed()) is is_kept
    assert "is called off" in text(server.channel.history()[-1])


async def test_a_late_yes_does_not_stop_the_bracket_that_has_begun(server, organiser):
    await create(server, organiser, "every day 19:00")
    for member in (server.alice, server.bob):
        await server.click(member, server.marked("Sign-up", server.channel)[0], "Join")
    asked = (await server.slash(organiser, "tournament end")).response
    await server.slash(organiser, "tournament start")
    assert "has started" in text((await server.click(organiser, asked, "End it for good")).response)
    assert (await only_tournament(server)).stage is Stage.RUNNING


async def test_the_answer_says_which_zone_was_taken_or_asks_for_one(server, organiser):
    async def answer(when):
        return text((await server.slash(organiser, "tournament create", when=when)).response)

    assert "(19:00 New York time)" in await answer("tomorrow 7pm EST")
    assert "Which time zone" in await answer("tomorrow 7pm")
    assert "“India”, “Ireland” or “Israel”" in await answer("tomorrow 7pm IST")
