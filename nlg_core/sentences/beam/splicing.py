"""Compiled: whether a phrase can follow a sentence in progress, and the links that it makes."""

from nlg_core.sentences.beam.agreement import (
    ALWAYS,
    ANIMATE,
    ANYONE,
    FINITE,
    PAST,
    PRESENT,
    PRONOUN,
)
from nlg_core.sentences.beam.network import (
    ACTIVE,
    AFTER_PASSIVE,
    DOER,
    FRAMES,
    KEEP,
    NEW_CLAUSE,
    PASSIVE,
    REDUCED,
    RELATIVE,
    SEQUEL,
    UNDERGOER,
    Network,
    Row,
)
from nlg_core.sentences.beam.phrases import EARLY, NOUN, SUBJECT, VERB
from nlg_core.sentences.compiled import lean


@lean
def join(network: Network, now: Row, node: Row, new: Row) -> float:
    """Note in `new` the links and the choice that a phrase makes, and return their score."""
    new.governor_link = new.subject_link = new.early_link = -1
    head = _governor(network, now, node)
    if head >= 0 and node.relation >= 0:
        relation = DOER if node.by and now.voice == PASSIVE else node.relation  # "hit by a storm"
        new.governor_link = _link(network, head, relation, node.entry)
    elif node.sequel and now.verb >= 0 and network.nodes[now.subject].becomes == SUBJECT:
        new.governor_link = _link(network, now.verb, SEQUEL, node.entry)
    doer = now.noun if node.opening == REDUCED else now.subject
    if node.voice and doer >= 0 and network.nodes[doer].head >= 0:
        relation = DOER if node.voice == ACTIVE else UNDERGOER
        new.subject_link = _link(network, node.entry, relation, network.nodes[doer].head)
    if node.becomes == VERB and now.early >= 0:
        early = network.nodes[now.early]
        new.early_link = _link(network, node.entry, early.relation, early.entry)
    new.choice, links = _choice(network, now, node), network.links
    made = links[new.governor_link] + links[new.subject_link] + links[new.early_link]
    return float(made + network.choices[new.choice])


@lean
def _governor(network: Network, now: Row, node: Row) -> int:
    """The head that a phrase would hang from, or -1."""
    if node.governor == VERB:
        return int(now.verb)
    held = now.noun if node.governor == NOUN else now.subject if node.governor == SUBJECT else -1
    return int(network.nodes[held].head) if held >= 0 else -1


@lean
def _link(network: Network, head: int, relation: int, dependent: int) -> int:
    return (head * network.sizes[1] + relation) * network.sizes[0] + dependent


@lean
def _choice(network: Network, now: Row, node: Row) -> int:
    """The cell for the latest verb going on with this phrase, or -1."""
    if min(now.verb, now.frame, node.choice) < 0 or node.becomes == EARLY:
        return -1
    return int((now.verb * len(FRAMES) + now.frame) * network.sizes[2] + node.choice)


@lean
def agrees(network: Network, now: Row, node: Row) -> bool:
    """Whether a phrase agrees with its clause, or as a relative pronoun with its noun."""
    if node.opening == RELATIVE:
        noun = network.nodes[now.noun]
        return bool(
            noun.persons & node.persons & ANYONE and not (noun.persons ^ node.persons) & ANIMATE
        )
    if node.aspect < 0 and node.aspect != -now.aspect:
        return False
    refers = node.persons & PRONOUN != 0 and node.becomes == SUBJECT and now.subject >= 0
    if refers and not node.persons & network.nodes[now.subject].persons & ANYONE:
        return False  # it would stand for nobody in the sentence
    return bool(now.agreement & node.agreement and (node.becomes != EARLY or now.early < 0))


@lean
def advance(network: Network, now: Row, index: int) -> None:
    """Change what a sentence remembers, for a phrase added to it."""
    node = network.nodes[index]
    if node.opening == NEW_CLAUSE or node.opening == RELATIVE:
        tenses = PAST if now.agreement & ANYONE * PAST else 0
        tenses |= PRESENT if now.agreement & ANYONE * PRESENT else 0
        now.agreement = ANYONE * (tenses if tenses else FINITE)
        now.aspect = 0
        if now.verb < 0:
            now.agreement = ANYONE * ALWAYS
    if node.opening == RELATIVE:
        now.agreement &= (network.nodes[now.noun].persons & ANYONE) * ALWAYS
    if node.opening == RELATIVE or node.opening == REDUCED:
        now.subject = now.noun
    now.agreement &= node.agreement
    if node.aspect > 0:
        now.aspect = node.aspect
    now.node, now.previous = index, node.head
    if node.frame != KEEP:
        now.frame = node.frame
    if node.becomes == VERB:
        now.verb, now.early = node.head, -1
        now.voice = PASSIVE if node.frame == AFTER_PASSIVE else ACTIVE
    elif node.becomes:
        now.noun = index
    if node.becomes == SUBJECT:
        now.subject = index
    elif node.becomes == EARLY:
        now.early = index
