"""Group texts for a tagger."""

from collections.abc import Iterable, Iterator


def batches(texts: Iterable[str], characters: int) -> Iterator[list[str]]:
    """Runs of texts of about that many characters, which is what a tagger's memory depends on."""
    batch, size = [], 0
    for text in texts:
        batch.append(text)
        size += len(text)
        if size >= characters:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
