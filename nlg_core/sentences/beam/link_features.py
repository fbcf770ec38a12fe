"""The features of every link that a request's words could make, and of what may follow each."""

from collections.abc import Sequence

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam.features import LinkFeatures
from nlg_core.sentences.beam.lexicon import CLASSES, Lexicon, Links
from nlg_core.sentences.beam.network import FRAMES

_PRIOR = 3.0  # the uses that a prior counts as, which draws thin evidence toward it
_SHARPNESS = 8.0  # how much more the most similar word counts than the others


def link_features(
    lexicon: Lexicon, names: Sequence[str], relations: Sequence[str]
) -> tuple[Array, Array]:
    """By head, relation and dependent: the passages that have the link, and its features."""
    numbers = np.array([lexicon.relations.get(name, -1) for name in relations])
    vectors = np.array([lexicon.vector(name) for name in names])
    cosines = lexicon.vectors @ vectors.T * (lexicon.classes >= 0)[:, None]
    same = np.zeros(cosines.shape, np.float32)
    for column, name in enumerate(names):
        same[[n for n in map(lexicon.number, lexicon.alike(name)) if n >= 0], column] = 1
    similar = np.exp(np.float32(_SHARPNESS) * (cosines - 1)) * (1 - same)
    people = np.maximum(lexicon.animacies, 0)
    people[[n for n in map(lexicon.number, lexicon.alike("he/N")) if n >= 0]] = 1
    kinds = np.column_stack([np.ones(len(people)), people])

    shape = len(names), len(relations)
    counts, like_dependents, like_heads = np.zeros((3, *shape, len(names)))
    below, above = np.zeros((*shape, 2)), np.zeros(shape)
    for row, name in enumerate(names):
        links = lexicon.dependents(name)
        counts[row] = _by_relation(links, numbers, same[links.other] * links.frequency[:, None])
        below[row] = _by_relation(links, numbers, kinds[links.other] * links.frequency[:, None])
        like_dependents[row] = _by_relation(links, numbers, similar[links.other])
        for links in map(lexicon.governors, lexicon.alike(name)):
            above[row] += _by_relation(links, numbers, links.frequency[:, None])[:, 0]
            like_heads[:, :, row] += _by_relation(links, numbers, similar[links.other]).T

    uses = np.array([sum(map(lexicon.frequency, lexicon.alike(name))) for name in names])
    animacy = np.array(list(map(lexicon.animacy, names)))
    heads, personal = below[..., :1], (below[..., 1:] + 0.3 * _PRIOR) / (below[..., :1] + _PRIOR)
    subject, sequence, object_, modifier = (
        (np.array(relations) == name)[:, None] for name in ("subject", "then", "object", "modifier")
    )
    of_noun = np.char.endswith(names, "/N")[:, None, None] & ~modifier
    doer = subject * (animacy > 0.5)
    pronoun = subject * np.array([len(lexicon.alike(name)) > 1 or name == "it/N" for name in names])
    close = ~(doer | sequence | pronoun)
    everything = lexicon.frequencies[lexicon.classes == CLASSES.index("N")].sum() + 1
    lift = (counts + 0.5) / (heads * uses / everything + 0.5)
    thin = 1 / np.sqrt(1 + counts)
    features = LinkFeatures(
        unseen_links=close * (counts == 0),
        thin_links=close * thin,
        chance_links=close * np.log10(1 + 3 / lift),
        unlike_dependents=close * thin * _distance(like_dependents),
        unlike_heads=close * thin * _distance(like_heads),
        rare_roles=close * -np.log10(((above.T + 0.05 * _PRIOR) / (uses + _PRIOR)).clip(max=1)),
        thin_attributes=of_noun * thin,
        thin_modifiers=modifier * thin,
        things_for_people=~sequence * personal * (1 - animacy),
        people_for_things=~(sequence | subject) * (1 - personal) * animacy,
        unlikely_doers=doer * -np.log10(personal),
        thin_sequences=sequence * thin,
        unrelated=~pronoun * (1 - vectors @ vectors.T).clip(0)[:, None, :],
        thin_subjects=subject * ~doer * thin,
        thin_objects=object_ * thin,
    )
    return counts, np.stack(np.broadcast_arrays(*features), axis=-1, dtype=np.float32)


def choice_costs(lexicon: Lexicon, names: Sequence[str], choices: Sequence[str]) -> Array:
    """By head, frame and choice: minus the log of its share, drawn toward that of the class."""
    frames = np.array([lexicon.relations.get(name, -1) for name in FRAMES])
    wanted = np.array(list(map(lexicon.number, choices)))

    def shares(name: str, prior: Array | float) -> Array:
        links = lexicon.dependents(name)
        chosen = np.column_stack([links.other[:, None] == wanted, np.ones(len(links.other))])
        seen = _by_relation(links, frames, chosen * links.frequency[:, None])
        return np.asarray((seen[:, :-1] + _PRIOR * prior) / (seen[:, -1:] + _PRIOR))

    usual = {kind: shares(f"<any>/{kind}", 1 / (len(choices) + 1)) for kind in CLASSES}
    return np.asarray(-np.log10([shares(name, usual.get(name[-1:], usual["N"])) for name in names]))


def _by_relation(links: Links, relations: Array, values: Array) -> Array:
    """For each relation, the sum of the rows of `values`, which has one for each link."""
    return np.asarray((relations[:, None] == links.relation).astype(values.dtype) @ values)


def _distance(similarity: Array) -> Array:
    """About one minus the cosine of the nearest word, and less if several are that near."""
    return np.asarray((-np.log(similarity + 1e-9) / _SHARPNESS).clip(0, 1))
