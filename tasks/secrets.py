"""Database addresses that are kept in Prefect blocks."""

from typing import cast

from prefect.blocks.system import Secret

from nlg_core.errors import InputError


def load_secret(name: str) -> str:
    """The value of a Secret block."""
    try:
        block = cast("Secret[str]", Secret.load(name))  # a coroutine only in async code
    except ValueError:
        raise InputError(
            f"Prefect has no Secret block named '{name}'. Create it with the database's URL."
        ) from None
    return str(block.get())
