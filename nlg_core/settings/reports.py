"""The `[reports]` table of the project file."""

from nlg_core.settings.base import Settings


class ReportSettings(Settings):
    """How a report bank is learned and used."""
