"""One seat's view of a game, as tables."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

import meeplug
from meeplug import Game, packs

from ._account import reading, show_seats, standing
from ._entries import caveat, numbers
from ._output import console, say, table

Data = dict[str, Any]


class Screen:
    def __init__(self, game: Game, seat: str) -> None:
        self._game, self._seat = game, seat
        self._view = game.view(seat)
        self._title = game.rules.title
        self._entries = {(e["kind"], e["id"]): e for e in packs.catalogue(game.rules)}

    def show(self) -> None:
        view, phase = self._view, self._game.rules.phases.get(self._view["phase"])
        heading = [f"Round {view['round']}", phase.title if phase else ""]
        say(
            f"\n{', '.join(filter(None, heading))}, as {self._title(self._seat)} sees it", bold=True
        )
        self._show_areas()
        has = {s: self._holdings(own, view["held"].get(s, [])) for s, own in view["seats"].items()}
        show_seats(self._game, view, Has=has)
        shared = [f"{label} {value}" for label, value in standing(self._game, view, None).items()]
        if things := _joined([*shared, self._holdings(view["table"])]):
            console().print(table(["Table"], [[things]]))
        for name, pile in view["seats"][self._seat]["piles"].items():
            if pile["cards"] and self._game.content(meeplug.PileKind)[name].visible == "holder":
                self._show_cards(f"Your {self._title(name, 'pile').lower()}", pile["cards"])

    def show_cards_in_play(self) -> None:
        view = self._view
        places = (*view["areas"].values(), *view["seats"].values(), view["table"])
        if cards := [card for place in places for card in place["cards"]]:
            self._show_cards("In play", cards)
        else:
            say("No card is in play.")

    def show_entry(self, name: str) -> None:
        wanted = [key for key in self._entries if key[1] == meeplug.slug(name)]
        if not wanted:
            known = [name for _, name in self._entries]
            raise meeplug.QuestionError(meeplug.unknown("name", name, known))
        self._show_cards("Name", [{"kind": kind, "name": name} for kind, name in wanted])

    def _show_cards(self, heading: str, cards: Iterable[Data]) -> None:
        rows = []
        for key, copies in Counter((card["kind"], card["name"]) for card in cards).items():
            entry = self._entries[key]
            text = " ".join(filter(None, [entry["description"], caveat(entry)]))
            rows.append([_several(copies, entry["title"]), numbers(entry), text])
        say()
        console().print(table([heading, "Numbers", "Text"], rows))

    def _show_areas(self) -> None:
        rows = [
            [
                self._title(name, "area"),
                _joined([*self._marks(area), *self._gauges("area", name)]),
                self._figures(area["figures"]),
                _joined([*map(self._token, area["tokens"]), *map(self._card, area["cards"])]),
                _joined(self._link(name, other) for other in area["links"]),
            ]
            for name, area in self._view["areas"].items()
        ]
        console().print(table(["Area", "State", "Figures", "Tokens, cards", "Next to"], rows))

    def _holdings(self, holder: Data, captives: Iterable[Data] = ()) -> str:
        piles = [(name, pile) for name, pile in holder["piles"].items() if pile["count"]]
        return _joined(
            [
                *map(self._card, holder["cards"]),
                *(self._token(token | {"owner": None}) for token in holder["tokens"]),
                self._figures(captives),
                *(f"{self._title(name, 'pile').lower()} {pile['count']}" for name, pile in piles),
            ]
        )

    def _figures(self, figures: Iterable[Data]) -> str:
        names: Counter[str] = Counter()
        for figure in figures:
            wounds = [f"{figure['wounds']} wounded"] * bool(figure["wounds"])
            notes = _joined([*wounds, *self._marks(figure), *self._gauges("figure", figure["id"])])
            names[_noted(self._title(figure["kind"], "figure"), notes)] += 1
        return _joined(_several(count, name) for name, count in names.items())

    def _token(self, token: Data) -> str:
        name = _several(token["count"], self._title(token["kind"], "token"))
        return _noted(name, token["owner"] and self._title(token["owner"]))

    def _card(self, card: Data) -> str:
        return f"[{self._title(card['name'], card['kind'])}]"

    def _link(self, area: str, other: str) -> str:
        gauges = self._gauges("link", [area, other]) + self._gauges("link", [other, area])
        return _noted(other, _joined(gauges))

    def _marks(self, thing: Data) -> list[str]:
        return [self._title(mark, "mark").lower() for mark in thing["marks"]]

    def _gauges(self, key: str, value: object) -> list[str]:
        found = [gauge for gauge in self._view["gauges"] if gauge[key] == value]
        return [
            _noted(f"{g['label']} {reading(g)}".strip(), g["seat"] and self._title(g["seat"]))
            for g in found
        ]


def _joined(words: Iterable[str]) -> str:
    return ", ".join(filter(None, words))


def _several(count: int, name: str) -> str:
    return name if count == 1 else f"{count} {name}"


def _noted(name: str, note: str | None) -> str:
    return f"{name} ({note})" if note else name
