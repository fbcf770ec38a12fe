"""A dependency tree that can be rearranged."""

from collections.abc import Collection, Sequence


class Tree:
    """Words are indexes in the sentence. The root's head is -1."""

    def __init__(self, heads: Sequence[int], labels: Sequence[str]) -> None:
        self.heads = list(heads)
        self.labels = list(labels)
        # One list more than there are words, so that `children[-1]` holds the root.
        self.children: list[list[int]] = [[] for _ in range(len(heads) + 1)]
        for word, head in enumerate(heads):
            self.children[head].append(word)

    def bottom_up(self) -> list[int]:
        """Every word, after all the words below it."""
        order = list(self.children[-1])
        for word in order:
            order.extend(self.children[word])
        return order[::-1]

    def first(self, word: int) -> int:
        """The first word of the phrase that `word` heads."""
        while (leftmost := min(self.children[word], default=word)) < word:
            word = leftmost
        return word

    def find_all(self, head: int, label: str) -> list[int]:
        """The children of `head` with a label, from left to right."""
        return sorted([child for child in self.children[head] if self.labels[child] == label])

    def attach(self, word: int, head: int, label: str | None = None) -> None:
        """Move a word, with all below it, under another head."""
        self.children[self.heads[word]].remove(word)
        self.children[head].append(word)
        self.heads[word] = head
        if label:
            self.labels[word] = label

    def promote(self, word: int, label: str, keep: Collection[int] = ()) -> None:
        """Give a word its head's place and children (but `keep`), and hang the head from it."""
        head = self.heads[word]
        self.attach(word, self.heads[head], self.labels[head])
        for child in list(self.children[head]):
            if child not in keep:
                self.attach(child, word)
        self.attach(head, word, label)
