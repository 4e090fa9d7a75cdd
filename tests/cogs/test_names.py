import pytest
import regex

from bot.model.people import Person
from bot.pictures.cards import draw_card
from bot.pictures.frame import CardPlayer
from bot.text.names import ISOLATED, RIGHT_TO_LEFT
from cogs.views.markdown import escape, mention, name
from cogs.views.thread_titles import thread_title
from tests.support.names import ARABIC, HEBREW, ZALGO, called, isolate
from tests.support.simulated import text


async def test_a_match_between_right_to_left_names(server, monkeypatch):
    drawn, run = [], server.workers.run

    async def noting(job, *args):
        drawn.extend([args] if job is draw_card else [])
        return await run(job, *args)

    monkeypatch.setattr(server.workers, "run", noting)
    server.alice = server.member("mo_99", nick=f"\u202e{ARABIC}")
    server.bob = server.member("sarah.k", nick=HEBREW)
    made = await server.slash(server.alice, "daisy challenge", user=server.bob, target=10)
    await server.click(server.bob, made.response, "Accept")
    await server.restart()
    await server.wait(61)
    await server.wait(180)
    (result,) = server.marked("Result")

    [(game, players, match_id)] = drawn
    by_username = tuple(
        CardPlayer(*each)
        for each in zip(("mo_99", "sarah.k"), (player.glaze for player in players), strict=True)
    )
    assert draw_card(game, players, match_id).png == draw_card(game, by_username, match_id).png

    verified = await server.slash(server.carol, "verify", link=match_id)
    shown = [
        text(result),
        text(verified.followups[-1] if verified.followups else verified.response),
        server.room.name,
    ]
    for words in shown:
        assert isolate(ARABIC) in words
        assert isolate(HEBREW) in words
    for words in [*shown, *map(text, [*server.channel.history(), *server.room.history()])]:
        outside = ISOLATED.sub("", words)
        assert not RIGHT_TO_LEFT.search(outside)
        assert not regex.search(r"\p{Bidi_Control}", outside)


async def test_the_leaderboard_has_the_username_of_a_blank_name(server):
    server.bob = server.member("ghost", nick="\u3164")
    await server.start(target=10)
    await server.play_out()
    assert "ghost" in text((await server.slash(server.carol, "leaderboard")).response)


def test_a_mention_is_isolated_when_discord_will_show_it_from_the_right():
    assert (mention(called("ann")), mention(called(ARABIC))) == ("<@1>", isolate("<@1>"))


def test_an_isolated_name_is_still_no_markup():
    assert name(called(f"*{ARABIC}*")) == isolate(rf"\*{ARABIC}\*")
    assert escape(isolate("a\u202eb\n")).split() == ["a", "b"]


@pytest.mark.parametrize(
    ("person", "shown"),
    [
        (called("a\u202eb\nc\u200b"), "ab c"),
        (called("@everyone"), "＠everyone"),
        (called("*髙橋*"), "*髙橋*"),
        (called(ARABIC), isolate(ARABIC)),
        (called(ZALGO), "user_1"),
        (called("\u3164"), "user_1"),
        (called("😀" * 32), "user_1"),
        (called("🇯🇵" * 16, ""), "🇯🇵" * 11 + "…"),
    ],
)
def test_thread_titles_are_clean_and_name_both(person: Person, shown):
    assert thread_title("Daisy: ", [person, person]) == f"Daisy: {shown} v {shown}"
