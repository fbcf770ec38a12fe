"""Tag a corpus."""

from pathlib import Path

from nlg_core.settings.tagger import TaggerSettings
from nlg_core.store.code_version import code_version
from nlg_core.store.hashing import hash_value
from nlg_core.tag import stages
from nlg_core.tag.models import describe, get_model
from nlg_core.work.stages import Runner


def tag(runner: Runner, shards: list[Path], tagger: TaggerSettings, root: Path) -> list[Path]:
    """The tagged shards. A missing model is fetched; a model's folder is relative to `root`."""
    if tagger.name == "conllu":
        return runner.map(stages.keep_annotation, shards)
    folder = str(get_model(tagger, root))
    identity = hash_value([describe(tagger, root), code_version(stages.__name__)])[:24]
    memo = runner.memo("tags")
    return runner.map(stages.tag_shard, shards, tagger.name, folder, tagger.gpu, identity, memo)
