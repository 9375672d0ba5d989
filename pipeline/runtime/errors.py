"""The error for work that was well asked for, but could not be finished."""


class ShortfallError(RuntimeError):
    """A check failed or a search fell short. The message is one line, and the command exits 1."""
