"""The real process on a Discord that limits, refuses and deletes. One process serves them all."""

import asyncio
import re

import pytest
import pytest_asyncio

from tests.support.discord_faults import edge_ban, error, rate_limit
from tests.support.guests import Guests
from tests.support.process import hosting_in_steps

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def host(tmp_path_factory):
    async with hosting_in_steps(tmp_path_factory.mktemp("harsh")) as host:
        await host.start_bot()
        yield host


@pytest_asyncio.fixture(loop_scope="module")
async def club(host):
    club = Guests(host)
    await club.wait(5)
    yield club
    host.discord._injections.clear()
    assert not re.search(r"\[error|Traceback", host.processes[-1].output)


def is_playable(board):
    return "Roll" in board.buttons and not (board.channel.locked or board.channel.archived)


async def assert_has_a_whole_clock(club):
    """From now, give or take the step in which the board came."""
    await club.wait(170)
    assert is_playable(club.board)
    await club.wait(15)
    assert "ran out of time" in club.marked("Result")[0].text


@pytest.mark.parametrize(("left", "in_threads"), [(49, 3), (1, 1), (0, 0)])
async def test_every_board_comes_at_once_however_few_threads_are_left(club, left, in_threads):
    club.discord.limits.use_up_threads(club.guild, left)
    for name in "abc":
        await club.slash(club.discord.user(name), "daisy solo")
    boards = club.marked("Board")
    assert len(boards) == 3
    assert sum(board.channel.parent is not None for board in boards) == in_threads


async def test_a_bracket_of_sixteen_gets_its_eight_boards_within_the_limits(club):
    players = [club.discord.user(f"p{n}") for n in range(16)]
    await club.plan(players=players)
    await club.wait(5)
    before = len(club.discord.requests)
    await club.slash(club.olga, "tournament start")
    assert len(club.marked("Board")) == 8
    assert {user for board in club.marked("Board") for user in board.channel.members} >= {
        each.id for each in players
    }
    assert 429 not in [each.status for each in club.discord.requests[before:]]
    await club.slash(club.olga, "tournament end")


@pytest.mark.parametrize("status", [401, 403, 404])
async def test_a_refused_board_starts_no_clock(club, status):
    header = await club.challenge()
    rooms = f"/channels/({header.id}|{club.channel.id})/messages$"
    club.discord.inject(error(status), "POST", rooms, times=1000)
    await club.click(club.bob, header, "Accept")
    await club.wait(240)
    assert not club.marked("Board")
    club.discord._injections.clear()
    while not club.marked("Board"):
        await club.wait(5)
    await assert_has_a_whole_clock(club)


async def test_a_board_that_its_thread_refuses_is_played_in_the_channel(club):
    header = await club.challenge()
    club.discord.inject(error(403, 50013), "POST", f"/channels/{header.id}/messages$", times=1000)
    await club.click(club.bob, header, "Accept")
    assert club.board.channel is club.channel
    before = club.board.text
    await club.click(club.up, club.board, "Roll")
    assert club.board.text != before


async def test_a_board_that_landed_in_the_channel_before_a_refusal_is_not_sent_again(club):
    async def land_and_refuse(apply):
        """As when the answer is lost, and the permission has gone by discord.py's next try."""
        apply()
        return await error(403, 50001)(apply)

    header = await club.challenge()
    club.discord.inject(error(403, 50013), "POST", f"/channels/{header.id}/messages$", times=1000)
    club.discord.inject(land_and_refuse, "POST", f"/channels/{club.channel.id}/messages$")
    await club.click(club.bob, header, "Accept")
    await club.wait(120)
    [board] = club.marked("Board")
    await club.resign(club.up)
    assert "resigned" in board.text and len(club.marked("Result")) == 1


async def test_a_moment_of_refusals_decides_no_final(club):
    await club.plan()
    club.discord.inject(error(403, 50013), "POST", "/messages$", times=4)
    await club.slash(club.olga, "tournament start")
    await club.wait(15)
    assert "Ready" in club.board.buttons
    await club.wait(160)
    assert "Ready" in club.board.buttons


LOSSES = {
    "board deleted": lambda discord, board: discord.delete(board),
    "thread deleted": lambda discord, board: discord.delete(board.channel),
    "thread locked": lambda discord, board: discord.lock(board.channel),
    "thread archived and locked": lambda discord, b: discord.archive(b.channel, locked=True),
}


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("lost_at", [10, 170])
async def test_a_lost_board_comes_back_with_a_fresh_clock(club, loss, lost_at):
    await club.start()
    await club.wait(lost_at)
    LOSSES[loss](club.discord, club.board)
    for _ in range(10):
        await club.wait(5)
        if any(map(is_playable, club.marked("Board"))):
            break
    await assert_has_a_whole_clock(club)


async def test_a_match_begun_in_a_thread_that_goes_is_played_in_its_channel(club):
    await club.slash(club.olga, "daisy solo")
    thread = club.board.channel
    await club.start(within=thread)
    club.discord.delete(thread)
    await club.wait()
    assert [each.channel for each in club.marked("Board")] == [club.channel] * 2


async def test_an_archived_thread_is_opened_again_by_the_nudge(club):
    await club.start()
    club.discord.archive(club.board.channel)
    await club.wait(60)
    assert is_playable(club.board)


@pytest.mark.parametrize("may_read_history", [True, False])
async def test_deleting_the_board_earns_one_fresh_clock_a_move(club, may_read_history):
    club.discord.set_permissions(club.channel, read_message_history=may_read_history)
    await club.start()
    club.discord.delete(club.board)
    await club.wait(60)
    club.discord.delete(club.board)
    await club.wait(60)
    assert is_playable(club.board)
    await club.wait(115)
    assert is_playable(club.board)
    await club.wait(5)
    assert club.marked("Result")


async def test_match_brings_a_board_back_and_resets_no_clock(club):
    assert "no dice match" in (await club.slash(club.alice, "match")).text
    await club.start()
    await club.wait(100)
    club.discord.delete(club.board)
    answer = await club.slash(club.alice, "match")
    assert answer.is_private
    assert f"/{club.guild.id}/{club.board.channel.id}/{club.board.id})" in answer.text
    await club.slash(club.bob, "match")
    assert len(club.marked("Board")) == 1
    await club.wait(80)
    assert club.marked("Result")


CLOSURES = {
    "View Channel": lambda club: club.discord.set_permissions(club.channel, view_channel=False),
    "deleted": lambda club: club.discord.delete(club.channel),
    "not a member": lambda club: club.discord.remove_bot(club.guild),
    "Send Messages": lambda club: club.discord.set_permissions(club.channel, send_messages=False),
}


@pytest.mark.parametrize("closure", list(CLOSURES)[:3])
async def test_a_match_that_can_be_shown_nowhere_is_called_off(club, closure):
    elsewhere = club.discord.add_channel("lobby", club.guild)
    await club.start()
    board = club.board
    match_id = re.search(r"Board (\w+)", board.text)[1]
    await club.wait(170)
    CLOSURES[closure](club)
    await club.wait(890)
    assert f"match={match_id} phase=called-off" not in club.host.processes[-1].output
    await club.wait(15)
    assert f"match={match_id} phase=called-off" in club.host.processes[-1].output

    club.discord.add_bot(club.guild)
    assert "no dice match" in (await club.slash(club.alice, "match", elsewhere)).text
    assert "rating" not in (await club.slash(club.alice, "stats", elsewhere)).text
    assert not club.marked("Result")
    if closure == "not a member":
        assert "called off" in board.text
        assert not board.buttons


async def test_a_permission_that_returns_brings_a_whole_clock(club):
    await club.start()
    await club.wait(170)
    club.discord.set_permissions(club.channel, view_channel=False)
    before = len(club.discord.requests)
    await club.wait(300)
    assert 403 not in [each.status for each in club.discord.requests[before:]]
    club.discord.set_permissions(club.channel, view_channel=None)
    await assert_has_a_whole_clock(club)


async def test_what_was_owed_while_the_channel_was_hidden_is_shown_when_it_returns(club):
    await club.start()
    await club.wait(60)
    [header], [_] = club.marked("Match"), club.marked("Nudge")
    club.discord.set_permissions(club.channel, view_channel=False)
    await club.wait()
    await club.resign(club.up)
    await club.wait(10)
    club.discord.set_permissions(club.channel, view_channel=None)
    await club.wait(10)
    assert "resigned" in header.text
    assert [len(club.marked(each)) for each in ("Board", "Result", "Nudge")] == [1, 1, 0]


async def test_a_reminder_that_was_answered_while_the_channel_was_hidden_is_taken_away(club):
    await club.start()
    await club.wait(60)
    [_] = club.marked("Nudge")
    club.discord.set_permissions(club.channel, view_channel=False)
    await club.wait()
    await club.click(club.up, club.board, "Roll")
    club.discord.set_permissions(club.channel, view_channel=None)
    await club.wait(10)
    assert not club.marked("Nudge")
    await club.resign(club.up)


async def test_a_reminder_that_could_not_be_taken_away_goes_with_the_next_change(club):
    await club.start()
    await club.wait(60)
    [nudge] = club.marked("Nudge")
    club.discord.inject(error(403, 50001), "DELETE", f"/messages/{nudge.id}$")
    await club.click(club.up, club.board, "Roll")
    await club.wait()
    assert club.marked("Nudge")
    await club.resign(club.up)
    assert not club.marked("Nudge")


async def test_start_is_refused_by_the_name_of_the_permission(club):
    await club.plan()
    CLOSURES["Send Messages"](club)
    assert "Send Messages" in (await club.slash(club.olga, "tournament start")).text
    assert not club.marked("Match")
    club.discord.set_permissions(club.channel, send_messages=None)
    assert "It has started" in (await club.slash(club.olga, "tournament start")).text


@pytest.mark.parametrize("closure", CLOSURES)
async def test_a_schedule_pauses_and_says_why(club, closure):
    elsewhere = club.discord.add_channel("lobby", club.guild)
    await club.plan("every day 12:00")
    CLOSURES[closure](club)
    await club.wait(10)
    listed = (await club.slash(club.alice, "tournament list", elsewhere)).text
    [told] = club.direct_messages(club.olga)
    for words in (listed, told):
        assert "paused" in words
        assert closure in words

    if closure == "not a member":
        club.discord.add_bot(club.guild)
    await club.slash(club.olga, "tournament edit", elsewhere, channel=elsewhere)
    assert "paused" not in (await club.slash(club.alice, "tournament list", elsewhere)).text
    assert "alice" in club.marked("Sign-up")[-1].text
    assert club.marked("Sign-up")[-1].channel is elsewhere
    asked = await club.slash(club.olga, "tournament end", elsewhere)
    await club.click(club.olga, asked, "End it for good")


async def test_a_tournament_paused_over_its_start_calls_its_players_again(club):
    await club.plan("in 16m")
    CLOSURES["Send Messages"](club)
    await club.wait(17 * 60)
    club.discord.set_permissions(club.channel, send_messages=None)
    await club.wait(5)
    assert "Check in" in club.marked("Note")[-1].buttons
    await club.slash(club.olga, "tournament end")


async def test_a_bracket_waits_for_as_long_as_it_takes_and_can_be_moved(club):
    elsewhere = club.discord.add_channel("lobby", club.guild)
    await club.plan()
    await club.slash(club.olga, "tournament start")
    club.discord.delete(club.channel)
    await club.wait(1000)
    assert "paused" in club.direct_messages(club.olga)[0]
    await club.slash(club.olga, "tournament edit", elsewhere, channel=elsewhere)
    for player in (club.alice, club.bob):
        await club.click(player, club.board, "Ready")
    await club.resign(club.bob)
    assert "🏆 alice" in club.marked("Bracket")[-1].text


@pytest.mark.parametrize("lost", ["command", "press", "press, on a board that is then deleted"])
async def test_a_war_board_whose_answer_is_refused_still_arrives(club, lost):
    if lost != "command":
        board = await club.slash(club.alice, "war play")
    refusal = club.discord.inject(error(404, 10062), "POST", "/callback$")
    if lost == "command":
        asked = club.discord.slash(club.alice, "war play", within=club.channel)
    else:
        asked = club.discord.click(club.alice, board, "Flip")
    if "deleted" in lost:
        club.discord.delete(board)
    await club.discord.until(lambda: refusal.caught)
    asked.cancel()
    await club.wait()
    [board] = club.marked("Game")
    assert ("first flip deals" in board.text) == (lost == "command")


@pytest.mark.parametrize("game", ["war", "daisy"])
async def test_an_edit_that_failed_does_not_land_on_a_later_board(club, game):
    if game == "war":
        board, label = await club.slash(club.alice, "war play"), "Flip"
    else:
        await club.start()
        board, label = club.board, "Roll"
    player = club.alice if game == "war" else club.up
    has_moved_on = asyncio.Event()

    async def fail_after_the_next_press(apply):
        await has_moved_on.wait()
        return await error(502)(apply)

    club.discord.inject(error(404, 10062), "POST", "/callback$")
    edit = club.discord.inject(fail_after_the_next_press, "PATCH", f"/messages/{board.id}$")
    unanswered = club.discord.click(player, board, label)
    await club.discord.until(lambda: edit.caught)
    unanswered.cancel()
    await club.discord.click(player, board, label)
    # That press was on old buttons, and only brought the board up to date.
    await club.discord.click(club.alice if game == "war" else club.up, board, label)
    since = len(board.versions) - 1
    has_moved_on.set()
    await club.wait(5)
    assert len({each.text for each in board.versions[since:]}) == 1
    if game == "daisy":
        await club.resign(club.up)


async def test_every_call_has_words_in_its_push(club):
    await club.start()
    assert "alice challenges" in club.pushes(club.bob)[0]
    assert {club.alice.id, club.bob.id} <= club.board.channel.members
    assert "goes first" in club.pushes(club.alice)[0].splitlines()[0]
    slow = club.up
    await club.wait(60)
    assert "your turn" in club.pushes(slow)[-1]
    assert f"/{club.board.channel.id}/{club.board.id}'" in str(club.marked("Nudge")[0].components)
    await club.click(slow, club.board, "Roll")
    assert set(club.board.mentions) == {club.alice.id, club.bob.id}
    await club.resign(slow)

    role = club.discord.add_role("players", guild=club.guild)
    await club.plan("in 16m", ping_role=role)
    [announced] = club.pushes(role)
    assert "Starts" in announced
    assert set(club.marked("Sign-up")[0].mentioned_roles) == {role.id}
    await club.wait(60)
    assert "Check in" in club.pushes(club.alice)[-1].splitlines()[0]
    for player in (club.alice, club.bob):
        await club.click(player, club.marked("Sign-up")[-1], "Check in")
    await club.slash(club.olga, "tournament start")
    assert "Press Ready" in club.pushes(club.bob)[-1]
    await club.click(club.alice, club.board, "Ready")
    calls = len(club.pushes(club.alice))
    await club.wait(60)
    assert "within 2 minutes, or you give it up" in club.pushes(club.bob)[-1]
    assert len(club.pushes(club.alice)) == calls
    await club.wait(120)
    assert "alice wins by walkover" in club.board.text
    assert all(push.words for push in club.discord.pushes)


async def test_the_edge_is_obeyed_and_its_time_given_back(club):
    await club.start()
    club.discord.inject(edge_ban(300), "GET", f"/messages/{club.board.id}$")
    await club.wait(60)
    before = len(club.discord.requests)
    unheard = club.discord.click(club.up, club.board, "Roll")
    await club.wait(280)
    unheard.cancel()
    assert len(club.discord.requests) == before
    await club.wait(120)
    assert is_playable(club.board)
    assert club.marked("Nudge")


@pytest.mark.parametrize("fault", [error(503), rate_limit()], ids=["an outage", "a limit"])
async def test_a_clicks_answer_is_tried_once_more(club, fault):
    await club.start()
    before, injected = club.board.text, club.discord.inject(fault, "POST", "/callback$")
    await club.discord.click(club.up, club.board, "Roll")
    assert injected.caught
    assert club.board.text != before


async def test_an_answer_that_is_tried_again_does_not_undo_a_later_press(club):
    await club.start()
    player, outage = club.up, club.discord.inject(error(503), "POST", "/callback$")
    late = club.discord.click(player, club.board, "Roll")
    await club.discord.until(lambda: outage.caught)
    # The first of these is for the move just played, and only brings the board up to date.
    await club.discord.click(player, club.board, "Roll")
    await club.discord.click(club.up, club.board, "Roll")
    newest = repr(club.board.components)
    await late
    assert repr(club.board.components) == newest


@pytest.mark.parametrize("presses", [1, 2], ids=["a move's", "a double click's"])
async def test_an_answer_that_lands_after_the_end_leaves_no_old_board(club, presses):
    async def press_and_hold_the_answer():
        async def land_when_let(apply):
            await may_land.wait()
            return apply()

        may_land = asyncio.Event()
        held = discord.inject(land_when_let, "POST", "/callback$")
        answered = discord.click(player, board, "Roll")
        await discord.until(lambda: held.caught)
        return may_land, answered

    await club.start()
    discord, board, player = club.discord, club.board, club.up
    *earlier, (may_land, answered) = [await press_and_hold_the_answer() for _ in range(presses)]
    for each, its_answer in earlier:
        each.set()
        await its_answer
    await discord.resign(player, board)
    await discord.until(lambda: club.marked("Result") and not board.buttons)
    ended = len(board.versions)
    may_land.set()
    await answered
    await club.wait(2)
    assert "dc1:roll" in str(board.versions[ended].components)
    assert not board.buttons


async def test_the_edge_is_obeyed_when_it_refuses_a_clicks_answer(club):
    await club.start()
    shown, ban = club.board.text, club.discord.inject(edge_ban(60), "POST", "/callback$")
    refused = club.discord.click(club.up, club.board, "Roll")
    await club.discord.until(lambda: ban.caught)
    before = len(club.discord.requests)
    await club.wait(50)
    refused.cancel()
    assert len(club.discord.requests) == before
    await club.wait(20)
    assert club.board.text != shown


async def test_a_command_where_the_bot_is_no_member_says_so(club):
    club.discord.remove_bot(club.guild)
    for command in ("daisy solo", "war play", "help"):
        answer = await club.slash(club.alice, command)
        assert "not a member of this server" in answer.text
        assert "oauth2/authorize" in answer.text
    assert "Forget me" in (await club.slash(club.alice, "forget")).buttons


async def test_time_zones_are_offered_as_they_are_typed(club):
    offered = await club.discord.autocomplete(
        club.olga, "tournament create", "timezone", "syd", within=club.channel
    )
    assert offered[0]["value"] == "Australia/Sydney"


@pytest.mark.parametrize("refused_for", [300, 1200])
async def test_a_tournament_waits_for_its_call_to_check_in(club, refused_for):
    await club.plan("in 16m")
    club.discord.inject(error(403), "POST", f"/channels/{club.channel.id}/messages$", times=1000)
    await club.wait(refused_for)
    [told] = club.direct_messages(club.olga)
    assert "paused" in told
    club.discord._injections.clear()
    while not club.marked("Note"):
        await club.wait(5)
    await club.wait(240)
    # A second call gives the new time, where the start had to be put off.
    assert len(club.marked("Note")) == (1 if refused_for == 300 else 2)
    for player in (club.alice, club.bob):
        await club.click(player, club.marked("Note")[-1], "Check in")
    await club.wait(670)
    assert club.marked("Board")
    await club.slash(club.olga, "tournament end")


@pytest.mark.parametrize(("late_by", "said"), [(60, ["Move within 1 minute"]), (200, [])])
async def test_a_late_nudge_promises_no_time_that_has_gone(club, late_by, said):
    await club.start()
    slow = club.up
    club.discord.inject(rate_limit(late_by), "POST", f"/{club.board.channel.id}/messages$")
    await club.wait(265)
    assert re.findall(r"your turn\. (Move within [^,]*)", "\n".join(club.pushes(slow))) == said


async def test_the_next_game_of_a_best_of_leaves_a_thread_that_refuses_it(club):
    await club.plan(best_of=3)
    await club.wait(5)
    await club.slash(club.olga, "tournament start")
    for player in (club.alice, club.bob):
        await club.click(player, club.board, "Ready")

    async def refuse_after_the_result(apply):
        return await error(403, 50013)(apply) if club.marked("Result") else apply()

    thread = f"/channels/{club.board.channel.id}/messages$"
    club.discord.inject(refuse_after_the_result, "POST", thread, times=1000)
    await club.resign(club.bob)
    await club.wait(5)
    assert "Ready" in club.board.buttons
    assert club.board.channel is club.channel
    assert len(club.marked("Match")) == 2
    await club.slash(club.olga, "tournament end")
