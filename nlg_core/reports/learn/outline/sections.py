"""Learn a corpus's sections, and of which records each heading and each fixed text is true."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import groupby
from statistics import mean

import numpy as np

from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import any_of, write_conditions
from nlg_core.reports.language.template import escape
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.headings import Headings
from nlg_core.reports.learn.bind.texts import Sentence, Text
from nlg_core.reports.learn.rules.evidence import Evidence
from nlg_core.reports.learn.rules.rules import Population, RuleFinder
from nlg_core.reports.model import Section

_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_MONTH = re.compile(rf"\b(?:{'|'.join(english.MONTHS).replace('|May', '')})\b(?! \d{{4}})")


class Sections:
    """`usual` has those that enough texts have, in their order, with any fixed text.

    Lest anything be said twice, headings that stand in place of each other name one section, and
    fixed text belongs to its own wherever it stands. Each sentence's `section` is set to match.
    """

    def __init__(self, texts: Sequence[Text], subject: str | None, declared: Collection[str]):
        self._written = Headings(texts)
        self._groups = _group(self._written, declared)
        names = {heading: name for name, group in self._groups.items() for heading in group}
        for sentence in (sentence for text in texts for sentence in text.sentences):
            sentence.section = names.get(sentence.section, sentence.section)
        self._merged = Headings(texts)
        self._divided = {
            n for n, text in enumerate(texts) if len({s.section for s in text.sentences}) > 1
        }
        self._with_fixed: dict[str, set[int]] = {}  # the texts that have each section's
        self.usual = [Section(heading=heading) for heading in _in_order(texts)]
        for section in (section for section in reversed(self.usual) if section.heading):
            self._find_fixed(section, texts, subject)

    def _find_fixed(self, section: Section, texts: Sequence[Text], subject: str | None) -> None:
        having = sorted(self._merged.having[section.heading])
        under = [[s for s in texts[n].sentences if s.section == section.heading] for n in having]
        bodies = [_paragraphs(sentences, subject) for sentences in under]
        body, count = Counter(bodies).most_common(1)[0]
        everywhere = count >= max(thresholds.FEWEST, thresholds.RIGHT * len(having))
        if not (body and everywhere) or _is_dated(" ".join(body), texts):
            return
        section.fixed, self._with_fixed[section.heading] = list(body), set()
        wanted = {_template(sentence, subject).strip() for sentence in under[bodies.index(body)]}
        for number, text in enumerate(texts):
            own = [(sentence, _template(sentence, subject).strip()) for sentence in text.sentences]
            # With nothing else under another heading, it is that heading's fixed text.
            others = {sentence.section for sentence, found in own if found not in wanted}
            places = {sentence.section for sentence, found in own if found in wanted}
            if wanted <= {found for _, found in own} and places <= {section.heading, "", *others}:
                self._with_fixed[section.heading].add(number)
                for sentence in (sentence for sentence, found in own if found in wanted):
                    sentence.section = section.heading

    def learn_headings(self, section: Section, evidence: Evidence, finder: RuleFinder) -> None:
        """A heading is a claim like any other: "Overdue" may stand where others have "To pay"."""
        name = section.heading
        if section.fixed:
            uses, chances = {name: self._with_fixed[name]}, set(range(self._written.size))
        else:
            uses = {h: self._written.having[h] for h in self._groups.get(name, [name]) if h}
            # A text with no headings at all is no evidence against one.
            chances = self._merged.giving_the_same(name) & self._divided | self._merged.having[name]
        rules = ((h, _rule(texts, chances, evidence, finder)) for h, texts in uses.items())
        found = {heading: rule for heading, rule in rules if rule is not None}
        if found != {name: ""} and (name or found):
            section.headings = found


def _in_order(texts: Sequence[Text]) -> list[str]:
    places: dict[str, list[float]] = defaultdict(list)
    for text in texts:
        headings = list(dict.fromkeys(sentence.section for sentence in text.sentences))
        for place, heading in enumerate(headings):
            places[heading].append(place / len(headings))
    fewest = max(thresholds.FEWEST, thresholds.SELDOM * len(texts))
    usual = (h for h, found in places.items() if len(found) >= min(fewest, len(texts)))
    return sorted(usual, key=lambda heading: mean(places[heading]))


def _group(under: Headings, declared: Collection[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for heading in sorted(under.having, key=lambda heading: -len(under.having[heading])):
        hosts = () if heading.casefold() in declared else groups.values()
        if group := next((own for own in hosts if under.stands_in(heading, *own)), None):
            group.append(heading)
        elif len(under.having[heading]) >= thresholds.SELDOM * under.size:
            groups[heading] = [heading]
    return groups


def _rule(uses: set[int], chances: set[int], evidence: Evidence, finder: RuleFinder) -> str | None:
    """The conditions under which nearly all texts with a chance have a use, if there are any."""
    wholes = np.flatnonzero(evidence.kinds == 0)
    used, could = (evidence.flags(wholes[sorted(texts)]) for texts in (uses, chances))
    everyone = Population(evidence.flags(wholes), finder)
    leaves = list(finder.leaves(np.flatnonzero(used), everyone, finder.costs(frozenset())))
    options = []
    for leaf in leaves:
        inside = everyone.flags & evidence.meet(leaf.conditions)
        rows = np.flatnonzero(inside & used)
        if len(rows) >= max(thresholds.FEWEST, thresholds.RIGHT * np.sum(inside & could)):
            options.append([c for f, own in leaf.tests.items() for c in f.seen_in(own, rows)])
    if len(options) == len(leaves):
        return ""
    return write_conditions(any_of(options)) if options else None


def _is_dated(body: str, texts: Sequence[Text]) -> bool:
    """Whether a text is some period's, however often it was pasted. "The Act of 1991" is not."""
    periods = [int(year) for text in texts for year in _YEAR.findall(text.record.period or "")]
    recent = min(periods, default=0) - 1
    return bool(_MONTH.search(body)) or any(int(year) >= recent for year in _YEAR.findall(body))


def _paragraphs(sentences: list[Sentence], subject: str | None) -> tuple[str, ...]:
    paragraphs = groupby(sentences, lambda sentence: sentence.paragraph)
    return tuple("".join(_template(s, subject) for s in own).strip() for _, own in paragraphs)


def _template(sentence: Sentence, subject: str | None) -> str:
    return "".join(
        " " * word.space
        + (str(word.slot) if word.slot and word.slot.expression == subject else escape(word.text))
        for word in sentence.words
    )
