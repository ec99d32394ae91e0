"""What lies where in a view, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from meeplug import Game

Data = dict[str, Any]


class Words:
    """A game as one seat, or a spectator, sees it."""

    def __init__(self, game: Game, view: Data) -> None:
        self._game, self._view, self._title = game, view, game.rules.title

    def things(self, name: str) -> list[str]:
        """List the pieces and cards in an area."""
        area = self._view["areas"][name]
        return [*self._figures(area["figures"]), *self._pieces(area), *self._secrets(name)]

    def facts(self, name: str) -> list[str]:
        """List an area's marks and numbers."""
        return [*self._marks(self._view["areas"][name]), *self._gauges("area", name)]

    def ways(self, name: str) -> list[str]:
        """List an area's neighbours, with whatever lies between."""
        links = self._view["areas"][name]["links"]
        ways = [_noted(other, self.on_link(name, other)) for other in links]
        return [f"next to {way}" for way in ways[:1]] + ways[1:]

    def belongings(self, seat: str | None) -> list[str]:
        """List a seat's numbers and what it holds, or the table's."""
        view = self._view
        readings = standing(self._game, view, seat)
        numbers = [f"{label} {value}".strip() for label, value in readings.items()]
        holder = view["seats"][seat] if seat else view["table"]
        return [*numbers, *self.holdings(holder, view["held"].get(seat or "table", []))]

    def hidden(self) -> Iterator[str]:
        """Say where each hidden piece could be."""
        for piece in self._view.get("hidden", ()):
            places = [self._title(area, "area") for area in piece["could_be_in"]]
            ruled_out = [area for area in self._view["areas"] if area not in piece["could_be_in"]]
            rest = [self._title(area, "area") for area in ruled_out]
            where = f"anywhere but {' or '.join(rest)}" if rest else "anywhere"
            where = where if len(rest) < len(places) else f"in {' or '.join(places)}"
            yield f"{self._title(piece['kind'], piece['sort'])} could be {where}"

    def _secrets(self, area: str) -> list[str]:
        """What lies hidden in an area, as far as this seat knows."""
        hidden = [piece for piece in self._view.get("hidden", ()) if piece["area"] == area]
        words = [f"{self._title(piece['kind'], piece['sort'])} (hidden)" for piece in hidden]
        for laid in self._view.get("face_down", ()):
            card, seat = laid["card"], laid["seat"]
            name = self._title(card["name"], card["kind"]) if card else "?"
            note = f"face down, by {self._title(seat)}" if seat else "face down"
            words += [f"[{name}] ({note})"] if laid["area"] == area else []
        return words

    def holdings(self, holder: Data, captives: list[Data]) -> list[str]:
        """List what a seat or the table has off the map."""
        piles = [
            f"{self._title(name, 'pile').lower()} {pile['count']}"
            for name, pile in holder["piles"].items()
            if pile["count"]
        ]
        unowned = holder | {"tokens": [token | {"owner": None} for token in holder["tokens"]]}
        return [*self._pieces(unowned), *self._figures(captives), *piles]

    def _figures(self, figures: list[Data]) -> list[str]:
        names: Counter[str] = Counter()
        for figure in figures:
            gauges = self._gauges("figure", figure["id"])
            wounds = [f"{figure['wounds']} wounded"] if figure["wounds"] and not gauges else []
            printed = self._game.rules.content("figure")[figure["kind"]].owner
            whose = [self._title(figure["owner"])] if figure["owner"] not in (None, printed) else []
            notes = _joined([*whose, *wounds, *self._marks(figure), *gauges])
            names[_noted(self._title(figure["kind"], "figure"), notes)] += 1
        return [several(count, name) for name, count in names.items()]

    def _pieces(self, place: Data) -> list[str]:
        tokens = [
            (self._title(t["kind"], "token"), t["owner"], t["count"]) for t in place["tokens"]
        ]
        cards = [f"[{self._title(card['name'], card['kind'])}]" for card in place["cards"]]
        loose = [several(count, title) for title, owner, count in tokens if owner is None]
        return [*loose, *self._by_seat(tokens), *cards]

    def on_link(self, area: str, other: str) -> str:
        """Say what lies between two areas, such as a door."""
        return _joined(self._gauges("link", [area, other]) + self._gauges("link", [other, area]))

    def _marks(self, thing: Data) -> list[str]:
        return [self._title(mark, "mark").lower() for mark in thing["marks"]]

    def _gauges(self, key: str, value: object) -> list[str]:
        found = [
            (g["label"], g["seat"], reading(g))
            for g in (*self._view["gauges"], *self._view["signs"])
            if g[key] == value and g["label"]
        ]
        common = [f"{label} {value}".strip() for label, seat, value in found if seat is None]
        return common + self._by_seat(found)

    def _by_seat(self, readings: Iterable[tuple[str, str | None, object]]) -> list[str]:
        """Those that belong to seats, as in `Flag (Red 2, Blue 1)`."""
        shares: dict[str, list[str]] = {}
        for label, seat, value in readings:
            if seat is not None:
                shares.setdefault(label, []).append(f"{self._title(seat)} {value}")
        return [_noted(label, _joined(parts)) for label, parts in shares.items()]


def standing(game: Game, view: dict[str, Any], seat: str | None) -> dict[str, str]:
    """A seat's counters and gauges by label, or the table's."""
    counters = (view["table"] if seat is None else view["seats"][seat])["counters"]
    found = {game.rules.title(name, "counter"): str(count) for name, count in counters.items()}
    for gauge in (*view["gauges"], *view["signs"]):
        if gauge["seat"] == seat and not (gauge["area"] or gauge["figure"] or gauge["link"]):
            found[gauge["label"]] = reading(gauge)
    return found


def reading(gauge: dict[str, Any]) -> str:
    """A gauge's value, as in `3/5`."""
    return str(gauge["value"]) + ("" if gauge["most"] is None else f"/{gauge['most']}")


def _joined(words: Iterable[str]) -> str:
    return ", ".join(words)


def several(count: int, name: str) -> str:
    """A name, after its count unless that is 1."""
    return name if count == 1 else f"{count} {name}"


def _noted(name: str, note: str) -> str:
    return f"{name} ({note})" if note else name
