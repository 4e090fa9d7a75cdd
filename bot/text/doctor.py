"""What `daisychain doctor --play` says on either platform."""

SAMPLE_PLAYERS = ("Test One", "Test Two")
NAME_A_CHANNEL = (
    "--play needs a Discord channel: its link, its id, or its name, as in --play games. Put a name "
    "that begins with # in quotes, or the shell drops it."
)
NO_DISCORD = "Discord is off, so nothing is tried in {channel!r}."
STOPPING = "Interrupted. Removing what the test made; press Ctrl-C again to leave it."
