"""Compiled: whether a phrase can follow a sentence in progress, and the links that it makes."""

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import weights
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
    FURTHER,
    KEEP,
    NEW_CLAUSE,
    NEXT,
    PASSIVE,
    REDUCED,
    RELATIVE,
    Network,
    Row,
)
from nlg_core.sentences.beam.phrases import EARLY, NOUN, SUBJECT, VERB
from nlg_core.sentences.compiled import lean


@lean
def governor(network: Network, now: Row, node: Row) -> int:
    """The head that a phrase would hang from, or -1."""
    if node.governor == VERB:
        return int(now.verb)
    held = now.noun if node.governor == NOUN else now.subject if node.governor == SUBJECT else -1
    return int(network.nodes[held].head) if held >= 0 else -1


@lean
def choice(network: Network, now: Row, node: Row) -> float:
    """The log probability that the latest verb, or the phrase's noun, goes on with it.

    A preposition that comes before its verb is paid for when the verb comes.
    """
    if node.becomes == VERB and now.early >= 0 and network.nodes[now.early].choice >= 0:
        return float(network.choices[node.entry, FURTHER, network.nodes[now.early].choice])
    if node.choice < 0 or node.becomes == EARLY:
        return 0.0
    if node.governor == NOUN and node.becomes == NOUN:
        return float(network.choices[network.nodes[now.noun].head, NEXT, node.choice])
    return float(network.choices[now.verb, now.frame, node.choice]) if now.frame >= 0 else 0.0


@lean
def link(network: Network, head: int, column: int, known: float) -> float:
    """A link's score. `known` is how far the phrase's own sentence vouches for it."""
    foreign = network.foreign[head, column]
    if known > 0:  # a neighbour's sentence makes a link possible, but doesn't attest it
        foreign = 0.0 if known >= 1 else max(foreign, weights.LAST_RESORT) * (1 - known / 2)
    return float(network.gains[head, column] + weights.SPLICE * (1 - known) + foreign)


@lean
def find_ties(network: Network, now: Row, index: int, ties: Array) -> int:
    """Write the links to a phrase's governor, subject and early phrase, and count them."""
    node, count = network.nodes[index], 0
    head = governor(network, now, node)
    if head >= 0 and node.column >= 0:
        own = node.doer if node.by and now.voice == PASSIVE else node.column  # "hit by a storm"
        count = _tie(ties, count, head, own, index, node.trust * (node.above == head))
    doer = now.noun if node.opening == REDUCED else now.subject
    if node.voice and doer >= 0:
        subject = network.nodes[doer]
        column = subject.doer if node.voice == ACTIVE else subject.undergoer
        known = subject.trust * (subject.above == node.entry)
        if node.above == subject.head or node.column >= 0:
            known = max(known, node.trust)
        if column >= 0:
            count = _tie(ties, count, node.entry, column, doer, known)
    if node.sequel >= 0 and now.verb >= 0 and network.nodes[now.subject].becomes == SUBJECT:
        count = _tie(ties, count, now.verb, node.sequel, index, 0.0)
    if node.becomes == VERB and now.early >= 0:
        early = network.nodes[now.early]
        known = early.trust * (early.above == node.entry)
        count = _tie(ties, count, node.entry, early.column, now.early, known)
    return count


@lean
def _tie(ties: Array, count: int, head: int, column: int, node: int, known: float) -> int:
    tie = ties[count]
    tie.head, tie.column, tie.node, tie.known = head, column, node, known
    return count + 1


@lean
def join(network: Network, now: Row, index: int, ties: Array) -> float:
    """What a phrase scores, apart from its words."""
    node = network.nodes[index]
    score = node.cost + choice(network, now, node)
    if node.column >= 0 and node.previous != now.previous:
        score += weights.JUNCTION
    if node.linking & now.linking:
        score += weights.REPEAT
    for i in range(find_ties(network, now, index, ties)):
        tie = ties[i]
        value = link(network, tie.head, tie.column, tie.known)
        # A second verb's subject has been paid for once, and can only count against it.
        score += min(value, 0.0) if i and node.column >= 0 else value
    return float(score)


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
