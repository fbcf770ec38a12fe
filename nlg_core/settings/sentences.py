"""The `[sentences]` table of the project file."""

from nlg_core.settings.base import Settings


class SentenceSettings(Settings):
    """How a sentence bank is learned and searched."""
