"""Scenario files."""

import os
import re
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
    selection,
    table,
    text,
    with_versions,
)

from ..packs import unzipped
from ._table import ScenarioFailedError, Table

MAX_STEPS = 1_000
_TOP = (
    "title",
    "game",
    "seats",
    "with",
    "options",
    "seed",
    "source",
    "setup",
    "map",
    "differs",
    "steps",
)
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
    name, file = str(path), unzipped(Path(path))
    source = decoded(read_bytes(file, MAX_BYTES, ScenarioError), name, MAX_BYTES, ScenarioError)
    data = parsed(source, name, ScenarioError)
    where, game, meant = name, None, ""
    try:
        top = _keys(data, _TOP, "the top level")
        if missing := [key for key in ("title", "game", "seats") if key not in top]:
            raise ScenarioError(f"it needs {' and '.join(missing)} at the top")
        rules, named = _rules(top, Path(path).parent, plugins, enable)
        meant = _meant(top.get("differs", {}), {*rules.plugins, *rules.packs} - named)
        top = _with_qualified_ids(top, rules, named)
        laid = _table(top, rules)
        game, laid._named = laid.game, named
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
    except PluginError as error:
        raise ScenarioFailedError(f"{where}: {error}", "", game) from error
    except MeeplugError as error:
        if not (meant or isinstance(error, ScenarioFailedError)):
            raise ScenarioError(f"{where}: {error}") from error.__cause__
        problem, picture = getattr(error, "problem", error), getattr(error, "picture", "")
        failure = ScenarioFailedError(f"{where}: {problem}", picture, game)
        failure.meant = meant
        raise failure from None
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
) -> tuple[Rules, set[str]]:
    """Load a scenario's rules. Also returns the ids of the plugins and packs that it names."""
    given, wanted = ([resolved(item, "plugin") for item in items] for items in (plugins, enable))
    supplied = {each.id: each for each in (*given, *wanted) if not isinstance(each, Pack)}
    game = slug(text(top["game"], "game"))
    # A scenario names plugins by id alone: a data file must not be able to point at code.
    base, *extras = [
        _pack(folder / name.replace("\\", "/"))
        if name.lower().endswith((".toml", ".zip", *SHEET_SUFFIXES))
        else supplied.get(slug(name), slug(name))
        for name in [text(top["game"], "game"), *_texts(top.get("with", []), "with")]
    ]
    own = [manifest_for(resolved(item, "expansion"), game) for item in extras]
    packs = [extra for extra in extras if isinstance(extra, Pack)]
    extras = [extra for extra in extras if not isinstance(extra, Pack)]
    packs = with_versions(packs, [each for each in given if isinstance(each, Pack)], game)
    manifests = {item: manifest_for(item, game) for item in wanted}
    fitting = {m.id for m in manifests.values() if slug(m.game or "") == game}
    extras = [each for each in (*extras, *packs) if manifest_for(each, game).id not in fitting]
    extras += [item for item, manifest in manifests.items() if manifest.id in fitting]
    options = selection.with_owners(table(top.get("options", {}), "options"), own)
    try:
        return load(base, extras, options), {game, *(manifest.id for manifest in own)}
    except PluginError as error:
        raise ScenarioError(str(error)) from error


def _pack(path: Path) -> Pack:
    """A pack in a zip is read from a temporary folder, which its errors should not mention."""
    is_zip = path.suffix.lower() == ".zip"
    return Pack.read(path) if is_zip else Pack(Pack.read(unzipped(path)).text, str(path))


def _meant(differs: Any, added: set[str]) -> str:
    """Return the reason that a scenario gives for another result beside these expansions."""
    if not isinstance(differs, dict):
        raise ScenarioError(f'differs: expected a table of ID = "reason", not {quoted(differs)}')
    reasons = {ids: text(reason, f"differs.{ids}") for ids, reason in differs.items()}
    if not all(reasons.values()):
        raise ScenarioError("differs: give a reason for each, which a player can read")
    return next((reasons[ids] for ids in reasons if added >= {*map(slug, ids.split("+"))}), "")


def _with_qualified_ids(top: dict[str, Any], rules: Rules, named: set[str]) -> dict[str, Any]:
    """An id of a scenario's own pack gives way to a stranger's, so follow it to its new one."""
    renamed = {
        record.written_id: name
        for records in rules._records.values()
        for name, record in records.items()
        if record.written_id in records
        and record.content.plugin in named
        and records[record.written_id].content.plugin not in named
    }

    def follow(value: Any) -> Any:
        if isinstance(value, dict):
            return {follow(key): follow(item) for key, item in value.items()}
        if isinstance(value, str):
            return re.sub(r"[\w-]+", lambda word: renamed.get(word[0], word[0]), value)
        return list(map(follow, value)) if isinstance(value, list) else value

    return {key: follow(value) for key, value in top.items()} if renamed else top


def _table(top: dict[str, Any], rules: Rules) -> Table:
    for key in ("title", "source"):
        text(top.get(key, ""), key)
    return Table(
        rules,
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
