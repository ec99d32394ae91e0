"""Which rule lies behind each step. A step has the cause of whatever gave it."""

from collections.abc import Sequence
from typing import Any

import attrs

from meeplug import Board, Card, Cause, Effect, Step
from meeplug._internal import Provider, Source, content_key

from ._naming import spaced


def of_answer(game: Board, value: Any, provider: Provider, source: Source | None) -> Cause:
    rule = getattr(value, "rule", "") or provider.rule
    if source is None:
        return Cause(rule, provider.plugin)
    title = game.entry(source).title
    kind, name = content_key(source)
    return Cause(rule, provider.plugin, title, source.id, kind, name, source.area)


def of_effect(game: Board, effect: Effect, source: Source) -> Cause:
    entry = game.entry(source)
    title = entry.title
    if isinstance(source, Card) and source.kind == "seat":
        # A seat also stands for whatever else goes by its id, such as its dial.
        namesakes = [e for e in game.rules.entries() if e.id == entry.id and e is not entry]
        if held := next((e for e in namesakes if _holds(e, effect)), None):
            entry, title = held, f"{title}'s {spaced(held.kind)}"
    return Cause(title, entry.plugin, title, source.id, entry.kind, entry.id, source.area)


def _holds(value: Any, effect: Effect) -> bool:
    if attrs.has(type(value)):
        return bool(value == effect) or _holds(attrs.astuple(value, recurse=False), effect)
    return isinstance(value, tuple) and any(_holds(item, effect) for item in value)


class Causes:
    """The causes of the pending steps. None stands for the phase that is running."""

    def __init__(self, by_height: Sequence[Cause | None] = ()) -> None:
        # Each holds for the steps from that height of the stack up to the next.
        self._frames: list[tuple[int, Cause | None]] = list(enumerate(by_height))
        self._given: dict[int, tuple[Step, Cause | None]] = {}

    def copy(self) -> Causes:
        twin = Causes()
        twin._frames, twin._given = self._frames.copy(), self._given.copy()
        return twin

    def give(self, step: Step, cause: Cause | None) -> None:
        """A hook has answered with this step."""
        self._given[id(step)] = (step, cause)

    def of(self, step: Step, height: int) -> Cause | None:
        if id(step) in self._given:
            return self._given[id(step)][1]
        return next((cause for low, cause in reversed(self._frames) if low <= height), None)

    def take(self, step: Step, height: int) -> Cause | None:
        cause = self.of(step, height)
        self._given.pop(id(step), None)
        return cause

    def enter(self, height: int, cause: Cause | None) -> None:
        """Whatever is now put on the stack from this height up has this cause."""
        while self._frames and self._frames[-1][0] >= height:
            self._frames.pop()
        self._frames.append((height, cause))

    def by_height(self, stack: Sequence[Step]) -> list[Cause | None]:
        return [self.of(step, height) for height, step in enumerate(stack)]
