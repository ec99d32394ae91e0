"""A game's position at one decision, kept to compare other games with."""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any

import attrs

from meeplug import Game
from meeplug._internal import State, plain, plain_state

_FLAT = [
    field.name
    for field in attrs.fields(State)
    if field.eq and field.name not in ("random", "slots", "past")
]
_flat = attrgetter(*_FLAT, "random.state")


def same(one: State, other: State) -> bool:
    """Far quicker than comparing digests, but a state that has been saved may differ here."""
    return _flat(one) == _flat(other) and (one.slots == other.slots or _slots(one) == _slots(other))


def _slots(state: State) -> list[Any]:
    return list(map(plain, state.slots.values()))


class Snapshot:
    def __init__(self, game: Game) -> None:
        self._state, self._decision = game._state.copy(), game.decision
        try:
            self._slots = _slots(game._state)  # shares nothing, even if a copy does
        except TypeError:
            plain_state(game._state, game.rules._definitions)  # raises, with the plugin's name
            raise

    def difference(self, game: Game) -> str:
        """Where a game differs from this snapshot; empty if it does not."""
        state, defined = game._state, game.rules._definitions
        if _flat(self._state) != _flat(state) or self._slots != _slots(state):
            slots = dict(zip(defined.slots.values(), self._slots, strict=True))
            then = plain_state(self._state, defined) | {"slots": slots}
            if places := first_differences(then, plain_state(state, defined)):
                return places
        return "" if self._decision == game.decision else "the actions on offer"


def first_differences(one: Any, other: Any) -> str:
    """The first few dotted places at which two plain values differ."""
    return ", ".join(list(_places(one, other, ""))[:3])


def _places(one: Any, other: Any, place: str) -> Iterator[str]:
    if one == other:
        return
    if isinstance(one, dict) and isinstance(other, dict):
        for key in one | other:
            yield from _places(one.get(key), other.get(key), f"{place}.{key}".lstrip("."))
    else:
        yield place
