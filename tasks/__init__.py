"""Prefect tasks: thin wrappers around `nlg_core`."""
