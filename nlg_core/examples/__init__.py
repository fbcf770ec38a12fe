"""The corpora of `phrasemill demo`."""
