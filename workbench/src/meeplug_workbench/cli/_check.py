"""`meeplug check`."""

import contextlib
import os
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click
import tomli

import meeplug
from meeplug import scenarios
from meeplug.packs import unzipped
from meeplug.testing import check_combinations

from ._matrix import check_report, print_matrix, report_option, write_report
from ._output import (
    counted,
    debug_if_asked,
    frames_of,
    json_option,
    pdb_option,
    plugins_muted,
    print_json,
    say,
)
from ._selection import refuse_unused, scenario_option

_COLOURS = {"passed": "green", "differs": "cyan", "failed": "red", "malformed": "yellow"}


@click.command("check")
@click.argument("paths", nargs=-1, required=True, type=Path, metavar="PATH...")
@scenario_option
@click.option(
    "--combinations",
    is_flag=True,
    help="Run each one again beside each compatible set of the other installed expansions.",
)
@report_option
@pdb_option
@json_option
def command(
    paths: tuple[Path, ...],
    plugins: tuple[str, ...],
    combinations: bool,
    report: Path | None,
    as_json: bool,
) -> None:
    """Run scenario files, or folders or zips of them.

    Exits with 1 if a result is wrong, and with 2 if a file is malformed.
    """
    check_report(report, combinations)
    results, games = [], set[str]()
    for file in dict.fromkeys(file for path in paths for file in _files(path)):
        result, game = _checked(file, plugins, as_json)
        results.append(result)
        games |= {game.rules.game} if game else set()
    totals = Counter(result["status"] for result in results)
    if not totals["malformed"]:
        refuse_unused(plugins, games)
    sound = [result["path"] for result in results if result["status"] in ("passed", "differs")]
    with plugins_muted():
        matrices = check_combinations(sound, plugins) if combinations else []
    if as_json:
        counts = {status: totals[status] for status in _COLOURS}
        print_json(counts | {"scenarios": results, "matrices": [m.to_json() for m in matrices]})
    else:
        summary = ", ".join(f"{totals[status]} {status}" for status in _COLOURS if totals[status])
        say(f"{counted(len(results), 'scenario')}: {summary}", bold=True)
        for matrix in matrices:
            print_matrix(matrix)
    if report:
        write_report(report, "Which expansions keep these rulings", matrices)
    has_failed = totals["failed"] or any("fails" in each.sets.values() for each in matrices)
    sys.exit(2 if totals["malformed"] else 1 if has_failed else 0)


def _files(path: Path) -> list[Path]:
    if path.suffix.lower() == ".zip" and path.is_file():
        meeplug.Pack.read(path)  # a zip that nobody could play must not pass
    if not os.path.isdir(folder := unzipped(path)):
        return [path]
    if files := [file for file in _toml_files(folder) if not _is_something_else(file)]:
        return [path / file.relative_to(folder) for file in files]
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
        keys = {meeplug.slug(key) for key in tomli.loads(meeplug.Pack.read(file).text)}
        if keys and keys <= {"pack", "need", "add", "patch", "replace", "remove"}:
            return True
    return file.name == "pyproject.toml"


def _checked(
    file: Path, plugins: tuple[str, ...], is_quiet: bool
) -> tuple[dict[str, str], meeplug.Game | None]:
    status, message, position, game = "passed", "", "", None
    error: Exception | None = None
    try:
        with plugins_muted():
            game = scenarios.run(file, enable=plugins).game
    except scenarios.ScenarioFailedError as failure:
        status, error = "differs" if failure.meant else "failed", failure
        message = failure.meant or failure.problem + frames_of(failure)
        position, game = failure.picture, failure.game
    except meeplug.ScenarioError as malformed:
        status, error, message = "malformed", malformed, f"{malformed}{frames_of(malformed)}"
        say(f"Error: {message}", err=True)
    if not is_quiet:
        say(f"{status:<10}", fg=_COLOURS[status], nl=False)
        say(f"{file}: {message}" if status == "differs" else str(file))
        if status == "failed":
            say(f"{message}\n{position}\n")
    debug_if_asked(error)
    return {"path": str(file), "status": status, "message": message, "position": position}, game
