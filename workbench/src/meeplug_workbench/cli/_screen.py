"""One seat's view of a game, for reading."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import meeplug
from meeplug import Game, packs

from .._board.words import Words, several
from ._entries import caveat, numbers
from ._output import flow, say, show_table
from ._transcript import show_seats

Data = dict[str, Any]
Key = tuple[str, str]  # an entry's kind and id


class Screen:
    def __init__(self, game: Game, seat: str) -> None:
        self._game, self._seat = game, seat
        self._view = game.view(seat)
        self._title, self._words = game.rules.title, Words(game, self._view)
        self._entries = {(e["kind"], e["id"]): e for e in packs.catalogue(game.rules)}

    def show(self) -> None:
        view, own = self._view, self._view["seats"][self._seat]
        say(f"\nRound {view['round']}, as {self._title(self._seat)} sees it", bold=True)
        self._show_places()
        has = {
            seat: ", ".join(self._words.holdings(holder, view["held"].get(seat, [])))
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
        piles = [
            pile
            for has in (*view["seats"].values(), view["table"])
            for pile in has["piles"].values()
        ]
        self._show_entries(
            "Shown to you", _keys(card for pile in piles for card in pile.get("known", ()))
        )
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
            rows.append([several(copies, entry["title"]), numbers(entry), text])
        if rows:
            say()
            show_table([heading, "Numbers", "Text"], rows)

    def _show_places(self) -> None:
        words = self._words
        titles = {name: self._title(name, "area") for name in self._view["areas"]}
        margin = max(map(len, ["Table", *titles.values()])) + 2
        for name, title in titles.items():
            if things := words.things(name):
                flow(title, things, margin)
            flow("" if things else title, [*words.facts(name), *words.ways(name)], margin, dim=True)
        if things := words.belongings(None):
            flow("Table", things, margin)
        for where in words.hidden():
            flow("Hidden", [where], margin)


def _keys(cards: Iterable[Data]) -> list[Key]:
    return [(card["kind"], card["name"]) for card in cards]
