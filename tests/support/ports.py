"""A port for a server that starts later, or starts again."""

import socket
from contextlib import contextmanager


@contextmanager
def reserved_port():
    """Stay bound without listening, so that a server may take the port and nobody is dealt it."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]
