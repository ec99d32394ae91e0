"""`meeplug verify`."""

from __future__ import annotations

import sys

import click

import meeplug
from meeplug.testing import Report, verify

from ._output import json_option, plugins_muted, print_json, printable
from ._selection import Selection, selection_arguments


@click.command("verify")
@selection_arguments
@click.option("--games", type=int, metavar="N", help="Games to play: 10, or 5 a combination.")
@click.option(
    "--combinations",
    is_flag=True,
    help="Add each compatible subset of the installed expansions; past 6 of them, each pair. "
    "Without GAME, do so for every installed game.",
)
@click.option("--thorough", is_flag=True, help="Make the slow checks at every decision.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@json_option
def command(
    selection: Selection,
    games: int | None,
    combinations: bool,
    thorough: bool,
    strict: bool,
    as_json: bool,
) -> None:
    """Run the conformance checks, through seeded random games.

    Games must end, conserve their pieces, repeat from their seed, survive copying and saving, and
    show no seat a secret. It also reports hooks that are misspelt, undecorated or never called,
    state kept outside the game, and unrelated plugins that set or replace the same thing.
    """
    out = sys.stdout

    def progress(ids: tuple[str, ...], passed: bool) -> None:
        click.echo(printable(f"{'ok    ' if passed else 'FAILED'} {' + '.join(ids)}"), out)

    with plugins_muted():
        reports = [
            verify(
                game,
                selection.expansions,
                selection.options,
                seats=selection.seats,
                players=selection.players,
                seed=selection.seed or 0,
                games=games,
                combinations=combinations,
                thorough=thorough,
                progress=None if as_json else progress,
            )
            for game in _games(selection, combinations)
        ]
    report = Report(
        tuple(finding for each in reports for finding in each.findings),
        tuple(ids for each in reports for ids in each.selections),
        sum(each.games for each in reports),
        sum(each.decisions for each in reports),
    )
    if as_json:
        print_json(report.to_json())
    else:
        click.echo(printable(str(report)))
    if not report.ok or (strict and any(f.severity == "warning" for f in report.findings)):
        sys.exit(1)


def _games(selection: Selection, combinations: bool) -> list[str]:
    if selection.game is not None:
        return [selection.game]
    if not combinations or selection.expansions or selection.options or selection.seats:
        raise meeplug.SelectionError("name a game to verify; `meeplug list` shows them")
    games = [p.id for p in meeplug.installed() if p.manifest and p.manifest.game is None]
    if not games:
        raise meeplug.SelectionError("no game is installed; `meeplug list` says how to add them")
    return games


next(parameter for parameter in command.params if parameter.name == "game").required = False
