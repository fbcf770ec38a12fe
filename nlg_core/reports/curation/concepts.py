"""Find concepts for a person's templates, and merge and name concepts as the file says."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

from nlg_core.reports.curation.decisions import Finder
from nlg_core.reports.curation.model import Concept
from nlg_core.reports.model import Template

_ALIKE = 0.7  # the share of what two templates say that they have in common


def place_templates(templates: Sequence[Template]) -> None:
    """Give each usable template without a concept that of one which says much the same."""
    known: dict[frozenset[str], Template] = {}
    for template in sorted(templates, key=lambda t: (not t.concept_id, -t.frequency)):
        says = frozenset(template.says)
        if template.concept_id is None and template.reason is None:
            nearest = max(known, key=lambda other: _shared(says, other), default=frozenset())
            if nearest and _shared(says, nearest) >= _ALIKE:
                like = known[nearest]
                template.concept_id, template.concept_name = like.concept_id, like.concept_name
            else:
                names = [name for name in template.says if " " not in name] or template.says
                template.concept_id = _id(" ".join(template.says))
                template.concept_name = ", ".join(names[:8])
        if template.concept_id:
            known.setdefault(says, template)


def merge_concepts(templates: Sequence[Template], concepts: Sequence[Concept]) -> Iterator[str]:
    """Each listed template brings its whole cluster. Yields warnings.

    Where a cluster has come to hold the templates of two entries, each member follows the listed
    template that it is most like.
    """
    finder = Finder([template for template in templates if template.concept_id])
    claims: dict[str | None, list[tuple[Template, str, str]]] = defaultdict(list)
    for concept in concepts:
        anchors = [template for text in concept.templates for template in finder.like(text)]
        if not anchors:
            label = concept.name or concept.templates[0]
            yield f'The concept "{label}" is not applied: the bank has none of its templates.'
            continue
        key = key_of(concept)
        for anchor in anchors:
            claims[anchor.concept_id].append((anchor, key, concept.name or anchors[0].concept_name))
    for template in templates:
        if found := claims.get(template.concept_id):
            likeness = [_likeness(template, anchor) for anchor, _, _ in found]
            _, template.concept_id, template.concept_name = found[likeness.index(max(likeness))]


def key_of(concept: Concept) -> str:
    """The id that an entry's concept has in the bank."""
    return concept.id or _id(concept.templates[0])


def _likeness(first: Template, second: Template) -> tuple[bool, float, float]:
    says = _shared(frozenset(first.says), frozenset(second.says))
    words = _shared(frozenset(first.predicates), frozenset(second.predicates))
    return first.text == second.text, says, words


def _shared(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / max(1, len(first | second))


def _id(content: str) -> str:
    return "c" + hashlib.sha256(content.encode()).hexdigest()[:8]
