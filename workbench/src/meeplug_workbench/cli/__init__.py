"""The `meeplug` command. Each subcommand is the `command` of a module here, imported on demand."""

from __future__ import annotations

import importlib
import io
import sys
from typing import Any

import click

import meeplug

from ._output import printable

__all__ = ["main"]

_COMMANDS = (
    *("list", "play", "resume", "replay", "content"),
    *("new", "check", "verify", "explain", "trace"),
    *("simulate", "compare", "rpc", "serve"),
)


class _Commands(click.Group):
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
            click.echo(f"Error: {printable(str(error))}", err=True)
            sys.exit(2)
        except KeyboardInterrupt:
            sys.exit(130)  # click would give 1, which here means that a check failed


@click.group("meeplug", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="meeplug-workbench")
def main() -> None:
    """Play, extend and measure board games whose expansions are plugins."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a title may not fit the terminal's encoding
