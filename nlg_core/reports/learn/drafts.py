"""Write trimmed words as a template, with every condition that its wording needs."""

import re
from collections.abc import Iterable

from nlg_core.reports.fields.pairs import is_yardstick
from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition, write_conditions
from nlg_core.reports.language.formats import number_format
from nlg_core.reports.language.template import Slot, escape, template_id
from nlg_core.reports.learn.admit.conditions import direction_before
from nlg_core.reports.learn.admit.proposal import Admission, Proposal
from nlg_core.reports.learn.bind.texts import Word, spell_out
from nlg_core.reports.learn.sentences import tree
from nlg_core.reports.learn.sentences.agreement import agreeing_slots
from nlg_core.reports.learn.sentences.pronouns import topic_of
from nlg_core.reports.learn.sentences.tree import token
from nlg_core.reports.learn.sentences.units import Unit
from nlg_core.reports.model import Template, is_remark, says_of

_LINKS = frozenset({"and", "but", "also", "then", "so", "however", "meanwhile", ","})
_BREAKS = (":", *tree.DASHES)  # after which a sentence may start afresh
_AFTERWARDS = frozenset({"also", "then"})


def unlink(words: list[Word]) -> list[Word]:
    """Without the words that tie a sentence to one before it, which may not be there."""
    start = next((n for n, word in enumerate(words) if token(word) not in _LINKS), 0)
    if start and token(words[start - 1]) == "also" and _is_fronted(words[start]):
        return words  # "Also present were A and B" is not a list of all who were
    verb = next((n for n in range(start, len(words)) if words[n].tag in tree.FINITE), start)
    linked = next((n for n in range(verb, len(words)) if token(words[n]) == "and"), len(words))
    kept = [n for n in range(start, len(words)) if n > linked or token(words[n]) not in _AFTERWARDS]
    return words if len(kept) == len(words) else tree.keep(words, kept)


def _is_fronted(word: Word) -> bool:
    """Whether a sentence's first word may be its predicate. A tagger takes "bidding" for a noun."""
    return word.tag in ("VBN", "JJ", "IN") or word.text.endswith("ing")


def write_words(words: list[Word], unit: Unit) -> str:
    """The words in the written syntax, as a sentence unless they are a line, or a flat part."""
    flat = unit.flat
    part = flat and not (unit.closed or unit.alone)
    agreeing = agreeing_slots(words) | ({} if flat else _spelt_opening(words[0]))
    shouted = _is_in_capitals(words)
    if shouted:
        worded = ((n, w.slot) for n, w in enumerate(words) if w.slot and _has_letters(w))
        agreeing |= {n: _in_capitals(agreeing.get(n, slot)) for n, slot in worded}
    pieces = [
        str(agreeing.get(n) or word.slot or escape(word.text)) for n, word in enumerate(words)
    ]
    if not words[0].slot and not tree.is_name(words, 0) and pieces[0][1:] == pieces[0][1:].lower():
        pieces[0] = pieces[0].lower() if part else pieces[0].capitalize()
    for index, word in enumerate(words[:-1]):
        following = words[index + 1]
        # Not the letter of "Class A", nor part of a code.
        attached = word.tag == "DT" or not tree.has_content(words[index - 1].text)
        lettered = word.text == "A" and index and not (shouted and attached)
        if token(word) == "a" and not lettered and following.space:
            # Before a slot, filling chooses.
            article = "a" if following.slot else english.article(following.text)
            opens = words[index - 1].text in _BREAKS and word.text.istitle() if index else not part
            pieces[index] = article.capitalize() if opens else article
            if shouted:  # to filling, a lone "A" is a letter
                pieces[index] = "AN" if following.slot else article.upper()
    text = "".join(
        " " * (word.space and (part or not _is_tight(words, index))) + piece
        for index, (word, piece) in enumerate(zip(words, pieces, strict=True))
    ).strip()
    if part or unit.alone or english.is_closed(text):
        return text
    return re.sub(r"[,;]?$", ".", text, count=1)


def _is_in_capitals(words: list[Word]) -> bool:
    """Whether the sentence has no lower case, and is more than a few codes."""
    text = spell_out(words)
    return text.isupper() and len(re.findall(r"\b[A-Z]{2,}\b", text)) >= 2


def _has_letters(word: Word) -> bool:
    spelt = word.slot and word.slot.step("words")
    return bool(spelt) or any(map(str.isalpha, word.text))


def _in_capitals(slot: Slot) -> Slot:
    steps = (step for step in slot.steps if step not in ("capital", "upper"))
    return Slot(slot.expression, (*steps, "upper"))


def _spelt_opening(first: Word) -> dict[int, Slot]:
    """Writers who have a count in digits elsewhere may spell it at the start of a sentence."""
    slot = first.slot
    if not slot or not number_format(slot) or slot.step("words") or not first.text.isalpha():
        return {}
    return {0: Slot(slot.expression, (*slot.steps, "words:100"))}


def _is_tight(words: list[Word], index: int) -> bool:
    """Whether a space before a word is a slip, or a tokeniser's: "( 3 - 1 ) ,"."""
    if token(words[index]) in (",", ";", ".", ")", "'s", "%") or token(words[index - 1]) == "(":
        return True
    if "-" not in (words[index].text, words[index - 1].text):
        return False
    spans = (words[max(0, start) : start + 3] for start in (index - 1, index - 2))
    return any([word.tag == "CD" or word.text for word in s] == [True, "-", True] for s in spans)


def draft(proposal: Proposal, unit: Unit, admission: Admission) -> Template:
    """The words as a template. One that is held back needs its conditions too, to be approved."""
    words, conditions = proposal.words, admission.conditions
    text = write_words(words, unit)
    slots = {word.slot.expression for word in words if word.slot}
    stated = {fact for word in words for fact in word.verdict.says} | _equals(conditions, words)
    literal = [word for word in words if not word.slot and word.text[0].isalnum()]
    template = Template(
        template_id=template_id(text, conditions),
        text=text,
        conditions=write_conditions(conditions),
        says=says_of(text, stated),
        worded=sorted(name for name in stated - slots if " ~ " not in name and not is_remark(name)),
        topic="" if unit.flat else topic_of(words),
        origin=proposal.origin,
        alone=unit.alone,
        predicted=sorted({token(w) for w in literal if w.verdict.predicted and w.verdict.says}),
        predicates=[word.lemma for word in literal if tree.is_content(word)],
        relations=[token(word) for word in literal if not tree.is_content(word)],
    )
    for fault in admission.faults:
        template.hold(fault)
    return template


def _equals(conditions: Iterable[Condition], words: list[Word]) -> set[str]:
    """ "Kept its $50 target" gives the old target and the new, and "made on May 3" both ends."""
    slots = {word.slot.expression for word in words if word.slot}
    days = {word.slot.expression for word in words if word.slot and word.slot.step("date")}
    pairs = [{c.left, c.right} for c in conditions if c.operator == "=" and len(c.inputs) == 2]
    said = (p for p in pairs if p & days or (p & slots and any(map(is_yardstick, p))))
    return {name for pair in said for name in pair}


def drop_needless_signs(words: list[Word]) -> list[Word]:
    """ "Fell by -3%" becomes "fell by 3%"."""
    unsigned = [
        tree.with_slot(word, Slot(word.slot.expression, ("abs", *word.slot.steps)))
        if word.slot and word.text[0] in "-−" and direction_before(words, index)
        else word
        for index, word in enumerate(words)
    ]
    return words if unsigned == words else unsigned
