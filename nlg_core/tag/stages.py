"""The stages that add `tokens.parquet` to a shard."""

import shutil
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from nlg_core.corpus.limits import SENTENCE_TOKENS
from nlg_core.corpus.shards import Token, read_sentences, tokens_table
from nlg_core.errors import InputError
from nlg_core.tag.memory import recall, remember
from nlg_core.work.stages import Drops, Memo

Tagger = Callable[[Iterable[str]], Iterator[list[list[Token]]]]


@lru_cache(maxsize=2)
def load_tagger(name: str, folder: str, gpu: bool, _identity: str = "") -> Tagger:
    """A tagger, loaded once by each process."""
    if name == "stanza":
        from nlg_core.tag.stanza_tagger import StanzaTagger

        return StanzaTagger(Path(folder), gpu)
    from nlg_core.tag.spacy_tagger import SpacyTagger

    return SpacyTagger(Path(folder))


def tag_shard(
    out: Path, shard: Path, name: str, folder: str, gpu: bool, identity: str, memo: Memo
) -> Drops:
    """Tag the shard's texts that the tagger with this `identity` has not seen before."""
    columns = pq.read_table(shard / "paragraphs.parquet", columns=["text_hash", "text"]).to_pydict()
    texts = dict(zip(columns["text_hash"], columns["text"], strict=True))
    tokens = recall(memo.path / identity, texts)
    if new := sorted(texts.keys() - set(tokens["text_hash"].unique().to_pylist())):
        tagger = load_tagger(name, folder, gpu, identity)
        new.sort(key=lambda text_hash: len(texts[text_hash]))  # a batch waits for its longest
        tagged = tokens_table(zip(new, tagger(texts[text_hash] for text_hash in new), strict=True))
        remember(memo.path / identity, tagged)
        tokens = pa.concat_tables([tokens, tagged])
    order = pc.sort_indices(pc.index_in(tokens["text_hash"], pa.array(list(texts))))  # it is stable
    for file in ("documents.parquet", "paragraphs.parquet"):
        shutil.copyfile(shard / file, out / file)
    _write(out, tokens.take(order))
    too_long = _longest(tokens) > SENTENCE_TOKENS
    return {"sentence too long": _drop_long_sentences(out) if too_long else 0}


def keep_annotation(out: Path, shard: Path) -> None:
    """Take the tags that the corpus came with."""
    tagged = set(read_sentences(shard)) if (shard / "tokens.parquet").is_file() else set()
    if not tagged.issuperset(pq.read_table(shard / "paragraphs.parquet")["text_hash"].to_pylist()):
        raise InputError(
            'The tagger is "conllu", but the corpus has files that are not CoNLL-U. '
            'Set `name = "spacy"` or `"stanza"` under [tagger].'
        )
    shutil.copytree(shard, out, dirs_exist_ok=True)


def _write(out: Path, tokens: pa.Table) -> None:
    pq.write_table(tokens.combine_chunks(), out / "tokens.parquet", compression="zstd")


def _longest(tokens: pa.Table) -> int:
    sizes = tokens.group_by(["text_hash", "sentence"], use_threads=False).aggregate(
        [([], "count_all")]
    )
    return pc.max(sizes["count_all"]).as_py() or 0


def _drop_long_sentences(out: Path) -> int:
    texts = read_sentences(out)
    kept = {
        key: [s for s in sentences if len(s) <= SENTENCE_TOKENS] for key, sentences in texts.items()
    }
    _write(out, tokens_table(kept.items()))
    return sum(map(len, texts.values())) - sum(map(len, kept.values()))
