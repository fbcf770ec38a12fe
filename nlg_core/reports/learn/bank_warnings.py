"""What a person should know of a report bank before trusting it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.template import slots_of
from nlg_core.reports.model import Style, Template
from nlg_core.tag.entailment_files import NAME

FEWEST_RECORDS = 50
_MOST_NAMED = 30


def about_the_corpus(records: int, disagreements: int, profile: Profile) -> Iterator[str]:
    if 0 < records < FEWEST_RECORDS:
        yield (
            f"The corpus is thin: {records} record(s), where about {FEWEST_RECORDS} are needed to "
            "tell neutral wording from claims. Add texts, declare wording, or write templates."
        )
    if profile.by_type:
        yield (
            "The corpus has no records, so slots are entity types, and the bank can't know what "
            "role a value has (a place of birth, or of death). Review its templates."
        )
    elif disagreements:
        yield (
            f"{disagreements} figure(s) in the corpus disagree with their record. "
            "See the table disagreements."
        )


def about_synonyms(problem: str) -> Iterator[str]:
    if problem:
        yield (
            f"Wordings were not pooled as synonyms, so the bank says less. The entailment model "
            f"can't be loaded: {problem}. Run `phrasemill models get {NAME}`, and build again."
        )


def about_declared_wording(rows: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    for row in (row for row in rows if row["declared"] and not row["support"]):
        yield (
            f'No text has the declared wording "{row["wording"]}" where {row["condition"]}. '
            "Check the words, and the scale of the number."
        )


def about_the_reports(
    templates: Sequence[Template], unsayable: Sequence[str], style: Style
) -> Iterator[str]:
    usable = [template for template in templates if template.reason is None]
    if not usable:
        yield "No template is usable. Approve or write some with `phrasemill curate`."
    if unsayable:
        names = ", ".join(unsayable[:_MOST_NAMED]) + " and more" * (len(unsayable) > _MOST_NAMED)
        yield (
            f"No template can say: {names}. The views unsayable_fields and held_back show why, "
            "and `phrasemill curate` approves or adds one."
        )
    filled = {heading for template in usable for heading in template.sections}
    if empty := [
        s.heading for s in style.sections if not s.fixed and s.heading not in {"", *filled}
    ]:
        yield (
            "These sections say nothing that a field supports, and are left out: "
            f"{', '.join(empty)}. To keep one, give its `text` under [reports.sections]."
        )
    if doubtful := [s.heading for s in style.sections if s.heading and s.headings == {}]:
        yield (
            "Only some texts have these headings, and no field says which, so they are left out, "
            f"as is any fixed text under them: {', '.join(doubtful)}. To keep one in every report, "
            "name it under [reports.sections]."
        )
    always = (s for s in style.sections if s.fixed and s.headings is None)
    if fixed := [s.heading for s in always if not any(map(slots_of, s.fixed))]:
        yield f"These sections are repeated word for word in every report: {', '.join(fixed)}."
