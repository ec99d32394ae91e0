"""Setup: Swarm cards replace the Hunt's own, one for one, at equal level and Day/Night type."""

from collections import Counter
from collections.abc import Iterator

from meeplug import Board, Event, Game, Phase, Rules, Steps, hookimpl, hookspec, kit, step
from meeplug_vampire_hunters import ActivationCard, DeckCard, EncounterCard, deck_cards

SWARMS = "swarms"
OPTIONS: dict[str, type[DeckCard]] = {
    "swarm-encounters": EncounterCard,
    "swarm-activations": ActivationCard,
}


@hookspec.react("The Swarm card {what} replaces {cause}, at level {amount}.")
def card_swapped(game: Board, event: Event) -> Steps:
    """In setup, the Swarm card `what` has replaced the normal card `cause`, of level `amount`.

    Example:
        return grant_lantern() if event.what == "cold-breath" else None
    """


def _swarm_cards(rules: Rules, kind: type[DeckCard]) -> list[DeckCard]:
    cards = rules.content(kind).values()
    return [card for card in cards if card.set == SWARMS for _ in range(card.copies)]


@hookimpl
def selection_problems(rules: Rules) -> Iterator[str]:
    normal = Counter(
        card.sort for card in deck_cards(rules) if card.set != SWARMS for _ in range(card.copies)
    )
    for option, kind in OPTIONS.items():
        wanted = int(rules.options[option])
        offered = Counter(card.sort for card in _swarm_cards(rules, kind))
        possible = (offered & normal).total()
        if possible < wanted:
            unmatched = " and no ".join(f"{sort} card" for sort in offered - normal)
            reason = f"the Hunt's decks have no {unmatched} left to swap out"
            if not unmatched:
                reason = f"there are only {possible} such Swarm cards"
            yield f"{option}={wanted} cannot be set up: {reason}; choose {possible} or fewer"


@hookimpl
def phases() -> Phase:
    return Phase("setup.swarms", swap_cards, before="setup.shuffle")


@step
def swap_cards(game: Game) -> None:
    """The players chose how many cards are swapped; chance picks which."""
    for option, kind in OPTIONS.items():
        wanted, entries = int(game.rules.options[option]), game.content(kind)
        # A Hunt that lists the Swarms' set has them in its decks already.
        spare = [
            swarm
            for swarm in _swarm_cards(game.rules, kind)
            if all(card.name != swarm.id for card in game.pile(swarm.deck))
        ]
        for swarm in game.random.shuffled(spare) if wanted else ():
            matching = [
                card
                for card in game.pile(swarm.deck)
                if entries[card.name].level == swarm.level and entries[card.name].set != SWARMS
            ]
            if matching:
                normal = game.random.choice(matching)
                game.put(normal, "box")
                kit.fill_pile(game, [swarm], swarm.deck, copies=1)
                game.emit(card_swapped, what=swarm.id, cause=normal.name, amount=swarm.level)
                wanted -= 1
            if not wanted:
                break
