"""Errors whose message is meant for the user, and is shown without a traceback."""


class PhrasemillError(Exception):
    """A run, a record or a gate failed. The message gives the cause and the remedy."""

    exit_code = 1


class InputError(PhrasemillError):
    """The call is wrong, or a file or setting can't be used."""

    exit_code = 2
