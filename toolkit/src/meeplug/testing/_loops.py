"""Looking for cards that would set each other off for ever, but seldom meet in a random game."""

import contextlib
from collections.abc import Iterator

from meeplug import CardKind, Content, FigureKind, Game, MeeplugError, Random, Rules, hooks

from ._report import FaultError

_DECISIONS = 300


def check_no_loop(game: Game) -> None:
    """Fail if a loop of triggers has been cut short in a game."""
    for cut in game.events(hooks.loop_cut, whole_game=True):
        problem = f"{cut.what} would go round for ever, so that play must cut the loop short"
        raise FaultError("loop", f"{problem}; give one of them a limit, such as once a round")


def try_triggers_together(played: Game) -> None:
    """Play again, with one of each expansion's pieces that has a trigger in play from the start.

    `played` is a finished game, which shows the kinds of card that lie on the map.
    """
    rules, chance = played.rules, Random(played.seed)
    if not (entries := list(_with_triggers(rules))):
        return
    events = played.events(hooks.card_played, whole_game=True)
    on_the_map = {event.card.kind for event in events if event.area}
    game = rules.new_game(seed=played.seed)
    area = next(iter(game.areas), None)
    # No real game need reach this position, so only a loop counts as a fault in it.
    with contextlib.suppress(MeeplugError):
        with game.editing():
            for number, entry in enumerate(entries):
                if entry.owner not in (None, *game.seats):
                    continue
                if isinstance(entry, CardKind):
                    owner = entry.owner or game.seats[number % len(game.seats)]
                    game.create_cards([entry], "box", copies=1, owner=owner)
                    game.play(game.pile("box")[-1], area if entry.kind in on_the_map else None)
                elif area:
                    game.place(entry.id, area)
        while game.decision is not None and game.decisions < _DECISIONS:
            game.apply(chance.choice(game.decision.actions))
    check_no_loop(game)


def _with_triggers(rules: Rules) -> Iterator[Content]:
    table = rules._hooks
    events = [hook for hook in table.effects if table.specs[hook].kind == "react"]
    answering = {name for hook in events for name in table.effects[hook]}
    for entry in rules.entries():
        is_changed = rules._records[entry.kind][entry.id].editor != rules.game
        if is_changed and entry.id in answering and isinstance(entry, (CardKind, FigureKind)):
            yield entry
