"""Hunts and numbers as data, and what a table shows of them."""

import pytest

import meeplug
from meeplug import Pack, PackError, ScenarioError, SelectionError, hooks
from meeplug.packs import catalogue

CELLAR = """
[add.hunt.cellar]
effects = [{ effect = "slay", figure = "brute" }]
entrance = "steps"
nightfall = 2
midnight = 4
rooms.stairwell = { level = 0, areas.steps.links = ["barrels"] }
rooms.vault = { level = 0, creatures = ["brute"], areas.barrels = { window = true } }
"""


def test_a_pack_adds_a_whole_hunt():
    game = meeplug.load("vampire-hunters", [Pack(CELLAR)], {"hunt": "cellar"}).new_game(["greta"])
    game.apply("open door to barrels")
    game.apply("harpoon brute in barrels")
    assert game.result.winners == ("greta",)


def test_a_pack_that_adds_one_hunt_plays_it_unless_another_is_chosen():
    def hunt(*packs, **options):
        return meeplug.load("vampire-hunters", packs, options).options["hunt"]

    cellar, crypt = Pack(CELLAR, "cellar.toml"), Pack(CELLAR.replace("cellar", "crypt"), "b.toml")
    assert hunt(cellar) == "cellar"
    assert hunt(cellar, hunt="chapel") == "chapel"
    assert hunt(Pack("[patch.hunt.manor]\nnightfall = 2")) == "chapel"
    assert hunt(cellar, crypt) == "chapel"


def test_a_new_hunter_rolls_the_hunters_die(den):
    priest = '[add.seat.priest]\n[add.figure.priest]\nowner = "priest"\nhealth = 6'
    table = den({"night": True}, a="priest brute", extras=[priest], turn="priest")
    table.dice(6).do("attack brute in a").expect({"areas.a.wounds.brute": 2})


SLAY = '{ effect = "slay", figure = "brute" }'
RECOVER = '{ effect = "recover", token = "relic", area = "strongbox" }'


@pytest.mark.parametrize(
    ("entry", "effect", "problem"),
    [
        ("patch.figure.ghoul", SLAY, "needs a card in play"),
        ("patch.figure.greta", RECOVER, "needs a card in play"),
        ("patch.seat.greta", SLAY, "needs a card in play"),
        ("add.encounter-card.map", RECOVER, "unknown area 'strongbox'"),
        ("add.equipment.map", RECOVER, "unknown area 'strongbox'"),
        ("add.encounter-card.map", f'{{ effect = "do", then = [{RECOVER}] }}', "within another"),
    ],
)
def test_an_objective_that_cannot_work_is_refused_with_its_entry(entry, effect, problem):
    with pytest.raises((PackError, SelectionError), match=rf"^mine.toml: {entry}.*{problem}"):
        meeplug.load("vampire-hunters", [Pack(f"[{entry}]\neffects = [{effect}]", "mine.toml")])


def test_two_areas_cannot_lie_on_one_spot():
    text = CELLAR.replace("window = true", "x = 1, y = 2").replace(
        'areas.steps.links = ["barrels"]', 'areas.steps = { links = ["barrels"], x = 1, y = 2 }'
    )
    with pytest.raises(PackError, match="steps and barrels are both at x = 1, y = 2"):
        meeplug.load("vampire-hunters", [Pack(text)])


def test_a_pack_changes_the_basic_numbers(den):
    pack = "[patch.ruleset.standard]\nactions = 4\nharpoons = 2\nharpoon-reach = 2"
    table = den(a="magenta", c="ghoul ghoul", extras=[pack], turn="magenta")
    table.do("harpoon ghoul in c", "harpoon ghoul in c").expect({"seats.magenta.actions-left": 2})


def test_a_pack_changes_a_die(den):
    table = den(a="osric brute", extras=["[patch.die.steel-die]\nfaces = [1]"], turn="osric")
    table.do("attack brute in a").expect({"areas.a.wounds.brute": 3})


@pytest.mark.parametrize(
    ("patch", "problem"),
    [
        ("hunt.chapel.rooms.nave.areas.font.links = ['pewz']", "'pewz'.*pews"),
        ("hunt.manor.rooms.grounds.areas.gate.links = []", "disconnected"),
        ("hunt.chapel.entrance = 'lichgate'", "entrance.*lychgate"),
        ("hunt.chapel.rooms.nave.areas.porch = {}", "'porch' is in two rooms"),
        ("hunt.chapel.rooms.attic.areas = {}", "'attic' has no areas"),
        ("hunt.chapel.rooms.nave.level = 7", "level 7 Encounter"),
        ("hunt.chapel.rooms.nave.creatures = ['vampyre']", "'vampyre'.*vampire"),
        ("hunt.chapel.rooms.nave.creatures = ['greta']", "no creature"),
        ("hunt.chapel.rooms.nave.creatures = ['countess', 'countess']", "2 of 'countess'"),
        ("hunt.chapel.nightfall = 99", "from 1 to midnight"),
        ("hunt.chapel.midnight = []", "midnight needs a number"),
        ("hunt.chapel.copies = 2", "copies must be 1"),
        ("hunt.chapel.effects = []", "needs an objective"),
        ("hunt.chapel.sets = ['kore']", "'kore'.*core"),
        ("hunt.manor.effects.1.area = 'strongbocks'", "strongbox"),
        ("hunt.catacombs.effects.1.figure = 'brute'", "no room holds 'brute'"),
        ("token.relic.copies = 0", "no copies"),
        ("figure.vampire.copies = -1", "from 0 to 1000"),
        ("figure.greta.copies = 2", "copies must be 1"),
        ("figure.greta.health = 0", "health of 1"),
        ("figure.greta.effects = ['heal']", "never resolves"),
        ("figure.ghoul.equipment = ['sabre']", "only a Hunter"),
        ("die.fang-die.faces = []", "needs faces"),
        ("encounter-card.brood.effects.1.figure = 'osric'", "no creature"),
    ],
)
def test_a_bad_pack_is_refused_with_the_reason(patch, problem):
    with pytest.raises(PackError, match=problem):
        meeplug.load("vampire-hunters", [Pack(f"[patch]\n{patch}")])


def test_a_hunt_needs_both_activation_decks():
    with pytest.raises(PackError, match="Night Activation card"):
        meeplug.load("vampire-hunters", [Pack('[remove]\nactivation-card = [{ time = "night" }]')])


def test_a_den_has_a_limit():
    areas = "\n".join(f"niche-{n}.links = ['font']" for n in range(200))
    with pytest.raises(PackError, match="the limit is 200"):
        meeplug.load("vampire-hunters", [Pack(f"[patch.hunt.chapel.rooms.nave.areas]\n{areas}")])


def test_a_new_seat_needs_a_miniature():
    with pytest.raises(SelectionError, match=r"add\.figure\.ada"):
        meeplug.load("vampire-hunters", [Pack("[add.seat.ada]")])


@pytest.mark.parametrize(
    ("values", "problem"),
    [
        ({"areas.a.wounds.ghoul": 1}, "has 1 Health"),
        ({"areas.b.wounds.ghoul": 1}, "no such figure"),
        ({"areas.a.awake.ghoul": 2}, "only 1"),
        ({"night": True, "areas.a.awake.ghoul": 0}, "cannot be asleep"),
        ({"seats.greta.wounds": 1}, "not in the Den"),
        ({"areas.a.shut.c": True}, "not joined"),
        ({"areas.a.unexplored": True}, "own map"),
        ({"day-deck": ["on-the-prowl"]}, "another deck"),
    ],
)
def test_an_impossible_position_is_refused(den, values, problem):
    with pytest.raises(ScenarioError, match=problem):
        den(values, a="ghoul")


def test_everything_is_marked_stand_in_and_described():
    entries = catalogue(meeplug.load("vampire-hunters"))
    assert {entry["provenance"] for entry in entries} == {"stand-in"}
    assert [e["id"] for e in entries if not e["description"] and e["kind"] != "seat"] == []


def test_a_description_follows_the_numbers():
    rules = meeplug.load(
        "vampire-hunters", [Pack("[patch.encounter-card.brood.effects.1]\ncount = 4")]
    )
    brood = next(entry for entry in catalogue(rules) if entry["id"] == "brood")
    assert brood["description"] == "Level 2 Encounter. Place 4 Vampires in this room."


@pytest.mark.parametrize("hunt", ["chapel", "manor", "catacombs"])
def test_every_gauge_with_a_hook_can_be_explained(hunt):
    game = meeplug.load("vampire-hunters", options={"hunt": hunt}).new_game(seed=1)
    gauges = hooks.gauges(game)
    assert {"Door", "Health", "Move limit", "Rounds to nightfall"} < {g.label for g in gauges}
    for gauge in gauges:
        if gauge.hook:
            value = game.explain(gauge.hook, **gauge.arguments).value
            shown = len(value) if isinstance(value, tuple) else value
            assert gauge.value == ("none" if shown is None else shown)


def test_gauges_follow_doors_and_windows(den):
    table = den(pews="magenta", map=None, turn="magenta").do("open window", "open door to altar")
    gauges = hooks.gauges(table.game)
    assert [gauge.area for gauge in gauges if gauge.label == "Window"] == ["pews"]
    assert [gauge.link for gauge in gauges if "pews" in (gauge.link or ())] == [
        ("pews", "wardrobe")
    ]


def test_the_log_reads_as_a_story(den, story):
    table = den({"encounter-deck": ["two-coffins"]}, porch="osric", map=None, turn="osric")
    table.dice(1, 4, 5).do("open door to font", "move to font", "attack vampire in font")
    assert story(table) == [
        "Turn: Osric",
        "Osric opens the door from Porch to Font.",
        "Encounter in Font: Two Coffins.",
        "Vampire lies asleep in Font.",
        "Vampire lies asleep in Pews.",
        "Osric moves from Porch to Font.",
        "Osric attacks the Vampire in Font: 2 hits. The 3 dice (sides 0-0-0-1-1-2) showed 0, 1, 1.",
        "The Vampire in Font is slain.",
    ]


DOOM = """
[add.equipment.doom]
effects = [
  { effect = "when", event = "action-taken", then = [%s] },
  { effect = "action", then = [{ effect = "gain", counter = "clock", amount = 1 }] },
]
[add.equipment.bell]
effects = [{ effect = "gain", counter = "clock", amount = 1 }]
"""
TURNS = '{ effect = "wound", figures = "you", wounds = 99 }'
ROBS = '{ effect = "remove-cards", cards = { kind = "equipment" }, all = true }'
ACTIONS = ["move to b", "attack ghoul in a", "harpoon ghoul in a", "search", "open window"]
ACTIONS += ["open door to c", "use bell", "perform doom"]


@pytest.mark.parametrize(
    ("trigger", "action"),
    [*((TURNS, action) for action in ACTIONS), (ROBS, "use bell"), (ROBS, "perform doom")],
)
def test_an_action_that_a_trigger_has_made_impossible_does_nothing(trigger, action):
    rules = meeplug.load("vampire-hunters", [Pack(DOOM % trigger)])
    table = meeplug.scenarios.Table(rules, ["greta", "osric"], map=[["a", "b"], ["a", "c"]])
    area = {"figures": {"greta": 1, "ghoul": 1}, "tokens.cache": 1, "boarded": True, "shut.c": True}
    table.set({f"areas.a.{key}": value for key, value in area.items()})
    table.set({"areas.b.figures.osric": 1, "seats.greta.equipment": ["doom", "bell"]})
    table.run("hunters.turn", "greta").do(action)
    table.expect({"clock": 0, "areas.a.figures.ghoul": 1, "areas.a.tokens.cache": 1})
    table.expect({"areas.a.boarded": True, "areas.a.shut.c": True})
