"""Hold back the templates that break the editorial rules of `[settings]`."""

import re
from collections.abc import Iterator, Sequence

from nlg_core.reports.curation.model import Rules
from nlg_core.reports.curation.written import literal_words
from nlg_core.reports.fields.pairs import name_words
from nlg_core.reports.language.template import escape, parse_parts, slots_of
from nlg_core.reports.model import Style, Template

_BIAS = {"shorter": -1.0, "neither": 0.0, "longer": 1.0}
_OPINIONS = frozenset(
    """acclaimed admirable amazing attractive awful bad beautiful best brilliant celebrated charming
    cheap decent delicious disappointing distinguished encouraging excellent exceptional expensive
    famous fantastic fine good great healthy ideal impressive innovative leader leading lovely
    mediocre nice notable outstanding perfect pleasant poor popular prestigious prominent remarkable
    renowned respected robust solid stellar strong successful superb terrible unfortunately weak
    wonderful worst""".split()  # noqa: SIM905
)
_SUBORDINATE = re.compile(
    r"\b(?:which|who|whom|whose|where|when|while|whereas|although|though|because|unless|if)\b"
    r"|\w that (?:is|are|was|were|has|have|had|\w+(?:s|ed))\b"  # a pub that serves
    r"|(?:,|\bafter) (?!including|excluding|during)\w{2,}ing (?!margin|profit|income|cost)"
    r"|_\)?, (?:an?|one of) [^,]*, ",  # X, a leader in the industry, sells
    re.IGNORECASE,
)


def apply_rules(templates: Sequence[Template], style: Style, rules: Rules) -> Iterator[str]:
    """Set the reasons and the style. Yields a warning where a rule overrides a person's word."""
    style.length_bias = _BIAS[rules.prefer]
    for template in templates:
        if template.reason is None and (reason := broken_rule(template, rules)):
            template.reason = reason
            if template.approved:
                yield f'"{template.text}" is approved, but not used: {reason}.'
    for section in style.sections:
        for text in section.texts():
            if word := _banned(text, (), rules.ban):
                yield f'The banned "{word}" stays in the fixed text of "{section.heading}".'


def broken_rule(template: Template, rules: Rules) -> str | None:
    """Why the rules keep a template out. An approved one answers only to the banned words."""
    if word := _banned(template.text, template.predicates, rules.ban):
        return f'"{word}" is banned'
    if template.approved:
        return None
    if "subjective" in rules.drop and (word := _opinion(template.text)):
        return f'"{word}" is subjective'
    if "subordinate" in rules.drop and _SUBORDINATE.search(_outline(template.text)):
        return "it has a subordinate clause"
    return "only approved templates are used" if rules.only_approved else None


def _banned(text: str, lemmas: Sequence[str], banned: Sequence[str]) -> str | None:
    words = f" {' '.join([*literal_words(text), '_', ' _ '.join(lemmas)])} " if banned else ""
    return next((b for b in banned if f" {' '.join(literal_words(escape(b)))} " in words), None)


def _opinion(text: str) -> str | None:
    """A word of opinion that isn't just the name of a field: "best time"."""
    labels = {word for slot in slots_of(text) for word in name_words(slot.expression)}
    return next((w for w in literal_words(text) if w in _OPINIONS and w not in labels), None)


def _outline(text: str) -> str:
    return "".join(part if isinstance(part, str) else "_" for part in parse_parts(text))
