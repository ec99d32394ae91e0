"""A plugin's own state comes back from a save exactly as it was."""

import enum
import json
from collections import Counter, defaultdict

import attrs
import pytest
from attrs import define, field

import meeplug
from meeplug import PluginError


@define
class Omen:
    area: str = ""
    rounds: tuple[int, ...] = ()


class Mood(enum.StrEnum):
    CALM = "calm"


def saved_with(hill, plugin, annotation, value, default=None):
    kind = attrs.make_class("Kept", {"kept": field(type=annotation, factory=default or dict)})
    plugins = [hill, plugin("keeper", state=kind)]
    game = meeplug.load(hill, plugins[1:]).new_game(seed=1)
    with game.editing():
        game.slot(kind).kept = value
    rewritten = json.dumps(json.loads(meeplug.dumps(game)), sort_keys=True)
    return meeplug.loads(rewritten, plugins=plugins).slot(kind).kept


@pytest.mark.parametrize(
    ("annotation", "value"),
    [
        (dict, {2: "wood", 1: "hill"}),
        (dict[str, int], {"z": 1, "a": 2}),
        (dict[str, int], {10: 1, 9: 2}),
        (dict[int, str], {10: "a", 9: "b"}),
        (dict[tuple[int, int], str], {(1, 0): "b", (0, -1): "a"}),
        (dict, {(0, 1): [(2, 3), {4}], (0, 0): frozenset({"a"})}),
        (dict[str, Omen], {"z": Omen("wood", (1,)), "a": Omen()}),
        (dict[str, Mood], {"z": Mood.CALM, "a": Mood.CALM}),
        (dict, {"$exact": 1, "$dict": []}),
        (list, [("a", 1), ["b", 2.5]]),
        (list[str], ("a", "b")),
        (str, 3),
        (int, 2.5),
        (None, {1, 2}),
        (object, ("a", 1)),
        (int | str | None, "3"),
        (dict[str, int | list[str]], {"z": ["a"], "a": 1}),
    ],
    ids=str,
)
def test_it_is_the_same_whatever_its_annotation_and_the_order_of_keys(
    hill, plugin, annotation, value
):
    assert repr(saved_with(hill, plugin, annotation, value)) == repr(value)


@pytest.mark.parametrize("default", [Counter, lambda: defaultdict(int)])
def test_a_dict_that_fills_its_own_gaps_still_does(hill, plugin, default):
    value = default()
    value["z"], value["a"] = 2, 1
    kept = saved_with(hill, plugin, dict[str, int], value, default)
    assert (list(kept.items()), kept["other"]) == ([("z", 2), ("a", 1)], 0)


def test_a_class_that_no_annotation_names_is_refused_before_it_is_lost(hill, plugin):
    with pytest.raises(PluginError, match=r"keeper.*the field 'kept'"):
        saved_with(hill, plugin, list, [Omen()])
