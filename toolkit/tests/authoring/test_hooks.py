"""Hooks from outside, in the two games: an answer changes play, and an event is heard."""

import pytest
from attrs import evolve, frozen

from meeplug import Add, AtLeast, AtMost, Set, hookimpl, kit, run_phase, step
from meeplug_vampire_hunters import spawn_creature
from meeplug_vampire_hunters.hooks import goals


@frozen
class Scene:
    """A position, and some play in which every die but the `first` few shows `die`."""

    position: dict
    run: object
    do: tuple = ()
    die: int = 4
    seat: str | None = None
    game: str = "old-world"
    map: list | None = None
    first: tuple = ()

    def played(self, fan, *things, data=""):
        laid = fan(*things, data=data, game=self.game, map=self.map)
        if self.position:
            laid.set(self.position)
        laid.dice(*self.first, *[self.die] * 30).run(self.run, self.seat).do(*self.do)
        laid.game.script_dice(None)
        return laid


def tilea(run, *do, more=(), **figures):
    return Scene({"areas.tilea.figures": figures, **dict(more)}, run, do)


def hunt(*do, run="hunters.turn", **position):
    position = {"areas.a.figures.magenta": 1, **position}
    seat = "magenta" if run in ("hunters.turn", "hunters.activation") else None
    return Scene(
        position, run, do, 6, seat, "vampire-hunters", [["a", "b"], ["b", "c"], ["c", "d"]]
    )


def chapel(run, *do, **position):
    return Scene(at(porch_figures_magenta=1, **position), run, do, 6, "magenta", "vampire-hunters")


def at(**things):
    """Short for the paths of areas: `a_figures_ghoul` is `areas.a.figures.ghoul`."""
    return {f"areas.{path.replace('_', '.')}": value for path, value in things.items()}


@step
def maul(game):
    game.wound(game.figures("a")[0], 99)


@step
def vanish(game):
    piece = game.hide(next(one for one in game.figures("tilea") if one.owner == "khorne"))
    game.reveal(kit.sneak(game, piece, "estalia", lambda area: game.areas))
    game.play_face_down(game.pile("deck", "khorne")[0], "tilea", by="khorne")


@step
def flee(game):
    game.move_tokens("peasant", "tilea", "estalia")


SLAUGHTER = tilea("battle", bloodletter=1, leper=3)
DUEL = tilea("battle", bloodletter=1, plaguebearer=1)
PREY = tilea("battle", bloodletter=1, more=at(tilea_tokens_peasant=1))
RULE = tilea("corruption", leper=3)
TWO = tilea("corruption", leper=2)
MAGIC = tilea("corruption", acolyte=2)
RUIN = tilea("corruption", leper=1, more=at(tilea_corruption_khorne=11))
SCORING = Scene(RUIN.position, [run_phase("corruption"), run_phase("end")])
DRAW = Scene({}, "draw", seat="khorne")
DIALS = Scene({"seats.khorne.counters": 1}, "end.dials")
CLEAR = Scene(at(tilea_cards=["battle-cry"]), "end.clear-cards")
SUMMON = tilea("summoning", bloodsworn=1, more={"seats.khorne.hand": ["battle-cry"]})
MARCH = tilea("summoning", "summon bloodsworn from tilea to estalia", bloodsworn=1)
LUCKY, UNLUCKY = evolve(SLAUGHTER, first=(6, 4)), evolve(SLAUGHTER, first=(1, 1))
RULE_KISLEV = Scene(at(kislev_figures_leper=2), "corruption")
HERO = tilea("end.heroes", leper=1, more=at(tilea_tokens_hero=1))
FIFTY = Scene({"seats.khorne.vp": 50}, "end.check")
LEPERS, NURGLE = "areas.tilea.figures.leper", "seats.nurgle.vp"

TURN = hunt(**at(b_figures_ghoul=1))
STRIKE = hunt("attack brute in a", **at(a_figures_brute=1))
SLAY = hunt("attack ghoul in a", **at(a_figures_ghoul=1))
HACK = hunt("attack brute in a", **at(a_figures_brute=1, a_awake_brute=1))
WINDOW = hunt("open window", **at(a_boarded=True, a_figures_ghoul=1))
DOOR = chapel("hunters.turn", "open door to font", porch_shut_font=True, font_unexplored=True)
NOON = hunt(run="round-end", **at(d_daylight=True, d_figures_ghoul=1))
SPAWN = hunt(run=spawn_creature("countess", "c"), **at(d_figures_countess=1))
BITE = {"day-deck": ["shuffling-feet"], **at(a_figures_vampire=1, a_awake_vampire=1)}
SMOKE = {"seats.magenta.equipment": ["poppy-smoke"], **at(a_figures_ghoul=1, a_awake_ghoul=1)}
LULL = hunt("use poppy-smoke", **SMOKE)
BITTEN = hunt(run="hunters.activation", **BITE)
JAB = hunt("attack countess in a", **at(a_figures_countess=1, a_awake_countess=1))
MISS = evolve(JAB, first=(1, 1, 1, 4))
GHOUL = {"day-deck": ["shuffling-feet"], **at(b_figures_ghoul=1, b_awake_ghoul=1)}
BLOCKED, CHASE = hunt(**GHOUL), hunt(run="hunters.activation", **GHOUL)
SHUT_OUT = hunt(run="hunters.activation", **GHOUL, **at(a_shut_b=True))
WATCHED = hunt(**at(a_tokens_cache=1, a_figures_ghoul=1, a_awake_ghoul=1))
FINDS = {"equipment-deck": ["silver-stake", "poppy-smoke"], **at(a_tokens_cache=1)}
SEARCH = hunt("search", **FINDS)
DUSK = evolve(chapel("round-end", vestry_unexplored=True), seat=None)
LAST_LIGHT = evolve(
    chapel("round-end.clock"), position={**at(porch_figures_magenta=1), "clock": 50}, seat=None
)


def answer(hook, reply, scene, observed, usual, changed):
    return pytest.param(hook, reply, scene, observed, [usual, changed], id=f"{scene.game}:{hook}")


def hear(hook, scene, **fields):
    return pytest.param(hook, scene, fields, id=hook)


# What is observed is a scenario path, or an action that is legal or not.
ANSWERS = [
    answer("attack", Add(1), SLAUGHTER, "areas.tilea.figures.bloodletter", 1, 0),
    answer("battle_dice", AtMost(1), SLAUGHTER, LEPERS, 1, 2),
    answer("battles", Set(2), SLAUGHTER, LEPERS, 1, 0),
    answer("defence", Set(2), SLAUGHTER, LEPERS, 1, 2),
    answer("figure_dice", AtMost(1), SLAUGHTER, LEPERS, 1, 2),
    answer("early_dice", Set(1), SLAUGHTER, "areas.tilea.figures.bloodletter", 1, 0),
    answer("rolls_early", Set(True), DUEL, "areas.tilea.figures.bloodletter", 0, 1),
    answer("hit_roll", Set(5), SLAUGHTER, LEPERS, 1, 3),
    answer("hits", Add(1), SLAUGHTER, LEPERS, 1, 0),
    answer("ruin_prizes", Set([20, 10]), SCORING, "seats.khorne.vp", 7, 20),
    answer("killable", Set(False), SLAUGHTER, LEPERS, 1, 3),
    answer("domination", AtMost(2), RULE, NURGLE, 2, 0),
    answer("domination_worth", Set(2), TWO, NURGLE, 0, 2),
    answer("resistance", Add(-1), TWO, NURGLE, 0, 2),
    answer("conquest_value", Add(3), RULE, NURGLE, 2, 5),
    answer("figure_corruption", Set(2), RULE, "areas.tilea.corruption.nurgle", 3, 6),
    answer("takes_token", Set(False), RULE, "areas.tilea.corruption.nurgle", 3, 0),
    answer("magic", Add(2), MAGIC, "seats.tzeentch.counters", 0, 1),
    answer("ruin_threshold", Add(1), RUIN, "areas.tilea.ruined", True, False),
    answer("ruiner_vp", Add(1), RUIN, NURGLE, 3, 4),
    answer("cards_to_draw", Set(1), DRAW, "seats.khorne.hand-size", 2, 1),
    answer("hand_fill", Set(4), DRAW, "seats.khorne.hand-size", 2, 4),
    answer("dial_steps", AtMost(1), DIALS, "seats.khorne.dial", 2, 1),
    answer("card_fate", Set("stay"), CLEAR, "areas.tilea.cards", [], ["battle-cry"]),
    answer("vp_to_win", Add(1), FIFTY, "over", True, False),
    answer("turn_order", Set(["nurgle", "khorne"]), SUMMON, "to-act", "khorne", "nurgle"),
    answer("reach", AtLeast(["norsca"]), SUMMON, "summon bloodsworn to norsca", False, True),
    answer("footholds", Set([]), SUMMON, "summon bloodsworn to estalia", True, False),
    answer("may_leave", Set(False), SUMMON, "summon bloodsworn from tilea to estalia", True, False),
    answer("card_slots", Set(0), SUMMON, "play battle-cry to norsca", True, False),
    answer("reach", Set(1), TURN, "attack ghoul in b", False, True),
    answer(
        "legal_targets", AtMost([]), hunt(**at(a_figures_brute=1)), "attack brute in a", True, False
    ),
    answer("harpoon_targets", AtMost([]), TURN, "harpoon ghoul in b", True, False),
    answer("speed", Set(3), hunt(), "move to d", False, True),
    answer("weapon_dice", Set(3), evolve(HACK, die=4), "areas.a.wounds.brute", 3, 4),
    answer("attack_dice", AtMost(0), SLAY, "areas.a.figures.ghoul", 0, 1),
    answer("health", Add(20), SLAY, "areas.a.figures.ghoul", 0, 1),
    answer("sleeps", Set(False), TURN, "areas.b.asleep.ghoul", 1, 0),
    answer("fears_daylight", Set(False), NOON, "areas.d.figures.ghoul", 0, 1),
    answer("substitute", "ghoul", SPAWN, "areas.c.figures.ghoul", 0, 1),
    answer("victims", Set([]), BITTEN, "seats.magenta.wounds", True, False),
    answer("figure_hit_roll", Set(5), SLAUGHTER, LEPERS, 1, 3),
    answer("extra_die_roll", Set(7), LUCKY, LEPERS, 0, 1),
    answer("rerolls", Set(1), UNLUCKY, LEPERS, 3, 2),
    answer("populous", Set(False), RULE_KISLEV, "seats.nurgle.counters", 1, 0),
    answer("fears_heroes", Set(False), HERO, LEPERS, 0, 1),
    answer("activates", Set(False), BITTEN, "seats.magenta.wounds", True, False),
    answer("activation_count", Set(0), BITTEN, "seats.magenta.wounds", True, False),
    answer("attack_hits", AtMost(1), JAB, "areas.a.wounds.countess", 6, 1),
    answer("attack_rerolls", Set(1), MISS, "areas.a.wounds.countess", 0, 1),
    answer("harpoon_reach", Set(0), TURN, "harpoon ghoul in b", True, False),
    answer("is_stopped", Set(False), BLOCKED, "move to c", False, True),
    answer("searches_in_peace", Set(False), WATCHED, "search", False, True),
    answer("items_seen", Set(2), SEARCH, "choose card silver-stake", False, True),
    answer("passes_doors", Set(True), SHUT_OUT, "areas.a.figures.ghoul", 0, 1),
    answer("quarry", Set([]), CHASE, "areas.a.figures.ghoul", 1, 0),
    answer("nightfall", Set(1), DUSK, "night", False, True),
    answer("clock_advance", Set(0), DUSK, "clock", 1, 0),
    answer("night_may_fall", Set(False), LAST_LIGHT, "night", True, False),
    answer("can_enter", Set(False), TURN, "move to b", True, False),
    answer("midnight", Set(1), DUSK, "over", False, True),
]

EVENTS = [
    hear("action_taken", MARCH, seat="khorne", what="summon", amount=1),
    hear("figure_moved", MARCH, origin="tilea", area="estalia"),
    hear("figure_removed", DUEL, owner="nurgle", area="tilea"),
    hear("figure_wounded", STRIKE, seat="magenta", area="a"),
    hear("tokens_placed", RULE, what="corruption", owner="nurgle", amount=3),
    hear("tokens_removed", PREY, what="peasant", area="tilea", amount=1),
    hear("tokens_moved", Scene(PREY.position, flee()), origin="tilea", area="estalia"),
    hear("scored", RULE, seat="nurgle", what="vp", amount=2),
    hear("cards_drawn", DRAW, seat="khorne", amount=2, card=None),
    hear("card_discarded", CLEAR, area="tilea", owner="khorne"),
    hear("choice_forced", SLAUGHTER, seat="khorne", what="kill leper"),
    hear("phase_started", RULE, what="corruption.place"),
    hear("phase_ended", RULE, what="corruption.dominate"),
    hear("table_cleared", RULE),
    hear("map_replaced", TURN),
    hear("card_revealed", Scene({"old-world-deck": ["dark-elf-corsairs"]}, "old-world")),
    hear(
        "figure_summoned", tilea("summoning", "summon bloodsworn to tilea", leper=0), seat="khorne"
    ),
    hear("battle_started", SLAUGHTER, area="tilea"),
    hear("dice_rolled", SLAUGHTER, seat="khorne", what="4 4", amount=2),
    hear("hits_assigned", SLAUGHTER, seat="khorne", area="tilea"),
    hear("figure_killed", SLAUGHTER, seat="khorne", owner="nurgle", cause="battle"),
    hear("token_killed", PREY, seat="khorne", what="peasant"),
    hear("battle_ended", SLAUGHTER, area="tilea"),
    hear("region_dominated", RULE, seat="nurgle", area="tilea", amount=2),
    hear("region_corrupted", RULE, seat="nurgle", area="tilea", amount=3),
    hear("ruin_approaching", RUIN, area="tilea"),
    hear("region_ruined", RUIN, area="tilea", amount=1),
    hear("dial_advanced", DIALS, seat="khorne", amount=1),
    hear("attack_made", STRIKE, seat="magenta", what="magenta", area="a"),
    hear("creature_slain", SLAY, seat="magenta", cause="attack"),
    hear("creature_woke", hunt("end turn", **at(a_figures_ghoul=1)), area="a"),
    hear("harpoon_fired", hunt("harpoon ghoul in b", **at(b_figures_ghoul=1)), area="b"),
    hear("window_opened", WINDOW, seat="magenta", area="a"),
    hear("door_opened", DOOR, origin="porch", area="font"),
    hear("room_explored", DOOR, area="font"),
    hear("area_searched", hunt("search", **at(a_tokens_cache=1)), seat="magenta", area="a"),
    hear("miniature_missing", SPAWN, what="countess", area="c"),
    hear("round_ending", NOON),
    hear("night_fell", hunt(run="round-end", clock=99)),
    hear("item_used", LULL, seat="magenta"),
    hear("creature_slept", LULL, area="a"),
    hear("hunter_turned", hunt(run=maul(), **at(a_figures_stephan=1)), seat="magenta", area="a"),
    hear("area_entered", hunt("move to c"), area="b"),
    hear("piece_hidden", Scene(PREY.position, vanish()), area="tilea"),
    hear("piece_sneaked", Scene(PREY.position, vanish()), seat="khorne"),
    hear("piece_revealed", Scene(PREY.position, vanish()), area="estalia"),
    hear("card_laid", Scene(PREY.position, vanish()), area="tilea", card=None),
    hear("game_ending", Scene({"seats.khorne.vp": 50}, "end.check"), what="vp"),
    hear("ruin_scored", SCORING, area="tilea"),
]


@pytest.mark.parametrize(("hook", "reply", "scene", "observed", "results"), ANSWERS)
def test_an_answer_changes_play(fan, hook, reply, scene, observed, results):
    @hookimpl(specname=hook)
    def house_rule():
        return reply

    tables = [scene.played(fan), scene.played(fan, house_rule)]
    if " " in observed or observed == "search":
        assert [not laid.game.why_not(observed) for laid in tables] == results
    else:
        assert [type(results[0])(laid.get(observed)) for laid in tables] == results


@step
def cheer(game, event):
    game.set_count(None, f"heard-{event}", 1)


def ears(*events):
    return "".join(f"[add.counter.heard-{event}]\nshared = true\n" for event in events)


@pytest.mark.parametrize(("hook", "scene", "fields"), EVENTS)
def test_an_event_is_heard_and_its_answer_runs(fan, hook, scene, fields):
    @hookimpl(specname=hook)
    def listen(event):
        return cheer("it") if all(getattr(event, k) == v for k, v in fields.items()) else None

    assert scene.played(fan, listen, cheer, data=ears("it")).game.count(None, "heard-it") == 1


def test_one_seat_wins_a_tie_for_domination(fan):
    @hookimpl
    def wins_ties(seat):
        return Set(seat == "nurgle")

    tie = tilea("corruption", leper=3, acolyte=3)
    assert [tie.played(fan).get(NURGLE), tie.played(fan, wins_ties).get(NURGLE)] == [0, 2]


def test_the_lowest_value_dominates_if_it_exceeds_the_resistance(fan):
    @hookimpl
    def lowest_dominates():
        return Set(True)

    scenes = [tilea("corruption", leper=lepers, acolyte=4) for lepers in (2, 3)]
    assert [scene.played(fan, lowest_dominates).get(NURGLE) for scene in scenes] == [0, 2]


def test_a_hazard_is_entered_in_passing(fan):
    @hookimpl
    def hazards():
        return "b"

    @hookimpl
    def hazard_entered(event):
        return cheer(event.area)

    game = hunt("move to c").played(fan, hazards, hazard_entered, cheer, data=ears("b", "c")).game
    assert [game.count(None, f"heard-{area}") for area in "bc"] == [1, 0]


def test_a_creature_need_not_be_cleared(fan):
    @hookimpl
    def must_be_cleared(figure):
        return Set(figure.kind != "ghoul")

    scene = chapel("hunters.turn", graves_figures_ghoul=2, graves_figures_brute=1)
    games = [scene.played(fan).game, scene.played(fan, must_be_cleared).game]
    assert [goals(game)[-1].left for game in games] == [3, 1]


def test_each_swapped_in_swarm_card_is_announced(fan):
    @step
    def tally(game):
        game.set_count(None, "heard-swap", game.count(None, "heard-swap") + 1)

    @hookimpl
    def card_swapped():
        return tally()

    options = {"swarm-encounters": 2, "swarm-activations": 1}
    more = {"also": ["vh-swarms"], "options": options, "data": ears("swap")}
    laid = fan(tally, card_swapped, game="vampire-hunters", **more)
    assert laid.game.count(None, "heard-swap") == 3
