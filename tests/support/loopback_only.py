"""Keeps tests from the hosts that the settings name by default."""

import re
import socket

# Nothing listens on the discard port.
NOWHERE = "http://127.0.0.1:9"
NO_BLUESKY = {"DAISYCHAIN_BLUESKY__SERVICE": NOWHERE, "DAISYCHAIN_BLUESKY__PLC": NOWHERE}
"""For a child process, unless its test gives others."""


def refuse_lookups():
    """Let this process resolve no name but localhost."""
    look_up = socket.getaddrinfo

    def guarded(host, *args, **options):
        name = host.decode() if isinstance(host, bytes) else host or ""
        if not re.fullmatch(r"localhost|[\d.]*|.*:.*", name):
            raise socket.gaierror(socket.EAI_NONAME, f"tests look up no name: {name}")
        return look_up(host, *args, **options)

    socket.getaddrinfo = guarded
