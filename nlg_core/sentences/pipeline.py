"""The stages of a sentence bank, in order."""

from pathlib import Path

from nlg_core.errors import InputError
from nlg_core.sentences.beam.frame_counts import index_frames
from nlg_core.sentences.beam.index import index_lexemes
from nlg_core.sentences.chunking import chunk_shard
from nlg_core.sentences.clusters import cluster_words
from nlg_core.sentences.extraction import abstract_shard, merge_templates
from nlg_core.sentences.index import index_templates
from nlg_core.sentences.ngrams.estimate import estimate_model, merge_counts
from nlg_core.sentences.templates import SEQUENCE_MODELS, WORD_MODELS
from nlg_core.settings.sentences import SentenceSettings
from nlg_core.work.stages import Runner


def learn(
    runner: Runner, tagged: list[Path], settings: SentenceSettings, seed: int, root: Path = Path()
) -> list[Path]:
    """Learn a bank from tagged shards, and return the folders to publish."""
    vectors = root / settings.vectors if settings.vectors else None
    if vectors and not vectors.is_file():
        raise InputError(f"`[sentences] vectors` names {vectors}, which is not a file.")
    chunked = runner.map(chunk_shard, tagged)
    clusters = runner.run(cluster_words, chunked, settings.clusters, vectors, seed)
    abstracted = runner.map(abstract_shard, chunked, clusters)
    templates = runner.run(merge_templates, abstracted, chunked)
    models = runner.map(estimate_model, list(WORD_MODELS | SEQUENCE_MODELS), abstracted)
    lexemes = runner.run(index_lexemes, chunked, vectors, seed)
    frames = runner.run(index_frames, abstracted, chunked)
    index = runner.run(index_templates, templates, clusters, models)
    return [clusters, templates, *models, index, lexemes, frames, runner.run(merge_counts, models)]
