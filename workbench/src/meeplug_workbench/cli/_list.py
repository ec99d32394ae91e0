"""`meeplug list`."""

from typing import Any

import click

import meeplug

from .._extras import install_command
from ._output import json_option, plugins_muted, print_json, say


@click.command("list")
@json_option
def command(as_json: bool) -> None:
    """Show the installed games and expansions, with their options."""
    with plugins_muted():
        found = meeplug.installed()
    if as_json:
        print_json([_described(plugin) for plugin in found])
        return
    manifests = [plugin.manifest for plugin in found if plugin.manifest is not None]
    for manifest in sorted(manifests, key=lambda m: (m.game or m.id, m.game is not None)):
        _show(manifest)
    for plugin in found:
        if plugin.manifest is None:
            say(f"{plugin.id}: broken", bold=True, fg="red")
            say(f"  {plugin.error}\n")
    if not found:
        say(f"No game is installed. To add them all, run in a clone: {install_command('.')}")


def _described(plugin: meeplug.Installed) -> dict[str, Any]:
    manifest = plugin.manifest
    if manifest is None:
        return {"id": plugin.id, "error": plugin.error}
    names = ("id", "title", "version", "game", "description", "requires", "conflicts")
    options = [
        {"id": option.id, "default": option.default, "values": _values(option), "help": option.help}
        for option in manifest.options
    ]
    return {name: getattr(manifest, name) for name in names} | {"options": options, "error": None}


def _show(manifest: meeplug.Manifest) -> None:
    margin = "" if manifest.game is None else "  + "
    say(f"{margin}{manifest.id}", bold=True, nl=False)
    role = "a game" if manifest.game is None else f"an expansion for {manifest.game}"
    say(f": {manifest.title} {manifest.version}, {role}")
    notes = [
        manifest.description,
        manifest.requires and f"Requires {', '.join(manifest.requires)}.",
        manifest.conflicts and f"Conflicts with {', '.join(manifest.conflicts)}.",
    ]
    for option in manifest.options:
        notes.append(f"--option {option.id}={_values(option)} (default {option.default})".lower())
        notes.append(option.help and f"    {option.help}")
    for note in filter(None, notes):
        say(f"{' ' * len(margin)}  {note}")
    say()


def _values(option: meeplug.Option) -> str:
    if isinstance(option.default, bool):
        return "true|false"
    if isinstance(option.default, int):
        return f"{option.least}..{option.most}"
    return "|".join(option.choices) or f"<{option.content or 'word'}>"
