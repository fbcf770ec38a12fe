"""Take out a wiki's marks for italics and bold, and keep the apostrophes among them."""

import re

_RUN = re.compile(r"('{2,})")


def without_quotes(line: str) -> str:
    """By MediaWiki's rules, so that `''Titanic'''s` is Titanic's."""
    parts = _RUN.split(line)
    texts, sizes = parts[::2], list(map(len, parts[1::2]))
    for at, size in enumerate(sizes):
        if size == 4 or size > 5:
            sizes[at] = 3 if size == 4 else 5
            texts[at] += "'" * (size - sizes[at])
    bold = [at for at, size in enumerate(sizes) if size == 3]
    both = sizes.count(5)
    if bold and (sizes.count(2) + both) % 2 and (len(bold) + both) % 2:
        texts[min(bold, key=lambda at: _doubt(texts[at]))] += "'"
    return "".join(texts)


def _doubt(before: str) -> int:
    """An apostrophe is likeliest after a word of one letter, and least likely after a space."""
    return 2 if before.endswith(" ") else 0 if before[-2:-1] == " " else 1
