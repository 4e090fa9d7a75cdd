"""A refused notice goes out as soon as its place may be open, though no event says so."""

import pytest

from bot.model.daily import ChooseDailyChannel, DailyPost
from bot.model.outbox import UnreachablePlaceError
from bot.model.people import Obstacle, Platform
from tests.support.daily import open_daily_club


@pytest.fixture
async def club(tmp_path):
    async with open_daily_club(tmp_path / "store.db") as club:
        yield club


def posts(club):
    return [each for each in club.discord.shown if isinstance(each, DailyPost)]


def refuse_the_post(entry):
    if isinstance(entry.notice.outcome, DailyPost):
        raise UnreachablePlaceError(Obstacle.CANNOT_VIEW)


async def test_it_is_tried_again_when_the_bot_has_been_away(club):
    club.discord.trouble = refuse_the_post
    await club.send("olga", ChooseDailyChannel("10"))
    await club.wait(1)
    club.discord.trouble = lambda entry: None
    await club.wait(60)
    assert posts(club) == []
    club.discord.up_since = club.clock()
    await club.wait(1)
    assert len(posts(club)) == 1


@pytest.mark.parametrize(("server", "sent"), [("1", 1), ("2", 0)])
async def test_it_is_tried_again_if_its_server_changed_while_refusing(club, server, sent):
    deliver = club.discord.deliver

    async def refuse_too_late(entry):
        if isinstance(entry.notice.outcome, DailyPost):
            club.discord.deliver = deliver
            await club.house.note_access_change(Platform.DISCORD, server, ())
        refuse_the_post(entry)

    club.discord.deliver = refuse_too_late
    await club.send("olga", ChooseDailyChannel("10"))
    await club.wait(1)
    await club.wait(1)
    assert len(posts(club)) == sent
