"""Phrasemill's logic and Python API."""
