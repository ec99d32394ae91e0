"""The named parts of a game, as plugins declare them."""

from __future__ import annotations

from collections.abc import Callable

from attrs import field, frozen

from .steps import Step


@frozen
class Phase:
    """A named part of the game. `end.check` is a part of `end`; `setup` runs once, before round 1.

    `step` is a `@step` function. If it needs a `seat`, it runs for each seat in order; if its
    `seat` is optional, it runs once. A phase runs its step and then its parts, in the order of
    contribution unless `before` or `after` names a sibling. One that is not `scheduled` runs only
    through `game.run` or `run_phase`. A `title` makes it a heading in the log. If it is a
    `horizon`, a bot that looks one action ahead need not look past its end.
    """

    id: str
    step: Callable[..., Step] | None = None
    title: str = field(default="", kw_only=True)
    before: str = field(default="", kw_only=True)
    after: str = field(default="", kw_only=True)
    scheduled: bool = field(default=True, kw_only=True)
    horizon: bool = field(default=False, kw_only=True)
