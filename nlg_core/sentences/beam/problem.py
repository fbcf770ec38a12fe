"""One request, made ready for the compiled beam."""

from collections.abc import Sequence

import numpy as np

from nlg_core.sentences import templates
from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam import weights
from nlg_core.sentences.beam.encoding import Encoder
from nlg_core.sentences.beam.lexicon import HE, Lexicon
from nlg_core.sentences.beam.link_costs import link_costs
from nlg_core.sentences.beam.link_model import LinkModel
from nlg_core.sentences.beam.network import FRAMES, NODE, PASSIVE, TOKEN, Network
from nlg_core.sentences.beam.retrieval import Offer
from nlg_core.sentences.beam.shapes import END, Shapes
from nlg_core.sentences.beam.topic import Topic
from nlg_core.sentences.ngrams.kenlm_file import ModelFile
from nlg_core.sentences.request import MAX_TOKENS

_USUAL_CHOICE = -0.5
_VOICES = ("<passive>", "<participle>")


class Problem:
    """The network of some offers. `offers[i]` is what `network.nodes[i]` stands for."""

    def __init__(
        self,
        lexicon: Lexicon,
        topic: Topic,
        encoder: Encoder,
        shapes: Shapes,
        moods: Sequence[str],
        offers: Sequence[tuple[Offer, float]],
        model: ModelFile,
        relaxed: bool,
    ) -> None:
        self._lexicon, self.topic, self.shapes = lexicon, topic, shapes
        self.vetting, self.words = encoder.vetting, model.tables
        self.starts = [shapes.states[mood] for mood in moods]
        slots = np.array([shapes.slots[offer.phrase.slot] for offer, _ in offers], int)
        order = np.argsort(slots, kind="stable")
        self.slots, self.offers = slots[order], [offers[i][0] for i in order]
        nodes = np.array([encoder.node(*offers[i]) for i in order], NODE)
        he = lexicon.number(HE)
        self._he = encoder.heads[he], encoder.columns["subject", he]
        self.heads, self.columns = list(encoder.heads), list(encoder.columns)
        self._number_contexts(nodes)
        choices = [(frame, lexicon.number(name)) for frame in FRAMES for name in encoder.choices]
        distinct = dict.fromkeys([*choices, *(("form", lexicon.number(name)) for name in _VOICES)])
        self.model = LinkModel(lexicon, self.heads, [*self.columns, *distinct])
        place = {column: len(self.columns) + i for i, column in enumerate(distinct)}
        chosen = self.model.gain[:, [place[column] for column in choices]]
        chosen = chosen.reshape(len(self.heads), len(FRAMES), -1)
        active = chosen[:, FRAMES.index("active")]
        active += weights.RARE_CHOICE * (active - _USUAL_CHOICE).clip(max=0)
        self._charge_voices(nodes, [place["form", lexicon.number(name)] for name in _VOICES])
        gains, foreign, self.counts = link_costs(
            lexicon, topic, self.model, self.heads, self.columns, relaxed
        )
        self.network = Network(
            nodes,
            self.slots.searchsorted(np.arange(len(shapes.slots) + 1)),
            np.array(encoder.tokens, TOKEN),
            shapes.following,
            weights.SHAPE * shapes.cost,
            gains,
            foreign,
            np.ascontiguousarray(chosen),
            _rewards(encoder.request.tokens[0]),
            shapes.states[END],
            *map(model.id, (templates.BEGIN, templates.END)),
        )

    def _number_contexts(self, nodes: Array) -> None:
        """Turn the lexemes that each phrase had around it into heads, or -2 if they are none."""
        rows = np.full(len(self._lexicon.frequencies) + 1, -2)
        rows[self.heads] = np.arange(len(self.heads))
        rows[self._lexicon.personal], rows[-1] = self._he[0], -2
        for name in ("above", "previous"):
            nodes[name] = rows[nodes[name]]

    def _charge_voices(self, nodes: Array, columns: list[int]) -> None:
        """Add to each verb's cost how usual its voice is for it."""
        passive = (10 ** self.model.gain[:, columns]).sum(axis=1).clip(1e-3, 0.99)[nodes["entry"]]
        self.voices = np.log10(np.choose(nodes["voice"], [1, 1 - passive, passive]))
        nodes["cost"] += weights.VOICE * self.voices + weights.PASSIVE * (nodes["voice"] == PASSIVE)


def _rewards(least: int) -> Array:
    early = np.arange(MAX_TOKENS) < least + weights.SLACK
    return np.append(0, weights.TOKEN * early.cumsum())
