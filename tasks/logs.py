"""Our log lines, on the page of the run that wrote them."""

import logging

from prefect.context import FlowRunContext, TaskRunContext
from prefect.logging.handlers import APILogHandler


def send_logs_to_prefect() -> None:
    """Prefect's setting for extra loggers won't do: a worker reads it before it imports us."""
    logger = logging.getLogger("nlg_core")
    if not logger.level:
        logger.setLevel(logging.INFO)  # so that a run's log tells what was published or written
    if not any(isinstance(handler, APILogHandler) for handler in logger.handlers):
        handler = APILogHandler()
        handler.addFilter(lambda _record: bool(FlowRunContext.get() or TaskRunContext.get()))
        logger.addHandler(handler)
