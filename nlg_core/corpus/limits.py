"""The limit on a sentence, which holds for CoNLL-U input and for a tagger's output alike."""

SENTENCE_TOKENS = 2_000
