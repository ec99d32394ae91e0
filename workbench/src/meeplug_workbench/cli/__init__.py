"""The `meeplug` command. Each subcommand is the `command` of a module here, imported on demand."""

import atexit
import errno
import gc
import importlib
import io
import os
import sys
import traceback
from typing import Any

import click

import meeplug

from . import _streams
from ._output import debug_if_asked, frames_of, printable

__all__ = ["main"]

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_COMMANDS = (
    *("list", "play", "resume", "replay", "content", "diff", "print"),
    *("install", "uninstall"),
    *("new", "schema", "check", "verify", "explain", "trace", "advise", "position", "show"),
    *("simulate", "compare", "impact", "tune", "report", "rpc", "serve", "site"),
)


def _trouble(error: OSError) -> str:
    """Named outputs have their own messages, so a lack of room is mostly for temporary files."""
    no_folder = str(error.strerror).startswith("No usable temporary directory")
    if no_folder or error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        way_out = "make room, or set TMPDIR to keep temporary files elsewhere"
        return f"cannot write: {error.strerror}; {way_out}"
    return f"{error}{frames_of(error)}"


_MAY_EXIT = ("meeplug_workbench", "click", "uvicorn")


class _Commands(click.Group):
    def main(self, *args: Any, **settings: Any) -> Any:
        with _streams.guarded():
            return super().main(*args, **settings)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            if ctx.resilient_parsing:
                return None
            ctx.fail(meeplug.unknown("command", cmd_name, _COMMANDS))
        command: click.Command = importlib.import_module(f"{__name__}._{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except meeplug.MeeplugError as error:
            click.echo(f"Error: {printable(f'{error}{frames_of(error)}')}", err=True)
            debug_if_asked(error)
            sys.exit(2)
        except OSError as error:
            click.echo(f"Error: {printable(_trouble(error))}", err=True)
            sys.exit(2)
        except SystemExit as stop:
            *_, (frame, line) = traceback.walk_tb(stop.__traceback__)
            if frame.f_globals.get("__name__", "").partition(".")[0] in _MAY_EXIT:
                raise
            place = f"{frame.f_code.co_filename}, line {line}"
            click.echo(f"Error: a plugin called sys.exit(), at {printable(place)}.", err=True)
            sys.exit(2)
        except KeyboardInterrupt:
            sys.exit(130)  # click would give 1, which here means that a check failed


@click.group("meeplug", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(meeplug.__version__, prog_name="meeplug")
def main() -> None:
    """Play, extend and measure board games whose expansions are plugins."""
    # Looking for garbage, as rules are loaded and at the end, is a fifth of a short command's time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    if os.environ.get("NO_COLOR"):
        click.get_current_context().color = False
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a title may not fit the terminal's encoding
