"""A scenario file as a JSON Schema, for editors."""

from collections.abc import Iterable
from typing import Any

from attrs import frozen

from meeplug import Between, Game, Rules, ScenarioPath

from ..packs._shapes import Schema, Shapes, noted, one_or_more, table, whole_number, word
from ._files import MAX_STEPS
from ._paths import _COUNT, paths_of


def schema(rules: Rules) -> dict[str, Any]:
    """A JSON Schema (draft-07) with which an editor can complete and check scenarios.

    It knows the options, phases and paths of these rules. Their ids are offered, but any id is
    allowed, since a scenario may bring its own map or packs. Actions are only checked to be text.
    """
    shapes = Shapes(rules, "scenario")
    step = shapes.shared("step", lambda: _step(shapes, rules.new_game(seed=0, start=False)))
    pair = {"type": "array", "items": {"type": ["string", "integer"]}, "minItems": 2, "maxItems": 2}
    top = _described(
        ("title", word(), "What it shows."),
        ("game", {"enum": [rules.game]}, "The base game."),
        ("seats", one_or_more(shapes.ids("seat")), "Who plays."),
        ("source", word(), "Where the ruling comes from."),
        (
            "with",
            one_or_more(word(list(rules.plugins)[1:])),
            "Expansions by id, and data packs by their path from this file.",
        ),
        ("options", table(shapes.options(rules.plugins.values())), "The game's options."),
        ("seed", {"type": "integer", "minimum": 0}, "The same seed gives the same game."),
        ("setup", {"type": "boolean"}, "Keeps the game as it was set up."),
        (
            "map",
            {"type": "array", "items": pair, "minItems": 1},
            "Pairs of linked areas, which replace the map.",
        ),
        (
            "differs",
            {"type": "object", "additionalProperties": word()},
            "The expansions beside which the result is meant to differ, each with the reason.",
        ),
        (
            "steps",
            one_or_more(step) | {"minItems": 1, "maxItems": MAX_STEPS},
            "Each does what it has of set, dice, run, do, allow, refuse and expect, in that order.",
        ),
    )
    return shapes.document("scenario", table(top, ["title", "game", "seats", "steps"]))


def _described(*rows: tuple[str, Schema, str]) -> dict[str, Schema]:
    return {key: noted(shape, description=description) for key, shape, description in rows}


def _step(shapes: Shapes, game: Game) -> Schema:
    paths = paths_of(game)
    written = _Tree(shapes, game, "set").below(path for path in paths if path.write)
    phases = {"enum": list(dict.fromkeys(["round", *game.rules.phases]))}
    keys = _described(
        ("set", written, "Writes values by path. Nothing triggers."),
        ("dice", one_or_more(whole_number(Between(1, 1_000))), "The next die results."),
        ("run", phases, "Runs this phase alone, until it ends or needs a choice."),
        ("seat", shapes.ids("seat"), "With run: the one seat, if the phase goes seat by seat."),
        ("do", one_or_more(word()), "Actions, taken in turn by whichever seat is to act."),
        ("allow", one_or_more(word()), "Actions that must be legal now."),
        (
            "refuse",
            {"type": "object", "additionalProperties": word()},
            "Actions that must be illegal now, each with some words of the reason.",
        ),
        ("expect", _Tree(shapes, game, "expect").below(paths), "Compares values by path."),
    )
    return table(keys) | {"minProperties": 1, "dependencies": {"seat": ["run"]}}


@frozen
class _Tree:
    """Dotted paths as nested tables."""

    shapes: Shapes
    game: Game
    name: str

    def below(self, paths: Iterable[ScenarioPath], depth: int = 0) -> Schema:
        """What may follow the first `depth` words, which all of these paths fit."""
        choices: list[Schema] = []
        following: dict[str, list[ScenarioPath]] = {}
        for path in paths:
            if rest := path.pattern.split(".")[depth:]:
                following.setdefault(rest[0], []).append(path)
            else:
                choices.append(self._value(path))
        if following:
            choices.append(self._table(following, depth))
        return choices[0] if len(choices) == 1 else {"anyOf": choices}

    def _table(self, following: dict[str, list[ScenarioPath]], depth: int) -> Schema:
        open_ended = {part: paths for part, paths in following.items() if part[0] == "{"}
        made: Schema = table({}) | {"minProperties": 1}
        if open_ended:
            paths = [path for each in open_ended.values() for path in each]
            name = ".".join([self.name, *paths[0].pattern.split(".")[: depth + 1]])
            key = tuple(path.pattern for path in paths)
            child = self.shapes.shared(name, lambda: self.below(paths, depth + 1), key)
            made["additionalProperties"] = child
            made["properties"] = {each: child for part in open_ended for each in self._ids(part)}
        for part, paths in following.items():
            if part not in open_ended:
                also = [
                    p for kind, each in open_ended.items() if part in self._ids(kind) for p in each
                ]
                made["properties"][part] = self.below([*paths, *also], depth + 1)
        # A quoted key may hold several words of a path. Only its first is checked.
        first = "[^.]+" if open_ended else f"({'|'.join(following)})"
        return made | {"patternProperties": {rf"^{first}\.": {}}}

    def _ids(self, part: str) -> Iterable[str]:
        return self.game.areas if part == "{area}" else self.game.rules.content(part[1:-1])

    def _value(self, path: ScenarioPath) -> Schema:
        if path.holds == "number":
            return whole_number(_COUNT)
        if path.holds == "boolean":
            return {"type": "boolean"}
        name = self.shapes.ids(path.of) if path.of else word()
        return name if path.holds == "id" else one_or_more(name)
