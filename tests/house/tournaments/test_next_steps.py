from bot.model.outcomes import MatchUpdate, Reason
from bot.model.people import Platform
from bot.model.tournaments import Event
from bot.text import next_steps, protocol
from bot.text.bluesky.matches import match_post
from bot.text.bluesky.names import NameStyle
from bot.text.names import in_text
from bot.text.reports import TextStyle
from bot.text.tournaments import report_tournament
from tests.house.tournaments.test_running import begin, state


async def test_a_loser_is_told_that_they_are_still_in_and_then_out(club):
    tournament = await begin(club, "double", ["ann", "bob", "cy", "di"])
    told = []
    for _ in range(2):
        _, matches = await state(club, tournament)
        for name in ("ann", "bob"):
            await club.say(name, "ready")
        await club.wait(181)
        for match in matches:
            told += next_steps.after(await club.reload(match), in_text)
    assert "di is still in, with more to play." in told
    assert "di is out of the tournament." in told


async def test_each_swiss_rounds_bye_is_told_once(club):
    await begin(club, "swiss 3 rounds", ["ann", "bob", "cy"])
    for _ in range(4):
        await club.wait(181)
    byes = [e.about for e in club.adapter.shown if getattr(e, "event", None) is Event.BYE]
    assert sorted(person.name for (person,) in byes) == ["ann", "bob", "cy"]


async def test_a_muted_player_is_promised_no_call(club):
    await club.say("olga", "tournament create in 2h")
    await club.say("ann", "mute")
    style = TextStyle(Platform.BLUESKY, in_text)
    for name, is_promised in (("ann", False), ("bob", True)):
        [words] = report_tournament(await club.say(name, "join"), style).head
        assert ("I'll call you" in words) is is_promised


async def test_a_long_name_is_refused_and_a_name_can_be_changed_alone(club):
    refusal = await club.say("olga", f"tournament create in 2h named {'x' * 51}")
    assert refusal.reason is Reason.NAME_NOT_USABLE
    await club.say("olga", "tournament create called Friday Night Dice every friday 7pm")
    assert (await club.say("olga", "bracket")).tournament.plan.name == "Friday Night Dice"
    for words, name in (("named 'Al's Cup'", "Al's Cup"), ("no name", "")):
        assert (await club.say("olga", f"tournament edit {words}")).tournament.plan.name == name


async def test_a_pledge_links_to_its_event_and_a_seat_still_reads_it(club):
    tournament, [match] = await state(club, await begin(club, "daisy", ["ann", "bob"]))
    naming = NameStyle(site="https://dice.example", event_url="https://bsky.app/profile/x/post/y")
    post = match_post(MatchUpdate(match), naming)
    links = [facet["features"][0]["uri"] for facet in post.facets]
    assert links == [naming.event_url, f"{naming.site}/t/{tournament.id}"]
    assert post.fits
    assert protocol.read(post.text).is_bracket
