"""How cards, figures and dials are printed."""

from meeplug import Content, Face, Rules, Set, hookimpl

from .content import (
    CORRUPTION,
    RANKS,
    ChaosCard,
    Dial,
    Follower,
    Numbers,
    OldWorldCard,
    OldWorldToken,
    Power,
    Region,
    RuinationCard,
    Upgrade,
)


@hookimpl
def face(rules: Rules, entry: Content) -> Set | None:
    found = _face(rules, entry)
    return None if found is None else Set(found)


def _face(rules: Rules, entry: Content) -> Face | None:
    text = entry.describe(rules)
    match entry:
        case ChaosCard(cost=cost, magic=magic):
            numbers = [("Cost", cost), *([("Magic", magic)] if magic else [])]
            return Face(label=_in_set("Chaos card", entry.set), numbers=tuple(numbers), text=text)
        case Upgrade():
            return Face(label=_in_set("Upgrade", entry.set), text=text)
        case OldWorldCard():
            return Face(label=_in_set("Old World card", entry.set), text=text)
        case OldWorldToken() if entry.id == CORRUPTION:
            return Face(text=text, per_seat=entry.copies)
        case OldWorldToken() | Numbers() | Region() | RuinationCard():
            return Face(text=text)
        case Power():
            rest = _without_numbers(text, Power.describe(entry, rules))
            return Face(label="Ruinous Power", numbers=(("PP", entry.power),), text=rest)
        case Follower(cost=cost, attack=attack, defence=defence):
            rest = _without_numbers(text, Follower.describe(entry, rules))
            stats = ("Cost", cost), ("Attack", attack), ("Defence", defence)
            return Face(label=RANKS.get(entry.rank or "", ""), numbers=stats, text=rest)
        case Dial():
            return Face(label="Dial", track=entry.spaces(rules))
    return None


def _in_set(label: str, name: str) -> str:
    return label if name == "base" else f"{label} · {name.replace('-', ' ').title()}"


def _without_numbers(text: str, usual: str) -> str:
    """They are the first sentence of the `usual` description, which a subclass may not have."""
    return text.removeprefix(f"{usual.partition('.')[0]}.").strip()
