"""Prefect tasks: thin wrappers around `nlg_core`."""

import logging
import os

# Prefect reads these as it is imported. Nothing is sent anywhere that the user didn't configure.
for _name, _value in {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_LOGGING_EXTRA_LOGGERS": "nlg_core",
    "PREFECT_LOGGING_TO_API_WHEN_MISSING_FLOW": "ignore",
}.items():
    os.environ.setdefault(_name, _value)

if not (_logger := logging.getLogger("nlg_core")).level:
    _logger.setLevel(logging.INFO)  # so that a run's log tells what was published or written
