"""Lay a section's templates out as paragraphs: merge, refer back, punctuate."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nlg_core.reports.language import english
from nlg_core.reports.language.conditions import Condition
from nlg_core.reports.language.expressions import ITEM
from nlg_core.reports.language.template import Part, Slot, parse_parts
from nlg_core.reports.model import Section, Template
from nlg_core.reports.write.plan.choices import Step
from nlg_core.reports.write.plan.inventory import Inventory

_SHORT = 9  # words in a sentence that may join the one before it
_LONGEST_MERGE = 22
_LATER_ITEM = Condition(ITEM, ">", "1")
_POSSESSIVES = {"it": "its", "he": "his", "she": "her"}
# What follows the subject in "X in Oslo is" and "X built in 1900 has". A pronoun can't take it.
_DESCRIBED = re.compile(
    r"(?:in|at|of|on|by|from|near|with|and|which|who|that)\b"
    r"|\w+(?:ed|ing|ilt|own) (?:in|at|on|by|as) (?:the )?_ (?:is|are|was|were|has|have)\b"
)
# Something that happens once, so that two sentences of it are about the same time.
_EVENT = re.compile(r"( was (?:born|built|founded|established)) (in|on|at|by) ")


class Piece(NamedTuple):
    """Literal text or a slot, with the template and view that it comes from."""

    part: Part
    step: Step | None = None
    opens: bool = False  # it starts a sentence


@dataclass
class _Sentence:
    template: Template
    pieces: list[Piece]
    view: int
    continues: bool  # it says a later item, in the same sentence as the one before

    @property
    def words(self) -> list[str]:
        return "".join(p.part if isinstance(p.part, str) else "_" for p in self.pieces).split()

    @property
    def leader(self) -> str:
        """The topic, if the sentence starts with it and nothing is set beside it."""
        first, *rest = (piece.part for piece in self.pieces)
        plain = rest and isinstance(rest[0], str) and rest[0][0] == " " and rest[0][1:2].islower()
        topic = isinstance(first, Slot) and first.expression == self.template.topic
        leads = plain and topic and not _DESCRIBED.match(" ".join(self.words[1:]))
        return self.template.topic if leads else ""


class Layout:
    """Lays out the sections of one report. It remembers who has been named."""

    def __init__(self, inventory: Inventory, mask: int) -> None:
        self._inventory, self._style = inventory, inventory.style
        referring = self._style.referring
        personal = any(inventory.passes(mask, [f"has {name}"]) for name in referring.personal)
        fitting = (
            pronoun
            for pronoun, conditions in referring.pronouns.items()
            if inventory.passes(mask, [f"if {c}" for c in conditions])
            and not (pronoun == "it" and personal)
        )
        self._pronoun = next(fitting, None)
        self._again = "surname" if personal and referring.surnames else "short" * referring.shortens
        self._named = False

    def paragraphs(self, steps: Sequence[Step], section: Section) -> list[list[Piece]]:
        """The section's paragraphs, ready to fill."""
        paragraphs: list[list[_Sentence]] = []
        unopened = section.paragraph_openers
        for step in steps:
            template = self._inventory.templates[step.template]
            pieces = [Piece(part, step) for part in parse_parts(template.text)]
            later = bool(step.view) and _LATER_ITEM in template.parsed_conditions()
            later &= not template.text.endswith(".")
            sentence = _Sentence(template, pieces, step.view, later)
            opened = [names for names in unopened if not set(names).isdisjoint(template.says)]
            unopened = [names for names in unopened if names not in opened]
            apart = not paragraphs or template.alone or paragraphs[-1][-1].template.alone
            if template.paragraph or opened or apart:
                paragraphs.append([sentence])
            elif not self._merge(paragraphs[-1][-1], sentence):
                paragraphs[-1].append(sentence)
        for sentences in paragraphs:
            self._refer(sentences)
        return [self._punctuate(sentences) for sentences in paragraphs]

    def _merge(self, first: _Sentence, second: _Sentence) -> bool:
        """Make "X is a pub. X is near Y." one sentence, or "was born in Y" and "was born on Z"."""
        leader = first.leader
        same = leader and first.view == second.view and leader == second.leader
        if not same or second.template.follows:
            return False
        before, after = first.words, second.words
        words = before + after
        tangled = any(
            word in ("and", "but", "that", "which", "who", "with") or "," in word for word in words
        )
        if tangled or len(after) > _SHORT or len(words) > _LONGEST_MERGE:
            return False
        last = first.pieces.pop()
        if not isinstance(last.part, str) or not last.part.endswith("."):
            first.pieces.append(last)
            return False
        joint, rest = " and", second.pieces[1:]
        a, b = (_EVENT.match(" " + " ".join(own[1:])) for own in (before, after))
        if a and b and a[1] == b[1] and a[2] != b[2]:
            joint, rest[0] = "", rest[0]._replace(part=str(rest[0].part).removeprefix(b[1]))
        elif not self._style.merges or {*first.template.predicates} & {*second.template.predicates}:
            first.pieces.append(last)  # "is located in A and is located near B" shows the seam
            return False
        first.pieces += [last._replace(part=last.part[:-1] + joint), *rest]
        return True

    def _refer(self, sentences: list[_Sentence]) -> None:
        """Once named, the subject is a pronoun where that is clear, or else a short name."""
        subject, clear, opening = self._inventory.profile.subject, False, ""
        for sentence in sentences:
            pieces, used = sentence.pieces, ""
            for place, piece in enumerate(pieces):
                if not isinstance(piece.part, Slot) or piece.part.expression != subject:
                    continue
                after = pieces[place + 1].part if place + 1 < len(pieces) else ""
                owns = isinstance(after, str) and after.startswith(("'s ", "’s "))
                leads = sentence.leader == subject or (owns and place == 0)
                if self._pronoun and clear and leads and opening != "pronoun":
                    word, used = _POSSESSIVES[self._pronoun] if owns else self._pronoun, "pronoun"
                    pieces[place] = piece._replace(part=word)
                    pieces[place + 1] = pieces[place + 1]._replace(part=str(after)[2 * owns :])
                elif self._named and self._again and (place or opening != "short"):
                    pieces[place] = piece._replace(
                        part=Slot(subject, (self._again, *piece.part.steps))
                    )
                    used = used if place else "short"
                self._named = True
            topic = sentence.template.topic
            clear, opening = (
                topic == subject or (not topic and self._is_about(sentence, subject)),
                used,
            )

    def _is_about(self, sentence: _Sentence, subject: str | None) -> bool:
        """Whether a sentence names the subject, and no figure or other name that "it" could be."""
        others = (
            self._inventory.profile.field(name)
            for name in sentence.template.says
            if name != subject
        )
        return subject in sentence.template.says and all(
            f and f.values and f.type != "number" for f in others
        )

    def _punctuate(self, sentences: list[_Sentence]) -> list[Piece]:
        style, laid, closed = self._style, list[Piece](), True
        for sentence in sentences:
            if laid:
                joint = " " if closed or sentence.continues else style.joint
                laid.append(Piece(joint))
                closed = closed or joint == ". "
            first = sentence.pieces[0]
            if closed and style.capitals:
                literal = isinstance(first.part, str)
                first = Piece(
                    english.capitalise(str(first.part)) if literal else first.part, first.step, True
                )
            laid += [first, *sentence.pieces[1:]]
            closed = sentence.template.alone or english.is_closed(str(laid[-1].part))
        return laid if closed or not style.closing else [*laid, Piece(style.closing)]
