"""The short phrases of a unit that could depend on a field's value."""

from collections.abc import Iterator

from nlg_core.reports.align.texts import Word
from nlg_core.reports.language import english
from nlg_core.reports.templates.tree import is_content, token

Phrase = tuple[str, ...]

_NEGATION_REACH = 2  # content words


def content_runs(words: list[Word]) -> list[list[tuple[int, str]]]:
    """The runs of content words between slots and commas. One under "not" is marked as such."""
    runs: list[list[tuple[int, str]]] = [[]]
    reach = 0
    for index, word in enumerate(words):
        text = token(word)
        if word.slot or text in (",", "and", "but", "(", ")"):
            runs.append([])
            reach = 0
        elif text in english.NEGATIONS:
            reach = _NEGATION_REACH
        elif is_content(word):
            runs[-1].append((index, f"not {text}" if reach > 0 else text))
            reach -= 1
    return runs


def are_joined(words: list[Word], first: int, second: int) -> bool:
    """Whether two content words make one phrase: "kid-friendly", "fit for children"."""
    return all(token(word) in ("-", "for") for word in words[first + 1 : second])


def find_phrases(words: list[Word]) -> Iterator[tuple[Phrase, list[int]]]:
    """Each phrase of up to three content words, with their indices."""
    slots = [index for index, word in enumerate(words) if word.slot]
    for run in content_runs(words):
        for index, key in run if slots else ():
            # Beside one slot a word may depend on a value, as "goals" does on there being two.
            nearest = min(slots, key=lambda n: (abs(n - index), -n))
            yield (key, token(words[nearest])), [index]
        for size in (1, 2, 3):
            for start in range(len(run) - size + 1):
                part = run[start : start + size]
                yield tuple(key for _, key in part), [index for index, _ in part]
