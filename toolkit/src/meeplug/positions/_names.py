"""A host's own names for its players and pieces, put into the game's."""

from collections.abc import Mapping
from typing import Any

from meeplug import Rules, ScenarioError, slug

from ._reading import an_id, items, record, table

_KINDS = {"figures": "kind", "hidden": "kind", "tokens": "kind", "cards": "name"}
_SEAT_KEYS = ("owner", "holder", "seat", "lender")


class Names:
    """What the game calls the host's things.

    Attributes:
        seats: The game's seat for each of the host's.
        kinds: The game's kind for each of the host's.
        own: The entries that have a `like` and an id, by that.
    """

    def __init__(self, rules: Rules, position: Any) -> None:
        self._rules = rules
        self.seats: dict[str, str] = {}
        self.kinds: dict[str, str] = {}
        self.own: dict[str, Mapping[str, Any]] = {}
        for where, seat in items(table(position, "the position").get("seats") or (), "seats"):
            if isinstance(seat, Mapping):
                if seat.get("like") is None:
                    raise ScenarioError(f"{where}: it needs a like, of {', '.join(rules.seats)}")
                own = record(seat, ("id", "like"), ("id",), where)
                like = slug(an_id(own["like"], f"{where}.like"))
                if like in self.seats.values():
                    raise ScenarioError(f"{where}.like: another seat is like {like} already")
                self.seats[an_id(own["id"], f"{where}.id")] = like

    def seat(self, name: Any) -> Any:
        """Return the game's seat for one of the host's, and anything else as it is."""
        return self.seats.get(str(name), name) if isinstance(name, str | int) else name

    def argument(self, name: str, given: Any) -> Any:
        """Return an argument of a query in the game's names."""
        if name in ("area", "origin"):
            return str(given) if type(given) is int else given
        if name in ("figure", "target", "card"):
            return given
        if name in ("kind", "token"):
            return self.kinds.get(str(given), given)
        return list(map(self.seat, given)) if isinstance(given, list | tuple) else self.seat(given)

    def is_unruled(self, piece: Any) -> bool:
        """Tell whether the piece with an id is like nothing in the game."""
        return self.own.get(str(piece), {}).get("like", "") is None

    def translated(self, position: Mapping[str, Any]) -> dict[str, Any]:
        """Return a position in the game's names. What is malformed is left for its reader."""
        parts = dict(position)
        for part, given in position.items():
            is_list = isinstance(given, list | tuple)
            if part in _KINDS and is_list:
                parts[part] = [
                    self._piece(each, _KINDS[part]) for each in given if self._is_known(each)
                ]
            elif part in ("seats", "acted") and is_list:
                parts[part] = [
                    self.seat(s["id"] if isinstance(s, Mapping) and "id" in s else s) for s in given
                ]
            elif part in ("moves", "counters", "piles") and isinstance(given, Mapping):
                parts[part] = {self.seat(key): value for key, value in given.items()}
            elif part == "to-act":
                parts[part] = self.seat(given)
        return parts

    def _is_known(self, entry: Any) -> bool:
        if not isinstance(entry, Mapping) or "like" not in entry:
            return True
        if "id" in entry:
            self.own[str(entry["id"])] = entry
        return entry["like"] is not None

    def _piece(self, entry: Any, kind: str) -> Any:
        if not isinstance(entry, Mapping) or not (self.seats or "like" in entry):
            return entry
        piece = {
            key: self.seat(value) if key in _SEAT_KEYS else value for key, value in entry.items()
        }
        if "like" in piece:
            piece[kind] = self.kinds[str(entry.get(kind))] = piece.pop("like")
            self._check_owner(piece, entry)
        return piece

    def _check_owner(self, piece: dict[str, Any], given: Mapping[str, Any]) -> None:
        """Rules know a seat's own kind by its owner too, and would pass over any other."""
        like = self._rules.content("figure").get(slug(str(given["like"])))
        owner = piece.get("owner")
        if like and like.owner and owner is not None and slug(str(owner)) != like.owner:
            raise ScenarioError(
                f"figures: one like {like.id} belongs to a seat like {like.owner}, and not to "
                f"{given['owner']!r}; add that to `seats`, change the `like`, or leave it out"
            )

    def given_back(self, value: Any) -> Any:
        """Return an answer with the host's names for the seats in it."""
        if isinstance(value, tuple) and type(value) is tuple:
            return tuple(map(self.given_back, value))
        return next((own for own, seat in self.seats.items() if seat == value), value)
