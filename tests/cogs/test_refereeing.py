import pytest

from bot.model.refereeing import LONGEST_REASON
from tests.cogs.test_tournaments import create, only_tournament, organiser  # noqa: F401
from tests.support.simulated import text


@pytest.fixture
async def olga(server, organiser):  # noqa: F811
    await create(server, organiser, target=10)
    for member in (server.alice, server.bob):
        await server.slash(organiser, "tournament add", player=member)
    await server.slash(organiser, "tournament start")
    await server.wait(0)
    return organiser


async def test_a_ruling_is_announced_to_its_players_and_its_reason_stays_text(server, olga):
    reason = "@everyone **lag** <@1>"
    answer = await server.slash(olga, "tournament replay", player=server.bob, reason=reason)
    await server.wait(0)
    assert answer.response.ephemeral and "you ordered a replay" in text(answer.response)
    [told] = [each for each in server.channel.history() if "olga ordered a replay" in text(each)]
    assert "@\u200beveryone \\*\\*lag\\*\\* \\<@\u200b1\\>" in text(told)
    assert {each.id for each in told.mentions} == {server.alice.id, server.bob.id}


async def test_a_pause_outlasts_a_restart(server, olga):
    await server.slash(olga, "tournament pause")
    await server.restart(down_for=60)
    await server.wait(3600)
    assert (await only_tournament(server)).playing
    assert "paused it" in text(server.marked("Bracket", server.channel)[0])
    await server.slash(olga, "tournament resume")
    for seconds in (0, 181, 1):
        await server.wait(seconds)
    assert (await only_tournament(server)).bracket.is_over


async def test_only_organisers_rule(server, olga):
    before = await only_tournament(server)
    for verb in ("award", "replay", "add", "disqualify", "drop", "pause", "resume", "end"):
        whom = {} if verb in ("pause", "resume", "end") else {"player": server.bob}
        answer = await server.slash(server.carol, f"tournament {verb}", **whom)
        assert "Manage Events" in text(answer.response)
    assert await only_tournament(server) == before


async def test_someone_who_has_muted_the_bot_is_not_added(server, olga):
    await server.slash(server.carol, "mute")
    answer = await server.slash(olga, "tournament add", player=server.carol)
    assert "I may not call them" in text(answer.response)


async def test_numbers_complete_on_every_command_from_this_server_alone(server, olga):
    await create(server, olga, when="in 3 days")
    for command in server.bot.tree.get_command("tournament").commands:
        if command.get_parameter("number"):
            offered = await olga.autocomplete(server.channel, command.qualified_name, "number", "")
            assert [each["value"] for each in offered] == [1, 2]
    [only] = await olga.autocomplete(server.channel, "tournament skip", "number", "#2")
    assert only["name"].startswith("#2, starts in")
    guild = server.env.create_guild()
    channel, stranger = (
        guild.create_text_channel("x"),
        guild.add_member(server.env.create_user("s")),
    )
    await server.env.settle()
    assert await stranger.autocomplete(channel, "tournament skip", "number", "") == []


async def test_the_group_is_within_what_discord_takes(server):
    def size(part):
        own = sum(len(str(part.get(key, ""))) for key in ("name", "description", "value"))
        return own + sum(map(size, [*part.get("options", ()), *part.get("choices", ())]))

    tree = server.bot.tree
    group = tree.get_command("tournament").to_dict(tree)
    assert len(group["options"]) <= 25 and size(group) <= 8000
    [reason] = [e for c in group["options"] if c["name"] == "pause" for e in c["options"][:1]]
    assert reason["max_length"] == LONGEST_REASON
