"""Propose templates: whole sentences, sentences with spans left out, and swaps."""
