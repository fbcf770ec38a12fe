"""The `phrasemill` command.

Each subcommand is the module of its name, with a `command` function or a Typer `app`. All are
loaded for `--help`, so they import what is heavy only inside their functions.
"""

import atexit
import gc
import io
import logging
import os
import pkgutil
import sys
from contextlib import redirect_stdout
from importlib import import_module
from typing import Annotated

import typer

from nlg_core.errors import PhrasemillError
from nlg_core.output.stdout import open_standard_output

_FIRST = (
    "demo",
    "init",
    "build",
    "outline",
    "check",
    "report",
    "sentence",
    "sql",
    "evaluate",
    "banks",
)


def make_app() -> typer.Typer:
    """The command with all its subcommands, in the order in which a newcomer needs them."""
    app = typer.Typer(
        name="phrasemill",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
        callback=_root,
    )
    for name in dict.fromkeys([*_FIRST, *(found.name for found in pkgutil.iter_modules(__path__))]):
        module = import_module(f"{__name__}.{name}")
        if hasattr(module, "command"):
            app.command(name)(module.command)
        elif hasattr(module, "app"):
            app.add_typer(module.app, name=name)
    return app


def main() -> None:
    """Run the command line. Exit 1 where a run, record or gate failed, and 2 for a wrong call."""
    # Prefect would print a traceback for every error. Its log still goes to its API.
    os.environ.setdefault("PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL", "CRITICAL")
    # Imports and rows make millions of objects and few cycles. Collecting less often, and not at
    # exit, takes a fifth off a short command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    logger = logging.getLogger("nlg_core")
    logger.setLevel(logging.INFO)
    logger.addHandler(_HANDLER)
    try:
        with _text_output() as out, redirect_stdout(out):
            make_app()()
    except PhrasemillError as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(error.exit_code)
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        sys.exit(1)
    except OSError as error:
        cause = f"Can't use {error.filename}: {error.strerror}." if error.filename else error
        typer.echo(f"Error: {cause}", err=True)
        sys.exit(2 if error.filename else 1)


def _text_output() -> io.TextIOWrapper:
    """Like `sys.stdout`, but never cut short in silence."""
    given = sys.stdout
    by_line = bool(given.line_buffering or os.environ.get("PYTHONUNBUFFERED"))
    return io.TextIOWrapper(
        open_standard_output(), given.encoding, given.errors, line_buffering=by_line
    )


class _StandardError(logging.Handler):
    """Looks the stream up each time, since a progress bar replaces it."""

    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " * (record.levelno >= logging.WARNING)
        print(prefix + record.getMessage(), file=sys.stderr, flush=True)


_HANDLER = _StandardError()


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"phrasemill {version('phrasemill')}")
        raise typer.Exit


def _root(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Learn template banks from a corpus, and write reports and sentences from them."""
