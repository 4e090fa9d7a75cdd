"""The errors that every part may raise to the person at the keyboard."""


class UnusableError(Exception):
    """Input or settings that cannot be used. The message is one line: cause, then remedy."""


class StoreFailedError(UnusableError):
    """A write failed, as on a full disk. Nothing of it was kept."""
