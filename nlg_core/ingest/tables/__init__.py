"""Readers that turn each format of table into rows of raw cells."""
