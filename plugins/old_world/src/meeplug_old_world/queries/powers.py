"""What is asked about a power: its Threat, PP and cards."""

from meeplug import Board, hookspec

from ..content import Dial, Power


@hookspec.adjust
def threat(game: Board, seat: str) -> int:
    """A seat's Threat. Starts as its dial shows, or at 0 without a dial.

    Asked whenever Threats are compared.

    Example:
        return Add(game.count(seat, "vp") // 10, rule="Infamy")
    """
    dial = game.content(Dial).get(seat)
    for step in reversed(dial.steps[: game.count(seat, "dial") + 1] if dial else ()):
        if step.threat is not None:
            return step.threat
    return 0


@hookspec.adjust
def threat_tiebreak(game: Board, seat: str) -> int:
    """Decides between equal Threats: the greater counts as higher. Starts at 0.

    Asked whenever Threats are compared. If these tie too, the earlier seat is higher.

    Example:
        return Add(1, rule="Wrath") if seat == "khorne" else None
    """
    return 0


@hookspec.adjust
def power_points(game: Board, seat: str) -> int:
    """What a seat's PP are reset to. Starts as its sheet says.

    Asked at setup and in the draw phase.

    Example:
        return Add(1, rule="Underdog") if game.count(seat, "vp") == 0 else None
    """
    return game.content(Power)[seat].power


@hookspec.adjust
def cards_to_draw(game: Board, seat: str) -> int:
    """How many Chaos cards a seat draws. Starts as its sheet says.

    Asked in the draw phase.

    Example:
        return Add(1, rule="Insight") if seat == "nurgle" else None
    """
    return game.content(Power)[seat].draws


@hookspec.adjust
def hand_fill(game: Board, seat: str) -> int:
    """The size up to which a seat then fills its hand. Starts as its sheet says.

    Asked in the draw phase, after any discards.

    Example:
        return AtLeast(3, rule="Never empty-handed")
    """
    return game.content(Power)[seat].fills


def by_threat(game: Board, seats: list[str] | tuple[str, ...]) -> list[str]:
    """These seats, from the highest Threat to the lowest."""
    return sorted(seats, key=lambda seat: (-threat(game, seat), -threat_tiebreak(game, seat)))
