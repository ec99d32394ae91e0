"""The parts of a position, as a JSON Schema. The reader takes its keys from here."""

import copy
from typing import Any

from ..packs._shapes import Schema, table


def _list(item: Schema) -> Schema:
    return {"type": "array", "items": item}


def _table(value: Schema) -> Schema:
    return {"type": "object", "additionalProperties": value}


def _either(*kinds: Schema) -> Schema:
    return {"anyOf": list(kinds)}


def _record(title: str, *needed: str, **keys: Schema) -> Schema:
    spelt = {name.rstrip("_").replace("_", "-"): kind for name, kind in keys.items()}
    return {"title": title} | table(spelt, needed)


def _told(description: str, kind: Schema) -> Schema:
    return {"description": description} | kind


_TEXT, _NUMBER, _FLAG = ({"type": name} for name in ("string", "integer", "boolean"))
_ID = _either(_TEXT, _NUMBER)
_TEXTS = _list(_TEXT)
_DATA = _table({})
_LIKE = _told("The game's own kind that it is ruled as, or null.", _either(_TEXT, {"type": "null"}))

FIGURE = _record(
    "PositionFigure",
    "kind",
    id=_ID,
    kind=_TEXT,
    like=_LIKE,
    area=_ID,
    holder=_ID,
    owner=_TEXT,
    wounds=_NUMBER,
    marks=_TEXTS,
)
HIDDEN = _record(
    "PositionHidden",
    "kind",
    "area",
    **{key: kind for key, kind in FIGURE["properties"].items() if key != "holder"},
    sort={"enum": ["figure", "token"]},
    seat=_TEXT,
    could_be_in=_list(_ID),
)
TOKENS = _record(
    "PositionTokens", "kind", kind=_TEXT, like=_LIKE, area=_ID, owner=_TEXT, count=_NUMBER
)
_CARD: dict[str, Schema] = {"id": _ID, "name": _TEXT, "kind": _TEXT, "owner": _TEXT}
CARD = _record(
    "PositionCard",
    "name",
    **_CARD,
    like=_LIKE,
    area=_ID,
    slot=_NUMBER,
    memory=_list(_ID),
    lender=_TEXT,
)
PILED = _record(
    "PiledCard", "name", **_CARD, area=_ID, seen_by=_TEXTS, taken_from=_TEXT, guess=_FLAG
)
SEAT = _record("PositionSeat", "id", "like", id=_ID, like=_TEXT)
RESULT = _record("PositionResult", "reason", winners=_TEXTS, reason=_TEXT)
PACK = _record("PositionPack", "text", name=_TEXT, text=_TEXT)
_PILE = _either(_NUMBER, _list(_either(_TEXT, PILED, {"type": "null"})))

POSITION = _told(
    "A game as plain data. Every part is optional.",
    _record(
        "Position",
        game=_told("The game's id.", _TEXT),
        expansions=_told("The ids of its expansions.", _TEXTS),
        with_=_told("The same as `expansions`, as a scenario spells it.", _TEXTS),
        options=_told("Values by option.", _table(_either(_FLAG, _NUMBER, _TEXT))),
        packs=_told("Data packs, each with its text.", _list(PACK)),
        seats=_told("Who plays.", _list(_either(_TEXT, SEAT))),
        seed=_told("It deals whatever is not stated.", _ID),
        round=_told("The round's number.", _NUMBER),
        phase=_told("The phase from which play goes on.", _TEXT),
        to_act=_told("Whose turn it is in that phase.", _TEXT),
        acted=_told("Who has had their turn in that phase.", _TEXTS),
        areas=_told("Each area's neighbours.", _table(_list(_ID))),
        map=_told("Pairs of neighbours.", _list(_list(_ID))),
        order=_told("The areas in the map's order, if that is not the game's own.", _list(_ID)),
        layout=_told("The x and y of areas that were laid in play.", _table(_list(_NUMBER))),
        marks=_told("Each area's marks.", _table(_TEXTS)),
        figures=_told("Figures on the map, or held.", _list(FIGURE)),
        tokens=_told("Tokens on the map, or held.", _list(TOKENS)),
        hidden=_told("Figures and tokens whose places are secret.", _list(HIDDEN)),
        cards=_told("Cards in play.", _list(CARD)),
        piles=_told("Piles, top first, or their sizes.", _table(_either(_PILE, _table(_PILE)))),
        moves=_told("Each seat's Moves in this turn.", _table(_NUMBER)),
        counters=_told("Counters.", _table(_either(_NUMBER, _table(_NUMBER)))),
        state=_told("Each plugin's own state.", _table(_DATA)),
        set=_told("A scenario's paths, written last.", _DATA),
        events=_told("The events of each round, up to this one.", _list(_list(_DATA))),
        pending=_told("What remains to be done, as a save has it.", _list(_DATA)),
        result=_told("How the game ended.", RESULT),
        unchecked=_told("Take it as given, even if it seems impossible.", _FLAG),
    ),
)


def schema() -> dict[str, Any]:
    """A JSON Schema for the positions of any game. Only `build` can check their ids."""
    made = copy.deepcopy(POSITION)
    for part in ("figures", "tokens", "hidden", "cards"):  # a `like` may stand for the kind or name
        del made["properties"][part]["items"]["required"][0]
    return made
