"""Generators and checkers of the model-written example corpora."""
