"""One beam search, from constraints to sentences."""

from collections.abc import Iterator, Sequence

import numpy as np

from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam.drafting import Drafter
from nlg_core.sentences.beam.encoding import Encoder
from nlg_core.sentences.beam.goal import make_goal
from nlg_core.sentences.beam.kernel import find_paths
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.network import Route
from nlg_core.sentences.beam.problem import Problem
from nlg_core.sentences.beam.ranker import Ranker
from nlg_core.sentences.beam.replay import replay
from nlg_core.sentences.beam.retrieval import Corpus
from nlg_core.sentences.beam.supply import Reach, Supply, loose_word
from nlg_core.sentences.beam.topic import Topic
from nlg_core.sentences.beam.vetting import Vetting
from nlg_core.sentences.beam.wording import Wording
from nlg_core.sentences.constraints import Constraints
from nlg_core.sentences.drafts import Draft
from nlg_core.sentences.request import RequestError
from nlg_core.settings.sentences import BeamSettings
from nlg_core.work.memory import without_collection

_MARGIN, _RELAXED_MARGIN = 5.5, 11.0
# Added for each need met, once a search has failed. All sentences of one length share the beam's
# bins, from which those that put off a dear keyword can crowd out those that have it.
_URGENCY = 10.0
_ROUNDS = 12
_USED_BEFORE = -1.5  # for a phrase's head, in the search after one whose best sentences had it


class BeamSearch:
    """The search over one bank. In a `rehearsal` it knows nothing of the held-out passages."""

    def __init__(self, bank: SentenceBank, settings: BeamSettings, rehearsal: bool = False) -> None:
        self._bank, self._settings = bank, settings
        self.lexicon = Lexicon(bank, rehearsal)
        self.corpus = Corpus(bank, self.lexicon, rehearsal)
        self.wording, self._supply = Wording(bank, self.lexicon), Supply(self.lexicon, self.corpus)
        self._ranker, self._drafter = Ranker(bank), Drafter(bank, self.lexicon, self.corpus)

    def drafts(self, constraints: Constraints, seed: int) -> Iterator[Draft]:
        """The best sentences, then those of searches in which the words used so far cost more.

        When those run out, the search reaches further. A later search's sentence never scores
        above an earlier one's.
        """
        ceiling = np.inf
        for problem, paths in self._rounds(constraints, seed):
            found = replay(problem, paths)
            scores = self._ranker.score(problem, found)
            scores -= max(0.0, scores.max() - ceiling)
            for row in np.argsort(-scores, kind="stable").tolist():
                yield self._drafter.draft(problem, found, row, scores[row] - found.scores[row])
            ceiling = scores.min()
        if ceiling == np.inf:
            raise RequestError(
                "No sentence with a subject and a verb meets these constraints. Widen `tokens` or "
                "`chunk_count`, drop a position or an order, or try --search evolve."
            )

    @without_collection()
    def pose(self, constraints: Constraints, seed: int, reach: Reach) -> Problem | None:
        """A request's network, unless some word of it has no phrase."""
        relaxed = reach == Reach.ANY
        topic = Topic(self._bank, self.lexicon, constraints, seed)
        vetting = Vetting(
            self.lexicon, self.wording, self.corpus, topic, constraints, seed, relaxed
        )
        shapes, moods, supplied = self._supply.gather(constraints, topic, vetting, seed, reach)
        offers, placed = list(vetting.sift(supplied)), 0
        for word in {word for offer, _ in offers for word in offer.phrase.words}:
            placed |= vetting.word(word).needs
        loose = [
            loose_word(need) for i, need in enumerate(constraints.needs) if not placed >> i & 1
        ]
        if not offers or (loose and not relaxed):
            return None
        offers += [(offer, 0.0) for offer in loose]
        encoder = Encoder(self.lexicon, self.wording, vetting, constraints)
        words = self._bank.model("words")
        return Problem(self.lexicon, topic, encoder, shapes, moods, offers, words, relaxed)

    def find(self, problem: Problem, constraints: Constraints, reach: Reach) -> list[Route]:
        """The candidates of one search."""
        goal, width = make_goal(self._bank, constraints), self._settings.width
        if reach != Reach.CORPUS:
            goal = goal._replace(credit=goal.credit + _URGENCY)
        margin = _RELAXED_MARGIN if reach == Reach.ANY else _MARGIN
        return find_paths(problem.network, goal, problem.words, problem.starts, margin, width)

    def _rounds(self, constraints: Constraints, seed: int) -> Iterator[tuple[Problem, list[Route]]]:
        for reach in Reach if self.corpus.steps else (Reach.STOCK, Reach.ANY):
            if not (problem := self.pose(constraints, seed, reach)):
                continue
            nodes = problem.network.nodes
            costs, steered = nodes["cost"].copy(), nodes["cost"].copy()
            for _ in range(_ROUNDS):
                nodes["cost"] = steered
                paths = self.find(problem, constraints, reach)
                nodes["cost"] = costs
                if not paths:
                    break
                yield problem, paths
                steered += _USED_BEFORE * _share_of_heads(problem, paths)


def _share_of_heads(problem: Problem, paths: Sequence[Route]) -> np.ndarray:
    """For each node, how much of the sentences have its head in its slot."""
    keys = problem.network.nodes["head"] * len(problem.shapes.slots) + problem.slots
    _, kinds = np.unique(keys, return_inverse=True)
    used = np.bincount(kinds[np.concatenate([path.nodes for path in paths])], minlength=len(kinds))
    return np.asarray(np.sqrt(used[kinds] / len(paths)))
