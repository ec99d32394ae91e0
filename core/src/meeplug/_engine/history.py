"""A game's history: a checkpoint, and the actions that have been taken since."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from attrs import define, frozen

from .._model.state import State


@frozen(eq=False)
class Prelude:
    """What led up to a checkpoint. Only the log reads it."""

    before: History | None = None
    start: State | None = None  # from which an edit played on to the checkpoint
    viewers: tuple[str | None, ...] = ()  # for whom it was dealt again


@define(eq=False)
class Anchor:
    """The `state` in which a save was opened. Play goes on from it, whatever the rules are now.

    It `holds` if today's rules lead to it, from the anchor before or else from the checkpoint.
    """

    state: State
    holds: bool | None = None  # None until a replay has told
    changes: tuple[str, ...] = ()  # how the rules differ from those of the save
    is_old: bool = False  # whether it was made when an earlier save was opened

    @property
    def is_worth_saving(self) -> bool:
        return self.is_old or bool(self.changes) or self.holds is False


@define(eq=False)
class History:
    """One action, linked to the one before it so that copies share it. The first link has none."""

    checkpoint: State
    earlier: History | None = None
    action: str = ""
    prompts: int = 0  # how many of the last actions answered prompts, in one round
    prelude: Prelude | None = None  # only on the first link
    page: Any = None  # of the log, once that has been read
    anchor: Anchor | None = None

    def then(self, actions: Iterable[str]) -> History:
        history = self
        for action in actions:
            history = History(self.checkpoint, history, action)
        return history

    def links(self) -> list[History]:
        """From the checkpoint to here. The one at index n stands after n actions."""
        links = [self]
        while earlier := links[-1].earlier:
            links.append(earlier)
        return links[::-1]

    def actions(self) -> tuple[str, ...]:
        return tuple([str(link.action) for link in self.links()[1:]])
