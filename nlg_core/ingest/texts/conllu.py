"""CoNLL-U, whose annotation is kept for the `conllu` tagger."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from nlg_core.corpus.records import Record
from nlg_core.corpus.shards import Token
from nlg_core.errors import InputError
from nlg_core.ingest import limits
from nlg_core.ingest.files import check_decoded, open_text
from nlg_core.ingest.texts.prose import Passage, tidy
from nlg_core.ingest.texts.text import Text
from nlg_core.tag.labels import bio, is_tree, penn_tag

_COLUMNS = 10


class _Sentence(NamedTuple):
    comments: dict[str, str]
    rows: list[list[str]]


def read_conllu(path: Path, name: str, encoding: str, drops: Counter[str]) -> Iterator[Text]:
    """A text for each `# newdoc`, or for each sentence in a file that has none."""
    with open_text(path, encoding) as lines:
        for number, group in enumerate(_documents(_sentences(lines, name, encoding)), 1):
            paragraphs = [_paragraph(sentences, drops) for sentences in _paragraphs(group)]
            record = Record(group[0].comments.get("newdoc id") or f"{name}:{number}", {})
            yield Text(
                record, [Passage("", text) for text, _ in paragraphs if text], dict(paragraphs)
            )


def _sentences(lines: Iterable[str], name: str, encoding: str) -> Iterator[_Sentence]:
    sentence = _Sentence({}, [])
    for number, line in enumerate(lines, 1):
        check_decoded(line, name, encoding, number)
        if line.startswith("#"):
            key, _, value = line[1:].partition("=")
            if key.strip().startswith("new"):
                sentence.comments[key.strip()] = value.strip()
        elif line.strip():
            row = line.rstrip("\r\n ").split("\t")
            if len(row) != _COLUMNS:
                raise InputError(f"{name}, line {number}: CoNLL-U has ten columns, between tabs.")
            if "." not in row[0] and len(sentence.rows) <= limits.SENTENCE_TOKENS:
                sentence.rows.append(row)
        elif sentence.rows:
            yield sentence
            sentence = _Sentence({}, [])
    if sentence.rows:
        yield sentence


def _opens(sentence: _Sentence, unit: str) -> bool:
    return unit in sentence.comments or f"{unit} id" in sentence.comments


def _documents(sentences: Iterable[_Sentence]) -> Iterator[list[_Sentence]]:
    group: list[_Sentence] = []
    marked = False
    for sentence in sentences:
        marked = marked or _opens(sentence, "newdoc")
        if group and (not marked or _opens(sentence, "newdoc") or len(group) >= limits.LIST_ITEMS):
            yield group
            group = []
        group.append(sentence)
    if group:
        yield group


def _paragraphs(sentences: list[_Sentence]) -> list[list[_Sentence]]:
    """In a document without `# newpar`, each sentence is a paragraph."""
    marked = any(_opens(sentence, "newpar") for sentence in sentences)
    paragraphs: list[list[_Sentence]] = []
    for sentence in sentences:
        if not paragraphs or not marked or _opens(sentence, "newpar"):
            paragraphs.append([])
        paragraphs[-1].append(sentence)
    return paragraphs


def _paragraph(sentences: list[_Sentence], drops: Counter[str]) -> tuple[str, list[list[Token]]]:
    text, tagged = "", []
    for sentence in sentences:
        words, tokens = _tokens(sentence.rows, len(text))
        if len(sentence.rows) > limits.SENTENCE_TOKENS:
            drops["sentence too long"] += 1
        elif not is_tree([token.head for token in tokens]):
            drops["sentence without a tree"] += 1
        else:
            text += words.rstrip() + " "
            tagged.append(tokens)
    return text.rstrip(), tagged


def _tokens(rows: list[list[str]], offset: int) -> tuple[str, list[Token]]:
    """A sentence's text is rebuilt from its words, so that every offset is exact."""
    text = ""
    tokens: list[Token] = []
    span_end, span_notes = "", {}
    for index, form, lemma, upos, xpos, features, head, relation, _, misc in rows:
        notes = {
            key.lower(): value for key, _, value in (n.partition("=") for n in misc.split("|"))
        }
        if "-" in index:  # one token of several words: "don't"
            span_end, span_notes = index.partition("-")[2], notes
            continue
        word, start = tidy(form) or "_", offset + len(text)
        notes = span_notes | notes
        entity = bio(
            notes.get("ner") or notes.get("ne") or "O", tokens[-1].entity if tokens else "O"
        )
        tag = xpos if xpos != "_" else penn_tag(word, upos, features)
        parent = int(head) - 1 if head.isdecimal() else len(rows)
        lemma = lemma if lemma != "_" else word.lower()
        tokens.append(Token(word, start, start + len(word), lemma, tag, entity, parent, relation))
        glued = span_end not in ("", index) or notes.get("spaceafter") == "No"
        text += word if glued else f"{word} "
        if index == span_end:
            span_end, span_notes = "", {}
    return text, tokens
