"""A position in plain text, for failure reports."""

from collections import Counter
from typing import Any

from meeplug import Game

_LOG_LINES = 40
_OPTIONS = 20


def picture(game: Game) -> str:
    """The public position, the options of whoever is to act, and the end of the log."""
    view, decision = game.view(), game.decision
    lines = [f"Position, in round {view['round']}:"]
    for name, area in view["areas"].items():
        if things := [*area["marks"], *_things(area)]:
            lines.append(f"  {name}: {', '.join(things)}")
    for name, seat in [*view["seats"].items(), ("table", view["table"])]:
        counters = [f"{counter} {value}" for counter, value in seat["counters"].items()]
        if things := [*counters, *_things(seat)]:
            lines.append(f"  {name}: {', '.join(things)}")
    if decision is not None:
        more = len(decision.actions) - _OPTIONS
        options = ", ".join(decision.actions[:_OPTIONS])
        options += f", and {more} more" if more > 0 else ""
        lines.append(f"To act: {decision.seat}. {decision.prompt} Options: {options}")
    log = [f"  {line.text}" for line in game.log()[-_LOG_LINES:]]
    return "\n".join([*lines, "Log:", *(log or ["  (empty)"])])


def _things(place: dict[str, Any]) -> list[str]:
    figures = Counter(
        " ".join([f["kind"], *f["marks"], *([f"with {f['wounds']} wounds"] if f["wounds"] else [])])
        for f in place.get("figures", ())
    )
    return [
        *(f"{count} {name}" for name, count in figures.items()),
        *(
            f"{t['count']} {t['kind']}" + (f" of {t['owner']}" if t["owner"] else "")
            for t in place["tokens"]
        ),
        *(f"card {card['name']}" for card in place["cards"]),
    ]
