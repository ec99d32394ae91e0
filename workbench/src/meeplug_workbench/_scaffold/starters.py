"""Choosing a first rule that has a real effect on a game, and a position that shows it."""

import contextlib
import json
from collections.abc import Iterator

import meeplug
from meeplug.scenarios import Table

_GAMES = 3
_DECISIONS = 300


def starter(rules: meeplug.Rules, plugin: str) -> tuple[str, dict[str, str]]:
    """The folder of the rule's templates, and the values that they need."""
    seats = fewest_seats(rules)
    values = {"seats": json.dumps(seats), "seat": seats[0]}
    # Or else another expansion that adds a map would change the one that the scenario is on.
    maps = [option.id for option in rules.plugins[rules.game].options if option.prefer_added]
    values["options"] = "".join(f'options.{name} = "{rules.options[name]}"\n' for name in maps)
    for phase, action, field in _actions_in_areas(rules, seats):
        if _always_another_action(rules, field):
            summary = "Each round, fog drifts into an area, and no action may be aimed there."
            found = {"phase": phase, "action": action, "field": field, "area": action.fields[field]}
            return "fog", values | found | {"summary": summary}
    counters = [c.id for c in rules.content(meeplug.CounterKind).values() if not c.shared]
    counter = "vp" if "vp" in counters else next(iter(counters), f"{plugin}-windfalls")
    summary = f"After each round, every player rolls a die, and gains 1 {counter} on a 6."
    return "windfall", values | {"counter": counter, "summary": summary}


def fewest_seats(rules: meeplug.Rules) -> tuple[str, ...]:
    seats = rules.seats[: rules.players[0]]
    return rules.default_seats if meeplug.hooks.seating_problems(rules, seats) else seats


def _actions_in_areas(
    rules: meeplug.Rules, seats: tuple[str, ...]
) -> Iterator[tuple[str, meeplug.Action, str]]:
    """Phases that open with a turn, each with an action of it and its last area field."""
    for phase in sorted(rules.phases, key=lambda name: -name.count(".")):
        decision = None
        with contextlib.suppress(meeplug.MeeplugError):  # it may need the phases before it
            if not phase.startswith("setup"):
                decision = Table(rules, seats, setup=True).run(phase).game.decision
        # An action with a card would tie the scenario to the deal.
        for action in sorted(decision.actions if decision else (), key=has_card):
            fields = [
                n for n, v in action.fields.items() if v and action.type.fields[n].type == "area"
            ]
            if action.type.menu and fields:
                yield phase, action, fields[-1]
                break


def has_card(action: meeplug.Action) -> bool:
    return any(field.type == "card" for field in action.type.fields.values())


def _always_another_action(rules: meeplug.Rules, field: str) -> bool:
    """Whether a turn always has an action without this field, so that fog leaves nobody stuck."""
    for seed in range(_GAMES):
        game, chance = rules.new_game(seed=seed), meeplug.Random(seed)
        while game.decision is not None and game.decisions < _DECISIONS:
            actions = game.decision.actions
            if all(action.type.menu and action.fields.get(field) for action in actions):
                return False
            game.apply(chance.choice(actions))
    return True
