"""The failures that a user can mend. Each message names the cause and, where known, the mend."""


class KGError(Exception):
    """The root of every expected failure."""


class UsageError(KGError):
    """The call itself is wrong; a command exits 2."""


def notify(message: str) -> None:
    """Tell of what is no failure. It goes to standard error, unless a program sets up logging."""
    import logging

    logging.getLogger("kg").warning(message)
