"""Gather the corpus's statistics, and train the ranker."""
