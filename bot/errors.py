"""The one error that every part may raise to the person at the keyboard."""


class UnusableError(Exception):
    """Input or settings that cannot be used. The message is one line: cause, then remedy."""
