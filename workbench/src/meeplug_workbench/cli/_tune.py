"""`meeplug tune`."""

from pathlib import Path

import click

import meeplug

from .._lab import numbers, plans
from .._lab.journal import Journal
from .._lab.reports.tuning import claim
from .._lab.tuning import FEWEST_GAMES, tuned
from . import _files
from ._experiment import Experiment, experiment_options
from ._output import say, warn
from ._selection import Selection, selection_arguments

_TUNED = _files.Sort("tuned pack", _files.begins(numbers.FIRST_LINE.encode()))


@click.command("tune")
@selection_arguments
@click.option("--owner", metavar="SEAT", help="Whose wins, and whose numbers. A party needs none.")
@click.option(
    "--target",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    help="The share of games to win, such as 0.2. The default is an even share.",
)
@click.option("--out", type=Path, required=True, metavar="FILE.toml", help="Write the edits here.")
@click.option(
    "--edits", type=click.IntRange(1, 12), default=4, help="The most edits: 4 by default."
)
@click.option("--plugin", "plugins", multiple=True, metavar="ID", help="Tune this one's numbers.")
@click.option("--lock", "locks", multiple=True, metavar="PATH", help="Leave these numbers alone.")
@click.option("--range", "ranges", multiple=True, metavar="PATH=1..3", help="Keep these within it.")
@click.option("--stand-ins", is_flag=True, help="Tune only the numbers that are invented.")
@experiment_options(games=600, fewest=FEWEST_GAMES)
def command(
    selection: Selection,
    owner: str | None,
    target: float | None,
    out: Path,
    edits: int,
    plugins: tuple[str, ...],
    locks: tuple[str, ...],
    ranges: tuple[str, ...],
    stand_ins: bool,
    experiment: Experiment,
) -> None:
    """Find the fewest edits that bring a seat's wins to a target, and write them as a pack."""
    rules, scope = selection.load(), numbers.Scope(plugins, locks, ranges, stand_ins)
    if out.suffix != ".toml" or meeplug.slug(out.stem) in rules.packs:
        raise click.UsageError("--out takes a .toml file, named unlike any pack that is enabled.")
    if out == experiment.journal:
        raise click.UsageError("--out and --journal need two files.")
    _files.check(out, _TUNED)

    def write(journal: Journal) -> bool:
        found = tuned(journal)
        changes = tuple((edit.path, edit.new) for edit in found.edits)
        text = numbers.pack_of(rules, changes, [edit.text for edit in found.edits], claim(found))
        _files.write(out, _TUNED, lambda file: file.write(text))
        use = f"To play with it, add: --with {_files.typed(out)}"
        say(f"Wrote {out}. {use if changes else 'It changes nothing.'}", err=True)
        lost = filter(None, (numbers.lost_wording(rules, path) for path, _ in changes))
        warn(f"this wording is now untrue, and {out} drops it: {words}" for words in lost)
        return found.reached and not found.failed

    experiment.conduct(
        selection, lambda table: plans.tuning(table, owner, target, edits, scope), write
    )
