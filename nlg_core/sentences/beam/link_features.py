"""The features of every link that a request's words could make, and of what may follow each."""

from collections.abc import Sequence

import numpy as np

from nlg_core.sentences.arrays import Array
from nlg_core.sentences.beam.agreement import PERSON_FROM
from nlg_core.sentences.beam.features import LinkFeatures
from nlg_core.sentences.beam.lexicon import CLASSES, Lexicon, Links
from nlg_core.sentences.beam.network import FRAMES

_PRIOR = 3.0  # the uses that a prior counts as, which draws thin evidence toward it
_PERSON_SHARE, _ROLE_SHARE = 0.3, 0.05  # the priors of `unlikely_doers` and `rare_roles`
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
    counts, likeness = np.zeros((2, *shape, len(names)))
    below, above = np.zeros((*shape, 2)), np.zeros(shape)
    for row, name in enumerate(names):
        links = lexicon.dependents(name)
        counts[row] = _by_relation(links, numbers, same[links.other] * links.frequency[:, None])
        below[row] = _by_relation(links, numbers, kinds[links.other] * links.frequency[:, None])
        likeness[row] = _by_relation(links, numbers, similar[links.other])
        for links in map(lexicon.governors, lexicon.alike(name)):
            above[row] += _by_relation(links, numbers, links.frequency[:, None])[:, 0]

    uses = np.array([sum(map(lexicon.frequency, lexicon.alike(name))) for name in names])
    personal = (below[..., 1:] + _PERSON_SHARE * _PRIOR) / (below[..., :1] + _PRIOR)
    role_share = ((above.T + _ROLE_SHARE * _PRIOR) / (uses + _PRIOR)).clip(max=1)
    subject, sequence, object_, modifier = (
        (np.array(relations) == name)[:, None] for name in ("subject", "then", "object", "modifier")
    )
    doer = subject & (np.array(list(map(lexicon.animacy, names))) > PERSON_FROM)
    close, thin = ~(doer | sequence), 1 / np.sqrt(1 + counts)
    features = LinkFeatures(
        unlike_dependents=close * thin * _distance(likeness),
        rare_roles=close * -np.log10(role_share),
        unlikely_doers=doer * -np.log10(personal),
        thin_subjects=subject * ~doer * thin,
        thin_objects=object_ * thin,
        thin_modifiers=modifier * thin,
        thin_attributes=np.char.endswith(names, "/N")[:, None, None] * ~modifier * thin,
        thin_sequences=sequence * thin,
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
