"""Noting what a step has written after it drew on chance, since that may be a secret."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from typing import Any, NamedTuple

import attrs

from .._model.state import State


class BeforeDraw(NamedTuple):
    """What a step could go on to change, as it was when the step first drew."""

    counters: dict[tuple[str | None, str], int]
    slots: dict[type, Any]  # those with a `redeal` look after their own secrets


def before_draw(state: State) -> BeforeDraw:
    unguarded = [kind for kind in state.slots if not hasattr(kind, "redeal")]
    slots = {kind: copy.deepcopy(state.slots[kind]) for kind in unguarded}
    return BeforeDraw(state.counters.copy(), slots)


def note_drawn(state: State, before: BeforeDraw, plugins: Mapping[type, str]) -> None:
    """Add to `state.drawn` whatever has changed since the draw."""
    if state.counters != before.counters:
        changed = state.counters.items() - before.counters.items()
        state.drawn |= {("", name) for (_, name), _ in changed}
    for kind, old in before.slots.items():
        for name in attrs.fields_dict(kind):
            if getattr(old, name) != getattr(state.slots[kind], name):
                state.drawn |= {(plugins[kind], name)}
