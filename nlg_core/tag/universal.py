"""Turn spaCy's ClearNLP trees into Universal Dependencies, where content words are the heads."""

from collections.abc import Iterable, Sequence

from nlg_core.tag.tree import Tree

_RENAMED = {
    "ROOT": "root",
    "acomp": "xcomp",
    "agent": "obl:agent",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj:pass",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "ccomp",
    "pobj": "obj",
    "poss": "nmod:poss",
    "preconj": "cc:preconj",
    "predet": "det:predet",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
_NOMINAL = frozenset({"NN", "NNS", "NNP", "NNPS", "PRP", "CD", "DT", "$", "WP", "WDT", "FW"})
_PHRASE, _CLAUSE = "prepositional phrase", "prepositional clause"  # until their head is final


def to_universal(
    heads: Sequence[int],
    labels: Sequence[str],
    tags: Sequence[str],
    lemmas: Sequence[str],
    entities: Sequence[str],
) -> tuple[list[int], list[str]]:
    """The heads and relations of one sentence. The root's head is -1, before and after."""
    tree = Tree(heads, labels)
    _flatten_coordination(tree)
    for word in tree.bottom_up():
        if tags[word] == "CD":
            _raise_currency(tree, word, tags)
        elif entities[word] == "I-PERSON":
            _flatten_name(tree, word, entities)
        if tree.children[word]:
            _lower_preposition(tree, word, tags)
    _name_modifiers(tree, tags)
    for word in tree.bottom_up():
        if lemmas[word] == "be":
            _lower_copula(tree, word)
    return tree.heads, [_rename(label, tag) for label, tag in zip(tree.labels, tags, strict=True)]


def _flatten_coordination(tree: Tree) -> None:
    """Conjuncts hang from the first one, and "and" or a comma from the conjunct after it."""
    conjuncts = [word for word, label in enumerate(tree.labels) if label == "conj"]
    for word in conjuncts:
        head, start = tree.heads[word], tree.first(word)
        for child in sorted(tree.children[head], reverse=True):
            if head < child == start - 1 and tree.labels[child] in ("cc", "punct"):
                tree.attach(child, word)
                start = child
    for word in conjuncts:
        while tree.labels[tree.heads[word]] == "conj":
            tree.attach(word, tree.heads[tree.heads[word]])


def _raise_currency(tree: Tree, number: int, tags: Sequence[str]) -> None:
    for child in tree.children[number]:
        if tags[child] == "$":
            tree.promote(child, "nummod", keep=tree.find_all(number, "compound"))
            return


def _flatten_name(tree: Tree, last: int, entities: Sequence[str]) -> None:
    """A person's name is headed by its first word."""
    first = last
    while (
        first > 0
        and entities[first] == "I-PERSON"
        and tree.labels[first - 1] == "compound"
        and first <= tree.heads[first - 1] <= last
    ):
        first -= 1
    if first == last or (tree.labels[last] == "compound" and tree.heads[last] > last):
        return
    for word in range(first, last):
        tree.attach(word, last, "flat")
    tree.promote(first, "flat")


def _lower_preposition(tree: Tree, word: int, tags: Sequence[str]) -> None:
    """A preposition hangs from its object, which takes its place."""
    label = tree.labels[word]
    objects = tree.find_all(word, "pobj") or tree.find_all(word, "pcomp")
    if not objects and label == "prep":  # "according to", "out of"
        objects = tree.find_all(word, _PHRASE)
    if not objects:
        return
    target = objects[0]
    clause = tree.labels[target] == "pcomp" and tags[target].startswith("VB")
    fixed = [child for child in tree.find_all(word, "pcomp") if word < child < target]
    tree.promote(target, "mark" if clause else "case", keep=fixed)
    for child in fixed:  # "because of"
        tree.labels[child] = "fixed"
    if label in ("prep", "dative"):
        tree.labels[target] = _CLAUSE if clause else _PHRASE


def _name_modifiers(tree: Tree, tags: Sequence[str]) -> None:
    """These relations depend on whether a noun or a predicate is modified."""
    for word, label in enumerate(tree.labels):
        of_noun = tags[tree.heads[word]] in _NOMINAL
        if label == "nmod":  # in ClearNLP, a noun before a noun
            tree.labels[word] = "compound"
        elif label in (_PHRASE, "prep"):
            tree.labels[word] = "nmod" if of_noun else "obl"
        elif label == _CLAUSE:
            tree.labels[word] = "acl" if of_noun else "advcl"
        elif label == "npadvmod":
            tree.labels[word] = "nmod:unmarked" if of_noun else "obl:unmarked"


def _lower_copula(tree: Tree, verb: int) -> None:
    """A form of "be" hangs from its predicate, except in "there is"."""
    if tree.find_all(verb, "expl"):
        for word in tree.find_all(verb, "attr"):
            tree.labels[word] = "nsubj"
        return
    predicates = tree.find_all(verb, "acomp") + tree.find_all(verb, "attr")
    if not predicates and not tree.find_all(verb, "ccomp") + tree.find_all(verb, "xcomp"):
        predicates = _after(verb, tree.find_all(verb, "obl"))
    if predicates:
        tree.promote(min(_after(verb, predicates) or predicates), "cop")


def _after(word: int, others: Iterable[int]) -> list[int]:
    return [other for other in others if other > word]


def _rename(label: str, tag: str) -> str:
    if label == "aux" and tag == "TO":
        return "mark"
    if label == "quantmod" and tag == "CD":
        return "compound"
    return _RENAMED.get(label, label)
