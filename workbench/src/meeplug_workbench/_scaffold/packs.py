"""A new expansion with no Python: a pack, a scenario, their schemas and a README."""

import json
import shlex
from importlib.resources import files
from pathlib import Path
from string import Template

import tomli

import meeplug
from meeplug import packs, scenarios

from .._folders import source_of
from .._sheets.rows import rows_of
from . import derived
from .folders import create, free_id


def write(name: str, game: str, as_sheet: bool) -> tuple[list[Path], list[str]]:
    """Write the starter into `./name`, and return its files and the commands to run there."""
    plugin, file = free_id(name, "pack"), f"{name}.{'xlsx' if as_sheet else 'toml'}"
    base = meeplug.load(meeplug.slug(game) or "?")
    _refuse_collision(base, plugin)
    title = plugin.replace("-", " ").title()
    values = {"id": plugin, "title": title, "symbol": plugin.replace("-", "")[:2].title()}
    pack, scenario = _starter(base, values | {"pack": f"../{file}"})
    # The options of its scenario are those that bring the pack's content into play.
    options = _options(scenario, base.game)
    rules = meeplug.load(base, [meeplug.Pack(pack, f"{name}.toml")], options)
    words = [base.game, "--with", file]
    words += [word for key, value in options.items() for word in ("--option", f"{key}={value}")]
    selection = shlex.join(words)
    commands = [
        f"meeplug content {selection} --plugin {plugin}",
        "meeplug check scenarios",
        f"meeplug verify {selection}",
        f"meeplug play {selection}",
        f"meeplug print {selection} --plugin {plugin} --pdf {name}.pdf",
    ]
    readme = Template((files(__package__) / "pack" / "README.md.in").read_text("utf-8")).substitute(
        file=file,
        title=title,
        game_title=base.plugins[base.game].title,
        description=" ".join(manifest.description for manifest in rules.packs.values()),
        selection=selection,
        commands="\n".join(commands),
    )
    texts = {
        file: _workbook(rules) if as_sheet else f"#:schema ./pack.schema.json\n{pack}",
        "scenarios/example.toml": f"#:schema ../scenario.schema.json\n{scenario}",
        "pack.schema.json": json.dumps(packs.schema(rules)) + "\n",
        "scenario.schema.json": json.dumps(scenarios.schema(rules)) + "\n",
        "README.md": readme,
    }
    placed = {Path(name, path): text for path, text in texts.items()}
    create(Path(name), placed)
    return list(placed), commands


def _workbook(rules: meeplug.Rules) -> bytes:
    """All that the starter adds or changes."""
    from .._sheets.workbook import as_workbook

    usual = list(meeplug.load(rules.game).entries())
    pack = packs.export(rules, [entry for entry in rules.entries() if entry not in usual])
    return as_workbook(rules, rows_of(rules, pack))


def _refuse_collision(rules: meeplug.Rules, plugin: str) -> None:
    for entry in (*rules.entries(), *rules.all_areas.values()):
        if entry.id == plugin:
            raise meeplug.SelectionError(
                f"'{plugin}' is taken: {rules.game} has the {entry.kind} of that id; "
                "choose another name"
            )


def _starter(rules: meeplug.Rules, values: dict[str, str]) -> tuple[str, str]:
    """The texts of the pack and of its scenario: the game's own, if it ships them."""
    folder = source_of(rules, rules.game) / "starter"
    if not (folder / "pack.toml.in").is_file():
        return derived.starter(rules, values)
    try:
        pack, scenario = (
            Template((folder / f"{part}.toml.in").read_text("utf-8")).safe_substitute(values)
            for part in ("pack", "scenario")
        )
    except (OSError, UnicodeDecodeError) as error:
        raise meeplug.PluginError(f"its starter cannot be read: {error}", rules.game) from None
    return pack, scenario


def _options(scenario: str, game: str) -> dict[str, object]:
    try:
        return dict(tomli.loads(scenario).get("options", {}))
    except (TypeError, ValueError) as error:
        raise meeplug.PluginError(f"its starter's scenario is malformed: {error}", game) from None
