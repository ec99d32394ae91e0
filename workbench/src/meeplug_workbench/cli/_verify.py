"""`meeplug verify`."""

import sys
from pathlib import Path

import click
from attrs import evolve

import meeplug
from meeplug.testing import Report, verify

from ._matrix import check_report, print_matrix, report_option, write_report
from ._output import debug_if_asked, json_option, pdb_option, plugins_muted, print_json, printable
from ._selection import Selection, selection_arguments


@click.command("verify")
@selection_arguments
@click.option("--games", type=int, metavar="N", help="Games to play: 10, or 5 a combination.")
@click.option(
    "--combinations",
    is_flag=True,
    help="Add each compatible subset of the installed expansions; past 6 of them, each pair "
    "and the largest set. "
    "Without GAME, do so for every installed game.",
)
@click.option("--thorough", is_flag=True, help="Make the slow checks at every decision.")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@report_option
@pdb_option
@json_option
def command(
    selection: Selection,
    games: int | None,
    combinations: bool,
    thorough: bool,
    strict: bool,
    report: Path | None,
    as_json: bool,
) -> None:
    """Run the conformance checks, through seeded random games.

    Games must end, conserve their pieces, repeat from their seed, survive copying and saving, and
    show no seat a secret. It also reports hooks that are misspelt, undecorated or never called,
    state kept outside the game, and unrelated plugins that set or replace the same thing.
    """
    check_report(report, combinations)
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
    whole = Report(
        tuple(finding for each in reports for finding in each.findings),
        tuple(ids for each in reports for ids in each.selections),
        sum(each.games for each in reports),
        sum(each.decisions for each in reports),
        tuple(matrix for each in reports for matrix in each.matrices),
    )
    if as_json:
        print_json(whole.to_json())
    else:
        for matrix in whole.matrices:
            print_matrix(evolve(matrix, notes=()))  # the findings say the same, and more
        click.echo(printable(str(whole)))
    if report:
        write_report(report, "Which expansions play together, in random games", whole.matrices)
    for finding in whole.findings:
        debug_if_asked(finding.error)
    if not whole.ok or (strict and any(f.severity == "warning" for f in whole.findings)):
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
