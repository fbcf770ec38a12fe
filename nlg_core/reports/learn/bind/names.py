"""Learn which field is the subject, and how names are shortened and take "the"."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, dropwhile, islice, pairwise

from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language.english import FUNCTION, LEGAL_WORDS, PREPOSITIONS
from nlg_core.reports.language.expressions import Facts
from nlg_core.reports.language.names import name_keys
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.mentions import Mention
from nlg_core.reports.learn.bind.resolve import Found
from nlg_core.reports.learn.bind.texts import Text, Word

Nouns = set[tuple[str, str]]  # a field, and a word after it

_NAME_STEPS = {"name", "remark", "split", "flip", "title", "title:words"}
_BEFORE_A_NOUN = ("DT", "NN", "JJ", "PO", "PR", "CD", "``", "-L")  # tags after which no "the" comes


def find_subject(texts: Sequence[Text], profile: Profile) -> str | None:
    """The name that most texts give first, and then make a subject or come back to most."""
    named: Counter[str] = Counter()
    subjects, said, classed, lowered = (Counter[str]() for _ in range(4))
    values: dict[str, set[str]] = defaultdict(set)
    for text in texts:
        words = [word for sentence in text.sentences for word in sentence.words]
        slots = [(word.slot.expression, word) for word in words if word.slot]
        first = text.sentences[0].words if text.sentences else []
        named.update({word.slot.expression for word in first if word.slot})
        mentions = Counter(name for name, _ in slots)
        subjects.update(name for name, count in mentions.items() if count > 2)
        governed = {id(word) for before, word in pairwise(words) if before.tag in ("IN", "TO")}
        for own in (sentence.words for sentence in text.sentences):
            nouns = (own[w.head] for w in own if w.relation == "det" and _is_a(w) and w.head >= 0)
            classed.update(noun.slot.expression for noun in nouns if noun.slot)
        said.update(mentions)
        # A parser takes the end of "in Ames, Iowa was" for a subject.
        triples = zip(words, words[1:], words[2:], strict=False)
        governed |= {id(word) for first, mark, word in triples if first.slot and mark.text == ","}
        for name, word in slots:
            leads = word.relation.startswith(("nsubj", "nmod:poss"))
            subjects[name] += leads and id(word) not in governed
            values[name].add(word.text.casefold())
            lowered[name] += word.text.islower() and str(text.facts.get(name, "")).istitle()
    entities = {(text.record.entity or "").casefold() for text in texts}
    fewest = min(8, len(entities) if entities != {""} else len(texts) / 4)  # fewer is a class
    candidates = [
        name
        for name, field in profile.fields.items()
        if field.type in ("text", "category") and named[name] >= 0.5 * len(texts)
        # "A van" is one of a class, and so is "the driver" for `Driver`.
        if max(classed[name], lowered[name]) < thresholds.SLIP * said[name]
        if values[name] & entities
        or (len(values[name]) >= fewest and subjects[name] >= 0.2 * len(texts))
    ]
    return max(candidates, key=lambda name: subjects[name], default=None)


def _is_a(word: Word) -> bool:
    return not word.slot and word.text.lower() in ("a", "an")


def without_chance_short_forms(found: Sequence[Found], profile: Profile) -> list[Found]:
    """A value in capitals, or a phrase, is a name only if writers have it whole and with capitals.

    So "Health" is no short form of `HEALTH CARE FRAUD`, nor "Stock" of `Out of Stock`.
    """
    names = {
        str(facts.get(mention.expression))
        for hay, facts, mentions in found
        for mention in mentions
        if mention.form in ("text", "flipped")
        if not hay.text[mention.start + 1 : mention.end].islower()
    }

    def is_sound(mention: Mention, facts: Facts) -> bool:
        value = str(facts.get(mention.expression)) if mention.form == "short" else ""
        field = profile.field(mention.expression) if value else None
        phrase = field and field.type == "category" and _is_a_phrase(value.split())
        return not (value.isupper() or phrase) or value in names

    found = [(hay, facts, [m for m in own if is_sound(m, facts)]) for hay, facts, own in found]
    return [(hay, facts, _without_halves(hay.text, own)) for hay, facts, own in found]


def _without_halves(text: str, mentions: list[Mention]) -> list[Mention]:
    """Both ends of a name in one sentence are two things: "At Ames, the Owls" for `Ames Owls`."""
    wholes = [m for m in mentions if m.form == "text"]
    ends = [
        m
        for m in mentions
        if m.form == "short" and not any(w.start <= m.start < w.end for w in wholes)
    ]
    halves = {
        mention
        for a, b in combinations(ends, 2)
        if a.expression == b.expression and a.end < b.start and ". " not in text[a.end : b.start]
        if set(text[a.start : a.end].split()).isdisjoint(text[b.start : b.end].split())
        for mention in (a, b)
    }
    return [mention for mention in mentions if mention not in halves]


def _is_a_phrase(words: list[str]) -> bool:
    """As `Out of Stock` and `No faults were found` are."""
    plain = words[-1].islower() and words[-1] not in LEGAL_WORDS
    return plain or not PREPOSITIONS.isdisjoint(words)


def learn_short_forms(mentions: Iterable[tuple[str, str, Facts]]) -> dict[str, str]:
    """The start of a name that writers often use for it, from (name, as written, facts).

    One that could be taken for another name, like a town for its airport, is not used.
    """
    written: dict[str, Counter[str]] = defaultdict(Counter)
    confusing = set()
    for name, text, facts in mentions:
        written[name][text] += 1
        if text != name and any(str(v).startswith(text) and v != name for v in facts.values()):
            confusing.add(text)
    return {
        name: short
        for name, counts in written.items()
        for short, count in reversed(counts.most_common())
        if name.startswith(f"{short} ") and count >= max(3, 0.15 * counts.total())
        if short not in confusing and sum(other.startswith(short) for other in written) == 1
    }


def _modified_nouns(texts: Sequence[Text]) -> Nouns:
    """The words that a field modifies. A tagger takes "fair" in "the Oslo fair" for all sorts."""
    tags: dict[tuple[str, str], Counter[bool]] = defaultdict(Counter)
    for sentence in (sentence for text in texts for sentence in text.sentences):
        for index, (word, after) in enumerate(pairwise(sentence.words)):
            noun = after.tag.startswith(("NN", "JJ")) and word.head > index
            verb = after.tag in ("VBZ", "VBD", "VBN", "VBG", "IN")
            if word.slot and (noun or verb) and after.text[0].isalnum():
                tags[word.slot.expression, after.text.lower()][noun] += 1
    return {key for key, seen in tags.items() if seen[True] >= seen[False]}


def _name_phrases(
    words: list[Word], nouns: Nouns, profile: Profile
) -> Iterator[tuple[int, str, bool]]:
    """Each name that is a noun phrase by itself: its index, its field, and whether it has "the"."""
    for index, word in enumerate(words):
        if not word.slot or set(word.slot.steps) - _NAME_STEPS or not _looks_like_a_name(word.text):
            continue
        field = profile.field(word.slot.expression)
        after = words[index + 1] if index + 1 < len(words) else None
        modifies = _is_hyphened(words, index)
        modifies |= bool(after and (word.slot.expression, after.text.lower()) in nouns)
        if not field or field.type not in ("text", "category") or modifies:
            continue
        before = words[index - 1] if index else None
        if before and not before.slot and before.text.lower() == "the":
            yield index, word.slot.expression, True
        elif not before or not (before.tag[:2] in _BEFORE_A_NOUN or before.relation == "amod"):
            yield index, word.slot.expression, False


def _looks_like_a_name(text: str) -> bool:
    """As "Oslo" and "3rd Street Bridge" do."""
    return not text[0].islower() and text != text.lower()


def _is_hyphened(words: list[Word], index: int) -> bool:
    """Whether a name is part of a modifier: "the Oslo-based firm", "the Ames, Iowa-based firm"."""
    rest = dropwhile(lambda word: word.text == "," or word.text[0].isupper(), words[index + 1 :])
    return any(word.text == "-" and not word.space for word in islice(rest, 1))


def absorb_articles(texts: Sequence[Text], profile: Profile) -> dict[str, bool]:
    """Move "the" from templates into slots, since it belongs to the name: "in the Netherlands"."""
    votes: dict[str, Counter[bool]] = defaultdict(Counter)
    fields: dict[str, set[str]] = defaultdict(set)
    nouns = _modified_nouns(texts)
    for text in texts:
        for sentence in text.sentences:
            for index, field, has_the in _name_phrases(sentence.words, nouns, profile):
                value = text.facts.get(field)
                if isinstance(value, str) and value.split()[0].lower() not in FUNCTION:
                    name = (
                        sentence.words[index].text
                        if sentence.words[index].slot != Slot(field)
                        else value
                    )
                    votes[name][has_the] += 1
                    fields[name].add(field)
    definite = {name: vote[True] > vote[False] for name, vote in votes.items()}
    patterns: dict[str, list[bool]] = defaultdict(list)
    for name in definite:
        for key in name_keys(name)[1:]:
            patterns[key].append(definite[name])
    takers = {field for name in definite if definite[name] for field in fields[name]}
    for text in texts:
        for sentence in text.sentences:
            _absorb(sentence.words, takers, nouns, profile)
    shared = {key: sum(v) >= 0.7 * len(v) for key, v in patterns.items() if len(v) >= 2}
    return definite | shared if takers else {}


def _absorb(words: list[Word], takers: set[str], nouns: Nouns, profile: Profile) -> None:
    for index, field, definite in reversed(list(_name_phrases(words, nouns, profile))):
        word = words[index]
        if field in takers and word.slot:
            word.slot = Slot(field, (*word.slot.steps, "the"))
        if definite and (field in takers or field == profile.subject):
            article = words.pop(index - 1)
            word.text, word.space = f"{article.text} {word.text}", article.space
            for other in words:
                other.head -= other.head >= index
