"""Readers that turn each format of document into paragraphs of prose."""
