"""Sentence banks: chunk templates learned from running text, and two searches over them."""
