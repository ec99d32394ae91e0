"""Decks for Tabletop Simulator: their images, and the saved object that names them."""

import hashlib
import json
import math
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from .components import Data
from .press import Press
from .wording import Marked, unmarked

COLUMNS, ROWS = 10, 7
_MOST_PIXELS = 4096  # on a side, as the game advises
_PPI = 300
_APART = 3  # decks on the table


def files(press: Press, decks: list[Data], size: Data, name: str, base: str) -> dict[str, bytes]:
    """Each file by name, the saved object last. `base` is where the game will find the images."""
    made: dict[str, bytes] = {}
    objects, number = [], 0
    size = size | {"bleed": 0}

    def url(stem: str, image: bytes) -> str:
        # The game keeps an image for ever under its address, so a new one needs a new name.
        made[file := f"{stem}-{hashlib.sha256(image).hexdigest()[:8]}.png"] = image
        return base + (file if base.startswith("file:") else quote(file))

    for place, deck in enumerate(decks):
        cards: list[Data] = []
        (back,) = press.images("screen.typ", {"size": size, "back": deck}, _ppi(size, 1, 1))
        for some in _batches(deck["cards"]):
            number += 1
            # The game takes no sheet of less than 2 by 2.
            columns = min(max(math.ceil(math.sqrt(len(some) * COLUMNS / ROWS)), 2), COLUMNS)
            rows = max(math.ceil(len(some) / columns), 2)
            grid = {"size": size, "cards": some, "columns": columns, "rows": rows}
            (face,) = press.images("screen.typ", grid, _ppi(size, columns, rows))
            sheet = {
                "FaceURL": url(deck["id"], face),
                "BackURL": url(f"{deck['id']}-back", back),
                "NumWidth": columns,
                "NumHeight": rows,
                "BackIsHidden": True,
                "UniqueBack": False,
                "Type": 0,
            }
            for index, card in enumerate(some):
                own = {"CardID": 100 * number + index, "CustomDeck": {str(number): sheet}}
                one = _object("CardCustom", card["title"], _text(card, press.marked), place)
                cards += [one | own] * card["copies"]
        objects.append(cards[0] if len(cards) == 1 else _deck(deck, cards, place))
    saved = {"SaveName": name, "ObjectStates": objects}
    return made | {f"{name}.json": json.dumps(saved, indent=2).encode()}


def _batches(cards: list[Data]) -> Iterator[list[Data]]:
    return (cards[at : at + COLUMNS * ROWS] for at in range(0, len(cards), COLUMNS * ROWS))


def _ppi(size: Data, columns: int, rows: int) -> float:
    longest: float = max(columns * size["width"], rows * size["height"]) / 25.4
    return min(_PPI, _MOST_PIXELS / longest)


def _text(card: Data, marked: Marked) -> str:
    numbers = ", ".join(f"{name} {value}" for name, value in card["numbers"])
    track = [" ".join(filter(None, space)) for space in card["track"]]
    lines = [card["label"], numbers, card["text"], *track, card["flavour"], card["caveat"]]
    return "\n".join(unmarked(marked[line]) if line in marked else line for line in lines if line)


def _deck(deck: Data, cards: list[Data], place: int) -> Data:
    title = ": ".join(filter(None, (deck["title"], deck["owner"])))
    return _object("DeckCustom", title, "", place) | {
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {key: sheet for card in cards for key, sheet in card["CustomDeck"].items()},
        "ContainedObjects": cards,
    }


def _object(kind: str, name: str, text: str, place: int) -> Data:
    """It lies face down, as a deck does."""
    transform: dict[str, Any] = {"posX": _APART * (place % 8), "posY": 1, "posZ": -4 * (place // 8)}
    transform |= {"rotX": 0, "rotY": 180, "rotZ": 180, "scaleX": 1, "scaleY": 1, "scaleZ": 1}
    return {
        "Name": kind,
        "Transform": transform,
        "Nickname": _plain(name),
        "Description": _plain(text),
    }


def _plain(text: str) -> str:
    """The game would take `[b]` or `[ff0000]` as markup; a space of no width prevents that."""
    return re.sub(r"\[(?=[^\[\]]*\])", "[\u200b", text)
