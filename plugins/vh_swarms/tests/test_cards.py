"""The twelve cards, their swap into the decks, and substitute miniatures."""

from collections import Counter

import pytest

import meeplug
from meeplug import Pack, PackError, SelectionError, hooks
from meeplug.packs import catalogue
from meeplug_vampire_hunters import creatures_in, spawn_creature
from meeplug_vampire_hunters.hooks import attack_made, creature_woke
from meeplug_vh_swarms.hooks import card_swapped

HUNTS = ("chapel", "manor", "catacombs")
ALL_SWARMS = {"swarm-encounters": 6, "swarm-activations": 6}


def swarms(options=None, pack=None):
    return meeplug.load("vampire-hunters", ["vh-swarms", *[Pack(pack)] * bool(pack)], options)


def decks(rules, seed=0):
    game = rules.new_game(seed=seed, start=False)
    piles = map(game.pile, ("encounter-deck", "day-deck", "night-deck"))
    return [game.entry(card) for pile in piles for card in pile]


def swarm_cards(cards):
    return Counter(card.kind for card in cards if card.plugin == "vh-swarms")


def test_the_box_holds_six_cards_of_each_kind():
    copies = Counter()
    for entry in catalogue(swarms()):
        copies[entry["plugin"], entry["kind"]] += entry["copies"]
    kinds = ("figure", "encounter-card", "activation-card")
    assert [copies["vh-swarms", kind] for kind in kinds] == [6, 6, 6]


@pytest.mark.parametrize("hunt", HUNTS)
@pytest.mark.parametrize(("encounters", "activations"), [(0, 0), (1, 5), (4, 0), (6, 6)])
def test_cards_are_swapped_one_for_one_by_level_and_time(hunt, encounters, activations):
    options = {"hunt": hunt, "swarm-encounters": encounters, "swarm-activations": activations}
    normal = decks(meeplug.load("vampire-hunters", options={"hunt": hunt}))
    for seed in range(3):
        mixed = decks(swarms(options), seed)
        assert Counter((c.deck, c.level) for c in mixed) == Counter(
            (c.deck, c.level) for c in normal
        )
        wanted = Counter({"encounter-card": encounters, "activation-card": activations})
        assert swarm_cards(mixed) == wanted
        assert len({card.id for card in mixed if card.plugin == "vh-swarms"}) == wanted.total()


def test_three_of_each_are_swapped_by_default_and_any_may_be_among_them():
    assert swarm_cards(decks(swarms())) == {"encounter-card": 3, "activation-card": 3}
    games = [swarms().new_game(seed=seed, start=False) for seed in range(12)]
    assert len({event.what for game in games for event in game.events(card_swapped)}) == 12


@pytest.mark.parametrize("option", ALL_SWARMS)
@pytest.mark.parametrize("count", [-1, 7])
def test_from_none_to_six_can_be_chosen(option, count):
    with pytest.raises(SelectionError, match="0 to 6"):
        swarms({option: count})


def test_a_swap_with_no_matching_card_is_refused():
    pack = '[remove]\nactivation-card = ["blood-frenzy", "home-to-roost"]'
    with pytest.raises(
        SelectionError, match=r"no level 2 Night Activation card.*choose 5 or fewer"
    ):
        swarms(ALL_SWARMS, pack)
    assert swarm_cards(decks(swarms({"swarm-activations": 5}, pack)))["activation-card"] == 5
    with pytest.raises(SelectionError, match="no level 3 Encounter card"):
        swarms(ALL_SWARMS, '[remove]\nencounter-card = ["ambush", "honour-guard"]')


def test_no_more_can_be_swapped_than_there_are():
    with pytest.raises(SelectionError, match="only 5 such Swarm cards"):
        swarms(ALL_SWARMS, '[remove]\nencounter-card = ["plague-pit"]')


def test_swarms_join_a_hunt_that_they_have_never_heard_of():
    pack = """
    [add.hunt.cellar]
    effects = ["clear-the-den"]
    entrance = "steps"
    nightfall = 2
    midnight = 4
    rooms.stairwell = { level = 0, areas.steps.links = ["barrels"] }
    rooms.vault.areas.barrels = {}
    """
    assert swarm_cards(decks(swarms(ALL_SWARMS | {"hunt": "cellar"}, pack))).total() == 12


def test_more_swarm_cards_mean_more_swarms():
    def met(count):
        rules = swarms({"swarm-encounters": count, "swarm-activations": 0})
        games = [rules.new_game(seed=seed, start=False) for seed in range(10)]
        for game in games:
            with game.editing():
                game.set_count(None, "clock", 3)
            game.run("round-end")
        return sum(one.kind in ("mist", "bats", "rats") for g in games for one in creatures_in(g))

    assert 0 == met(0) < met(2) < met(6)


@pytest.mark.parametrize(
    ("card", "creatures"),
    [
        ("cold-breath", "mist vampire vampire"),
        ("in-the-walls", "rats vampire"),
        ("in-the-rafters", "bats vampire vampire"),
        ("living-floor", "mist rats rats"),
        ("black-ceiling", "bats bats brute"),
        ("plague-pit", "brute mist rats"),
    ],
)
def test_each_encounter_card(lair, card, creatures):
    level_one = f"[patch.encounter-card.{card}]\nlevel = 1"
    table = lair({"encounter-deck": [card]}, porch="osric", map=None, extras=[level_one])
    table.run("hunters.turn", "osric").do("open door to font")
    assert sorted(creature.kind for creature in creatures_in(table.game)) == creatures.split()


@pytest.mark.parametrize(
    ("card", "time", "placed", "attackers", "woken"),
    [
        ("creeping-fog", "day", [("mist", "b")], "ghoul ghoul", 0),
        ("scratching", "day", [], "rats ghoul", 1),
        ("startled-wings", "day", [("bats", "c")], "ghoul ghoul", 0),
        ("grave-chill", "night", [("mist", "a")], "ghoul ghoul ghoul", 0),
        ("tide-of-teeth", "night", [("rats", "b")], "ghoul ghoul", 0),
        ("storm-of-wings", "night", [("bats", "c")], "ghoul ghoul ghoul", 0),
    ],
)
def test_each_activation_card(lair, card, time, placed, attackers, woken):
    values = {"night": time == "night", f"{time}-deck": [card], "areas.a.awake.ghoul": 3}
    table = lair(values, a="osric ghoul ghoul ghoul rats", e="brute")
    events = table.run("hunters.activation", "osric").game.events
    assert [(event.figure.kind, event.area) for event in events(hooks.figure_placed)] == placed
    assert [event.what for event in events(attack_made)] == attackers.split()
    assert len(events(creature_woke)) == woken


def test_a_storm_of_wings_hastens(lair):
    table = lair({"night": True, "night-deck": ["storm-of-wings"]}, a="osric", e="brute")
    table.run("hunters.activation", "osric").expect({"areas.c.figures.brute": 1})


def test_only_the_missing_miniatures_of_an_encounter_are_substituted(lair):
    pack = "[patch.encounter-card.living-floor]\nlevel = 1"
    values = {"encounter-deck": ["living-floor"]}
    table = lair(values, porch="osric", apse="rats", map=None, extras=[pack], turn="osric")
    table.do("open door to font").expect(
        {"areas.font.awake.rats": 1, "areas.pews.asleep.vampire": 1}
    )
    said = [line.text for line in table.game.log()]
    assert "No Swarm of Rats miniature is left for Pews, so Vampire takes its place." in said


@pytest.mark.parametrize(
    ("out", "placed"), [("mist", "bats"), ("mist bats", "rats"), ("mist bats rats", "vampire")]
)
def test_the_table_is_followed_until_a_miniature_is_left(lair, out, placed):
    table = lair(e=f"{out} {out}").run(spawn_creature("mist", "a"))
    assert [creature.kind for creature in creatures_in(table.game, "a")] == [placed]


@pytest.mark.parametrize(
    "pack", ['[patch.substitute.bats]\nfigure = "mist"', '[remove]\nsubstitute = ["bats"]']
)
def test_a_table_that_loops_or_runs_dry_places_nothing_and_says_so(lair, pack):
    table = lair(e="mist mist bats bats", extras=[pack]).run(spawn_creature("mist", "a"))
    assert table.game.figures("a") == ()
    assert table.game.log()[-1].text == "No Mist miniature is left for A, so nothing is placed."


@pytest.mark.parametrize(
    ("row", "problem"),
    [("goul.figure = 'rats'", "'goul'.*ghoul"), ("ghoul.figure = 'greta'", "greta")],
)
def test_a_bad_row_of_the_table_is_refused(row, problem):
    with pytest.raises(PackError, match=problem):
        swarms(pack=f"[add.substitute]\n{row}")


def test_a_hunt_that_lists_the_swarms_set_gets_each_of_its_cards_once():
    pack = Pack("[patch.hunt.chapel]\nsets = ['core', 'swarms']")
    game = meeplug.load("vampire-hunters", ["vh-swarms", pack]).new_game(seed=0)
    cards = [
        card for pile in ("encounter-deck", "day-deck", "night-deck") for card in game.pile(pile)
    ]
    assert sum(game.entry(card).set == "swarms" for card in cards) == 12
