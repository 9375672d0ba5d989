"""The error that means "the user can mend this". It is in the lowest layer, for all to raise."""


class InputError(ValueError):
    """Bad usage or input. The message is one line for the user, and the command exits 2."""
