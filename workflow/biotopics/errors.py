"""The error that users can mend themselves."""


class InputError(ValueError):
    """Bad input. The message names the file, the place, the cause and the remedy."""
