"""Run the real command line against a loopback Discord.

Usage: python -m tests.support.run_on_loopback URL ARGS...
The URL is empty for a command that has no use for Discord.
"""

import os
import signal
import sys

LIFT_PACE, RESTORE_PACE = signal.SIGUSR1, signal.SIGUSR2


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


def _lift_or_restore_pace(signum, _frame):
    """A benchmark opens its thousand matches unpaced, and then measures at the usual pace."""
    from cogs.client import DiscordAdapter

    DiscordAdapter.deliveries_per_second += 1000 if signum == LIFT_PACE else -1000


if __name__ == "__main__":
    from bot.cli import main
    from tests.support import seeded_dice, stepped_clock

    if url := sys.argv[1]:
        point_discord_at(url)
        for each in (LIFT_PACE, RESTORE_PACE):
            signal.signal(each, _lift_or_restore_pace)
    if seed := os.environ.get(seeded_dice.SEED_VARIABLE):
        seeded_dice.install(int(seed))
    if port := os.environ.get(stepped_clock.PORT_VARIABLE):
        stepped_clock.install(int(port))
    main(sys.argv[2:], prog_name="daisychain")
