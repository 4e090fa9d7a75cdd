"""Structured logs, ours and the libraries', on standard error."""

import logging

import structlog
from structlog.stdlib import BoundLogger, ProcessorFormatter


def get_logger(name: str) -> BoundLogger:
    logger: BoundLogger = structlog.wrap_logger(
        logging.getLogger(name),
        processors=[structlog.processors.format_exc_info, ProcessorFormatter.wrap_for_formatter],
        wrapper_class=BoundLogger,
    )
    return logger


def start_logging(style: str = "text", level: int = logging.INFO) -> None:
    """Never go below INFO: at DEBUG the libraries log SQL parameters and tokens."""
    # The default traceback formatter prints local variables, and those hold secrets.
    text = structlog.dev.ConsoleRenderer(
        colors=False, exception_formatter=structlog.dev.plain_traceback, pad_event_to=0
    )
    handler = logging.StreamHandler()
    handler.setFormatter(
        ProcessorFormatter(
            processors=[
                ProcessorFormatter.remove_processors_meta,
                structlog.stdlib.add_log_level,
                structlog.processors.TimeStamper(fmt="iso"),
                structlog.processors.format_exc_info,
                structlog.processors.JSONRenderer() if style == "json" else text,
            ]
        )
    )
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.getLogger("httpx").setLevel(logging.ERROR)
    logging.getLogger("discord.client").setLevel(logging.WARNING)
