"""Running scenarios beside the other installed expansions, to find which of them break a ruling."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from meeplug import Manifest, MeeplugError

from .. import scenarios
from ..scenarios import ScenarioFailedError
from ._combinations import Combinations, Ids, Matrix, Verdict

_WORSE: tuple[Verdict, ...] = ("ok", "differs", "fails")


def check_combinations(
    files: Iterable[str | os.PathLike[str]], enable: Sequence[Any] = ()
) -> list[Matrix]:
    """Run scenario files beside each compatible set of their game's other installed expansions.

    Args:
        files: The scenarios, each of which passes by itself.
        enable: As for `meeplug.scenarios.run`.

    Returns:
        A matrix for each selection that the scenarios name.
    """
    groups: dict[tuple[Manifest, ...], list[str]] = defaultdict(list)
    for file in files:
        rules = scenarios.run(file, enable=enable, steps=0).game.rules
        groups[(*rules.plugins.values(), *rules.packs.values())].append(str(file))
    return [_Run(manifests, enable).matrix(files) for manifests, files in groups.items()]


class _Run:
    def __init__(self, manifests: Sequence[Manifest], enable: Sequence[Any]) -> None:
        game, *given = manifests
        self._combinations = Combinations(game, given)
        self._given, self._enable = {manifest.id for manifest in given}, enable

    def matrix(self, files: Sequence[str]) -> Matrix:
        verdicts: dict[Ids, Verdict] = {}
        known: dict[tuple[str, Verdict], list[set[str]]] = defaultdict(list)  # the smallest sets
        notes = []
        for ids in self._combinations.sets:  # the outer loop, as rules are slow to load
            found = {file: self._result(file, ids)[0] for file in files}
            verdicts[ids] = max(found.values(), key=_WORSE.index)
            for file, verdict in found.items():
                if verdict != "ok" and not any(each <= {*ids} for each in known[file, verdict]):
                    smallest = self._narrowed(file, ids, verdict)
                    known[file, verdict].append({*smallest})
                    added = " + ".join(name for name in smallest if name not in self._given)
                    beside = f" beside {added}" if added else ""
                    notes.append(f"{file} {verdict}{beside}: {self._result(file, smallest)[1]}")
        return self._combinations.matrix(verdicts, notes)

    def _result(self, file: str, ids: Ids) -> tuple[Verdict, str]:
        try:
            added = [name for name in ids if name not in self._given]
            scenarios.run(file, enable=[*self._enable, *added])
        except ScenarioFailedError as failure:
            problem = failure.problem.removeprefix(f"{file}: ")
            return ("differs", failure.meant) if failure.meant else ("fails", problem)
        except MeeplugError as error:
            return "fails", str(error).removeprefix(f"{file}: ")
        return "ok", ""

    def _narrowed(self, file: str, ids: Ids, verdict: Verdict) -> Ids:
        """Leave out each expansion without which the verdict is the same."""
        for name in sorted({*ids} - self._given):
            fewer = tuple(other for other in ids if other != name)
            if self._combinations.are_compatible(fewer) and self._result(file, fewer)[0] == verdict:
                return self._narrowed(file, fewer, verdict)
        return ids
