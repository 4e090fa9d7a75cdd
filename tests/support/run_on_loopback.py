"""Run the real command line against a loopback Discord.

Usage: python -m tests.support.run_on_loopback URL ARGS...
"""

import os
import sys


def point_discord_at(url):
    # Imported here because a process pool's workers load this module too.
    from discord.gateway import DiscordWebSocket
    from discord.http import Route
    from discord.state import ConnectionState
    from yarl import URL

    # The webhook adapter, which answers interactions, builds its addresses with this class too.
    Route.BASE = f"{url}/api/v10"
    DiscordWebSocket.DEFAULT_GATEWAY = URL(url).with_scheme("ws") / "gateway"

    set_up = ConnectionState.__init__

    def set_up_without_waiting_for_guilds(self, **options):
        set_up(self, **options | {"guild_ready_timeout": 0.05})

    ConnectionState.__init__ = set_up_without_waiting_for_guilds


if __name__ == "__main__":
    from bot.cli import main
    from tests.support import stepped_clock

    point_discord_at(sys.argv[1])
    if port := os.environ.get(stepped_clock.PORT_VARIABLE):
        stepped_clock.install(int(port))
    main(sys.argv[2:], prog_name="daisychain")
