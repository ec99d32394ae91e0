"""Checking a position's values. Each mistake is a `ScenarioError` that says where it is."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from meeplug import Between, Game, ScenarioError, slug, unknown
from meeplug._internal import MAX_LIST, boolean, number, quoted

from ..packs._shapes import Schema

MAX_DEPTH = 50
MAX_ID = 200
COUNT = Between(0, 10_000)
ANY_NUMBER = Between(-(10**15), 10**15)
NOBODY = ""  # as an owner, since a null is a key left out


class Position:
    """The parts that are given. If it is `live`, play goes on from it, so it must be possible."""

    def __init__(self, parts: dict[str, Any]) -> None:
        self.parts = {name: _sorted_keys(part, name) for name, part in parts.items()}
        self.live = any(key in parts for key in ("phase", "pending", "result"))
        self.unchecked = boolean(parts.get("unchecked", False), "unchecked")
        self.stated: set[str] = set()  # dotted names, for `position_defaults`

    def items(self, part: str) -> Iterator[tuple[str, Any]]:
        return items(self.parts.get(part, ()), part)

    def records(self, part: str, schema: Schema) -> Iterator[tuple[str, dict[str, Any]]]:
        """The entries of a list, each with the keys that its schema allows and requires."""
        for where, given in self.items(part):
            yield where, record(given, schema["properties"], schema["required"], where)

    def table(self, part: str) -> Mapping[Any, Any]:
        return table(self.parts.get(part, {}), part)

    def declared(self, what: str, value: Any, names: Collection[str], where: str) -> str:
        """A position that an earlier release wrote may have a name that nothing declares."""
        return an_id(value, where) if self.unchecked else known(what, value, names, where)

    def by_seat(self, game: Game, part: str) -> Iterator[tuple[str, str | None, Any, Any]]:
        """Place, seat, name and value, in a table where each seat has a table of its own."""
        for key, value in self.table(part).items():
            if isinstance(value, Mapping):
                seat = known("seat", key, game.seats, part)
                for name, own in table(value, f"{part}.{key}").items():
                    if own is not None:
                        yield f"{part}.{key}", seat, name, own
            elif value is not None:
                yield part, None, key, value


def area_of(game: Game, entry: dict[str, Any], where: str) -> str | None:
    return known("area", entry["area"], game.areas, f"{where}.area") if "area" in entry else None


def seat_of(game: Game, value: Any, where: str, key: str = "owner") -> str | None:
    if isinstance(value, str) and value in game.rules.seats and value not in game.seats:
        raise ScenarioError(f"{where}: it belongs to {value}, who is not among the seats")
    return None if value in (None, NOBODY) else known("seat", value, game.seats, f"{where}.{key}")


def known(what: str, value: Any, names: Collection[str], where: str, advice: str = "") -> str:
    if type(value) is str and value in names:
        return value
    name = an_id(value, where)
    if name in names:
        return name
    if slug(name) not in names:
        raise ScenarioError(f"{where}: {unknown(what, value, names)}{advice}")
    return slug(name)


def an_id(value: Any, where: str) -> str:
    if type(value) is int and value.bit_length() <= 128:
        return str(value)
    if not isinstance(value, str) or not 1 <= len(value) <= MAX_ID:
        shown = "so large a number" if type(value) is int else quoted(value)
        raise ScenarioError(f"{where}: expected an id of 1 to {MAX_ID} characters, not {shown}")
    return value


def count(value: Any, where: str, limits: Between = COUNT) -> int:
    plain = type(value) is int and limits.least <= value <= limits.most
    return int(value) if plain else number(value, where, limits)


def record(value: Any, keys: Collection[str], needed: Iterable[str], where: str) -> dict[str, Any]:
    """A table with only these keys. A null, as JSON writers like to send, is a key left out."""
    entry = {}
    for key, item in table(value, where).items():
        if key not in keys:
            raise ScenarioError(f"{where}: {unknown('key', key, keys)}")
        if item is not None:
            entry[key] = item
    if missing := [key for key in needed if key not in entry]:
        raise ScenarioError(f"{where}: it needs {' and '.join(missing)}")
    return entry


def table(value: Any, where: str) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise ScenarioError(f"{where}: expected a table, not {quoted(value)}")
    _check_size(value, where, MAX_LIST)
    return value


def _sorted_keys(value: Any, where: str, depth: int = 0) -> Any:
    """With its tables sorted, since the order of JSON keys must mean nothing."""
    if not isinstance(value, Mapping):
        return value
    if depth > MAX_DEPTH:
        raise ScenarioError(f"{where}: it is nested far deeper than any path")
    return {key: _sorted_keys(value[key], where, depth + 1) for key in sorted(value, key=str)}


def items(value: Any, where: str, most: int = MAX_LIST) -> Iterator[tuple[str, Any]]:
    if not isinstance(value, (list, tuple)):
        raise ScenarioError(f"{where}: expected a list, not {quoted(value)}")
    _check_size(value, where, most)
    return ((f"{where}[{place}]", item) for place, item in enumerate(value))


def _check_size(given: Collection[Any], where: str, most: int) -> None:
    if len(given) > most:
        raise ScenarioError(f"{where}: it has more than {most:,} items, the limit")
