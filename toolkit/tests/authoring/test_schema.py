"""The JSON Schemas of packs and scenarios, and `meeplug schema`."""

import functools
import json
import re
import tomllib
from types import SimpleNamespace
from typing import Annotated, ClassVar, Literal

import pytest
from attrs import frozen
from jsonschema import Draft7Validator

import meeplug
from meeplug import Between, Content, Effect, Manifest, Pack, Ref, packs, scenarios

GAMES = {
    "old-world": (["horned-rat"], ["plugins/old_world", "plugins/horned_rat"]),
    "vampire-hunters": (["vh-swarms"], ["plugins/vampire_hunters", "plugins/vh_swarms"]),
    "low-tide": (["low-tide-seals"], ["examples/low_tide", "examples/low_tide_seals"]),
    "market-town": ([], ["examples/market_town"]),
}
SAMPLED = [  # the Hunt's schema is as slow to check as the Old World's, and much like it
    pytest.param(game, marks=[pytest.mark.long] * (game == "vampire-hunters")) for game in GAMES
]
CARD = '[add.chaos-card.mine]\nowner = "khorne"\ncost = 1\n'
FRENZY = "[patch.chaos-card.blood-frenzy]\n"
TOP = 'title = "t"\ngame = "old-world"\nseats = ["khorne", "nurgle", "tzeentch"]\n'
STEP = f"{TOP}[[steps]]\n"


@functools.cache
def validator(module, game="old-world"):
    return Draft7Validator(module.schema(meeplug.load(game, GAMES[game][0])))


def mistakes(checker, data):
    data = tomllib.loads(data) if isinstance(data, str) else data
    return [f"{error.json_path}: {error.message}" for error in checker.iter_errors(data)]


def resolved(schema, shape):
    (reference,) = shape.get("allOf", [shape])
    return schema["definitions"][reference["$ref"].rpartition("/")[2]]


@pytest.mark.parametrize("game", SAMPLED)
def test_the_schemas_are_valid_and_every_reference_resolves(game):
    for module in (packs, scenarios):
        schema = validator(module, game).schema
        Draft7Validator.check_schema(schema)
        used = re.findall(r'"\$ref": "#/definitions/([^"]*)"', json.dumps(schema))
        assert set(used) == set(schema["definitions"])


@pytest.mark.parametrize("game", GAMES)
def test_shipped_data_files_and_scenarios_are_valid(root, game):
    data, played = [], []
    for folder in GAMES[game][1]:
        data += [f for f in (root / folder / "src").rglob("*.toml") if f.name != "phrases.toml"]
        played += (root / folder / "tests" / "scenarios").rglob("*.toml")
    for module, files in [(packs, data), (scenarios, played)]:
        assert files
        for file in files:
            assert mistakes(validator(module, game), file.read_text("utf-8")) == [], file


@pytest.mark.parametrize("game", SAMPLED)
def test_a_whole_export_is_valid(game):
    exported = packs.export(meeplug.load(game, GAMES[game][0]))
    assert exported["replace"]
    assert mistakes(validator(packs, game), exported) == []


def test_the_cookbook_is_valid(root):
    halves = (root / "docs" / "cookbook.md").read_text("utf-8").split("\n## The Hunt\n")
    for game, half in zip(["old-world", "vampire-hunters"], halves, strict=True):
        recipes = re.findall(r"^```toml\n(.*?)^```", half, re.M | re.S)
        assert recipes
        for recipe in recipes:
            assert mistakes(validator(packs, game), recipe) == [], recipe


@pytest.mark.parametrize(
    "text",
    [
        CARD + 'effects = "draw-cards"\ntags = "new"\nprovenance = "official"',
        CARD + 'effects = { effect = "old-world:gain-vp", amount = 1, per.figures = "warrior" }',
        CARD + 'effects.1 = "draw-cards"\nprovenance.numbers = "community"',
        FRENZY + "effects.1.dice = 3",
        FRENZY + 'effects.2 = { effect = "gain-vp", amount = 1 }',
        "[patch.dial.khorne]\nsteps.2.reward.1.amount = 5",
        "[patch.area.kislev]\nruin.1.2 = 1",
        '[remove]\nchaos-card = [{ owner = "khorne", cost = 0 }]\nold-world-card = "franzs-decree"',
        '[need.pile.hand]\nfor = "cards"\nshared = false\nvisible = ["holder", "all"]',
        '[pack]\nwhen.may-waste-hits = false\nunless.absent.level = 2\nprovenance = "official"',
        '[add.token.moss]\n[add.old-world-card.x]\neffects = { effect = "place-tokens", '
        'token = "moss", where = "anywhere" }',
    ],
)
def test_what_loads_is_valid(text):
    meeplug.load("old-world", [Pack(text)])
    assert mistakes(validator(packs), text) == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[ad.figure.x]", "'ad' was unexpected"),
        ("[add.chaos-crad.x]", "'chaos-crad' was unexpected"),
        ('[pack]\ntitel = "x"', "'titel' was unexpected"),
        ('[pack]\ngame = "low-tide"', "pack.game"),
        ("[pack]\nwhen.may-waste-hit = true", "may-waste-hit"),
        ('[add.chaos-card.x]\nowner = "khorne"', "'cost' is a required"),
        ("[replace.chaos-card.blood-frenzy]\ncost = 1", "'owner' is a required"),
        (CARD + "copeis = 2", "'copeis' was unexpected"),
        (CARD + 'id = "x"', "'id' was unexpected"),
        (CARD + 'copies = "many"', "not of type 'integer'"),
        (CARD + "copies = -1", "minimum of 0"),
        (CARD + 'provenance = "offical"', "'offical' is not one of"),
        (CARD + 'effects = ["draw-crads"]', "'draw-crads' is not one of"),
        (CARD + 'effects = [{ effect = "gain-pv" }]', "'gain-pv' is not one of"),
        (CARD + 'effects = ["nobody:draw-cards"]', "'nobody:draw-cards' is not one of"),
        (CARD + 'effects = ["place-tokens"]', "'place-tokens' should not be valid"),
        (CARD + 'effects = [{ effect = "place-tokens" }]', "'token' is a required"),
        (CARD + "effects = [{ amount = 1 }]", "'effect' is a required"),
        (CARD + 'effects = [{ effect = "draw-cards", dice = 1 }]', "'dice' was unexpected"),
        (CARD + 'in-hand = ["draw-cards"]', "'draw-cards' is not one of"),
        (
            CARD + 'effects = { effect = "do", then = { effect = "gain-vp", per.tokns = "hero" } }',
            "then.per: Additional properties are not allowed ('tokns'",
        ),
        (FRENZY + "effects.1.dcie = 3", "'dcie' was unexpected"),
        (FRENZY + 'effects.1.dice = "lots"', "'lots'"),
        (FRENZY + 'effects = [{ effect = "place-tokens" }]', "'token' is a required"),
        ("[patch.numbers.standard]\nhit = 7", "maximum of 6"),
        ("[patch.area.kislev]\nruin = [[1, 2, 3]]", "too long"),
        ('[patch.figure.leper]\nrank = "priest"', "'priest' is not one of"),
        ('[remove]\nchaos-card = [{ onwer = "khorne" }]', "'onwer' was unexpected"),
        ('[need.pile.hand]\nvisible = ["everyone"]', "'everyone' is not one of"),
    ],
)
def test_a_mistake_in_a_pack_is_found_as_it_is_by_loading(text, words):
    assert words in "\n".join(mistakes(validator(packs), text))
    with pytest.raises(meeplug.MeeplugError):
        meeplug.load("old-world", [Pack(text)])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TOP, "'steps' is a required"),
        (STEP, "should be non-empty"),
        (STEP.replace("title", "titel") + 'run = "draw"', "'title' is a required"),
        (f'options.may-waste-hits = 2\n{STEP}run = "draw"', "not of type 'boolean'"),
        (f'map = [["a"]]\n{STEP}run = "draw"', "too short"),
        (STEP + 'rnu = "draw"', "'rnu' was unexpected"),
        (STEP + 'run = "sumoning"', "'sumoning' is not one of"),
        (STEP + 'seat = "khorne"', "'run' is a dependency"),
        (STEP + "dice = [0]", "minimum of 1"),
        (STEP + 'refuse = ["pass"]', "not of type 'object'"),
        (STEP + "set.areas.kislev.figuers.leper = 1", "'figuers'"),
        (STEP + "set.areas.kislev.figures = 1", "not of type 'object'"),
        (STEP + "set.areas.kislev.resistance = 1", "'resistance'"),
        (STEP + 'expect.seats.khorne.vp = "some"', "not of type 'integer'"),
        (STEP + 'expect."seat.khorne.vp" = 0', "'seat.khorne.vp'"),
    ],
)
def test_a_mistake_in_a_scenario_is_found_as_it_is_by_running(tmp_path, text, words):
    assert words in "\n".join(mistakes(validator(scenarios), text))
    (tmp_path / "wrong.toml").write_text(text)
    with pytest.raises(meeplug.ScenarioError):
        scenarios.run(tmp_path / "wrong.toml")


@frozen(kw_only=True)
class Omen(Content):
    """A sign in the sky. Its `dread` may be negative."""

    kind: ClassVar[str] = "omen"
    dread: Annotated[int, Between(-3, 3)]
    over: Annotated[str, Ref("area")] = "reef"


@frozen(kw_only=True)
class Howl(Effect):
    """Everyone hears it."""

    pitch: Literal["low", "high"]


def test_a_fans_own_kinds_and_effects_appear():
    fan = SimpleNamespace(
        manifest=Manifest(id="fan", title="Fan", game="low-tide"), Omen=Omen, Howl=Howl
    )
    schema = packs.schema(meeplug.load("low-tide", [fan]))
    omens = schema["properties"]["add"]["properties"]["omen"]
    keys = resolved(schema, omens["additionalProperties"])["properties"]
    assert omens["description"].startswith("A sign in the sky.")
    assert keys["dread"]["description"] == "Its `dread` may be negative."
    assert (keys["dread"]["minimum"], keys["dread"]["maximum"]) == (-3, 3)
    assert resolved(schema, keys["over"])["examples"] == ["dunes", "pools", "reef", "wreck"]
    text = (
        '[add.omen.comet]\ndread = -3\nover = "new"\neffects = { effect = "howl", pitch = "low" }'
    )
    assert mistakes(Draft7Validator(schema), text) == []
    assert mistakes(Draft7Validator(schema), text.replace("low", "loud"))
    assert mistakes(validator(packs, "low-tide"), text)


@pytest.mark.parametrize(
    ("words", "accepted"),
    [
        ([], [True, True]),
        (["--for", "pack"], [True, False]),
        (["--for", "scenario"], [False, True]),
    ],
)
def test_the_command_prints_one_schema_or_both_in_one(command, words, accepted):
    schema = json.loads(command("schema", "low-tide", "--with", "low-tide-seals", *words).stdout)
    Draft7Validator.check_schema(schema)
    checker = Draft7Validator(schema)
    pack = "[patch.tide.ebb]\nrise = -2"
    scenario = 'title = "t"\ngame = "low-tide"\nseats = "heron"\n[[steps]]\nrun = "seals"'
    assert [not mistakes(checker, text) for text in (pack, scenario)] == accepted
    misspelt = [pack.replace("rise", "rsie"), scenario.replace("run", "rnu")]
    for text in (*misspelt, f"{scenario}\n{pack}", scenario.removeprefix('title = "t"')):
        assert mistakes(checker, text), text
