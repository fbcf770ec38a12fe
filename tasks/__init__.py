"""Prefect tasks: thin wrappers around `nlg_core`."""

import os

# Prefect reads these as it is imported. Nothing is sent anywhere that the user didn't configure.
for _name, _value in {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
}.items():
    os.environ.setdefault(_name, _value)
