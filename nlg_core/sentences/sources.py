"""The id of a corpus sentence, by which a copy of one is recognised."""

import re
from hashlib import blake2b

_NOT_A_LETTER = re.compile(r"[\W_]+")


def source_id(text: str) -> str:
    """A hash of the sentence's letters and digits, whatever their case."""
    return blake2b(_NOT_A_LETTER.sub("", text.lower()).encode(), digest_size=8).hexdigest()
