"""Learn a corpus's punctuation."""

from collections.abc import Sequence
from statistics import mean

from nlg_core.reports.learn import thresholds
from nlg_core.reports.learn.bind.texts import Text
from nlg_core.reports.learn.sentences.units import find_lines
from nlg_core.reports.model import Style


def learn_punctuation(style: Style, texts: Sequence[Text]) -> None:
    """Fill in how sentences start, end and are joined."""
    lines = find_lines(texts)
    sentences = [
        sentence.words
        for number, text in enumerate(texts)
        for sentence in text.sentences
        if sentence.words and (number, sentence.paragraph) not in lines
    ]
    if sentences:
        style.capitals = mean(not words[0].text[0].islower() for words in sentences) >= 0.5
        style.closing = (
            "." if mean(words[-1].text[-1] in ".!?" for words in sentences) >= 0.5 else ""
        )
        joined = (
            any(w.relation == "conj" and w.tag[:2] == "VB" for w in words) for words in sentences
        )
        style.merges = mean(joined) >= thresholds.RIVAL
        semicolons = sum(word.text == ";" for words in sentences for word in words)
        style.joint = (
            "; " if semicolons > len(sentences) - len(texts) or not style.closing else ". "
        )
