"""What is in force for one figure or card: its numbers as they are now."""

import contextlib
from collections.abc import Iterator

from meeplug import Card, Figure, Game, Gauge, MeeplugError
from meeplug.hooks import piece_gauges

from ._arguments import piece_named
from ._naming import capital, in_words, spaced


def gauges_of(game: Game, name: str | Figure | Card, viewer: str | None) -> list[Gauge]:
    piece = piece_named(game, "piece", name, (Figure, Card))
    given = [gauge for gauge in piece_gauges(game, piece) if gauge.viewer in (None, viewer)]
    changed = _changed(game, piece) if isinstance(piece, Figure) else ()
    return given + [gauge for gauge in changed if all(gauge.hook != g.hook for g in given)]


def _changed(game: Game, figure: Figure) -> Iterator[Gauge]:
    dispatcher = game._dispatcher
    for name, spec in dispatcher.table.specs.items():
        if spec.kind != "adjust" or spec.parameters != ("game", "figure"):
            continue
        # A hook may be meant for other figures, and fail for this one.
        with contextlib.suppress(MeeplugError, LookupError, TypeError, AttributeError):
            answers = dispatcher.answers(name, (game, figure))
            base = spec.base(game, figure) if answers else None
            value = spec.combine(base, answers)
            if value != base and not isinstance(value, tuple):
                shown = value if type(value) is int else in_words(game, value)
                asked = {"figure": figure.id}
                label = capital(spaced(name))
                yield Gauge(label, shown, figure=figure.id, hook=name, arguments=asked)
