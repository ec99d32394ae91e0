"""Which sets of the installed expansions are tried, and the matrix that shows how they did."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from attrs import frozen

from meeplug import Manifest, SelectionError, installed, slug
from meeplug._internal import selection

MAX_FOR_ALL_SUBSETS = 6

type Ids = tuple[str, ...]  # of expansions and packs, sorted
type Verdict = Literal["ok", "differs", "fails", "conflict"]


@frozen
class Matrix:
    """How a game with some expansions did beside the other installed ones.

    Attributes:
        game: The game's id.
        given: The expansions and packs that were enabled in every set.
        others: Those that were added in turn.
        cells: For each of the `others`, its verdict beside each earlier one, and last by itself.
        sets: The verdict of each set that was tried.
        notes: What went wrong, each time with the smallest set that shows it.
        left_out: Which sets were not tried, if any.
        titles: The title of each id.
    """

    game: str
    given: Ids
    others: Ids
    cells: tuple[tuple[Verdict, ...], ...]
    sets: Mapping[Ids, Verdict]
    notes: tuple[str, ...]
    left_out: str
    titles: Mapping[str, str]

    def to_json(self) -> dict[str, Any]:
        """Return the matrix as plain data, with the sets in place of the cells."""
        sets = [{"expansions": list(ids), "verdict": each} for ids, each in self.sets.items()]
        return {"game": self.game, "sets": sets, "notes": [*self.notes], "left_out": self.left_out}


def are_compatible(manifests: Sequence[Manifest]) -> bool:
    """Tell whether a game, which comes first, can be played with these expansions and packs."""
    try:
        selection.check_together(manifests[0], manifests[1:])
    except SelectionError:
        return False
    return True


class Combinations:
    """The sets that a game's other installed expansions make with some that are given.

    Attributes:
        manifests: The given expansions and the others, by id.
        sets: Each set to try, the smallest first. It has all that its members require.
    """

    def __init__(self, game: Manifest, given: Iterable[Manifest]) -> None:
        self._game, named = game, {manifest.id: manifest for manifest in given}
        found = [each.manifest for each in installed() if each.manifest]
        self.manifests = {m.id: m for m in found if slug(m.game or "") == game.id} | named
        self._given = self._closed(named)
        rest = sorted(self.manifests.keys() - {*self._given})
        self._others = tuple(n for n in rest if self.are_compatible(self._closed([*named, n])))
        self._barred = [name for name in rest if name not in self._others]
        self.is_whole = len(self._others) <= MAX_FOR_ALL_SUBSETS
        sizes = range(len(self._others) + 1 if self.is_whole else 3)
        chosen = (ids for size in sizes for ids in itertools.combinations(self._others, size))
        closed = {self._closed([*self._given, *ids]) for ids in chosen} | {self._largest()}
        self.sets = sorted(filter(self.are_compatible, closed), key=lambda ids: (len(ids), ids))

    def _closed(self, chosen: Iterable[str]) -> Ids:
        ids = list(chosen)
        for name in ids:  # it grows as we go
            needed = self.manifests[name].requires
            ids += [other for other in needed if other in self.manifests and other not in ids]
        return tuple(sorted(set(ids)))

    def _largest(self) -> Ids:
        ids = self._given
        for name in self._others:
            if self.are_compatible(more := self._closed([*ids, name])):
                ids = more
        return ids

    def are_compatible(self, ids: Ids) -> bool:
        """Tell whether their manifests let these be enabled together."""
        return are_compatible([self._game, *(self.manifests[name] for name in ids)])

    def is_mere_pair(self, ids: Ids) -> bool:
        """Tell whether a set is one of the many pairs, whose members are also tried otherwise."""
        alone = [self._closed([*self._given, name]) for name in self._others]
        return not self.is_whole and ids not in (self._given, *alone, self._largest())

    def matrix(self, verdicts: Mapping[Ids, Verdict], notes: Sequence[str]) -> Matrix:
        """Lay out the verdicts of the sets."""

        def cell(*pair: str) -> Verdict:
            return verdicts.get(self._closed([*self._given, *pair]), "conflict")

        others, left_out = self._others, []
        cells = [tuple(cell(row, each) for each in others[: n + 1]) for n, row in enumerate(others)]
        if self._barred:
            barred = " or ".join(self._barred)
            left_out.append(f"each set with {barred}, which a manifest rules out")
        if not self.is_whole:
            largest = " + ".join(name for name in self._largest() if name in others)
            left_out.append(f"each set of three or more, but for {largest}")
        titles = {each.id: each.title for each in (self._game, *self.manifests.values())}
        return Matrix(
            game=self._game.id,
            given=self._given,
            others=others,
            cells=tuple(cells),
            sets=dict(verdicts),
            notes=tuple(notes),
            left_out="; and ".join(left_out),
            titles=titles,
        )
