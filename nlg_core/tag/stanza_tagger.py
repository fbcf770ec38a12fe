"""Tagging with Stanza."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import stanza

from nlg_core.corpus.shards import Token
from nlg_core.errors import InputError
from nlg_core.tag.batches import batches
from nlg_core.tag.boundaries import starts_sentence
from nlg_core.tag.labels import bio, penn_tag
from nlg_core.tag.stanza_files import NEEDED, PROCESSORS

_BATCH_CHARACTERS = 50_000
# The parser's memory grows with the square of a sentence: 3 GB for 1,000 words. A longer sentence
# than this is parsed in pieces.
_PIECE_TOKENS = 200

_Raw = dict[str, Any]


class StanzaTagger:
    """A Stanza pipeline that never downloads."""

    def __init__(self, folder: Path, gpu: bool) -> None:
        try:
            self.pipeline = stanza.Pipeline(
                "en",
                dir=str(folder),
                processors=",".join(PROCESSORS),
                download_method=None,
                use_gpu=gpu,
                logging_level="ERROR",
            )
        except Exception as error:  # each processor has its own
            raise InputError(
                f"Can't load Stanza's English models from {folder}: {error} "
                "Fetch them with `phrasemill models get stanza`."
            ) from None
        # Stanza only warns of a processor that it has no model for.
        if missing := set(NEEDED) - set(self.pipeline.processors):
            raise InputError(f"{folder} has no Stanza model for: {', '.join(sorted(missing))}.")

    def __call__(self, texts: Iterable[str]) -> Iterator[list[list[Token]]]:
        """The sentences of each text."""
        for batch in batches(texts, _BATCH_CHARACTERS):
            yield from self._tag(batch)

    def _tag(self, texts: list[str]) -> Iterator[list[list[Token]]]:
        tokenizer, *others = (
            self.pipeline.processors[p] for p in PROCESSORS if p in self.pipeline.processors
        )
        tokenized = tokenizer.bulk_process([stanza.Document([], text=text) for text in texts])
        splits = [[_pieces(sentence) for sentence in _sentences(doc)] for doc in tokenized]
        docs = [
            stanza.Document([piece for sentence in split for piece in sentence], text)
            for split, text in zip(splits, texts, strict=True)
        ]
        for processor in others:
            docs = processor.bulk_process(docs)
        for doc, split, text in zip(docs, splits, texts, strict=True):
            parsed = iter(doc.sentences)
            yield [_join([_tokens(next(parsed), text) for _ in sentence]) for sentence in split]


def _sentences(doc: Any) -> list[list[Any]]:
    tokens = [token for sentence in doc.sentences for token in sentence.tokens]
    words = [token.text for token in tokens]
    proposed = {sentence.tokens[0].start_char for sentence in doc.sentences}
    starts = [0]
    for index, (before, token) in enumerate(pairwise(tokens), 1):
        ruled = starts_sentence(words, index, before.end_char < token.start_char)
        if token.start_char in proposed if ruled is None else ruled:
            starts.append(index)
    return [tokens[start:end] for start, end in pairwise([*starts, len(tokens)]) if start < end]


def _pieces(tokens: list[Any]) -> list[list[_Raw]]:
    """Cut after a semicolon, or else a comma, where there is one."""
    pieces = []
    while len(tokens) > _PIECE_TOKENS:
        rank = {";": 2, ",": 1}
        ends = range(_PIECE_TOKENS // 4, _PIECE_TOKENS)
        _, last = max((rank.get(tokens[end].text, 0), end) for end in ends)
        pieces.append(tokens[: last + 1])
        tokens = tokens[last + 1 :]
    return [[_raw(n, token) for n, token in enumerate(piece, 1)] for piece in [*pieces, tokens]]


def _raw(number: int, token: Any) -> _Raw:
    place = {"start_char": token.start_char, "end_char": token.end_char}
    several = {"misc": "MWT=Yes"} if "MWT=Yes" in (token.misc or "") else {}
    return {"id": (number,), "text": token.text, **place, **several}


def _tokens(sentence: Any, text: str) -> list[Token]:
    tokens: list[Token] = []
    for token in sentence.tokens:
        place, dash, kind = (token.ner or "O").partition("-")
        for word, (start, end) in zip(token.words, _spans(token), strict=True):
            # Entities sit on whole tokens, but the "'s" of "John's" is no part of the name.
            if word.xpos == "POS" and place in ("S", "E"):
                entity = "O"
            else:
                label = f"{place if word is token.words[0] else 'I'}{dash}{kind}"
                entity = bio(label, tokens[-1].entity if tokens else "O")
            written = text[start:end]  # an over-long token's own text is "<UNK>"
            tag = word.xpos or penn_tag(written, word.upos, word.feats or "")
            lemma = word.lemma if word.lemma and word.text != "<UNK>" else written.lower()
            tokens.append(
                Token(written, start, end, lemma, tag, entity, word.head - 1, word.deprel)
            )
    return tokens


def _spans(token: Any) -> list[tuple[int, int]]:
    """The words of a token share out its characters; Stanza may give them no offsets."""
    cuts = [token.end_char]
    for index, word in reversed(list(enumerate(token.words))[1:]):
        cuts.append(max(token.start_char + index, cuts[-1] - len(word.text)))
    return list(pairwise([token.start_char, *reversed(cuts)]))


def _join(pieces: list[list[Token]]) -> list[Token]:
    """One sentence, in which the later pieces hang from the first one's root."""
    sentence = pieces[0]
    root = next(index for index, token in enumerate(sentence) if token.head < 0)
    for piece in pieces[1:]:
        sentence = sentence + [
            token._replace(head=root, relation="parataxis")
            if token.head < 0
            else token._replace(head=token.head + len(sentence))
            for token in piece
        ]
    return sentence
