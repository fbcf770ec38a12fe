"""Keep rejected wording out when the learner has come to cut its sentences differently."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import pyarrow.parquet as pq

from nlg_core.reports.curation.decisions import Finder
from nlg_core.reports.curation.model import Rejection
from nlg_core.reports.learn.rank.counts import tokens_of
from nlg_core.reports.learn.sentences.tree import has_content
from nlg_core.reports.model import Template


def reject_recut(
    templates: Sequence[Template], rejections: Sequence[Rejection], learned: Path
) -> Iterator[str]:
    """Hold back what now stands for a rejected text that is gone, and yield a warning for each.

    Such a template shares a word with that text, and most of its sources had all of the text.
    """
    finder = Finder(templates)
    if not (gone := [entry.text for entry in rejections if not finder.like(entry.text)]):
        return
    sources = pq.read_table(learned / "tokens.parquet", columns=["tokens"])["tokens"].to_pylist()
    units = [" ".join(tokens) for tokens in sources]
    uses = pq.read_table(learned / "uses.parquet", columns=["template_id", "unit"]).to_pydict()
    every = Counter(uses["template_id"])
    for text in gone:
        wanted = tokens_of(text)
        words = {token for token in wanted if has_content(token) and token[0] != "{"} or set(wanted)
        having = {unit for unit in set(units) if _has_in_order(unit, wanted)}
        own = Counter(
            key for key, unit in zip(*uses.values(), strict=True) if units[unit] in having
        )
        for template in (t for t in templates if not t.reason and not t.approved):
            key = template.template_id
            if 2 * own[key] >= every[key] > 0 and words.intersection(tokens_of(template.text)):
                template.reason = f'a person rejected "{text}", which its sentences gave before'
                yield (
                    f'The rejection of "{text}" now falls on "{template.text}", '
                    f"from the same sentences. To use that, approve {key}."
                )


def _has_in_order(unit: str, wanted: list[str]) -> bool:
    """By letters, since a tagger and a template part words differently."""
    place = 0
    for token in wanted:
        if (place := unit.find(token, place)) < 0:
            return False
        place += len(token)
    return True
