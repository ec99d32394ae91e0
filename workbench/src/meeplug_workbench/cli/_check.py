"""`meeplug check`."""

from __future__ import annotations

import contextlib
import os
import sys
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

import meeplug
from meeplug import scenarios

from ._output import counted, json_option, plugins_muted, print_json, say
from ._selection import refuse_unused, scenario_option

_COLOURS = {"passed": "green", "failed": "red", "malformed": "yellow"}


@click.command("check")
@click.argument("paths", nargs=-1, required=True, type=Path, metavar="PATH...")
@scenario_option
@json_option
def command(paths: tuple[Path, ...], plugins: tuple[str, ...], as_json: bool) -> None:
    """Run scenario files, or folders of them.

    Exits with 1 if a result is wrong, and with 2 if a file is malformed.
    """
    reports, games = [], set[str]()
    for file in dict.fromkeys(file for path in paths for file in _files(path)):
        report, game = _checked(file, plugins)
        reports.append(report)
        games |= {game.rules.game} if game else set()
        if report["status"] == "malformed":
            say(f"Error: {report['message']}", err=True)
        if not as_json:
            say(f"{report['status']:<10}", fg=_COLOURS[report["status"]], nl=False)
            say(report["path"])
            if report["status"] == "failed":
                say(f"{report['message']}\n{report['position']}\n")
    totals = Counter(report["status"] for report in reports)
    if not totals["malformed"]:
        refuse_unused(plugins, games)
    if as_json:
        print_json({status: totals[status] for status in _COLOURS} | {"scenarios": reports})
    else:
        summary = ", ".join(f"{totals[status]} {status}" for status in _COLOURS if totals[status])
        say(f"{counted(len(reports), 'scenario')}: {summary}", bold=True)
    sys.exit(2 if totals["malformed"] else 1 if totals["failed"] else 0)


def _files(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        return [path]
    if files := [file for file in _toml_files(path) if not _is_something_else(file)]:
        return files
    raise meeplug.ScenarioError(
        f"{path} holds no scenario: a .toml file with title, game, seats and [[steps]]"
    )


def _toml_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            if name.lower().endswith(".toml") and not name.startswith("."):
                yield Path(parent, name)


def _is_something_else(file: Path) -> bool:
    """When in doubt it is a scenario, so that a broken one is reported and not passed over."""
    with contextlib.suppress(meeplug.PackError, ValueError, RecursionError):
        keys = {meeplug.slug(key) for key in tomllib.loads(meeplug.Pack.read(file).text)}
        if keys and keys <= {"pack", "add", "patch", "replace", "remove"}:
            return True
    return file.name == "pyproject.toml"


def _checked(file: Path, plugins: tuple[str, ...]) -> tuple[dict[str, str], meeplug.Game | None]:
    report, game = {"path": str(file), "status": "passed", "message": "", "position": ""}, None
    try:
        with plugins_muted():
            game = scenarios.run(file, enable=plugins).game
    except scenarios.ScenarioFailedError as failure:
        report.update(status="failed", message=failure.problem, position=failure.picture)
        game = failure.game
    except meeplug.ScenarioError as error:
        report.update(status="malformed", message=str(error))
    return report, game
