import pytest

from bot.errors import UnusableError
from cogs.channel_lookup import read_channel

ID = 1234567890123456789
PATH = f"channels/987654321098765432/{ID}"


def test_a_channel_is_read_as_people_give_it():
    for given in (
        f" {ID}\n",
        f"#{ID}",
        f"<#{ID}>",
        f"https://discord.com/{PATH}",
        f"<https://canary.discord.com/{PATH}/{ID + 1}>",
        f"discordapp.com/{PATH}/",
    ):
        assert read_channel(given) == ID
    assert list(map(read_channel, ["#games", "# games", "2027"])) == ["games", "games", "2027"]


@pytest.mark.parametrize(
    ("given", "said"),
    [
        (f"https://discord.com/channels/@me/{ID}", "direct message"),
        ("https://discord.gg/abc", "not a link to a server's channel"),
    ],
)
def test_other_links_are_refused(given, said):
    with pytest.raises(UnusableError, match=said):
        read_channel(given)
