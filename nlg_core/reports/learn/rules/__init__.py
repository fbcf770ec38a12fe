"""Decide which wording the record predicts, and by what rule."""
