"""Putting the phases that plugins contribute in order."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from .._model.errors import SelectionError
from .._model.names import unknown
from .._model.phases import Phase


class PhaseError(SelectionError):
    def __init__(self, phase: Phase, problem: str) -> None:
        super().__init__(f"the phase '{phase.id}' {problem}")
        self.phase = phase


def phases_by_id(contributed: Iterable[Phase]) -> dict[str, Phase]:
    phases = {"setup": Phase("setup", title="Setup", scheduled=False)}
    for phase in contributed:
        if phase.id in phases or phase.id == "round":
            raise PhaseError(phase, "is declared twice; use replace_phase")
        if phase.step is not None and not hasattr(phase.step, "meeplug_run"):
            raise PhaseError(phase, "needs a @step function, not yet called")
        if phase.before and phase.after:
            raise PhaseError(phase, "takes `before` or `after`, not both")
        phases[phase.id] = phase
    return phases


def schedule(phases: dict[str, Phase]) -> dict[str, tuple[str, ...]]:
    """The scheduled parts of each phase, in order. Those of a round are under ''."""
    parts: dict[str, list[Phase]] = {name: [] for name in ("", *phases)}
    for phase in phases.values():
        parent = phase.id.rpartition(".")[0]
        if parent not in parts:
            problem = unknown("parent", parent, phases)
            raise PhaseError(phase, f"has an {problem}")
        parts[parent].append(phase)
    return {
        name: tuple(phase.id for phase in _in_order(siblings) if phase.scheduled)
        for name, siblings in parts.items()
    }


def _in_order(siblings: Sequence[Phase]) -> list[Phase]:
    """Phases that name the same sibling keep the order in which they were contributed."""

    def around(anchor: Phase) -> Iterator[Phase]:
        yield from (p for other in siblings if other.before == anchor.id for p in around(other))
        yield anchor
        yield from (p for other in siblings if other.after == anchor.id for p in around(other))

    placed = [p for free in siblings if not (free.before or free.after) for p in around(free)]
    for phase in siblings:
        if phase not in placed:
            problem = unknown("sibling", phase.before or phase.after, [p.id for p in placed])
            raise PhaseError(phase, f"cannot be placed: {problem}")
    return placed
