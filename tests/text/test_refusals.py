import re

from bot.text.discord.commands import DESCRIPTIONS
from bot.text.refusals import WITH_SLASH_COMMANDS


def test_discords_refusals_name_only_commands_that_it_has():
    told = " ".join(WITH_SLASH_COMMANDS.values())
    named = set(re.findall(r"`/([a-z ]+)`", told))
    assert "tournament resume" in named
    assert named <= DESCRIPTIONS.keys()
    assert not re.search(r"“(tournament|war) [a-z]+”", told)
