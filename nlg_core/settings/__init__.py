"""The typed contents of `phrasemill.toml`."""
