"""Concepts, statistics, and the model that ranks templates by them."""
