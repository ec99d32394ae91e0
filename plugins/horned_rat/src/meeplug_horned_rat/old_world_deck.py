"""What the Old World deck is dealt from: the expert cards, and The Horned One's Due."""

from meeplug import AtLeast, AtMost, Board, hookimpl
from meeplug_old_world import OldWorldCard

from .seat import RAT

ORIGINAL, REVISED = "horned-ones-due", "horned-ones-due-revised"


def _expert(game: Board) -> list[str]:
    return [card.id for card in game.content(OldWorldCard).values() if card.set == "expert"]


@hookimpl(specname="old_world_cards", rule="Expert cards")
def expert_cards(game: Board) -> AtLeast | None:
    return None if game.rules.options["old-world-deck"] == "base" else AtLeast(_expert(game))


@hookimpl(specname="old_world_cards", rule="Realm of Chaos")
def realm_of_chaos(game: Board) -> AtMost | None:
    chosen = game.rules.options["old-world-deck"] == "realm-of-chaos"
    return AtMost(_expert(game)) if chosen else None


@hookimpl(specname="old_world_cards", rule="Revised card")
def revised_card(game: Board) -> AtLeast | None:
    # A data pack may have removed it.
    return AtLeast([REVISED]) if RAT in game.seats and REVISED in _expert(game) else None


@hookimpl(specname="old_world_cards", rule="One Horned One's Due")
def one_version(game: Board) -> AtMost:
    revised = RAT in game.seats or game.rules.options["old-world-deck"] == "realm-of-chaos"
    left_out = ORIGINAL if revised else REVISED
    return AtMost([name for name in game.content(OldWorldCard) if name != left_out])
