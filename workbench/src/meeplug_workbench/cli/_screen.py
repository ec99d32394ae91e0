"""One seat's view of a game, for reading."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

import meeplug
from meeplug import Game, packs

from ._entries import caveat, numbers
from ._output import flow, say, show_table
from ._transcript import reading, show_seats, standing

Data = dict[str, Any]
Key = tuple[str, str]  # an entry's kind and id


class Screen:
    def __init__(self, game: Game, seat: str) -> None:
        self._game, self._seat = game, seat
        self._view = game.view(seat)
        self._title = game.rules.title
        self._entries = {(e["kind"], e["id"]): e for e in packs.catalogue(game.rules)}

    def show(self) -> None:
        view, own = self._view, self._view["seats"][self._seat]
        say(f"\nRound {view['round']}, as {self._title(self._seat)} sees it", bold=True)
        self._show_places()
        has = {
            seat: _joined(self._holdings(holder, view["held"].get(seat, [])))
            for seat, holder in view["seats"].items()
        }
        show_seats(self._game, view, Has=has)
        stock = [("figure", kind) for kind, count in own["stock"].items() for _ in range(count)]
        self._show_entries("Your stock", stock)
        shown = _keys(own["cards"])
        self._show_entries("Your cards", shown)
        for seat in sorted(view["seats"], key=lambda seat: seat != self._seat):
            for name, pile in view["seats"][seat]["piles"].items():
                entry = self._game.content(meeplug.PileKind)[name]
                is_hand = name == "hand" or entry.visible in ("holder", "team")
                if is_hand and pile["cards"] and (seat == self._seat or not entry.per_team):
                    whose = "Your" if seat == self._seat else f"{self._title(seat)}'s"
                    shown += (cards := _keys(pile["cards"]))
                    self._show_entries(f"{whose} {self._title(name, 'pile').lower()}", cards)
        self._show_entries("On offer", [key for key in self._offered() if key not in shown])

    def show_cards_in_play(self) -> None:
        view = self._view
        places = (*view["areas"].values(), *view["seats"].values(), view["table"])
        if cards := [card for place in places for card in place["cards"]]:
            self._show_entries("In play", _keys(cards))
        else:
            say("No card is in play.")

    def show_entry(self, name: str) -> None:
        wanted = [key for key in self._entries if key[1] == meeplug.slug(name)]
        if not wanted:
            known = [name for _, name in self._entries]
            raise meeplug.QuestionError(meeplug.unknown("name", name, known))
        self._show_entries("Name", wanted)
        for entry in map(self._entries.__getitem__, wanted):
            if entry["generated"] != entry["description"]:
                say(f"As the rules play it: {entry['generated']}")
            if editor := entry["changed_by"]:
                rules = self._game.rules
                say(f"Changed by {({**rules.plugins, **rules.packs})[editor].title}.")

    def _offered(self) -> list[Key]:
        """The cards that the decision's actions name."""
        decision = self._game.decision
        named = {
            value
            for action in (decision.actions if decision else ())
            for name, value in action.fields.items()
            if action.type.fields[name].type == "card"
        }
        cards = (e for e in self._game.rules.entries() if isinstance(e, meeplug.CardKind))
        return [(card.kind, card.id) for card in cards if card.id in named]

    def _show_entries(self, heading: str, keys: Iterable[Key]) -> None:
        rows = []
        for key, copies in Counter(keys).items():
            entry = self._entries[key]
            text = " ".join(filter(None, [entry["description"], caveat(entry)]))
            rows.append([_several(copies, entry["title"]), numbers(entry), text])
        if rows:
            say()
            show_table([heading, "Numbers", "Text"], rows)

    def _show_places(self) -> None:
        view = self._view
        titles = {name: self._title(name, "area") for name in view["areas"]}
        margin = max(map(len, ["Table", *titles.values()])) + 2
        for name, area in view["areas"].items():
            links = [self._link(name, other) for other in area["links"]]
            links[:1] = [f"next to {link}" for link in links[:1]]
            facts = [*self._marks(area), *self._gauges("area", name), *links]
            if things := [
                *self._figures(area["figures"]),
                *self._pieces(area),
                *self._secrets(name),
            ]:
                flow(titles[name], things, margin)
            flow("" if things else titles[name], facts, margin, dim=True)
        shared = [f"{label} {value}" for label, value in standing(self._game, view, None).items()]
        if things := [*shared, *self._holdings(view["table"], [])]:
            flow("Table", things, margin)
        for piece in view.get("hidden", ()):
            places = [titles[area] for area in piece["could_be_in"]]
            where = "anywhere" if len(places) == len(titles) else f"in {' or '.join(places)}"
            flow(
                "Hidden", [f"{self._title(piece['kind'], piece['sort'])} could be {where}"], margin
            )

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

    def _holdings(self, holder: Data, captives: list[Data]) -> list[str]:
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
            notes = _joined([*wounds, *self._marks(figure), *gauges])
            names[_noted(self._title(figure["kind"], "figure"), notes)] += 1
        return [_several(count, name) for name, count in names.items()]

    def _pieces(self, place: Data) -> list[str]:
        tokens = [
            (self._title(t["kind"], "token"), t["owner"], t["count"]) for t in place["tokens"]
        ]
        cards = [f"[{self._title(name, kind)}]" for kind, name in _keys(place["cards"])]
        loose = [_several(count, title) for title, owner, count in tokens if owner is None]
        return [*loose, *self._by_seat(tokens), *cards]

    def _link(self, area: str, other: str) -> str:
        gauges = self._gauges("link", [area, other]) + self._gauges("link", [other, area])
        return _noted(other, _joined(gauges))

    def _marks(self, thing: Data) -> list[str]:
        return [self._title(mark, "mark").lower() for mark in thing["marks"]]

    def _gauges(self, key: str, value: object) -> list[str]:
        found = [
            (g["label"], g["seat"], reading(g))
            for g in (*self._view["gauges"], *self._view["signs"])
            if g[key] == value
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


def _keys(cards: Iterable[Data]) -> list[Key]:
    return [(card["kind"], card["name"]) for card in cards]


def _joined(words: Iterable[str]) -> str:
    return ", ".join(words)


def _several(count: int, name: str) -> str:
    return name if count == 1 else f"{count} {name}"


def _noted(name: str, note: str) -> str:
    return f"{name} ({note})" if note else name
