"""A thread that the bot has begun, before it has heard that its post landed."""

from tests.support.network_table import answer, lost, up


async def start_bracket(table, people, fault):
    made = await table.mention(people[0], "tournament create daisy to 100 in 2h")
    for person in people:
        await table.say(person, made, "join")
    # The answer to the organiser, and the pledge.
    table.line.inject("putRecord", fault, times=2)
    people[0].reply(made, "tournament start")
    await table.step()
    return made


async def retry(table):
    """Hear what was said before the pledge is put again, and then let every wait pass."""
    for seconds in (0, 5, 5):
        await table.step(seconds)


def pledges(bot):
    return [post for post in bot.posts() if "both reply" in post.text]


async def test_players_may_answer_a_pledge_whose_put_timed_out(table, bot, alice, bob):
    await start_bracket(table, [alice, bob], lost(landed=True))
    (pledge,) = pledges(bot)
    first, second = (person.reply(pledge, "ready") for person in (alice, bob))
    await retry(table)
    assert "is ready" in bot.replies_to(first)[0].text
    (start,) = bot.replies_to(second)
    assert "your turn" in (await table.say(up(start, alice, bob), start, "roll")).text
    assert pledges(bot) == [pledge]


async def test_news_waits_for_the_post_that_begins_its_thread(table, bot, alice, bob):
    made = await start_bracket(table, [alice, bob], answer(503))
    alice.reply(made, "tournament end")
    await retry(table)
    (pledge,) = pledges(bot)
    (closing,) = bot.replies_to(pledge)
    assert "this match is off" in closing.text
