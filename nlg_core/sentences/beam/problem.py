"""One request, made ready for the compiled beam, and the sentences that its paths stand for."""

from itertools import pairwise

from nlg_core.sentences import english
from nlg_core.sentences.arrays import Array
from nlg_core.sentences.bank import SentenceBank
from nlg_core.sentences.beam import grammar, weights
from nlg_core.sentences.beam.affinity import Affinity
from nlg_core.sentences.beam.cast import Cast
from nlg_core.sentences.beam.encoding import PhraseEncoder, encode_arcs
from nlg_core.sentences.beam.evidence import CHOICE_LINKS
from nlg_core.sentences.beam.goal import make_goal
from nlg_core.sentences.beam.lexicon import Lexicon
from nlg_core.sentences.beam.network import Network
from nlg_core.sentences.beam.nouns import NounPhrases
from nlg_core.sentences.beam.phrases import Stock
from nlg_core.sentences.beam.small_words import add_small_words
from nlg_core.sentences.beam.verbs import add_verbs
from nlg_core.sentences.constraints import Constraints
from nlg_core.sentences.drafts import Draft, DraftChunk, DraftLink
from nlg_core.sentences.templates import END, MARK_TAGS

_REGISTERS = {grammar.SUBJECT: "subject", grammar.VERB: "verb", grammar.NOUN: "noun"}


class Problem:
    """A request's network and goal. A path is the hypotheses of one sentence, from the start."""

    def __init__(
        self, bank: SentenceBank, lexicon: Lexicon, request: Constraints, seed: int, relaxed: bool
    ) -> None:
        self._bank, self._lexicon, self._request = bank, lexicon, request
        self.cast = Cast(bank, lexicon, request, seed, relaxed)
        affinity, model = Affinity(lexicon, self.cast, relaxed), bank.model("words")
        self._relations, self._stock = affinity.relations, Stock(request.forbidden)
        self._encoder = PhraseEncoder(request, model, affinity.relations)
        NounPhrases(lexicon, self.cast, affinity, self._stock).add_all()
        add_verbs(lexicon, self.cast, self._stock)
        add_small_words(self.cast, affinity, self._stock, {chunk.tag for chunk in request.chunks})
        self._add_loose_words()
        self.network = Network(
            *encode_arcs(self.cast, affinity.relations, self._stock),
            *self._encoder.encode(self._stock.phrases),
            affinity.table,
            end_state=grammar.STATES.index(grammar.END),
            end_word=model.id(END),
            repeat_cost=weights.REPEAT,
        )
        self.goal = make_goal(bank, request)
        self._costs = self.network.phrases["cost"].copy()

    def moods(self) -> tuple[int, ...]:
        """The flags to start with: a question, a statement, or either where a word could ask."""
        needs, tags = self._request.needs, {chunk.tag for chunk in self._request.chunks}
        if "?" in self.cast.requested | tags:
            return (grammar.QUESTION,)
        first = {need.key for need in needs if need.at == 0}
        asks = self.cast.requested & (english.QUESTION_WORDS | {"do", "does", "did"})
        opens = first & (english.AUXILIARIES | english.MODALS) or tags & {"WNP", "WADVP"}
        return (0, grammar.QUESTION) if asks or opens else (0,)

    def discourage(self, path: Array) -> None:
        """Make a sentence's words and phrases cost more, so that the next search finds another."""
        phrases, used = self.network.phrases, path["phrase"][1:]
        for place in {place for place in phrases["entry"][used].tolist() if place >= 0}:
            share = {"keyword": 0.3, "function": 0.4}.get(self.cast.entries[place].role, 1.0)
            phrases["cost"][phrases["entry"] == place] += weights.USED_BEFORE * share
        phrases["cost"][used] += weights.USED_BEFORE / 4

    def draft(self, path: Array) -> Draft:
        """A path's sentence, scored without what only steered the search."""
        used, chunks, spelled = path["phrase"][1:], [], []
        for phrase in (self._stock.phrases[index] for index in used):
            for tag, pieces in phrase.chunks:
                texts = [piece.text for piece in pieces]
                template = self._bank.nearest_template(tag, texts, [piece.tag for piece in pieces])
                words = tuple(" ".join(texts).split())
                chunks.append(DraftChunk(tag, words, template, phrase.source_id))
                spelled += [word for piece in pieces for word in self._encoder.spell(piece)]
        parts = {
            "words": self._bank.kenlm("words").score(" ".join(spelled)),
            "links": float(path[-1]["links"]),
            "phrases": float(self._costs[used].sum()),
            "length": float(self.goal.reward[sum(len(chunk.words) for chunk in chunks)]),
        }
        discouraged = (self.network.phrases["cost"][used] - self._costs[used]).sum()
        total = float(path[-1]["score"] - self.goal.credit.sum() - discouraged)
        return Draft(chunks, parts | {"grammar": total - sum(parts.values())}, self._links(path))

    def _links(self, path: Array) -> list[DraftLink]:
        links, entries = [], self.cast.entries
        for before, step in pairwise(path):
            place = self._stock.phrases[step["phrase"]].entry
            for tie in grammar.ARCS[step["arc"]].ties:
                held = entries[before[_REGISTERS[tie.register]]]
                new = entries[place if place >= 0 else before["noun"]]
                head, dependent = (new, held) if tie.upward else (held, new)
                awaited = tie.relation == grammar.PREPOSITION
                relation = self._relations[before["link"]] if awaited else tie.relation
                if relation not in CHOICE_LINKS and held.name != grammar.ANY:
                    found = self._lexicon.link(head.number, relation, dependent.number)
                    links.append(DraftLink(head.name, relation, dependent.name, *found))
        return links

    def _add_loose_words(self) -> None:
        """Let a word that the grammar has no place for, such as a symbol, stand beside a clause."""
        chunks = (chunk for phrase in self._stock.phrases for _, chunk in phrase.chunks)
        placed = 0
        for piece in {piece for chunk in chunks for piece in chunk}:
            placed |= self._encoder.needs_met(piece)
        for i, need in enumerate(self._request.needs):
            if not placed >> i & 1:
                self._stock.add_word(
                    "loose", need.text if need.text in MARK_TAGS else "O", need.text
                )
