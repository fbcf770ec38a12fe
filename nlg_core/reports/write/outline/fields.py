"""Hold an outline to the fields that the project has."""

import re

from nlg_core.errors import InputError
from nlg_core.reports.curation.fields import Fields
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.outline.nodes import For, Outline, walk
from nlg_core.reports.language.template import Slot
from nlg_core.settings.reports import ReportSettings


def fit_fields(
    outline: Outline, learned: Profile, settings: ReportSettings
) -> tuple[Profile, list[str]]:
    """The bank's profile with the outline's tables and new fields, and doubts about its values.

    Raises `InputError` at a slot or a test that no record could fill.
    """
    profile = Profile.model_validate(learned.model_dump())
    profile.names.tables = outline.tables
    profile.written = profile.written or not profile.fields
    if settings.derived:
        from nlg_core.reports.fields.derived import inputs_of

        profile.derived_from = inputs_of(settings.derived)
    fields, doubts = Fields(profile, settings, learned=not profile.written), []
    # Without a corpus, a field's first use gives its type, and a format says the most about that.
    for offset, use in sorted(outline.uses, key=lambda found: _plainness(found[1])):
        try:
            fields.admit_use(use)
        except InputError as error:
            raise outline.source.error(_of_name(outline, offset, error), error) from None
        line = outline.source.position(offset)[0]
        doubts += [(line, doubt) for doubt in fields.doubts(_tests_of(use, outline, profile))]
    for group in {node.group for node, _ in walk(outline.lines) if isinstance(node, For)}:
        if profile.written and group in profile.fields:
            profile.fields[group].type = "rows"
    return profile, [f"Line {line}: {doubt}" for line, doubt in sorted(set(doubts))]


def _plainness(use: Slot | Condition) -> int:
    if isinstance(use, Slot):
        return 0 if use.steps else 2
    return 1 if use.operator[0] in "<>" else 2


def _tests_of(use: Slot | Condition, outline: Outline, profile: Profile) -> list[Condition]:
    """A table may serve several fields, so only a key that none has is doubted.

    A bare name tests for 'no', which any field may lack.
    """
    if isinstance(use, Condition):
        return [use] * (use.values != ("no",))
    table, fields = outline.tables.get(use.step("name") or "", ()), profile.fields.values()
    keys = tuple(key for key in table if not any(key in field.folded_values for field in fields))
    return [Condition(use.expression, "in", values=keys)] if keys else []


def _of_name(outline: Outline, offset: int, error: InputError) -> int:
    """Where the name that a message quotes stands, if it is in this slot or tag."""
    text = outline.source.text[offset:].partition("}")[0]
    quoted = re.search(r"'(\w+)'", str(error))
    found = quoted and re.search(rf"\b{quoted[1]}\b", text)
    return offset + (found.start() if found else 0)
