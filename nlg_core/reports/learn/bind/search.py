"""Search a corpus for all that its writers work out, and give the texts the facts behind it."""

from collections.abc import Sequence

from nlg_core.reports.facts.table import Table
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.context import context_fact
from nlg_core.reports.language.expressions import Facts, inputs
from nlg_core.reports.language.numbers import NumberFormat
from nlg_core.reports.learn.bind.context import Surroundings
from nlg_core.reports.learn.bind.fitting import Formula
from nlg_core.reports.learn.bind.formulas import Example, find_formulas
from nlg_core.reports.learn.bind.mentions import Haystack, Mention
from nlg_core.reports.learn.bind.other_dates import (
    date_candidates,
    find_other_dates,
    unexplained_dates,
)
from nlg_core.reports.learn.bind.resolve import Found
from nlg_core.reports.learn.bind.sources import Sources
from nlg_core.reports.learn.bind.stated import said_fields
from nlg_core.reports.sampling import sample
from nlg_core.settings.reports import ReportSettings

_SEARCHED = 5000  # paragraphs in which formulas are looked for


def search_formulas(
    plain: list[Found],
    around: Surroundings,
    prose: Sequence[str],
    profile: Profile,
    settings: ReportSettings,
) -> list[Formula]:
    """`plain` has each paragraph's mentions of fields as they stand, and `prose` each text."""
    examples = [_example(*found) for found in sample(plain, _SEARCHED)]
    said, records = said_fields(plain, profile), [example.facts for example in examples]
    followed = around.followed(said)
    context = around.candidates(followed, records)
    sources = Sources(Table.of(records, context), profile, said, list(context))
    found = find_formulas(examples, sources)
    if dates := unexplained_dates(plain):
        candidates = date_candidates(profile, followed)
        with around.trying([name for candidate in candidates for name in inputs(candidate)]):
            found += find_other_dates(dates, candidates)
    read = [name for formula in found for name in inputs(formula.expression)]
    # Writers name the last higher period only where it is far enough back.
    spans = (fact for fact in map(context_fact, read) if fact and fact.kind == "period")
    read += [f"{fact.function.replace('since', 'in')}({fact.field})" for fact in spans]
    around.attach([*read, *around.worded(followed, prose)])
    scales = ((name, field.scale) for name, field in settings.fields.items() if field.scale)
    declared = [Formula(name, NumberFormat(times=f"{scale:.15g}")) for name, scale in scales]
    return list(dict.fromkeys(found)) + declared


def _example(hay: Haystack, facts: Facts, taken: list[Mention]) -> Example:
    """A year by itself stays a figure, since it may be a fiscal one."""
    worded = [m for m in taken if isinstance(m.form, str) and m.form != "date:yyyy"]
    figures = [f for f in hay.computed if not any(m.start <= f.start < m.end for m in worded)]
    wording = hay.text
    for start, end, *_ in (m for m in worded if not hay.text[m.start : m.end].islower()):
        wording = wording[:start] + "0" * (end - start) + wording[end:]
    return Example(facts, hay.text, wording, figures, {m.start for m in taken})
