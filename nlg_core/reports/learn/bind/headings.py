"""Write headings as templates, so that "Alder Fund, March 2024" is one section in every text."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.expressions import getter
from nlg_core.reports.language.template import Slot, escape
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.formats import Example, Formats, learn_formats, learn_spellings
from nlg_core.reports.learn.bind.mentions import Haystack, Mention, find_mentions
from nlg_core.reports.learn.bind.resolve import longest
from nlg_core.reports.learn.bind.texts import Text

Found = list[tuple[Mention, Example]]


class Headings:
    """The texts that have each heading, and the fields that they print under it."""

    def __init__(self, texts: Sequence[Text]) -> None:
        self.size = len(texts)
        self.having: dict[str, set[int]] = defaultdict(set)
        self._printed: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
        for number, text in enumerate(texts):
            for sentence in text.sentences:
                self.having[sentence.section].add(number)
                for slot in (word.slot for word in sentence.words if word.slot):
                    self._printed[sentence.section][slot.expression].add(number)

    def stands_in(self, heading: str, *others: str) -> bool:
        """Whether texts have one heading in place of others, with the same fields under it."""
        own, printed = self.having[heading], self._printed[heading]
        beside = sum(len(own & self.having[other]) for other in others)
        shared = (texts for name, texts in printed.items() if name in self._printed[others[0]])
        same = sum(map(len, shared)) > thresholds.MOSTLY * sum(map(len, printed.values()))
        return same and beside < thresholds.SELDOM * len(own)

    def giving_the_same(self, heading: str) -> set[int]:
        """The texts that print a field elsewhere which those with a heading keep under it."""
        found: set[int] = set()
        for name, texts in self._printed[heading].items():
            others = (own for other, own in self._printed.items() if other != heading)
            elsewhere = set[int]().union(*(own.get(name, ()) for own in others))
            usual = len(texts) >= thresholds.USUAL * len(self.having[heading])
            if usual and len(texts & elsewhere) < thresholds.SELDOM * len(texts):
                found |= elsewhere
        return found


def bind_headings(texts: Sequence[Text], profile: Profile, declared: Iterable[str]) -> None:
    """Replace each sentence's heading, as it was written, with the name of its section.

    Headings that differ only in case or by a closing comma are one.
    """
    found = [
        {heading: _values_in(heading, text, profile) for heading in _headings(text)}
        for text in texts
    ]
    examples = [e for own in found for values in own.values() for _, e in values]
    formats = learn_formats(examples)
    titled = (e for e in examples if "title" in formats.get(e[:2], ()) and not e.written.isupper())
    profile.names.spelt = learn_spellings(titled) | profile.names.spelt
    templates = [{h: _template(h, values, formats) for h, values in own.items()} for own in found]
    spellings = Counter(template for own in templates for template in own.values())
    usual = {_plain(template): template for template, _ in reversed(spellings.most_common())}
    for text, own in zip(texts, templates, strict=True):
        for sentence in text.sentences:
            sentence.section = usual[_plain(own[sentence.section])]
    _drop_openers(texts, {_plain(escape(heading)) for heading in declared})


def _drop_openers(texts: Sequence[Text], declared: set[str]) -> None:
    """A headline or a greeting names no section, unless it is the one that writers keep to."""
    openers, under = list(map(_before_the_prose, texts)), Headings(texts)
    headings = {h for own in openers for h in own if _plain(h) not in declared} - {""}
    rare = {h for h in headings if len(under.having[h]) < thresholds.SECTION * len(texts)}
    _drop(texts, [own & rare for own in openers])
    under, usual = Headings(texts), headings - rare
    others = [h for h in ("", *usual) if len(under.having[h]) >= thresholds.SELDOM * len(texts)]
    rivalled = {heading for heading in usual if any(under.stands_in(h, heading) for h in others)}
    _drop(texts, [own & rivalled for own in openers])


def _drop(texts: Sequence[Text], headings: list[set[str]]) -> None:
    for text, own in zip(texts, headings, strict=True):
        for sentence in (sentence for sentence in text.sentences if sentence.section in own):
            sentence.section = ""


def _headings(text: Text) -> list[str]:
    return list(dict.fromkeys(sentence.section for sentence in text.sentences))


def _before_the_prose(text: Text) -> set[str]:
    """The headings that no whole sentence comes before."""
    found = set()
    for sentence in text.sentences:
        found.add(sentence.section)
        if sentence.words[-1].text[-1] in ".!?":
            break
    return found


def _plain(template: str) -> str:
    return template.casefold().removesuffix(",")


def _values_in(heading: str, text: Text, profile: Profile) -> Found:
    found = find_mentions(Haystack(heading), text.facts, profile.names) if heading else []
    mentions = (m for m, *_ in longest([m for m in found if isinstance(m.form, str) and m.exact]))
    return [(mention, _example(mention, heading, text)) for mention in mentions]


def _example(mention: Mention, heading: str, text: Text) -> Example:
    value, written = getter(mention.expression)(text.facts), heading[mention.start : mention.end]
    return Example(mention.expression, mention.form, value or "", written, not mention.start)


def _template(heading: str, values: Found, formats: Formats) -> str:
    written, position = "", 0
    for mention, example in values:
        steps = formats.get(example[:2], (str(mention.form),))
        written += escape(heading[position : mention.start]) + str(Slot(mention.expression, steps))
        position = mention.end
    return written + escape(heading[position:])
