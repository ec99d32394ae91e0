"""Opening a position that names its own game."""

import json
import os
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from meeplug import Game, MeeplugError, PluginError, Rules, SaveError, ScenarioError, slug
from meeplug._internal import decoded, quoted, read_bytes, rules_named

from ._building import build
from ._reading import Position, an_id, record, table
from ._schema import PACK

MAX_BYTES = 32_000_000


def load(
    source: str | os.PathLike[str] | Mapping[str, Any],
    *,
    plugins: Iterable[Any] = (),
    rules: Rules | None = None,
) -> Game:
    """The game in a position, or in a JSON file with one, under the rules that it names.

    `plugins` supplies any that it names but that are not installed. `rules` are for one that
    names no game.
    """
    if isinstance(source, Mapping):
        return _game(source, plugins, rules)
    name = str(source)
    text = decoded(
        read_bytes(Path(source), MAX_BYTES, ScenarioError), name, MAX_BYTES, ScenarioError
    )
    try:
        position = json.loads(text, object_pairs_hook=_once_each)
    except ScenarioError as error:
        raise ScenarioError(f"{name}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise ScenarioError(f"{name}: it is not JSON ({error})") from None
    try:
        return _game(position, plugins, rules)
    except PluginError:
        raise
    except MeeplugError as error:
        raise ScenarioError(f"{name}: {error}") from None


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON itself would keep only the last."""
    found = dict(pairs)
    if len(found) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise ScenarioError(f"{quoted(key)} is given twice in one table; join the two")
    return found


def _game(given: Any, plugins: Iterable[Any], rules: Rules | None) -> Game:
    if rules is not None and table(given, "the position").get("game") is None:
        return build(rules, given)
    position = Position(record(given, table(given, "the position"), ("game",), "the position"))
    named = [
        ("game", position.parts["game"]),
        *position.items("expansions"),
        *position.items("with"),
    ]
    packs = [{"name": "pack.toml"} | pack for _, pack in position.records("packs", PACK)]
    selection = {
        "plugins": [{"id": slug(an_id(name, where)), "version": "0"} for where, name in named],
        "packs": packs,
        "options": position.table("options"),
    }
    try:
        rules = rules_named(selection, plugins, is_played="events" in position.parts)
    except SaveError as error:
        raise ScenarioError(f"the position cannot be opened: {error}") from None
    return build(rules, given)
