"""What an outside author must be able to do, on the real games, through the public API alone."""

from typing import ClassVar

import pytest
from attrs import define, frozen

import meeplug
import meeplug_old_world as old_world
import meeplug_vampire_hunters as hunters
from meeplug import (
    ActionType,
    Add,
    AtLeast,
    Bot,
    Effect,
    Field,
    Instead,
    Phase,
    Refusal,
    ScenarioPath,
    Set,
    ask,
    hookimpl,
    hooks,
    step,
)  # fmt: skip

HUNT = "vampire-hunters"
BASE = ["khorne", "nurgle", "tzeentch", "slaanesh"]
HASHUT = """
    [add.seat.hashut]
    order = 15
    [add.figure]
    imp = { owner = "hashut", rank = "cultist", copies = 2, cost = 1, attack = 0, defence = 1 }
"""
DIAL = "[add.dial.hashut]\nsteps = [{ threat = 0 }, { victory = true }]\n"
DECK = """
    [add.chaos-card]
    ash = { owner = "hashut", copies = 9, cost = 1, effects = [{ effect = "gain-vp", amount = 1 }] }
"""


def played_out(rules, **seating):
    game, chance = rules.new_game(seed=1, **seating), meeplug.Random(1)
    while game.decision is not None:
        game.apply(chance.choice(game.decision.actions))
    return game


@step
def bless(game, seat):
    game.score(seat, 5)


@pytest.mark.parametrize(("dial", "deck", "scores"), [(0, 0, 0), (1, 0, 1), (0, 1, 1), (1, 1, 0)])
def test_1_a_seat_with_or_without_a_dial_a_deck_and_scoring(fan, dial, deck, scores):
    @hookimpl
    def intercept(event):
        barred = not scores and (event.name, event.seat, event.what) == ("scored", "hashut", "vp")
        return Instead() if barred else None

    laid = fan(
        intercept, data=HASHUT + DIAL * dial + DECK * deck, seats=[*BASE, "hashut"], setup=True
    )
    laid.expect({"order": ["khorne", "hashut", *BASE[1:]], "seats.hashut.hand-size": 3 * deck})
    laid.set({"seats.hashut.counters": 1}).run("end.dials").expect({"seats.hashut.dial": dial})
    laid.set({"areas.norsca": {"figures.imp": 2, "tokens.noble": 0}}).run("corruption.dominate")
    laid.expect({"seats.hashut.vp": scores})
    assert played_out(laid.game.rules).result is not None


def test_1_the_player_range_widens_both_ways(fan):
    @hookimpl
    def min_players():
        return Set(2)

    rules = fan(min_players, data=HASHUT, also=["horned-rat"]).game.rules
    assert rules.players == range(2, 7)
    assert [len(played_out(rules, players=n).seats) for n in (2, 6)] == [2, 6]


def test_2_figures_and_tokens_with_finite_supplies_and_an_action(fan):
    class Build(ActionType):
        text, menu, pays = "build in {area}", "summoning", "power"
        fields: ClassVar = {"area": Field("area")}

        def offers(self, game, seat):
            return [(tuple(game.areas),)] if game.token_stock("ziggurat") else []

        def perform(self, game, seat, action):
            game.add_tokens("ziggurat", action.fields["area"], by=seat)

    data = f"{HASHUT}[add.token.ziggurat]\ncopies = 1\nconquest = 3"
    laid = fan(Build, data=data, seats=["khorne", "nurgle", "hashut"]).run("summoning", "hashut")
    laid.do("summon imp to tilea", "summon imp to tilea").refuse("summon imp to tilea", "stock")
    laid.do("build in tilea").refuse("build in norsca")
    laid.expect({"areas.tilea.conquest": 5, "seats.hashut.power": 3})


def test_2_a_card_and_a_dial_reward_with_a_new_effect(fan):
    @frozen(kw_only=True)
    class Tithe(Effect):
        each: int

        def resolve(self, game, source):
            for seat in game.seats:
                game.score(seat, self.each if seat == source.owner else -self.each)

    data = """
        [add.chaos-card.tithe]
        owner = "khorne"
        cost = 2
        effects = [{ effect = "tithe", each = 1 }]
        [patch.dial.khorne.steps.2]
        reward = [{ effect = "tithe", each = 3 }]
    """
    laid = fan(Tithe, data=data).set({"seats": {"khorne.hand": ["tithe"], "nurgle.vp": 9}})
    laid.run("summoning").do("play tithe to tilea").expect({"seats.nurgle.vp": 8})
    laid.set({"seats": {"khorne.counters": 1, "tzeentch.counters": 1}}).run("end.dials")
    laid.expect({"seats": {"khorne.vp": 4, "nurgle.vp": 5}})


def test_2_a_map(fan):
    data = '[add.area.albion]\nvalue = 2\nlinks = ["norsca"]\nruin = [[7, 3]]'
    laid = fan(data=data).set({"areas.norsca.figures.bloodsworn": 1}).run("summoning")
    laid.allow("summon bloodsworn to albion").refuse("summon bloodsworn to kislev", "reach")
    assert "albion" in played_out(laid.game.rules).areas


def test_2_a_hunt_with_a_creature_and_a_hunter(fan):
    data = """
        [add.seat.wanda]
        [add.figure]
        wanda = { owner = "wanda", health = 9, speed = 2 }
        wight = { copies = 1, health = 1 }
        [add.hunt.barrow]
        effects = ["clear-the-den"]
        entrance = "mound"
        nightfall = 3
        midnight = 5
        [add.hunt.barrow.rooms.barrow]
        level = 0
        creatures = ["wight"]
        areas = { mound.links = ["tomb"], tomb = {} }
    """
    laid = fan(data=data, game=HUNT, seats=["wanda"], options={"hunt": "barrow"}, setup=True)
    assert list(laid.game.areas) == ["mound", "tomb"]
    assert sorted(figure.kind for figure in laid.game.figures()) == ["wanda", "wight"]
    assert len(played_out(laid.game.rules).seats) == 5


def test_3_content_is_patched_replaced_and_removed(fan):
    data = """
        [remove]
        chaos-card = ["battle-cry"]
        [patch.figure.bloodletter]
        cost = 1
        [replace.chaos-card.blood-frenzy]
        owner = "khorne"
        cost = 0
        effects = [{ effect = "gain-vp", amount = 2 }]
    """
    laid = fan(data=data).set({"seats.khorne.hand": ["blood-frenzy"]}).run("summoning", "khorne")
    laid.do("summon bloodletter to tilea", "play blood-frenzy to tilea")
    laid.expect({"seats.khorne": {"power": 6, "vp": 2}})
    assert "battle-cry" not in [card.name for card in laid.game.pile("deck", "khorne")]


def test_3_each_number_of_setup(fan):
    @hookimpl
    def starting_tokens(token):
        return Set(2 if token == "hero" else 0)

    @hookimpl
    def old_world_cards():
        return Set(["crusade-is-come", "dark-elf-corsairs"])

    @hookimpl
    def old_world_deck_size():
        return Set(1)

    @hookimpl
    def opening_hand():
        return Add(1)

    @hookimpl
    def power_points():
        return Set(2)

    laid = fan(
        starting_tokens,
        old_world_cards,
        old_world_deck_size,
        opening_hand,
        power_points,
        setup=True,
    )
    laid.expect({"tokens": {"hero": 2, "noble": 0}, "seats.khorne": {"hand-size": 4, "power": 2}})
    assert laid.get("old-world-deck") in (["crusade-is-come"], ["dark-elf-corsairs"])


@pytest.mark.parametrize(
    ("game", "part"),
    [(g, p) for g in ("old-world", HUNT) for p in meeplug.load(g).phases if p.startswith("setup.")],
)
def test_3_each_part_of_setup_is_replaced(fan, game, part):
    @step
    def own_way(game):
        game.finish([], "stopped")  # the later parts may need what this one did

    @hookimpl
    def replace_phase(phase):
        return Instead(own_way()) if phase == part else None

    ran = []

    @hookimpl
    def replace_step(step):
        ran.append(step.name)

    changed = fan(own_way, replace_phase, replace_step, game=game, setup=True).game
    assert changed.result.reason == "stopped"
    assert "own_way" in ran
    assert changed.rules.phases[part].step.__name__ not in ran


def test_4_a_phase_is_inserted(fan):
    @hookimpl
    def phases():
        return Phase("end.blessing", bless, before="end.check")

    laid = fan(bless, phases).set({"seats.nurgle.vp": 45}).run("end")
    laid.expect({"seats.khorne.vp": 5, "winners": ["nurgle"]})


@pytest.mark.parametrize(("who", "hands"), [(None, [0, 0]), ("khorne", [0, 2])])
@pytest.mark.parametrize("substitute", [(), (bless("tzeentch"),)], ids=["skipped", "replaced"])
def test_4_a_phase_is_skipped_or_replaced_for_all_or_for_one(fan, who, hands, substitute):
    @hookimpl
    def replace_phase(phase, seat):
        return Instead(*substitute) if (phase, seat) == ("draw", who) else None

    laid = fan(bless, replace_phase).run("draw")
    assert [laid.get(f"seats.{seat}.hand-size") for seat in ("khorne", "nurgle")] == hands
    laid.expect({"seats.tzeentch.vp": 5 * len(substitute)})


def test_4_one_seat_misses_its_turn_in_each_game(fan):
    @hookimpl
    def replace_phase(phase, seat):
        missed = [("summoning", "khorne"), ("hunters.turn", "magenta")]
        return Instead() if (phase, seat) in missed else None

    fan(replace_phase).run("summoning").expect({"to-act": "nurgle"})
    laid = fan(replace_phase, game=HUNT, setup=True).run("hunters").do("choose seat magenta")
    assert laid.game.decision.seat == "stephan"


def test_4_a_step_is_skipped_for_one_seat_and_another_is_put_before_one(fan):
    @hookimpl
    def replace_step(step):
        if step.name == "roll":
            return (
                Instead() if step.arguments["seat"] == "khorne" else Instead(bless("nurgle"), step)
            )
        return None

    laid = fan(bless, replace_step).set(
        {"areas.tilea.figures": {"bloodletter": 1, "plaguebearer": 1}}
    )
    laid.dice(4).run("battle").expect({"areas.tilea.figures.bloodletter": 0, "seats.nurgle.vp": 5})


def test_5_an_action_is_forbidden_and_a_number_adjusted_in_a_hunt(fan):
    @hookimpl(rule="Rubble")
    def forbid():
        return Refusal("It is blocked.", action="move", area="c")

    @hookimpl
    def actions_per_turn():
        return Set(7)

    laid = fan(forbid, actions_per_turn, game=HUNT, map=[["a", "b"], ["a", "c"]])
    laid.set({"areas.a.figures.magenta": 1}).run("hunters.turn", "magenta")
    laid.allow("move to b").refuse("move to c", "rubble").expect({"seats.magenta.actions-left": 7})


def test_5_the_rule_of_another_expansion_is_switched_off_for_one_seat(fan):
    @hookimpl
    def suppress(seat):
        return "Enshroud" if seat == "magenta" else None

    laid = fan(suppress, game=HUNT, also=["vh-swarms"], map=[["a", "b"]])
    game = laid.set({"areas.a.figures": {"magenta": 1, "stephan": 1, "mist": 1}}).game
    assert [game.explain("move_limit", figure=seat).value for seat in game.seats] == [None, 1]


def test_5_adjacency_changes_for_one_seat_in_each_game(fan):
    @hookimpl
    def neighbours(area, seat):
        tunnels = {("norsca", "khorne"): "badlands", ("a", "magenta"): "e"}
        return AtLeast([tunnels[area, seat]]) if (area, seat) in tunnels else None

    laid = fan(neighbours).set({"areas.norsca.figures": {"bloodsworn": 1, "leper": 1}})
    laid.run("summoning").do("summon bloodsworn to badlands").refuse("summon leper to badlands")
    laid = fan(neighbours, game=HUNT, map=[list(pair) for pair in ("ab", "bc", "cd", "de")])
    laid.set({"areas.a.figures": {"magenta": 1, "stephan": 1}})
    laid.run("hunters.turn", "stephan").refuse("move to e")
    laid.run("hunters.turn", "magenta").do("move to e")


def test_6_any_event_is_heard(fan):
    heard = []

    @hookimpl
    def any_event(event):
        heard.append(event)

    game = played_out(fan(any_event).game.rules)
    assert all(line.event in heard for line in game.log()[::10])
    assert {"battle_started", "card_played", "game_ended"} <= {event.name for event in heard}


@pytest.mark.parametrize(("substitute", "vp"), [((), 0), ((bless("nurgle"),), 5)])
def test_6_a_kill_is_cancelled_or_replaced(fan, substitute, vp):
    @hookimpl
    def intercept(event):
        return Instead(*substitute) if event.name == "figure_killed" else None

    laid = fan(bless, intercept).set({"areas.tilea.figures": {"bloodletter": 1, "leper": 1}})
    laid.dice(4, 1).run("battle")
    laid.expect({"areas.tilea.figures.leper": 1, "seats": {"nurgle.vp": vp, "khorne.counters": 0}})


def test_6_a_change_lands_after_all_but_smaller(fan):
    @hookimpl
    def intercept(event):
        return Instead(meeplug.proceed(event, 1)) if event.name == "scored" else None

    fan(bless, intercept).run(bless("nurgle")).expect({"seats.nurgle.vp": 1})


def test_6_the_effect_of_a_card_is_replaced(fan):
    @hookimpl
    def replace_step(step):
        if step.name == "resolve_effect" and step.arguments["source"].name == "ash":
            return Instead(bless("nurgle"))
        return None

    laid = fan(bless, replace_step, data=DECK.replace("hashut", "khorne"))
    laid.set({"seats.khorne.hand": ["ash"]}).run("summoning").do("play ash to tilea")
    laid.expect({"seats": {"khorne.vp": 0, "nurgle.vp": 5}})


def test_7_a_rival_is_asked_in_mid_effect_with_saved_state_and_history(fan):
    @define
    class Ledger:
        bribes: int = 0

    @step
    def bribe(game, amount):
        game.slot(Ledger).bribes += amount

    @step
    def count_deeds(game, seat):
        for this_turn, counter in [(False, "vp"), (True, "counters")]:
            game.score(seat, len(game.events(hooks.action_taken, this_turn=this_turn)), counter)

    class Extort(Effect):
        def resolve(self, game, source):
            question = ask.number("tzeentch", "How much?", range(3), bribe)
            return [bribe(10), question, count_deeds(source.owner)]

    data = '[add.chaos-card.extort]\nowner = "nurgle"\ncost = 0\neffects = ["extort"]'
    laid = fan(bribe, count_deeds, Extort, data=data, state=Ledger)
    laid.set({"seats.nurgle.hand": ["extort"]}).run("summoning").do("pass", "play extort to tilea")
    game = meeplug.loads(meeplug.dumps(laid.game), plugins=[fan.plugin])
    assert game.decision.seat == "tzeentch"
    game.apply("choose number 2")
    assert game.slot(Ledger).bribes == 12
    assert (game.count("nurgle", "vp"), game.count("nurgle", "counters")) == (2, 1)


def test_8_a_seat_holds_and_plays_a_rivals_card_and_holds_a_figure(fan):
    @step
    def rob(game):
        game.put(game.pile("hand", "khorne")[0], "hand", "nurgle")
        game.remove(game.figures("tilea")[0], holder="nurgle")

    laid = fan(rob).set(
        {"seats.khorne.hand": ["battle-cry"], "areas.tilea.figures.bloodthirster": 1}
    )
    game = (
        laid.run(rob()).expect({"seats": {"nurgle.hand": ["battle-cry"], "khorne.hand": []}}).game
    )
    assert [figure.kind for figure in game.held("nurgle")] == ["bloodthirster"]
    laid.run("summoning", "khorne").refuse("summon bloodthirster to tilea", "stock")
    laid.run("summoning", "nurgle").do("play battle-cry to tilea").run("end.clear-cards")
    assert [card.name for card in game.pile("discard", "khorne")] == ["battle-cry"]


@pytest.mark.parametrize("lent", ["dominating", "rolling", "moving"])
def test_8_control_is_derived_for_one_purpose(fan, lent):
    @hookimpl
    def controller(purpose):
        return Set("nurgle") if purpose == lent else None

    laid = fan(controller).set({"areas.norsca.figures.bloodletter": 2}).run("corruption.dominate")
    game = laid.run("summoning", "nurgle").game
    assert {
        "dominating": game.count("nurgle", "vp") == 1,
        "rolling": old_world.hooks.battle_dice(game, "norsca", "nurgle") == 4,
        "moving": not game.why_not("summon bloodletter from norsca to troll-country"),
    } == {purpose: purpose == lent for purpose in ("dominating", "rolling", "moving")}


def test_9_placing_ruin_ruiners_and_rank_are_separate_answers(fan):
    @hookimpl
    def corruption_to_place(area, seat):
        return Add(2) if (area, seat) == ("norsca", "khorne") else None

    @hookimpl
    def ruin_total(area):
        return Add(10) if area == "norsca" else None

    @hookimpl
    def ruiners():
        return Set(["nurgle"])

    @hookimpl
    def corruption_contribution(seat):
        return Add(5) if seat == "tzeentch" else None

    laid = fan(corruption_to_place, ruin_total, ruiners, corruption_contribution).run("corruption")
    laid.expect({"areas.norsca": {"corruption.khorne": 2, "ruined": True}})
    laid.expect({"seats": {"khorne.vp": 0, "nurgle.vp": 3, "tzeentch.vp": 0}})
    laid.run("end.score-ruins").expect(
        {"seats": {"khorne.vp": 3, "nurgle.vp": 3, "tzeentch.vp": 6}}
    )


@pytest.mark.parametrize("chosen", [[], ["nurgle"], ["khorne", "tzeentch"]])
def test_10_a_new_ending_has_no_one_or_several_winners(fan, chosen):
    @hookimpl
    def endings():
        return old_world.Ending("dawn", "dawn breaks", chosen)

    @hookimpl
    def winners(contenders):
        return Set(contenders)

    assert fan(endings, winners).run("end.check").game.result == meeplug.Result(
        tuple(chosen), "dawn breaks"
    )


def test_10_an_ending_is_removed_and_a_tie_break_changed(fan):
    @hookimpl
    def suppress():
        return "Dial victory"

    @hookimpl
    def threat_tiebreak(seat):
        return Add(seat == "nurgle")

    @hookimpl
    def threat():
        return Set(0)

    laid = fan(suppress, threat, threat_tiebreak).set({"seats.khorne.dial": 9}).run("end.check")
    laid.expect({"over": False}).set({"seats": {"khorne.vp": 50, "nurgle.vp": 50}})
    laid.run("end.check").expect({"winners": ["nurgle"]})


def test_10_a_hunt_gets_another_goal(fan):
    @hookimpl
    def goals(game):
        return hunters.Goal(
            "Hunters to reach b", sum(h.area != "b" for h in hunters.hunters_in(game))
        )

    laid = fan(goals, game=HUNT, map=[["a", "b"]])
    laid.set({"areas": {"a.figures.magenta": 1, "b.figures.stephan": 1}}).run("round-end")
    laid.expect({"over": False}).set({"areas.b.figures.magenta": 1}).run("round-end")
    laid.expect({"winners": ["magenta", "stephan"]})


def test_11_names_colours_texts_paths_run_ids_and_a_bot(fan):
    @step
    def erupt(game):
        game.add_tokens("lava", "badlands", game.count(None, "heat"))

    @hookimpl
    def phases():
        return Phase("eruption", erupt, scheduled=False)

    @hookimpl
    def scenario_paths():
        return ScenarioPath(
            "volcano.heat",
            lambda g: g.count(None, "heat"),
            lambda g, n: g.set_count(None, "heat", n),
        )

    @hookimpl
    def bots():
        return Bot("idle", lambda situation: "pass")

    data = '[add.token.lava]\ncopies = 3\ntitle = "Molten rock"\ncolour = "#c04000"\ntext = "Hot."'
    data += "\n[add.counter.heat]\nshared = true"
    laid = fan(erupt, phases, scenario_paths, bots, data=data).set({"volcano.heat": 2})
    game = laid.run("eruption").expect({"volcano.heat": 2, "tokens.lava": 2}).game
    assert game.log()[-1].text == "The Badlands gains 2 Molten rock."
    (lava,) = [entry for entry in meeplug.packs.catalogue(game.rules) if entry["id"] == "lava"]
    assert (lava["title"], lava["colour"], lava["description"]) == (
        "Molten rock",
        "#c04000",
        "Hot.",
    )
    assert hooks.bots(game.rules)[0].decide(laid.run("summoning").game) == "pass"
