"""`--from` and `--to`: two versions of an expansion or pack, for `diff` and `print`."""

import contextlib

import click
from attrs import evolve

from meeplug import MeeplugError, Rules

from ._selection import Selection

from_option = click.option(
    "--from",
    "old",
    multiple=True,
    metavar="OLD",
    help="Its old version. Leave it out to compare with the game as it is.",
)
to_option = click.option(
    "--to", "new", multiple=True, metavar="NEW", help="The new version of an expansion or pack."
)


def load(selection: Selection, old: tuple[str, ...], new: tuple[str, ...]) -> tuple[Rules, Rules]:
    """The old rules do without the options that only the new version has."""
    earlier, later = (evolve(selection, expansions=selection.expansions + v) for v in (old, new))
    after = later.load()
    with contextlib.suppress(MeeplugError):  # a pack may need an option, and then all are given
        known = evolve(earlier, options={}).load().options
        earlier = evolve(earlier, options={k: v for k, v in earlier.options.items() if k in known})
    return earlier.load(), after
