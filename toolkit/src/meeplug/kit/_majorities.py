"""Scoring by rank."""

from collections.abc import Mapping, Sequence


def share_prizes(counts: Mapping[str, int], prizes: Sequence[int]) -> dict[str, int]:
    """The prize of each seat that counts at least 1, by rank.

    Those who tie share the prizes of all the ranks that they fill, rounded down.
    """
    shares: dict[str, int] = {}
    for level in sorted({count for count in counts.values() if count >= 1}, reverse=True):
        tied = [seat for seat, count in counts.items() if count == level]
        if prizes:
            shares |= dict.fromkeys(tied, sum(prizes[: len(tied)]) // len(tied))
        prizes = prizes[len(tied) :]
    return shares
