"""Hiding a plugin's own state from a seat, where the plugin has no `redeal` to do that.

A value that setup leaves to chance is replaced by one from another setup that looks the same to
the seat. If no setup has another for it, we refuse a value that the seat is not shown, and that
other seats are shown or that chance has set.
"""

import copy
import functools
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import attrs

from meeplug import Game, PluginError, SelectionError
from meeplug._internal import State, loop, slot_views
from meeplug.hooks import gauges, signs

from ._other_setups import other_setups

Put = Callable[[Any], None]
_SETUPS = 32
_GONE = object()  # in place of a part that is taken away


def hide_state(game: Game, viewer: str | None) -> None:
    """Hide the state of each such plugin."""
    state, hider = game._state, _Hider(game, viewer)
    for kind, plugin in game.rules._definitions.slots.items():
        for name in () if hasattr(kind, "redeal") else attrs.fields_dict(kind):
            slot = state.slots[kind]
            hider.hide(
                f"the field '{name}' of the state of '{plugin}'",
                getattr(slot, name),
                functools.partial(object.__setattr__, slot, name),
                [getattr(other.slots[kind], name) for other in hider.setups],
                (plugin, name) in state.drawn,
            )


def has_secrets(game: Game, *seats: str) -> bool:
    """Tell whether a plugin's state or a gauge shows one of some seats more than a spectator."""
    public, *private = _private_sights(game, seats)
    return any(sight != public for sight in private)


def _private_sights(game: Game, seats: Sequence[str]) -> list[Any]:
    """For a spectator and then each seat, the views of state and the gauges for it alone."""
    shown = [*gauges(game), *signs(game)]
    return [
        (slot_views(game, seat), [gauge for gauge in shown if seat and gauge.viewer == seat])
        for seat in (None, *seats)
    ]


class _Hider:
    def __init__(self, game: Game, viewer: str | None) -> None:
        self._game, self._viewer = game, viewer

    @property
    def setups(self) -> tuple[State, ...]:
        return other_setups(self._game.rules, self._game.seats, _SETUPS)

    def hide(self, what: str, value: Any, put: Put, others: list[Any], is_drawn: bool) -> None:
        """Leave a guess in the place of a value. `others` are the values of other setups."""
        guesses = [each for n, each in enumerate(others) if each not in others[:n]]
        if len(guesses) > 1:
            for guess in self._game._state.random.shuffled(guesses):
                if self._goes_unnoticed(value, put, guess):
                    return put(copy.deepcopy(guess))
        elif guesses == [value] or not (is_drawn or self._has_secrets):
            return None
        parts, theirs = _parts(value), list(map(_parts, guesses))
        for key in list(parts):
            alike = [each[key] for each in theirs] if all(key in each for each in theirs) else []
            put_part = functools.partial(_put_part, put, value, parts, key)
            self.hide(what, parts[key], put_part, alike, is_drawn)
        if not parts and len(guesses) < 2:
            for other in (guesses[0] if guesses else _GONE, *self._neighbours(value)):
                if other != value and self._goes_unnoticed(value, put, other):
                    return self._refuse_if_secret(what, value, put, other, is_drawn)

    def _neighbours(self, value: Any) -> list[Any]:
        """Other values of the same sort. A view may show that there is a bid, but not how high."""
        if isinstance(value, (int, float)):
            return [not value] if isinstance(value, bool) else [value + 1, value - 1]
        if not isinstance(value, str):
            return []
        sorts = [self._game.seats, self._game.areas, self._content_ids]
        alike = next((ids for ids in sorts if value in ids), [f"{value}?"])
        return [other for other in alike if other != value][:2]

    @functools.cached_property
    def _content_ids(self) -> list[str]:
        return [entry.id for entry in self._game.rules.entries()]

    def _goes_unnoticed(self, value: Any, put: Put, guess: Any) -> bool:
        """Whether the viewer is shown the same with a guess. The quicker check comes first."""
        before = self._own_sight
        put(guess)
        try:
            return all(then == now for then, now in zip(before, self._sights(), strict=True))
        except PluginError:
            return False
        finally:
            put(value)

    @functools.cached_property
    def _own_sight(self) -> list[Any]:
        return copy.deepcopy(list(self._sights()))

    def _sights(self) -> Iterator[Any]:
        game, viewer = self._game, self._viewer
        yield slot_views(game, viewer)
        yield game.view(viewer)
        if game.decision and game.decision.seat == viewer:
            yield getattr(loop.current_decision(game), "actions", ())

    @functools.cached_property
    def _has_secrets(self) -> bool:
        return has_secrets(self._game, *self._game.seats)

    def _refuse_if_secret(
        self, what: str, value: Any, put: Put, other: Any, is_drawn: bool
    ) -> None:
        """`other` is a value that would look the same to the viewer."""
        game = self._game
        before = copy.deepcopy(_private_sights(game, game.seats))
        put(other)
        try:
            is_secret = is_drawn or before != _private_sights(game, game.seats)
        except PluginError:
            is_secret = True
        put(value)
        if is_secret:
            raise SelectionError(
                f"{what} holds a secret that cannot be guessed, so no bot, hint or position could "
                "be kept from knowing it; keep it in a state with a `redeal(self, game, viewer)` "
                "method that replaces what the viewer cannot know; or if it is no secret, show it "
                "in the state's `view`"
            )


def _parts(value: Any) -> dict[Any, Any]:
    if attrs.has(type(value)):
        return attrs.asdict(value, recurse=False)
    if isinstance(value, (set, frozenset)):
        return {item: item for item in sorted(value, key=repr)}
    if isinstance(value, (list, tuple)):
        return dict(enumerate(value))
    return dict(value) if isinstance(value, dict) else {}


def _put_part(put: Put, whole: Any, parts: dict[Any, Any], key: Any, part: Any) -> None:
    """Put a value like `whole` in its place, with one of its `parts` changed."""
    parts[key] = part
    kept = {key: each for key, each in parts.items() if each is not _GONE}
    if attrs.has(type(whole)):
        new = copy.copy(whole)
        for name in parts:
            object.__setattr__(new, name, kept.get(name))
    elif isinstance(whole, dict):
        new = copy.copy(whole)
        new.clear()
        dict.update(new, kept)
    else:
        new = getattr(whole, "_make", type(whole))(kept.values())
    put(new)
