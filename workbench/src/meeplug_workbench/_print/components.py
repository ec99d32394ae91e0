"""What there is to print, as the plain data that the templates are given."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from meeplug import (
    AreaKind,
    CardKind,
    Content,
    Rules,
    SeatKind,
    SelectionError,
    hooks,
    load,
    packs,
    slug,
)

from .._board.drawing import drawing_of, empty_view
from .._board.geometry import Box, bounds
from .._board.pictures import Gallery
from .._board.plan import plan_of
from .._board.rendering import svg_of
from .._decks import kind_title
from .._folders import Pictures, rules_text
from . import PrintError
from .colours import Palette, number_for
from .wording import Labels, marked

Data = dict[str, Any]
RULES = "page of rules"  # in the place of a kind, among `looks`
MAX_PIECES = 2_000  # cards, and likewise tokens
_PLENTY = 8  # of a mark, or of a token whose supply has no limit
_DISC_LETTERS = 12
_MACHINERY = ("counter", "pile")
_WORDS_ONLY = "Words only, no effect"
_PARTS = {"numbers_provenance": "numbers", "effect_provenance": "effect"}
_DOUBTS = ("stand-in", "unconfirmed")
_OWN_LABELS = (
    *("Rules", "changed by", _WORDS_ONLY),
    *(f"{word} {part}".capitalize() for word in _DOUBTS for part in ("", *_PARTS.values())),
)


class Components:
    """`listed` are entries of the catalogue, each with as many `copies` as are wanted.

    Attributes:
        authors: The plugins and packs whose page of rules is printed.
    """

    def __init__(
        self, rules: Rules, listed: Sequence[Mapping[str, Any]], pictures: Pictures, labels: Labels
    ) -> None:
        self._rules, self._pictures, self._said = rules, pictures, labels.said
        self._manifests = {**rules.plugins, **rules.packs}
        self._ink = Palette().ink
        for entry in rules.entries():  # so that a deck has its colour however few are printed
            if isinstance(entry, CardKind | SeatKind) and not entry.owner:
                self._ink(self._colour_of(entry), self._family_of(entry))
        # A label is known even if nothing that has it is printed this time.
        self._faces = {
            (entry.kind, entry.id): self._face(entry, rules) for entry in rules.entries()
        }
        for label in _OWN_LABELS:
            self._said(label)
        entries = [(rules.content(each["kind"])[each["id"]], each) for each in listed]
        self._items = [(e, self._item(e, each)) for e, each in entries if e.kind not in _MACHINERY]
        self.authors = {each[key] for each in listed for key in ("plugin", "changed_by")}

    def _face(self, entry: Content, rules: Rules) -> Data:
        face, said = packs.printed_face(entry, rules), self._said
        return attrs.asdict(face) | {
            "label": said(face.label),
            "numbers": [(said(name), value) for name, value in face.numbers],
            "track": [(said(name), said(note), happens) for name, note, happens in face.track],
            "heading": said(kind_title(entry.kind)),
            "deck_title": said(face.deck or kind_title(entry.kind)),
        }

    def _item(self, entry: Content, listed: Mapping[str, Any]) -> Data:
        seat = self._seat_of(entry)
        source = [self._manifests[entry.plugin].title, self._changer(listed)]
        is_endless = entry.kind == "mark" or getattr(entry, "unlimited", False)
        initials = "".join(word[0] for word in entry.title.split() if _is_weighty(word))[:2]
        return self._faces[entry.kind, entry.id] | {
            "id": entry.id,
            "kind": entry.kind,
            "title": entry.title,
            "owner": seat.title if seat else "",
            "copies": max(listed["copies"], _PLENTY * is_endless),
            "colour": self._ink(entry.colour or self._colour_of(entry), self._family_of(entry)),
            "symbol": entry.symbol or (seat.symbol if seat else "") or initials,
            "picture": self._pictures.find(f"{entry.kind}-{entry.id}", entry.id, entry.title),
            "source": ", ".join(filter(None, source)),
            "flavour": entry.flavour,
            "caveat": self._caveat(listed),
            "seed": number_for(entry.id),
        }

    def _changer(self, listed: Mapping[str, Any]) -> str:
        name = listed["changed_by"]
        return f"{self._said('changed by')} {self._manifests[name].title}" if name else ""

    def _caveat(self, listed: Mapping[str, Any]) -> str:
        """What a player must be told, if it may not be as the publisher printed it."""
        doubts = {part: listed[key] for key, part in _PARTS.items() if listed[key] in _DOUBTS}
        if listed["plugin"] in self._rules.packs:  # its author's own work stands in for nothing
            doubts = {part: word for part, word in doubts.items() if word != "stand-in"}
        phrases = [f"{word} {part}" for part, word in doubts.items()]
        if len(doubts) == len(_PARTS) and len({*doubts.values()}) == 1:
            phrases = [listed["provenance"]]
        phrases = [_WORDS_ONLY * listed["words_only"], *map(str.capitalize, phrases)]
        return ". ".join(filter(None, map(self._said, phrases)))

    def looks(self, with_backs: bool) -> dict[tuple[str, str], Any]:
        """What each entry and page of rules shows, to tell which must be printed again.

        A card's foot is left out, since a new name for its pack, or one more copy, changes that.
        """
        found: dict[tuple[str, str], Any] = {}
        for entry, item in self._items:
            texts = marked([item["text"], item["flavour"]], self._pictures).values()
            icons = [run["text"] for runs in texts for run in runs if run["style"] == "icon"]
            has_back = with_backs and isinstance(entry, CardKind)
            back = self._deck(entry, item)["picture"] if has_back else None
            files = [self._pictures.used[path] for path in (item["picture"], back, *icons) if path]
            pictures = [hash(file.read_bytes()) for file in files]
            look = item | {"copies": 0, "source": "", "caveat": "", "picture": pictures}
            if isinstance(entry, SeatKind):
                own = [*self._parts(entry.id), *self._owned(entry.id, cards=True)]
                look["own"] = [(each["title"], each["copies"]) for each in own]
            found[entry.kind, entry.id] = look
        return found | {(RULES, name): self._paragraphs(name) for name in self._manifests}

    def texts(self) -> Iterator[str]:
        """All that may have bold, italics and icons."""
        for _, item in self._items:
            yield from (item["text"], item["flavour"])
        for page in self.rules():
            yield from (paragraph.removeprefix("# ") for paragraph in page["paragraphs"])

    def _seat_of(self, entry: Content) -> SeatKind | None:
        seats = self._rules.content(SeatKind)
        return entry if isinstance(entry, SeatKind) else seats.get(entry.owner or "")

    def _colour_of(self, entry: Content) -> str:
        return seat.colour if (seat := self._seat_of(entry)) else ""

    def _family_of(self, entry: Content) -> str:
        """What it shares its colour with."""
        seat = self._seat_of(entry)
        return seat.id if seat else hooks.face(self._rules, entry).deck or entry.kind

    def _of(self, *kinds: type[Content]) -> list[tuple[Content, Data]]:
        return [(entry, item) for entry, item in self._items if isinstance(entry, kinds)]

    def decks(self) -> list[Data]:
        """A deck's back depends on no one card, so that it gives none away."""
        decks: dict[tuple[str, ...], Data] = {}
        for entry, item in _limited(self._of(CardKind), "cards"):
            deck: Data = self._deck(entry, item) | {"cards": []}
            decks.setdefault((entry.kind, deck["id"]), deck)["cards"].append(item)
        return list(decks.values())

    def _deck(self, entry: Content, item: Data) -> Data:
        seat, title = self._seat_of(entry), item["deck"] or kind_title(entry.kind)
        name = slug(f"{entry.owner or ''} {title}")
        backs = [f"back-{each}" for each in (name, entry.owner, title, entry.kind) if each]
        return {
            "id": name,
            "title": item["deck_title"],
            "owner": item["owner"],
            "colour": self._ink(self._colour_of(entry), self._family_of(entry)),
            "symbol": (seat.symbol if seat else "") or item["deck_title"][:1],
            "picture": self._pictures.find(*backs, "back"),
            "seed": number_for(title),
        }

    def sheets(self) -> list[Data]:
        """A page for each seat, with all that is its own."""
        return [
            item | {"parts": self._parts(seat.id), "cards": self._owned(seat.id, cards=True)}
            for seat, item in self._of(SeatKind)
        ]

    def _whole_supply(self) -> list[tuple[Content, Data]]:
        """A sheet tells how many there are in all, however few are printed this time."""
        return [(e, item | {"copies": max(e.copies, item["copies"])}) for e, item in self._items]

    def _owned(self, seat: str, *, cards: bool) -> list[Data]:
        own = self._whole_supply()
        return [item for e, item in own if e.owner == seat and isinstance(e, CardKind) == cards]

    def _parts(self, seat: str) -> list[Data]:
        return sorted(self._owned(seat, cards=False), key=lambda item: bool(item["track"]))

    def tokens(self) -> list[Data]:
        """Marks are among them, and figures, since a new one has no miniature."""
        discs = []
        for entry, item in self._items:
            if item["per_seat"]:
                for seat in self._rules.content(SeatKind).values():
                    own = {"copies": item["per_seat"], "colour": self._ink(seat.colour, seat.id)}
                    discs.append((entry, item | own))
            elif entry.kind in ("figure", "token", "mark"):
                discs.append((entry, item))
        return [item for _, item in _limited(discs, "tokens")]

    def long_labels(self) -> list[str]:
        """The names of numbers that would be too small to read in their discs."""
        names = {name for _, item in self._items for name, _ in item["numbers"]}
        return sorted(name for name in names if max(map(len, name.split() or [""])) > _DISC_LETTERS)

    def _map_makers(self) -> list[tuple[Content, dict[str, str]]]:
        """A map is printed with any of its areas, or with each entry that an option draws it from.

        With each comes the option that chooses it.
        """
        options = (option for plugin in self._rules.plugins.values() for option in plugin.options)
        by_kind = {option.content: option.id for option in options}
        chosen = [(e, {by_kind[e.kind]: e.id}) for e, _ in self._items if e.kind in by_kind]
        areas = [(entry, dict[str, str]()) for entry, _ in self._of(AreaKind)]
        return (areas[:1] or chosen) if self._rules.areas else []

    def maps(self, gallery: Gallery) -> list[Data]:
        """Each different map. One that the selection cannot be played on is left out."""
        found: dict[str, Data] = {}
        for maker, option in self._map_makers():
            with contextlib.suppress(SelectionError):
                drawn = self._map(load(self._rules, (), option), maker, gallery)
                found.setdefault(repr(drawn | {"title": ""}), drawn)
        return list(found.values())

    def _map(self, rules: Rules, maker: Content, gallery: Gallery) -> Data:
        """The table's own drawing of the empty board, with what is printed in each area."""
        drawing = drawing_of(rules, empty_view(rules), gallery)
        listed = {e["id"]: e for e in packs.catalogue(rules) if e["kind"] == AreaKind.kind}
        areas = []
        for name, place in drawing["places"].items():
            face = self._face(area := rules.areas[name], rules)
            numbers = ", ".join(f"{label} {value}" for label, value in face["numbers"])
            lines = [face["label"] != face["heading"] and face["label"], numbers, face["text"]]
            if (own := listed.get(name)) and own["changed_by"] in rules.packs:
                lines.append(", ".join(filter(None, [self._caveat(own), self._changer(own)])))
            words = {"title": rules.title(name), "flavour": area.flavour, "box": place["box"]}
            areas.append(words | {"lines": [*filter(None, lines)]})
        whole = self._manifests[rules.game] if isinstance(maker, AreaKind) else maker
        ground = svg_of(drawing["ground"], Box(*drawing["frame"]), gallery)
        has_tiles = any(item["tile"] for _, item in self._items)
        outline = plan_of(rules, empty_view(rules), gallery.aspect()).outlines[name]
        tile = bounds(outline).width if has_tiles else 0
        drawn = {"frame": drawing["frame"], "ground": ground, "tile": tile}
        return {"title": whole.title, "areas": areas} | drawn

    def rules(self) -> list[Data]:
        """Each plugin's or pack's own words, and its entries that are printed nowhere else."""
        seated = {seat.id for seat, _ in self._of(SeatKind)}
        elsewhere = (CardKind, SeatKind, *([AreaKind] if self._map_makers() else []))
        rest = [
            (entry, item)
            for entry, item in self._whole_supply()
            if item["tile"] or (not isinstance(entry, elsewhere) and entry.owner not in seated)
            if item["text"] or item["flavour"] or item["numbers"] or item["track"]
        ]
        pages = []
        for name, manifest in self._manifests.items():
            own = [item for entry, item in rest if entry.plugin == name]
            # A game's own rules go with its map, and not with a few of its cards.
            is_wanted = name in self.authors and (name != self._rules.game or self._map_makers())
            paragraphs = self._paragraphs(name)
            if own or (is_wanted and paragraphs):
                page = {"title": manifest.title, "colour": self._ink("", name), "entries": own}
                pages.append(page | {"label": self._said("Rules"), "paragraphs": paragraphs})
        return pages

    def _paragraphs(self, name: str) -> list[str]:
        more = rules_text(self._rules, name) if name in self._rules.plugins else []
        return [*filter(None, [self._manifests[name].description]), *more]


def _is_weighty(word: str) -> bool:
    return word[0].isalnum() and not word.islower() and word not in ("The", "A")


def _limited(items: Iterable[tuple[Content, Data]], what: str) -> list[tuple[Content, Data]]:
    wanted = [(entry, item) for entry, item in items if item["copies"]]
    if (total := sum(item["copies"] for _, item in wanted)) > MAX_PIECES:
        limit = f"the limit is {MAX_PIECES:,} at a time; choose some with --owner or --kind"
        raise PrintError(f"these are {total:,} {what}, and {limit}")
    return wanted
