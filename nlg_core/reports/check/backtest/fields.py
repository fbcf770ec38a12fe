"""Said names as the fields that a person knows."""

from collections.abc import Iterable

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import field_of
from nlg_core.reports.model import fields_behind


def fields_said(names: Iterable[str], profile: Profile) -> set[str]:
    """The fields behind some formulas and comparisons, with one name for all items of a group."""
    return {profile.general(field_of(read)) for name in names for read in fields_behind(name)}
