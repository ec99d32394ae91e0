"""`meeplug site`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

import meeplug

from . import _files
from ._output import plugins_muted, say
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
    from .._site import export

    with plugins_muted():
        rules = selection.load()
        files = export.files_of(rules, _form(selection, rules))
    export.write(files, out)
    say(f"Wrote {out}: {sum(map(len, files.values())) / 1e6:.1f} MB in {len(files)} files.")
    say(f"Try it with: python -m http.server --bind 127.0.0.1 --directory {_files.typed(out)}")


def _form(selection: Selection, rules: meeplug.Rules) -> dict[str, Any]:
    seats = selection.seated(rules) if selection.seats or selection.players else ()
    paths = [Path(given) for given in selection.expansions]
    packs = [
        meeplug.Pack.read(p) for p in paths if p.suffix.lower() not in ("", ".py") and p.is_file()
    ]
    return {
        "game": rules.game,
        "ticked": list(rules.plugins)[1:],
        "options": {name: rules.options[name] for name in selection.options},
        "packs": [{"name": Path(pack.name).name, "text": pack.text} for pack in packs],
        "players": {},
        "seats": seats,
        "seed": "" if selection.seed is None else str(selection.seed),
    }
