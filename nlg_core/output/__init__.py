"""Encode rows, and deliver them whole or not at all."""
