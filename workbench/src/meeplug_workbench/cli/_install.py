"""`meeplug install`."""

import re
from pathlib import Path

import click

import meeplug

from .._installing import PACK_SUFFIXES, InstallError, install_pack, install_package
from ._output import plugins_muted, say, warn


@click.command("install")
@click.argument("source")
@click.option(
    "-e", "--editable", is_flag=True, help="Use a folder where it is, so that edits count."
)
def command(source: str, editable: bool) -> None:
    """Add an expansion or a game to this meeplug, after trying it beside the others.

    SOURCE is a package's folder, a wheel, a git URL, or a pack such as a zip.
    """
    with plugins_muted():
        path, before = Path(source), {each.id for each in meeplug.installed()}
    if path.is_file() and path.suffix.lower() in PACK_SUFFIXES:
        if editable:
            raise InstallError(f"a pack is copied; to play it as you edit, give --with {source}")
        with plugins_muted():
            name, warnings = install_pack(path)
    else:
        target = _for_pip(source)
        say("A Python plugin is code, and can do all that you can. Install only what you trust.")
        name, warnings = install_package(target, editable)
    warn(warnings)
    done = f"Installed {name}"
    if name in before:
        done += ", in place of the earlier one"
    say(f"{done}. `meeplug list` shows it, and a game has it only if you enable it.")


def _for_pip(source: str) -> str:
    """A bare name is never passed on, as a stranger may have taken it on an index."""
    path = Path(source)
    if path.is_dir() or path.suffix == ".py":
        if not any((path / name).is_file() for name in ("pyproject.toml", "setup.py")):
            advice = "for a pack, give its file or a zip; for Python, `meeplug new` makes a package"
            raise InstallError(f"{source} has no pyproject.toml: {advice}")
        return str(path.absolute())
    if path.is_file():
        if not re.search(r"(\.whl|-\d.*\.tar\.gz)$", source):
            raise InstallError(
                f"{source} is no wheel or pack; several files of a pack go in a .zip"
            )
        return str(path.absolute())
    if re.match(r"(git\+\w+|https?|file|ssh|git)://", source):
        is_archive = re.search(r"\.(whl|tar\.gz|zip)(#|$)", source)
        return source if is_archive or source.startswith("git+") else f"git+{source}"
    raise InstallError(f"there is no {source}; give a folder, a wheel, a git URL or a zipped pack")
