"""Scenario files."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from meeplug import (
    Between,
    HookCall,
    MeeplugError,
    Pack,
    PluginError,
    Rules,
    ScenarioError,
    load,
    manifest_for,
    slug,
    unknown,
)
from meeplug._internal import (
    MAX_BYTES,
    SHEET_SUFFIXES,
    boolean,
    decoded,
    number,
    parsed,
    quoted,
    read_bytes,
    resolved,
    table,
    text,
    with_versions,
)

from ._table import ScenarioFailedError, Table

MAX_STEPS = 1_000
_TOP = ("title", "game", "seats", "with", "options", "seed", "source", "setup", "map", "steps")
_STEP = ("set", "dice", "run", "seat", "do", "allow", "refuse", "expect")


def run(
    path: str | os.PathLike[str],
    *,
    plugins: Iterable[Any] = (),
    enable: Iterable[Any] = (),
    steps: int | None = None,
    trace: Callable[[HookCall], None] | None = None,
) -> Table:
    """Run a scenario file, or only its first `steps`, and return the table as it is left.

    `plugins` supplies any that it names but that are not installed. So does `enable`, whose
    expansions and packs for the scenario's game are played with even if it does not name them.
    A wrong result raises `ScenarioFailedError`, and a malformed file `ScenarioError`.
    """
    name = str(path)
    source = decoded(
        read_bytes(Path(path), MAX_BYTES, ScenarioError), name, MAX_BYTES, ScenarioError
    )
    data = parsed(source, name, ScenarioError)
    where, game = name, None
    try:
        top = _keys(data, _TOP, "the top level")
        laid = _table(top, Path(path).parent, plugins, enable)
        game = laid.game
        game.trace(trace)
        entries = _listed(top.get("steps", []))
        if not 1 <= len(entries) <= MAX_STEPS:
            raise ScenarioError(f"it needs from 1 to {MAX_STEPS:,} [[steps]]")
        if steps is not None and not 0 <= steps <= len(entries):
            raise ScenarioError(f"it has {len(entries)} steps, so no step {steps}")
        for count, entry in enumerate(entries[:steps], 1):
            where = f"{name}: step {count}"
            _play(laid, _keys(entry, _STEP, "a step"))
        if steps is None:
            laid.finish()
    except ScenarioFailedError as failure:
        raise ScenarioFailedError(f"{where}: {failure.problem}", failure.picture, game) from None
    except PluginError as error:
        raise ScenarioFailedError(f"{where}: {error}", "", game) from error
    except MeeplugError as error:
        raise ScenarioError(f"{where}: {error}") from None
    return laid


def _keys(given: Any, known: tuple[str, ...], what: str) -> dict[str, Any]:
    spelt = table(given, what)
    for key in spelt:
        if key not in known:
            raise ScenarioError(unknown("key", key, known))
    if not spelt:
        raise ScenarioError(f"{what} is empty")
    return spelt


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _texts(value: Any, where: str) -> list[str]:
    return [text(item, where) for item in _listed(value)]


def _rules(
    top: dict[str, Any], folder: Path, plugins: Iterable[Any], enable: Iterable[Any]
) -> Rules:
    given, wanted = ([resolved(item, "plugin") for item in items] for items in (plugins, enable))
    supplied = {each.id: each for each in (*given, *wanted) if not isinstance(each, Pack)}
    game = slug(text(top["game"], "game"))
    # A scenario names plugins by id alone: a data file must not be able to point at code.
    base, *extras = [
        Pack.read(folder / name.replace("\\", "/"))
        if name.lower().endswith((".toml", *SHEET_SUFFIXES))
        else supplied.get(slug(name), slug(name))
        for name in [text(top["game"], "game"), *_texts(top.get("with", []), "with")]
    ]
    packs = [extra for extra in extras if isinstance(extra, Pack)]
    extras = [extra for extra in extras if not isinstance(extra, Pack)]
    packs = with_versions(packs, [each for each in given if isinstance(each, Pack)], game)
    manifests = {item: manifest_for(item, game) for item in wanted}
    fitting = {m.id for m in manifests.values() if slug(m.game or "") == game}
    extras += [pack for pack in packs if manifest_for(pack, game).id not in fitting]
    extras += [item for item, manifest in manifests.items() if manifest.id in fitting]
    try:
        return load(base, extras, table(top.get("options", {}), "options"))
    except PluginError as error:
        raise ScenarioError(str(error)) from error


def _table(
    top: dict[str, Any], folder: Path, plugins: Iterable[Any], enable: Iterable[Any]
) -> Table:
    if missing := [key for key in ("title", "game", "seats") if key not in top]:
        raise ScenarioError(f"it needs {' and '.join(missing)} at the top")
    for key in ("title", "source"):
        text(top.get(key, ""), key)
    return Table(
        _rules(top, folder, plugins, enable),
        top["seats"] if isinstance(top["seats"], str) else _texts(top["seats"], "seats"),
        seed=number(top.get("seed", 0), "seed", Between(0, 2**64 - 1)),
        setup=boolean(top.get("setup", False), "setup"),
        map=top.get("map"),
    )


def _play(laid: Table, step: dict[str, Any]) -> None:
    if "seat" in step and "run" not in step:
        raise ScenarioError("seat goes with run; add run, or leave seat out")
    if "set" in step:
        laid.set(step["set"])
    if "dice" in step:
        laid.dice(*[number(die, "dice", Between(1, 1_000)) for die in _listed(step["dice"])])
    if "run" in step:
        laid.run(text(step["run"], "run"), text(step["seat"], "seat") if "seat" in step else None)
    laid.do(*_texts(step.get("do", []), "do"))
    laid.allow(*_texts(step.get("allow", []), "allow"))
    if not isinstance(refusals := step.get("refuse", {}), dict):
        raise ScenarioError(
            f'refuse: expected a table of "action" = "text", not {quoted(refusals)}'
        )
    for action, reason in refusals.items():
        laid.refuse(action, text(reason, "refuse"))
    if "expect" in step:
        laid.expect(step["expect"])
    if laid.game._state.dice == ():
        laid.finish()
