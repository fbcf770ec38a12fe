"""Who may do what the keywords tell, when no keyword does it."""

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.lexicon import CLASSES, Lexicon
from nlg_core.sentences.beam.retrieval import Corpus
from nlg_core.sentences.beam.topic import Topic

_PRIOR = 3.0  # mentions near a keyword, seen and expected, that a person is credited with
_DESCRIBED = 1 / 3  # of requests


class People:
    """The corpus's words for people, weighed for one request.

    A particular person needs the corpus's word for it: a chef is often near "slice". Without
    that, the commonest words do, since they claim least.
    """

    def __init__(self, lexicon: Lexicon, corpus: Corpus, topic: Topic, seed: int) -> None:
        self._lexicon, people = lexicon, lexicon.people
        shares = lexicon.frequencies[people] / lexicon.frequencies[people].sum()
        scores = np.log10(shares) + weights.PERSON_ON_TOPIC * topic.relevance[people]
        for keyword in (one for one in topic.anchors if one.is_word):
            seen = corpus.mentions_near(keyword.number, people)
            lift = (seen + _PRIOR) / (shares * seen.sum() + _PRIOR)
            scores += weights.PERSON_NEARBY * 10**keyword.cost * np.log10(lift)
        usable = [topic.is_usable(lexicon.name(one)) for one in people.tolist()]
        costs = scores - scores[usable].max(initial=scores.min(initial=0))
        order = np.argsort(-costs, kind="stable")
        self.costs = dict(zip(people[order].tolist(), costs[order].clip(max=0), strict=True))
        # The same few adjectives suit everybody, and would open most sentences of a batch.
        self.described = bool(np.random.default_rng(seed).random() < _DESCRIBED)

    def adjectives(self, person: int) -> tuple[Array, Array]:
        """Those that the corpus gives a person more than once, and a score for each.

        One that all sorts of people have comes first, as it singles nobody out.
        """
        lexicon, links = self._lexicon, self._lexicon.dependents(person)
        own = (links.relation == lexicon.relations.get("modifier")) & (links.frequency > 1)
        own &= lexicon.classes[links.other] == CLASSES.index("J")
        found = links.other[own]
        breadth = np.array(list(map(lexicon.people_described, found.tolist())), int)
        return found[breadth > 0], (links.frequency[own] * breadth)[breadth > 0]
