"""What a player could try with one piece, area or seat, so that no interface has to guess."""

import itertools
from collections.abc import Iterator, Mapping

from meeplug import Action, ActionType, Decision, Game, QuestionError, unknown

SORTS = ("figure", "token", "card", "mark", "area", "seat")
_PIECES = ("figure", "token", "card")
_MOST = 1_000  # of one type, for one piece


def attempts(game: Game, sort: str, name: str, at: str | None, to: str | None) -> list[Action]:
    if sort not in SORTS:
        raise QuestionError(unknown("sort of thing", sort, SORTS))
    for area in filter(None, (at, to)):
        game.area(area)
    if (decision := game.decision) is None:
        return []
    definitions, found = game.rules._definitions, list[Action]()
    for kind in _types(game, decision):
        performer = definitions.performer(kind)
        with definitions.blaming_action(performer):
            subjects = list(performer.subjects(game, decision.seat))
        if (name, at) in subjects and to is None:
            found += _completed(game, decision, kind, {}, None)
        elif (given := _naming(game, decision, kind, sort, name, at)) is not None:
            found += _completed(game, decision, kind, given, to)
    return found


def _types(game: Game, decision: Decision) -> list[type[ActionType]]:
    """On a turn, all of its menu, legal or not. In a prompt, those that word its options."""
    offered = [action.type for action in decision.actions]
    return list(dict.fromkeys([*game.rules.menus.get(decision.menu, ()), *offered]))


def _naming(
    game: Game, decision: Decision, kind: type[ActionType], sort: str, name: str, at: str | None
) -> dict[str, str] | None:
    """The fields that name a thing, if it is what this type of action is first of all about."""
    fields = {key: kind.fields[key] for key in kind._syntax.names}
    for sorts in (_PIECES, ("area",), ("seat",)):
        if first := next((key for key in fields if fields[key].type in sorts), None):
            break
    else:
        return None
    field = fields[first]
    own_map = field.type == "area" and field.values is None
    if field.type != sort or name not in (game.areas if own_map else field.domain(game.rules)):
        return None
    if field.at:
        return {first: name, field.at: at or ""}
    return {first: name} if at in (None, decision.area) else None


def _completed(
    game: Game, decision: Decision, kind: type[ActionType], given: Mapping[str, str], to: str | None
) -> Iterator[Action]:
    """The legal ones; and for each area that none of those names, one that is not legal."""
    names, optional = kind._syntax.names, kind._syntax.optional
    free = [key for key in names if key not in given and kind.fields[key].type == "area"]
    if (to and not free) or any(not given[key] and key not in optional for key in given):
        return
    siblings = [action for action in decision.actions if action.type is kind]
    legal = [a for a in siblings if all(a.fields[key] == given[key] for key in given)]
    legal = [action for action in legal if not to or action.fields[free[0]] == to]
    yield from legal
    choices = []
    for key in names:
        field = kind.fields[key]
        if key in given:
            choices.append([given[key]])
        elif free and key == free[0]:
            areas = [to] if to else game.areas
            allowed = game.areas if field.values is None else field.domain(game.rules)
            taken = {action.fields[key] for action in legal}
            choices.append([area for area in areas if area in allowed and area not in taken])
        else:
            choices.append([""] if key in optional else [a.fields[key] for a in siblings[:1]])
    if free or not legal:
        yield from (kind.make(*row) for row in itertools.islice(itertools.product(*choices), _MOST))
