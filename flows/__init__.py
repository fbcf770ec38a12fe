"""Prefect flows, the command line and the review page."""

import nlg_tasks  # noqa: F401  # sets Prefect's defaults before anything imports Prefect
