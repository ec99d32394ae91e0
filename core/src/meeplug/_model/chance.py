"""Seeded randomness that is the same on every Python version."""

import hashlib
from collections.abc import Iterable, Sequence

MASK = (1 << 64) - 1


class Random:
    """A generator of random numbers (SplitMix64).

    Its whole `state` is one integer, so it is cheap to copy and to save.
    """

    __slots__ = ("state",)

    def __init__(self, state: int) -> None:
        self.state = state

    @classmethod
    def derived(cls, *parts: object) -> Random:
        """Make an independent generator that depends only on the text of `parts`."""
        text = "\0".join(map(str, parts))
        return cls(int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()))

    def below(self, limit: int) -> int:
        """Return a number from 0 to `limit` - 1."""
        z = self.state = (self.state + 0x9E3779B97F4A7C15) & MASK
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & MASK
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & MASK
        return ((z ^ (z >> 31)) * limit) >> 64

    def choice[T](self, items: Sequence[T]) -> T:
        """Return one of the items."""
        return items[self.below(len(items))]

    def shuffled[T](self, items: Iterable[T]) -> list[T]:
        """Return a new list of the items, in a random order."""
        mixed = list(items)
        for last in range(len(mixed) - 1, 0, -1):
            other = self.below(last + 1)
            mixed[last], mixed[other] = mixed[other], mixed[last]
        return mixed
