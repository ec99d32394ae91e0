"""How cards and miniatures are printed."""

from meeplug import AreaKind, Content, Face, Rules, SeatKind, Set, hookimpl, kit

from .content import DeckCard, Die, Miniature, Ruleset
from .hunts import Hunt

_TRACK = 21  # spaces, which leave room for the Health that a small party and equipment add


@hookimpl
def face(rules: Rules, entry: Content) -> Set | None:
    found = _face(rules, entry)
    return None if found is None else Set(found)


def _face(rules: Rules, entry: Content) -> Face | None:
    text = entry.describe(rules)
    match entry:
        case DeckCard():
            sort = entry.sort[0].upper() + entry.sort[1:]
            label = [sort, *([rules.title(entry.set, "card-set")] if entry.set != "core" else [])]
            deck = label[-1] if entry.set == "starting" else rules.title(entry.deck, "pile")
            return Face(label=" · ".join(label), text=text.removeprefix(f"{sort}. "), deck=deck)
        case Miniature():
            return _miniature(rules, entry, text)
        case Hunt():
            more = kit.joined(map(str, entry.extra_health), "or")
            text += f" Extra Health, by the size of the party: {more}." * any(entry.extra_health)
            return Face(label=f"Hunt · enter by {rules.title(entry.entrance)}", text=text)
        case AreaKind():
            return _area(rules, entry)
        case SeatKind():
            return Face(
                label="Hunter" if entry.id in rules.content(Miniature) else "Foe", text=text
            )
        case Die() | Ruleset():
            return Face(text=text)
    return None


def _miniature(rules: Rules, entry: Miniature, text: str) -> Face:
    """The usual description opens with the numbers. A Hunter has a track for Wounds."""
    stats = Miniature.describe(entry, rules).partition(".")[0]
    wounds = range(_TRACK if entry.owner else 0)
    return Face(
        label=f"{'Hunter' if entry.owner else 'Creature'} · {rules.title(entry.die, Die.kind)}",
        numbers=(("Health", entry.health), ("Speed", entry.speed), ("Dice", entry.dice)),
        text=text.removeprefix(f"{stats}.").strip(),
        track=tuple((str(n), "Wound" if n == 1 else "Wounds", "") for n in wounds),
    )


def _area(rules: Rules, area: AreaKind) -> Face | None:
    hunt = rules.content(Hunt)[rules.options["hunt"]]
    if (place := hunt.places().get(area.id)) is None:
        return None
    room = hunt.room_with(area.id)
    words = ["Entrance."] if area.id == hunt.entrance else []
    if place.window:
        words.append("Window.")
    if place.caches:
        words.append(f"{kit.counted(place.caches, 'cache')}.")
    beyond = [end for door in hunt.doors() if area.id in door for end in door if end != area.id]
    if beyond:
        words.append(f"Door to {kit.joined(map(rules.title, beyond))}.")
    if room.creatures and area.id == next(iter(room.areas)):
        words.append(f"The room holds: {kit.joined(map(rules.title, room.creatures))}.")
    label = f"{area.group}, level {room.level}" if room.level else area.group
    return Face(label=label, text=" ".join(words))
