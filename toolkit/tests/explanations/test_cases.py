"""Explanations, refusals and lines of the log that were once wrong or missing."""

import pickle
from types import SimpleNamespace

import pytest

import meeplug
from meeplug import Add, AtLeast, Gauge, Manifest, Pack, hookimpl, hookspec, positions, step
from meeplug.scenarios import Table
from meeplug.testing import verify
from meeplug_old_world import hooks as old_world

SHORT = Pack("[patch.numbers.standard]\nvp-to-win = 1")
LINE = [["a", "b"], ["b", "c"], ["c", "d"]]


def world(*expansions, seats=("khorne", "nurgle", "slaanesh"), **options):
    return Table(meeplug.load("old-world", expansions, options), seats)


def hunt(*expansions, **figures):
    table = Table(
        meeplug.load("vampire-hunters", ["vh-swarms", *expansions]), ["stephan"], map=LINE
    )
    table.set({f"areas.{area}.figures": there for area, there in figures.items()})
    return table.run("hunters.turn", "stephan")


def fan(*things, game="old-world"):
    named = {thing.__name__: thing for thing in things}
    return SimpleNamespace(manifest=Manifest(id="fan", title="Fan", game=game), **named)


def outline(parts):
    return [(p.label, p.value, outline(p.parts)) if p.parts else (p.label, p.value) for p in parts]


def told(game):
    return [line.text for line in game.log()]


def line_with(game, words):
    return next(line for line in game.log() if words in line.text)


def test_domination_names_each_figure_the_card_and_the_upgrade():
    table = world().set({"seats.khorne.upgrades": ["bloodthirster"]})
    table.set({"areas.kislev": {"figures": {"bloodthirster": 1, "bloodsworn": 1}}})
    table.set({"areas.kislev.cards": ["battle-cry"]})
    found = table.game.explain("domination", area="kislev", seat="khorne")
    daemon, cultist, card = found.parts
    assert (found.value, found.base, found.answers) == (5, 5, ())
    assert (daemon.label, daemon.value) == ("Bloodthirster in Kislev: domination worth", 3)
    assert "Khorne's upgrade Bloodthirster" in daemon.parts[-1].label
    assert (cultist.label, cultist.value) == ("Bloodsworn in Kislev: domination worth", 1)
    assert (card.label, card.value) == ("Battle Cry: printed cost", 1)
    assert "Battle Cry: printed cost = 1" in str(found)


def test_a_taken_figure_shows_in_the_log_the_number_and_the_view():
    table = world(seats=("khorne", "tzeentch", "slaanesh"))
    table.set({"areas.kislev.figures.acolyte": 1, "seats.slaanesh.hand": ["soporific-musk"]})
    game = table.run("summoning", "slaanesh").do("play soporific-musk to kislev").game
    assert "Soporific Musk singles out Tzeentch's Acolyte in Kislev." in told(game)
    acolyte, card = game.explain("domination", area="kislev", seat="slaanesh").parts
    assert (acolyte.value, card.label) == (1, "Soporific Musk: printed cost")
    assert acolyte.parts[-1].parts[-1].rule == "Soporific Musk"
    assert [(g["label"], g["value"]) for g in game.view()["signs"] if g["figure"]] == [
        ("Controlled by", "Slaanesh")
    ]


def test_night_and_the_entrance_are_shown_and_agents_are_not_told_twice():
    table = Table(meeplug.load("vampire-hunters", options={"hunt": "manor"}), setup=True)
    shown = {gauge.label: gauge for gauge in table.game.explain("signs").value}
    assert (shown["Entrance"].area, "Night" in shown) == ("gate", False)
    game = table.set({"night": True}).game
    assert [bool(sign["colour"]) for sign in game.view()["signs"] if sign["label"] == "Night"] == [
        True
    ]
    assert game.view(signs=False)["signs"] == []


def test_a_fans_hook_unfolds_with_no_extra_code():
    @hookspec.adjust
    def tribute(game, area: str) -> int:
        """What a region pays."""
        held = old_world.resistance(game, area)
        return 2 * held - game.tokens("peasant", area) + old_world.conquest_value(game, area) // 2

    game = world(fan(tribute)).set({"areas.empire.tokens.peasant": 3}).game
    found = game.explain("tribute", area="empire")
    assert [part[:2] for part in outline(found.parts)] == [
        ("The Empire: resistance: 5, times 2", 10),
        ("Peasant tokens in The Empire: 3, times -1", -3),
        ("Besides", 2),
    ]
    assert [(part.label, part.role) for part in found.parts[-1].parts] == [
        ("The Empire: conquest value", "input")
    ]


def test_a_number_that_only_happens_to_be_equal_is_no_term():
    found = world().game.explain("hits", area="kislev", seat="khorne", dice=(4, 5, 6, 4))
    (start,) = found.parts
    assert (start.value, start.role) == (4, "start")
    assert ("Khorne in Kislev: hit roll", 4, "input") in [
        (p.label, p.value, p.role) for p in start.parts
    ]


def test_a_hook_that_cannot_bear_traced_numbers_is_still_explained():
    @hookspec.adjust
    def toll(game, area: str) -> int:
        """What it costs to pass."""
        return {int: 1}[
            type(game.rules.content("area")[area].value + game.count("khorne", "power"))
        ]

    found = world(fan(toll)).game.explain("toll", area="empire")
    assert [part.value for part in found.parts] == [1]


def test_an_explanation_keeps_to_its_position_and_can_be_pickled():
    table = world().set({"areas.kislev.figures.leper": 2})
    found = table.game.explain("domination", area="kislev", seat="nurgle")
    table.set({"areas.kislev.figures.leper": 0})
    assert [part.value for part in pickle.loads(pickle.dumps(found)).parts] == [1, 1]


def test_only_the_reach_is_blamed_for_a_vampire_far_away():
    figures = {"stephan": "a", "mist": "a", "bats": "b", "vampire": "d"}
    den = {
        "seats": ["stephan"],
        "map": [["a", "b"], ["b", "c"], ["c", "e"], ["e", "d"]],
        "figures": [{"kind": kind, "area": area} for kind, area in figures.items()],
    }
    game = positions.build(meeplug.load("vampire-hunters", ["vh-swarms"]), den)
    game.run("hunters.turn", "stephan")
    assert [refusal.rule for refusal in game.why_not("harpoon vampire in d")] == ["Reach"]
    (refusal,) = game.why_not("harpoon bats in b")
    assert (refusal.rule, refusal.piece) == ("Insubstantial", "Swarm of Bats in B")


def test_a_mist_does_not_take_away_a_target_that_a_fan_has_added():
    @hookimpl
    def legal_targets(game):
        return AtLeast(game.figures("d"))

    table = hunt(
        fan(legal_targets, game="vampire-hunters"), a={"stephan": 1, "mist": 1}, d={"ghoul": 1}
    )
    assert "attack ghoul in d" in table.game.decision.actions


def test_surround_is_blamed_once_and_with_its_bats():
    game = hunt(a={"stephan": 1, "bats": 2, "ghoul": 1}).game
    assert list(map(str, game.why_not("attack ghoul in a"))) == [
        "Surround, from Swarms: The Ghoul in A cannot be attacked now. (Swarm of Bats in A)"
    ]
    found = str(game.explain("legal_targets", figure="stephan"))
    assert "Surround, from Swarms: leaves out Ghoul in A (Swarm of Bats in A)" in found


def test_a_price_is_blamed_only_on_rules_without_which_it_could_be_paid():
    @hookimpl(specname="action_costs", rule="Toll")
    def toll():
        return meeplug.Cost(Add(5), action="summon")

    @hookimpl(specname="action_costs", rule="Tip")
    def tip():
        return meeplug.Cost(Add(1), action="summon")

    game = world(fan(tip, toll)).set({"seats.khorne.power": 2}).run("summoning", "khorne").game
    assert [refusal.rule for refusal in game.why_not("summon bloodsworn to kislev")] == ["Toll"]
    assert [refusal.rule for refusal in game.why_not("summon bloodthirster to kislev")] == ["Cost"]


def test_a_figure_that_too_few_hits_can_kill_says_how_many_it_needs():
    table = world().set({"areas.tilea.figures": {"bloodletter": 1, "leper": 1}})
    table.set({"areas.tilea": {"figures.great-unclean-one": 1, "tokens.peasant": 1}})
    game = table.dice(4, 1, 1, 1, 1).run("battle").game
    assert game.hint("kill leper") == "needs 1 hit"
    (action,) = game.attempts("figure", "great-unclean-one", at="tilea")
    assert "needs 3 hits, and you have 1" in game.why_not(action)[0].sentence


def test_follow_is_named_before_the_move_and_after_it():
    table = hunt(a={"stephan": 1, "bats": 1})
    assert table.game.offer("move to b").warnings == ("Swarm of Bats will go along (Follow)",)
    line = line_with(table.do("move to b").game, "goes along")
    assert line.text == "The Swarm of Bats goes along to B (Follow)."
    assert (line.cause.plugin, line.cause.name) == ("vh-swarms", "bats")


def test_a_trap_is_warned_of_and_wounds_where_it_lies():
    table = hunt(a={"stephan": 1})
    game = table.game
    with game.editing():
        game.play(next(c for c in game.pile("encounter-deck") if c.name == "rigged-floor"), "b")
    assert "hazard in B (Rigged Floor)" in table.game.hint("move to c")
    assert "Stephan takes 1 Wound in B (Rigged Floor)." in told(table.do("move to c").game)


@pytest.mark.parametrize(
    ("figures", "line"),
    [
        (
            {"leper": 4, "bloodsworn": 1},
            "Nurgle dominates Kislev. Nurgle has 4 and Khorne has 1, against Resistance 3.",
        ),
        (
            {"leper": 4, "bloodsworn": 4},
            "Nobody dominates Kislev, as the leaders are tied. "
            "Khorne has 4 and Nurgle has 4, against Resistance 3.",
        ),
        (
            {"leper": 3},
            "Nobody dominates Kislev, as nobody exceeds its Resistance. "
            "Nurgle has 3, against Resistance 3.",
        ),
    ],
)
def test_a_domination_gives_its_values_whether_or_not_it_succeeds(figures, line):
    game = world().set({"areas.kislev.figures": figures}).run("corruption.dominate").game
    assert told(game)[0] == line


def test_a_ruin_gives_each_count_rank_and_prize():
    table = world("horned-rat", seats=("khorne", "nurgle", "horned-rat"))
    table.set({"areas.kislev": {"corruption": {"khorne": 9, "nurgle": 2}, "figures.leper": 1}})
    table.set({"areas.kislev.figures.clan-rat": 3})
    claims = [(g["seat"], g["value"]) for g in table.game.view()["signs"] if g["label"] == "Claim"]
    assert claims == [("horned-rat", 3)]
    game = table.run("corruption.place").run("end.score-ruins").game
    first, second = game.explain("ruin_prizes", area="kislev").value
    assert line_with(game, "pays").text == (
        f"The ruin of Kislev pays {first} and {second} VP. Khorne is first with 9, for {first} VP; "
        f"Nurgle is tied second with 3, for {second // 2} VP; "
        f"Horned Rat is tied second with 3, for {second // 2} VP."
    )

    # The corruption has gone by now, but the line is explained as things stood.
    index = line_with(game, "pays").index
    asked = {"area": "kislev", "seat": "khorne"}
    assert game.explain("corruption_contribution", **asked).value == 0
    assert game.at_line(index).explain("corruption_contribution", **asked).value == 9
    assert [part.value for part in game.explain("line", index=index).parts[1:]] == [9, 3, 3]


def test_the_past_of_a_redealt_game_gives_no_hand_away():
    game = meeplug.load("old-world").new_game(seed=3)
    index, sample = game.log()[-1].index, game.redeal("khorne", 5)
    hands = [
        g.at_line(index).pile("hand", "nurgle") for g in (game, sample, game.redeal("khorne", 6))
    ]
    assert hands[0] == game.pile("hand", "nurgle") != hands[1] == hands[2]
    assert sample.log() == game.log()


def test_a_dials_prompt_and_score_name_the_dial():
    table = world("horned-rat", seats=("khorne", "nurgle", "horned-rat"))
    table.set({"seats": {"khorne.counters": 1, "horned-rat.counters": 1}})
    game = table.run("end.dials").game
    assert "Khorne gains 4 VP (Khorne's dial)." in told(game)
    assert game.prompt.text == "Horned Rat's dial: place 1 Skaven token."
    assert (game.prompt.cause.kind, game.prompt.cause.name) == ("dial", "horned-rat")

    # Nothing before an edit can be played again from a save, so the save keeps what was found.
    for twin in (meeplug.loads(meeplug.dumps(game)), pickle.loads(pickle.dumps(game))):
        assert (twin.log(), twin.prompt) == (game.log(), game.prompt)


def test_a_fans_score_and_prompt_name_its_rule_with_no_extra_code():
    @step
    def pay(game):
        game.score("khorne", 2)

    @hookimpl(rule="Blood tithe")
    def phase_started(event):
        return meeplug.ask.yes_no("khorne", "Take it?", pay()) if event.what == "battle" else None

    table = world(fan(pay, phase_started)).run("battle")
    assert table.game.prompt.text == "Blood tithe: Take it?"
    assert "Khorne gains 2 VP (Blood tithe)." in told(table.do("yes").game)


def test_an_ending_names_its_tie_break():
    game = world().set({"seats.khorne.vp": 52, "seats.nurgle.vp": 52}).run("end.check").game
    assert "The tie in VP goes to the higher Threat." in told(game)[-1]


def test_an_ending_gives_its_figures():
    game = world().set({"seats.khorne.vp": 52, "seats.nurgle.vp": 9}).run("end.check").game
    assert told(game)[-1].endswith(
        "Khorne wins. Khorne has reached 50 VP. Final VP: Khorne 52, Nurgle 9, Slaanesh 0."
    )
    game = meeplug.load("vampire-hunters").new_game(players=1, seed=0)
    while game.decision:
        game.apply(game.decision.actions[-1])
    assert "The Hunters lose, with " in told(game)[-1]
    assert f"lost after {game.explain('midnight').value}." in line_with(game, "The Hunt:").text


def test_the_engine_says_what_can_be_tried_with_a_piece():
    game = hunt(a={"stephan": 1}).set({"areas.a.tokens": {"cache": 1, "relic": 1}}).game
    assert game.attempts("token", "cache", at="a") == ["search"]
    assert game.attempts("token", "relic", at="a") == game.attempts("card", "chapel") == []
    assert game.attempts("area", "d") == ["open door to d", "move to d"]
    with pytest.raises(meeplug.QuestionError, match="did you mean 'figure'"):
        game.attempts("figur", "ghoul")


def test_a_piece_has_its_numbers_in_force_beside_the_printed_ones():
    @hookimpl
    def attack(figure):
        return Add(2) if figure.kind == "leper" else None

    @hookimpl
    def piece_gauges(piece):
        return Gauge("Stench", 7)

    game = world(fan(attack, piece_gauges)).set({"areas.tilea.figures.leper": 1}).game
    numbers = [(gauge.label, gauge.value, gauge.printed) for gauge in game.gauges("leper")]
    assert numbers == [("Attack", 2, 0), ("Defence", 1, 1), ("Stench", 7, None)]


def test_a_card_that_a_pack_changed_names_the_pack():
    pack = Pack("[patch.figure.leper]\ncost = 2\n[patch.figure.horror]\ncost = 1", "house.toml")
    entries = meeplug.packs.catalogue(meeplug.load("old-world", [pack]))
    changed = {entry["id"]: entry["changed_by"] for entry in entries if entry["changed_by"]}
    assert changed == {"leper": "house", "horror": "house"}


@pytest.mark.long
def test_a_remark_that_depends_on_a_hand_fails_verify():
    @hookimpl
    def event_remarks(game, event):
        return game.pile("deck", "khorne")[0].name if event.name == "round_started" else None

    @hookimpl
    def step_remarks(step):
        return None

    report = verify("old-world", [fan(event_remarks, step_remarks), SHORT], games=1)
    assert "leak" in [finding.check for finding in report.findings]


def test_a_game_that_cannot_be_played_again_is_told_from_its_events():
    calls = []

    @step
    def pay(game):
        calls.append(None)
        game.score("khorne", len(calls))

    game = world(fan(pay)).run(pay()).game
    assert told(game) == ["Khorne gains 1 VP."]
    assert [part.value for part in game.explain("count", seat="khorne", counter="vp").parts] == [1]
