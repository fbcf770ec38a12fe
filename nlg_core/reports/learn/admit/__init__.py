"""Decide which templates may be used. This is the only judge, and it has five tests."""
