"""Find what pronouns refer to, and learn how the corpus refers back to its subject."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise

from nlg_core.reports.fields.pairs import name_words
from nlg_core.reports.fields.profile import Profile
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.names import surname
from nlg_core.reports.language.template import Slot
from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Text, Word
from nlg_core.reports.learn.sentences.tree import (
    children,
    is_in,
    is_name,
    keep,
    relation,
    root,
    subject_of,
    token,
)
from nlg_core.reports.learn.sentences.units import Unit
from nlg_core.reports.model import Referring

_PRONOUNS = {"it": "it", "its": "it", "he": "he", "his": "he", "she": "she", "her": "she"}


def topic_of(words: list[Word]) -> str:
    """The field that is the grammatical subject, or ""."""
    subject = subject_of(words, root(words))
    slot = None if subject is None else words[subject].slot
    return slot.expression if slot else ""


def name_pronoun(words: list[Word], slot: Slot) -> list[Word]:
    """The words with the first pronoun as a slot, so that "It grew" and "Acme grew" are one."""
    if any(word.slot and word.slot.expression == slot.expression for word in words):
        return words
    index = next((n for n, word in enumerate(words) if token(word) in _PRONOUNS), None)
    if index is None or not words[index].relation.startswith(("nsubj", "nmod:poss")):
        return words
    if any(word.relation.startswith("nsubj") for word in words[:index]) or _is_dummy(words, index):
        return words
    named = keep(words, range(len(words)))
    named[index].slot = slot
    if words[index].relation == "nmod:poss":
        for word in named:
            word.head += word.head > index
        named.insert(index + 1, Word("'s", False, "'s", "POS", "", index, "case"))
    return named


def _is_dummy(words: list[Word], index: int) -> bool:
    """Whether a pronoun stands for nothing: "it rained", "it is likely that"."""
    head = words[index].head
    if token(words[index]) != "it" or head < 0:
        return False
    verb = words[head]
    clause = any(token(words[n]) in ("that", "whether") for n in range(head + 1, len(words))[:1])
    judged = verb.tag in ("JJ", "VBN") or verb.lemma in ("seem", "appear")
    return (
        is_in(verb, english.WEATHER) or (clause and judged) or bool(children(words, head, "csubj"))
    )


def usual_slots(units: Sequence[Unit]) -> dict[str, Slot]:
    """Each expression's commonest slot."""
    counts = Counter(word.slot for unit in units for word in unit.words if word.slot)
    return {slot.expression: slot for slot, _ in reversed(counts.most_common())}


def resolve_pronouns(units: Sequence[Unit], texts: Sequence[Text], profile: Profile) -> Referring:
    """Put the name in place of each pronoun whose antecedent is clear."""
    slots, parts = usual_slots(units), _parts_of_names(units)
    explicit = Counter((topic_of(unit.words), *_predicate(unit.words)) for unit in units)
    roaming, people = _roaming_predicates(units), _about_people(units, texts, profile.subject)
    named_with = {(topic, verb) for topic, verb, _ in explicit}
    used: list[tuple[Text, str]] = []
    later: list[tuple[str, str]] = []  # the subject's value, and how a later mention wrote it
    for (number, _), group in groupby(units, lambda unit: (unit.text, unit.section)):
        text, antecedent, named, rival, things = texts[number], "", False, False, False
        for unit in group:
            mentions = [w for w in unit.words if w.slot and w.slot.expression == profile.subject]
            later += [
                (str(text.facts[w.slot.expression]), w.text) for w in mentions if named and w.slot
            ]
            pronoun = next((_PRONOUNS[t] for t in map(token, unit.words) if t in _PRONOUNS), None)
            if not antecedent and named and _predicate(unit.words) in roaming:
                antecedent = profile.subject or ""
            # "It" after "The town has a market" is the town only if towns do such things.
            plausible = (
                antecedent == profile.subject or explicit[antecedent, *_predicate(unit.words)] >= 3
            )
            foreign = (
                antecedent == profile.subject
                and not mentions
                and pronoun == "it"
                and (number in people or _is_doubtful(unit.words, antecedent, named_with))
            )
            # In "Mira ran a campaign. It lasts a week", only writers' habits show which is meant.
            habit = _predicate(unit.words)
            known = explicit[antecedent, *habit] or pronoun != "it"
            foreign |= (things if habit in roaming else rival) and not mentions and not known
            if antecedent and antecedent not in parts and plausible and not (unit.flat or foreign):
                before, unit.words = unit.words, name_pronoun(unit.words, slots[antecedent])
                if pronoun and antecedent == profile.subject and before is not unit.words:
                    used.append((text, pronoun))
            antecedent = _antecedent(unit.words, antecedent, profile)
            unit.antecedent = "" if foreign or antecedent in parts else antecedent
            rival = _has_another_thing(unit.words, profile) or (rival and foreign)
            named, things = named or bool(mentions), things or rival
    return _referring(used, later, profile)


def _parts_of_names(units: Sequence[Unit]) -> set[str]:
    """The fields that writers hardly have but in a longer name: "the {fire} Fire"."""
    alone, every = Counter[str](), Counter[str]()
    for words in (unit.words for unit in units):
        for index, word in enumerate(words):
            if word.slot:
                beside = (n for n in (index - 1, index + 1) if 0 <= n < len(words))
                joined = any(is_name(words, n) and not words[n].slot for n in beside)
                every[word.slot.expression] += 1
                alone[word.slot.expression] += not joined
    return {name for name, count in every.items() if alone[name] < thresholds.RIVAL * count}


def _has_another_thing(words: list[Word], profile: Profile) -> bool:
    """Whether a sentence has a singular noun for its subject or object, which "it" could mean."""
    labels = name_words(profile.subject or "") | english.GENERAL_NOUNS
    return any(
        word.tag == "NN" and relation(word) in ("nsubj", "obj") and word.lemma not in labels
        for word in words
        if not word.slot
    )


def _about_people(units: Sequence[Unit], texts: Sequence[Text], subject: str | None) -> set[int]:
    """The texts that call their subject he, she or by a surname; or all, where most of them do."""
    found = set()
    for unit in units:
        name = str(texts[unit.text].facts.get(subject or "", ""))
        written = (w.text for w in unit.words if w.slot and w.slot.expression == subject)
        if token(unit.words[0]) in ("he", "she") or (
            " " in name and surname(name) != name and surname(name) in written
        ):
            found.add(unit.text)
    return set(range(len(texts))) if len(found) > len(texts) / 2 else found


def _is_doubtful(words: list[Word], field: str, named_with: set[tuple[str, str]]) -> bool:
    """Whether "it" does what the field never does by name, and in a way that may mean another.

    Inside a sentence ("Outside it reached 5") a wrong guess would show, since only an opening name
    is made a pronoun again. Before a noun ("It was the first meeting"), "it" may be the event.
    """
    first = next(n for n, word in enumerate(words) if token(word) in _PRONOUNS)
    head = words[root(words)]
    open_to_doubt = first > 0 or (head.tag.startswith("NN") and not head.slot)
    return open_to_doubt and token(words[first]) == "it" and (field, token(head)) not in named_with


def _predicate(words: list[Word]) -> tuple[str, str]:
    """The head of a sentence and its last slot."""
    last = next((token(word) for word in words[::-1] if word.slot), "")
    return token(words[root(words)]), last


def _roaming_predicates(units: Sequence[Unit]) -> set[tuple[str, str]]:
    """What "it" does after any sentence at all, and so can't owe to the one before."""
    before: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for first, second in pairwise(units):
        if first.text == second.text and token(second.words[0]) == "it":
            slot = next((token(word) for word in first.words if word.slot), "")
            before[_predicate(second.words)][slot] += 1
    return {
        predicate
        for predicate, counts in before.items()
        if len(counts) >= 4 and counts.total() >= 10 and max(counts.values()) < counts.total() / 2
    }


def _antecedent(words: list[Word], earlier: str, profile: Profile) -> str:
    """What a pronoun would mean after these words."""
    names = [word.slot.expression for word in words if word.slot]
    numeric = [n for n in names if (field := profile.field(n)) is None or field.type == "number"]
    topic, subject = topic_of(words), subject_of(words, root(words))
    if topic and topic not in numeric and subject is not None and not words[subject].text.islower():
        return topic
    if profile.subject is None:
        return ""
    if subject is not None and words[subject].lemma in name_words(profile.subject):
        return profile.subject  # "the company"
    # After a figure, "it" may well be the figure.
    present = profile.subject in names or earlier == profile.subject
    return profile.subject if present and not numeric else ""


def _referring(
    used: list[tuple[Text, str]], later: list[tuple[str, str]], profile: Profile
) -> Referring:
    by_field: dict[str, Counter[bool]] = defaultdict(Counter)
    for text, pronoun in used:
        for name in text.facts:
            by_field[name][pronoun != "it"] += 1
    pronouns = {p: [str(c)] for p in ("he", "she") if (c := _gender(p, used, profile))}
    if sum(pronoun == "it" for _, pronoun in used) >= max(2, 0.1 * len(later)):
        pronouns["it"] = []
    shortened = sum(not written.endswith(value) for value, written in later)
    surnames = sum(written == surname(value) != value for value, written in later)
    personal = {name for name, n in by_field.items() if n[True] > n[False]}
    if profile.subject and surnames > len(later) / 2 and "it" not in pronouns:
        personal.add(profile.subject)
    return Referring(
        pronouns=pronouns,
        personal=sorted(personal),
        surnames=surnames >= 3,
        shortens=shortened >= max(3, 0.3 * len(later)),
    )


def _gender(pronoun: str, used: list[tuple[Text, str]], profile: Profile) -> Condition | None:
    """The value of a two- or three-valued field that goes with this pronoun and no other."""
    for name, field in profile.fields.items():
        if not 2 <= len(field.values) <= 3:
            continue
        seen = Counter((text.facts.get(name), p) for text, p in used if p != "it")
        best = {p: max(field.values, key=lambda v: seen[v, p]) for p in ("he", "she")}
        right = [seen[value, p] for p, value in best.items()]
        if best["he"] != best["she"] and min(right) >= 4 and sum(right) >= 0.97 * seen.total():
            return Condition(name, "in", values=(best[pronoun],))
    return None
