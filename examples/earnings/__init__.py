"""Earnings and broker notes: the corpus of the demo."""
