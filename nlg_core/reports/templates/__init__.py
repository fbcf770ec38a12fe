"""Reduce aligned sentences to templates that are true of any record that meets their conditions."""
