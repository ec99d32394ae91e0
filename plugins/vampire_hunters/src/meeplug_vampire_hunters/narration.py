"""How the log words things, and the numbers that it gives for the Hunt's start and end."""

from meeplug import Board, CardKind, Event, Rules, hookimpl, kit

from .attacks import attack_dice
from .clock import CLOCK, midnight, nightfall
from .content import ActivationCard, Die, EncounterCard, Equipment, Miniature
from .den import ASLEEP, has_won, hunters_in, party
from .exploring import Trap
from .hunts import Hunt
from .objectives import goals
from .searching import CACHE

_SILENT = {
    ("figure_removed", "slain"),
    ("figure_removed", "turning"),
    ("figure_wounded", "attack"),
    ("creature_woke", "nightfall"),
    ("tokens_placed", "setup"),
    ("tokens_removed", "search"),
}
_LINES = {
    ("figure_placed", "turning"): "A {figure} rises in {area}.",
    ("figure_moved", "prowling"): "The {figure} stalks from {origin} to {area}.",
    ("figure_moved", "following"): "The {figure} goes along to {area}.",
    ("figure_wounded", "sunlight"): "The sun scorches the {figure} in {area}.",
    ("figure_wounded", "harpoon"): "The harpoon wounds the {figure}.",
    ("tokens_placed", "hiding"): "The {what} lies in {area}.",
    ("card_played", "setup"): "{seat} carries: {card}.",
}
_REVEALS = {
    EncounterCard.kind: "Encounter in {area}: {card}.",
    ActivationCard.kind: "The Den stirs: {card}.",
}


@hookimpl
def narrate(rules: Rules, event: Event) -> str | None:
    key = (event.name, event.cause)
    if key in _SILENT or key in _LINES:
        return _LINES.get(key, "")
    if event.name == "card_played" and (card := event.card):
        if card.kind == Hunt.kind:
            return f"The Hunt: {{card}}. {CardKind.describe(rules.content(Hunt)[card.name], rules)}"
        if card.kind == Equipment.kind:
            return f"{{seat}} finds {{card}}. {rules.content(Equipment)[card.name].describe(rules)}"
        if card.kind == EncounterCard.kind and card.area is None:
            return "{seat} has an Encounter, and keeps it: {card}."
        return _REVEALS.get(card.kind)
    if event.name == "figure_wounded" and _is_trap(rules, event.cause):
        # It springs as the Hunter passes, though the Move has ended by the time that it is told.
        return f"{{figure}} takes {kit.counted(event.amount, 'Wound')} in {{place}}."
    if (event.name, event.what) == ("tokens_placed", CACHE):
        return "There is something to search in {area}."
    if event.name == "tokens_placed" and event.area is None:
        return "{owner} takes the {what}."
    if event.name == "figure_placed" and (figure := event.figure):
        if figure.kind == figure.owner:
            return "{figure} enters the Den at {area}."
        return "{figure} lies asleep in {area}." if ASLEEP in figure.marks else None
    return None


def _is_trap(rules: Rules, name: str) -> bool:
    card = rules.content(EncounterCard).get(name)
    return card is not None and any(isinstance(effect, Trap) for effect in card.effects)


@hookimpl
def event_remarks(game: Board, event: Event, rolled: tuple[int, ...]) -> str | None:
    if event.name == "card_played" and event.card and event.card.kind == Hunt.kind:
        dusk, end = kit.counted(nightfall(game), "Round"), midnight(game)
        return f"Night falls after {dusk}, and the Hunt is lost after {end}."
    if event.name == "attack_made":
        return _dice(game, event, rolled)
    if event.name != "game_ended" or game.result is None:
        return None
    verdict = "The Hunters win" if has_won(game) else "The Hunters lose"
    rounds = f"{game.count(None, CLOCK)} of {kit.counted(midnight(game), 'Round')} gone"
    standing = f"{len(hunters_in(game))} of {kit.counted(len(party(game)), 'Hunter')} standing"
    left = "".join(f" {goal.label}: {goal.left}." for goal in goals(game) if goal.left)
    return f"{verdict}, with {rounds} and {standing}.{left}"


def _dice(game: Board, event: Event, rolled: tuple[int, ...]) -> str:
    """The log keeps the attacker's kind alone, so the count is told only if all such agree."""
    alike = [figure for figure in game.figures() if figure.kind == event.what]
    counts = {attack_dice(game, figure, event.figure) for figure in alike if event.figure}
    dice = kit.counted(min(counts), "die") if len(counts) == 1 else "dice"
    dice = dice.removeprefix("1 ")
    faces = game.content(Die)[game.content(Miniature)[event.what].die].faces
    shown = ", ".join(str(faces[side - 1]) for side in rolled)
    again = ", with blanks rolled again" if len(rolled) > max(counts, default=len(rolled)) else ""
    return f"The {dice} (sides {'-'.join(map(str, faces))}) showed {shown}{again}."
