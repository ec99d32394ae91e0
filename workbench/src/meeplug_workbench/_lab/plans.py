"""The setups that each of the lab's commands plays, from what was typed."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

import meeplug
from meeplug import Pack, PackError, Rules, SelectionError, hooks

from .._folders import source_of
from . import blanks, numbers
from .about import About, Goal, Kind, side_of
from .jobs import Setup, set_up
from .numbers import Scope
from .tuning import SIDES

MOST_VALUES = 12


@frozen
class Table:
    """A selection, its seats and its bots."""

    game: str
    expansions: Sequence[Any]
    options: Mapping[str, str]
    seats: Sequence[str] | None
    players: int | None
    bots: Sequence[str]

    def load(self, *more: Any) -> Rules:
        return meeplug.load(self.game, [*self.expansions, *more], self.options)

    def set_up(self, rules: Rules, name: str = "") -> Setup:
        return evolve(set_up(rules, self.seats, self.players, self.bots), name=name)


@frozen
class Plan:
    setups: tuple[Setup, ...]
    about: About


def _plan(kind: Kind, setups: Sequence[Setup], subject: Sequence[str], **about: Any) -> Plan:
    sides = [side_of(setup.load(), setup.name, setup.bots, setup.size) for setup in setups]
    return Plan(tuple(setups), About(kind, sides, list(subject), **about))


def simulation(table: Table) -> Plan:
    return _plan("simulate", [table.set_up(table.load())], ())


def blanking(table: Table, owner: str | None) -> Plan:
    setup = table.set_up(rules := table.load())
    cards, left_out = blanks.candidates(rules, setup.bots, owner := _seat(setup, owner))
    subject = [owner] if owner else ()
    return _plan("impact", [evolve(setup, blanks=cards)], subject, left_out=tuple(left_out))


def _seat(setup: Setup, owner: str | None) -> str | None:
    if owner is not None and meeplug.slug(owner) not in setup.bots:
        raise SelectionError(f"--owner: {meeplug.unknown('seat', owner, setup.bots)}")
    return owner and meeplug.slug(owner)


def tuning(table: Table, owner: str | None, target: float | None, edits: int, scope: Scope) -> Plan:
    """By default a side should win its even share, and a table that plays as one half its games."""
    if table.players:
        raise SelectionError("tune needs the same table in every game; give --seats, not --players")
    setup = table.set_up(rules := table.load())
    seat, game = _seat(setup, owner), rules.new_game(setup.seats, seed=0)
    sides = len({hooks.teammates(game, each) for each in game.seats})
    if seat is None and sides > 1:
        raise SelectionError(f"say whose wins to tune: --owner {' or '.join(game.seats)}")
    checks = numbers.checked(rules, scope.numbers(rules, seat))
    refused = tuple(each for _, some in checks for each in some)
    target = target or 1 / max(sides, 2)
    goal = Goal(seat, target, edits, tuple(number for number, _ in checks), refused)
    setups = [evolve(setup, name=name) for name in SIDES]
    return _plan("tune", setups, [seat] if seat else (), goal=goal)


def _named(items: Sequence[Any]) -> str:
    return " and ".join(item.name if isinstance(item, Pack) else str(item) for item in items)


def comparison(table: Table, adding: Sequence[Any], against: Sequence[Any]) -> Plan:
    """The first side has `against`, if anything, and lacks the options and seats of `adding`."""
    added, new, old = table.load(*adding), _named(adding), _named(against)
    after = table.set_up(added, new if against else "")
    brought = {
        option.id
        for manifest in added.plugins.values()
        for name in adding
        if isinstance(name, str)
        and (
            meeplug.slug(name) == manifest.id
            or Path(name).resolve() == source_of(added, manifest.id)
        )
        for option in manifest.options
    }
    try:
        options = {key: value for key, value in table.options.items() if key not in brought}
        plain = evolve(table, options=options).load(*against)
        if shared := {k: v for k, v in table.options.items() if k in brought & {*plain.options}}:
            plain = meeplug.load(plain, (), shared)
        kept = None if table.seats is None else [s for s in after.bots if s in plain.seats]
        for_all = [choice for choice in table.bots if "=" not in choice]
        players = table.players and min(table.players, plain.players[-1])
        before = evolve(set_up(plain, kept, players, for_all), name=old)
    except SelectionError as error:
        raise SelectionError(f"{f'with {old}' if old else f'without {new}'}: {error}") from None
    if against and new == old:
        raise SelectionError(f"--adding and --against are both {new}; give two versions")
    adds_nothing = len(plain.plugins) + len(plain.packs) == len(added.plugins) + len(added.packs)
    if not against and adds_nothing:
        raise SelectionError(f"{new} is enabled on both sides; take it out of --with")
    before.bots.update({seat: bot for seat, bot in after.bots.items() if seat in before.bots})
    return _plan("compare", [before, after], [new], replaces=bool(against))


def variation(table: Table, adding: Sequence[Any], typed: str) -> Plan:
    """`typed` is `PATH=1,2,3`, where the path is an option or a place in a pack's `[patch]`."""
    path, _, listed = (part.strip() for part in typed.partition("="))
    values = list(dict.fromkeys(filter(None, map(str.strip, listed.split(",")))))
    if not 2 <= len(values) <= MOST_VALUES:
        example = "--vary figure.leper.cost=1,2,3"
        raise SelectionError(f"--vary takes a path and 2 to {MOST_VALUES} values, as in {example}")
    rules, place = table.load(*adding), path.removeprefix("patch.").split(".")
    if len(place) < 3 and meeplug.slug(path) not in rules.options:
        problem = meeplug.unknown("option", path, rules.options)
        raise SelectionError(f"--vary takes KIND.ID.KEY or an option: {problem}")
    setups = []
    for value in values:
        try:
            if len(place) < 3:
                varied = meeplug.load(rules, (), {meeplug.slug(path): value})
            else:
                varied = blanks.patched(rules, "varied-by-the-lab", [(place, _as_toml(value))])
        except (PackError, SelectionError) as error:
            raise SelectionError(f"--vary {path}={value}: {blanks.reason(error)}") from None
        setups.append(table.set_up(varied, f"{place[-1]}={value}"))
    plan, plain = _plan("vary", setups, [path]), side_of(rules, "", {}, 0)
    sides = [evolve(s, title=plain.title, expansions=plain.expansions) for s in plan.about.sides]
    return evolve(plan, about=evolve(plan.about, sides=sides))


def _as_toml(value: str) -> str:
    is_bare = re.fullmatch(r"[-+]?(0|[1-9][0-9]{0,17})|true|false", value.lower())
    return value.lower() if is_bare else json.dumps(value)
