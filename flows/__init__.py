"""Prefect flows, the command line and the review page."""
