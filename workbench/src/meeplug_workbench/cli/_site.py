"""`meeplug site`."""

from pathlib import Path
from typing import Any

import click

import meeplug
from meeplug.packs import stored

from . import _files
from ._output import flow, plugins_muted, say
from ._selection import Selection, selection_arguments


@click.command("site")
@selection_arguments
@click.option(
    "--out",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where the files go. An earlier site there is brought up to date.",
)
def command(selection: Selection, out: Path) -> None:
    """Write the browser table as static files, for GitHub Pages or itch.io.

    The first run fetches Pyodide from npm and msgspec from PyPI, and keeps them for later runs.
    """
    from .._site.export import export

    with plugins_muted():
        rules = selection.load()
        form = _form(selection, rules)
        bundle, size = export(rules, form, out)
    say(f"Wrote {out}: {size / 1e6:.1f} MB. Anyone who has its address can read these:")
    for origin, names in bundle.listing.items():
        say(origin, bold=True)
        flow("", names, 2)
    for pack in form["packs"]:
        say(f"The content of {pack['name']}", bold=True)
    say(f"The table, Pyodide, and the libraries {', '.join(bundle.libraries)}", bold=True)
    say(f"Try it with: python -m http.server --bind 127.0.0.1 --directory {_files.typed(out)}")


def _form(selection: Selection, rules: meeplug.Rules) -> dict[str, Any]:
    if len(str(selection.seed)) > 15:
        raise click.UsageError("a site's form takes a --seed of up to 15 digits")
    seats = selection.seated(rules) if selection.seats or selection.players else ()
    return {
        "game": rules.game,
        "ticked": list(rules.plugins)[1:],
        "options": {name: rules.options[name] for name in selection.options},
        "packs": [{"name": pack.name, "text": pack.text} for pack in stored(rules)],
        "players": {},
        "seats": seats,
        "seed": "" if selection.seed is None else str(selection.seed),
    }
