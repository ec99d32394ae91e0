"""What published variants need: pieces that change hands, seating, growing maps and secrets."""

from types import SimpleNamespace
from typing import ClassVar

import pytest
from attrs import frozen

import meeplug
import meeplug_old_world as old_world
import meeplug_vampire_hunters as vampire_hunters
from meeplug import (
    ActionType,
    AreaKind,
    AtLeast,
    Effect,
    Manifest,
    PackError,
    Phase,
    SelectionError,
    Set,
    hookimpl,
    hooks,
    step,
)
from meeplug.bots import Situation

HUNT = "vampire-hunters"
NO_KHORNE = ["nurgle", "tzeentch", "slaanesh"]
MORRSLIEB = {"cards": "morrslieb"}


def plugin(name, *things, data="", folder=None):
    if data:
        (folder / f"{name}.toml").write_text(data)
    files = [str(folder / f"{name}.toml")] if data else []
    manifest = Manifest(id=name, title=name, game="old-world", data=files)
    return SimpleNamespace(manifest=manifest, **{thing.__name__: thing for thing in things})


def reopened(game, *plugins):
    twin = meeplug.saves.loads(meeplug.dumps(game), plugins=plugins)
    assert twin.digest == game.digest
    return twin


def shown(game, viewer, seat, pile="hand"):
    return game.view(viewer)["seats"][seat]["piles"][pile]


def town(phase, seed=0):
    game = meeplug.load("market-town").new_game(seed=seed)
    while game.phase != phase:
        game.apply(game.decision.actions[0])
    return game


def test_12_a_bought_card_is_drawn_played_and_discarded_as_its_buyers():
    game = town("trading")
    card = next(card for card in game.pile("market") if card.name in ("spices", "feast"))
    game.apply(f"buy {card.name}")
    with game.editing():
        for other in game.pile("deck", "miller"):
            game.put(other, "hand", "miller")
        game.draw("miller", 1)
    while game.decision.seat != "miller":
        game.apply("pass")
    game.apply(f"play {card.name}")
    if "no" in game.decision.actions:
        game.apply("no")
    assert [each["id"] for each in shown(game, None, "miller", "discard")["cards"]] == [card.id]


def test_12_each_power_gets_warriors_and_cards_of_an_absent_khorne(fan):
    @step
    def inherit(game, seat):
        game.create_cards(
            [game.rules.content("chaos-card")["battle-cry"]], "hand", seat, copies=2, owner=seat
        )
        for _ in range(2):
            game.place("bloodletter", "norsca", owner=seat)

    @hookimpl
    def phases():
        return Phase("inheritance", inherit, scheduled=False)

    @hookimpl
    def summonable():
        return AtLeast(["bloodletter"])

    laid = fan(inherit, phases, summonable, seats=NO_KHORNE).run("inheritance")
    game = laid.game
    assert [figure.owner for figure in game.figures("norsca")] == sorted(
        NO_KHORNE * 2, key=NO_KHORNE.index
    )
    assert old_world.hooks.battle_dice(game, "norsca", "nurgle") == 4
    laid.run("summoning", "nurgle").do("summon bloodletter from norsca to troll-country")
    laid.do("play battle-cry to kislev").finish().run("end.clear-cards")
    assert [figure.owner for figure in game.figures("troll-country")] == ["nurgle"]
    assert [card.name for card in game.pile("discard", "nurgle")] == ["battle-cry"]
    reopened(game, fan.plugin)


def test_12_an_item_that_is_played_by_a_seat_is_that_seats(fan):
    laid = fan(game=HUNT, map=[["a", "b"]]).set({"areas.a.figures": {"magenta": 1, "brute": 1}})
    game = laid.game
    before = game.explain("attack_dice", figure="magenta", target="brute").value
    with game.editing():
        stake = next(card for card in game.pile("equipment-deck") if card.name == "silver-stake")
        assert game.play(stake, by="magenta").owner == "magenta"
    assert game.explain("attack_dice", figure="magenta", target="brute").value == before + 1


def test_12_a_borrowed_bolt_of_change_gives_its_player_the_horror(fan):
    laid = fan(also=["horned-rat"], options=MORRSLIEB)
    laid.set({"areas.kislev.figures.bloodsworn": 1, "seats.tzeentch.hand": ["bolt-of-change"]})
    game = laid.game
    with game.editing():
        game.put(game.pile("hand", "tzeentch")[0], "hand", "khorne")
    laid.run("summoning", "khorne").do("play bolt-of-change to kislev")
    assert [(one.kind, one.owner) for one in game.figures("kislev")] == [("horror", "khorne")]


def test_12_a_figure_and_a_card_change_hands_for_good_and_are_heard(fan):
    @step
    def thank(game, seat):
        game.score(seat, 1)

    @step
    def seize(game):
        game.give_figure(game.figures("kislev")[0], "khorne", by="khorne")
        game.give_card(game.pile("hand", "nurgle")[0], "khorne", by="khorne")

    @hookimpl
    def figure_given(event):
        return thank(event.seat)

    @hookimpl
    def card_given(event):
        return thank(event.seat)

    laid = fan(thank, seize, figure_given, card_given)
    laid.set({"areas.kislev.figures.leper": 1, "seats.nurgle.hand": ["plague-aura"]}).run(seize())
    laid.expect({"seats.khorne": {"vp": 2, "hand": ["plague-aura"]}})
    laid.run("corruption.place").expect({"areas.kislev.corruption": {"khorne": 1, "nurgle": 0}})
    laid.run("summoning", "khorne").do("play plague-aura to tilea").finish().run("end.clear-cards")
    assert [card.name for card in laid.game.pile("discard", "khorne")] == ["plague-aura"]


def test_13_who_may_sit_and_the_default_table():
    @hookimpl
    def seating_problems(seats):
        return ["Khorne may not sit"] * ("khorne" in seats) + ["Slaanesh must sit"] * (
            "slaanesh" not in seats
        )

    @hookimpl
    def default_seats():
        return Set(NO_KHORNE)

    rules = meeplug.load(
        "old-world", [plugin("fan", seating_problems, default_seats), "horned-rat"]
    )
    assert list(rules.new_game().seats) == NO_KHORNE
    with pytest.raises(SelectionError, match="Khorne may not sit"):
        rules.new_game(["khorne", "nurgle", "slaanesh"])
    with pytest.raises(SelectionError, match="Slaanesh must sit"):
        rules.new_game(["nurgle", "tzeentch", "horned-rat"])
    dealt = {rules.new_game(players=3, seed=seed).seats for seed in range(30)}
    assert len(dealt) == 3
    assert all("slaanesh" in seats and "khorne" not in seats for seats in dealt)


@pytest.mark.parametrize(
    ("header", "applies"),
    [
        ('unless.horned-rat.cards = "morrslieb"', [True, True, False]),
        ('requires = "horned-rat"', [False, True, True]),
        ('conflicts = "horned-rat"', [True, False, False]),
        ('when.horned-rat.cards = "morrslieb"', [False, False, True]),
    ],
)
def test_14_a_data_file_applies_with_or_without_a_plugin_or_its_option(tmp_path, header, applies):
    fan = plugin("fan", data=f"[pack]\n{header}\n[patch.area.tilea]\nvalue = 9", folder=tmp_path)
    selections = [([fan], {}), ([fan, "horned-rat"], {}), ([fan, "horned-rat"], MORRSLIEB)]
    found = [meeplug.load("old-world", *each).content("area")["tilea"].value for each in selections]
    assert [value == 9 for value in found] == applies


def test_14_battle_cry_is_patched_only_where_morrslieb_has_not_removed_it(tmp_path):
    data = '[pack]\nunless.horned-rat.cards = "morrslieb"\n[patch.chaos-card.battle-cry]\ncost = 3'
    fan = plugin("fan", data=data, folder=tmp_path)
    for others in ([], ["horned-rat"]):
        assert (
            meeplug.load("old-world", [fan, *others]).content("chaos-card")["battle-cry"].cost == 3
        )
    rules = meeplug.load("old-world", [fan, "horned-rat"], MORRSLIEB)
    assert "battle-cry" not in rules.content("chaos-card")


def test_14_verify_doubts_a_data_file_that_waits_for_a_misspelt_plugin(tmp_path):
    data = '[pack]\nrequires = "horned-rats"\n[patch.area.tilea]\nvalue = 9'
    report = meeplug.testing.verify(
        "old-world", [plugin("fan", data=data, folder=tmp_path)], games=1
    )
    (finding,) = [each for each in report.findings if each.severity != "note"]
    assert "'horned-rats'" in finding.message
    assert "horned-rat'" in finding.message


def test_15_areas_are_added_linked_and_removed_in_play(fan):
    @hookimpl
    def spare_areas():
        return AreaKind(id="camp", title="Camp")

    @step
    def note(game):
        game.set_count(None, "changes", game.count(None, "changes") + 1)

    @hookimpl
    def map_changed():
        return note()

    @step
    def dig(game):
        game.add_area("camp", ["a"])
        game.link("a", "b", False)

    @step
    def collapse(game):
        game.remove_area("camp")

    laid = fan(
        spare_areas,
        note,
        map_changed,
        dig,
        collapse,
        data="[add.counter.changes]\nshared = true",
        game=HUNT,
        map=[["a", "b"]],
    )
    laid.set({"areas.a.figures.magenta": 1}).run(dig()).run("hunters.turn", "magenta")
    game = laid.game
    assert [action for action in game.decision.actions if "move" in action] == ["move to camp"]
    assert "move to camp" in game.rules.all_actions
    assert reopened(game, fan.plugin).area("camp").links == ("a",)
    laid.run(collapse())
    assert (list(game.areas), game.count(None, "changes")) == (["a", "b"], 3)


def test_15_tiles_are_laid_and_their_places_are_saved():
    game = town("trading")
    twin = reopened(game)
    assert list(twin.areas) == ["square", "green"]
    assert twin.area("green").position == (0, -1)
    assert "build north of fairground" in game.rules.all_actions


def test_15_a_campaign_changes_the_whole_map(fan):
    @step
    def travel_on(game):
        game.set_count(None, "won", 1)
        return vampire_hunters.start_hunt()

    @hookimpl
    def after_hunt(game):
        return None if game.count(None, "won") else travel_on()

    @hookimpl
    def hunt_played(game):
        return "manor" if game.count(None, "won") else None

    @hookimpl
    def spare_areas(rules):
        return rules.content("hunt")["manor"].areas()

    @hookimpl
    def must_be_cleared():
        return Set(False)

    things = (travel_on, after_hunt, hunt_played, spare_areas, must_be_cleared)
    laid = fan(*things, data="[add.counter.won]\nshared = true", game=HUNT, setup=True)
    for area in laid.game.areas:
        laid.set({f"areas.{area}.unexplored": False})
    laid.run("round-end.check").expect({"over": False, "areas.gate.figures.magenta": 1})
    assert "strongbox" in laid.game.areas
    assert "lychgate" not in laid.game.areas


def test_16_no_view_log_or_redeal_learns_a_sealed_bid_early():
    def after(bid):
        game = town("auction")
        assert game.decision.secret
        game.apply(f"choose number {bid}")
        return game

    low, high = after(3), after(150)
    assert hooks.highest_number(low.rules) == 150
    assert "choose number 150" in low.rules.all_actions
    for viewer in (None, "smith", "baker"):
        assert low.view(viewer) == high.view(viewer)
        assert low.redeal(viewer, 1).digest == high.redeal(viewer, 1).digest
    assert [line.text for line in low.log()] == [line.text for line in high.log()]
    assert low.redeal("miller", 1).digest != high.redeal("miller", 1).digest
    seen_by_bots = [Situation(game).sample() for game in (low, high)]
    assert seen_by_bots[0].digest == seen_by_bots[1].digest

    game = reopened(high)
    for _ in range(3):
        game.apply("choose number 4")
    assert "Miller bids 150 for the Green." in [line.text for line in game.log()]
    assert game.count("miller", "coins") == 0


def test_16_partners_see_each_others_hands_and_a_redeal_keeps_them():
    game = town("trading")
    assert hooks.teammates(game, "miller") == ("miller", "baker")
    assert len(shown(game, "baker", "miller")["cards"]) == 3
    assert shown(game, "smith", "miller")["cards"] is None
    for seed in range(10):
        assert game.redeal("baker", seed).pile("hand", "miller") == game.pile("hand", "miller")


def test_16_a_pile_that_only_one_seat_has(fan):
    game = fan(data='[add.pile.omens]\nowner = "nurgle"').game
    piles = {seat: list(view["piles"]) for seat, view in game.view(None)["seats"].items()}
    assert [seat for seat in piles if "omens" in piles[seat]] == ["nurgle"]


def test_16_a_seat_remembers_which_of_its_cards_was_stolen(fan):
    laid = fan().set({"seats.nurgle.hand": ["plague-aura", "influenza"]})
    game, stolen = laid.game, laid.game.pile("hand", "nurgle")[0]
    with game.editing():
        game.give_card(stolen, "khorne")

    def guesses(viewer):
        deals = [reopened(game, fan.plugin).redeal(viewer, seed) for seed in range(12)]
        return {deal.pile("hand", "khorne")[0].name for deal in deals}

    assert guesses("nurgle") == {stolen.name}
    assert len(guesses("tzeentch")) > 1


def poisoner(name, amount, folder):
    @frozen(kw_only=True)
    class Poison(Effect):
        """Gain VP."""

        def resolve(self, game, source):
            game.score(source.owner, amount)

    class Pray(ActionType):
        text, menu, pays = "pray", "summoning", "power"
        fields: ClassVar = {}

        def perform(self, game, seat, action):
            game.score(seat, amount * 10)

    data = f'[add.chaos-card.{name}-dose]\nowner = "khorne"\ncost = 0\neffects = ["poison"]'
    return plugin(name, Poison, Pray, data=data, folder=folder)


def test_17_two_strangers_use_the_same_names_for_an_effect_and_an_action(table, tmp_path):
    both = [poisoner("adder", 1, tmp_path), poisoner("viper", 2, tmp_path)]
    laid = table("old-world", ["khorne", "nurgle", "tzeentch"], both)
    laid.set({"seats.khorne.hand": ["adder-dose", "viper-dose"]}).run("summoning", "khorne")
    laid.do("play adder-dose to kislev").expect({"seats.khorne.vp": 1})
    laid.do("play viper-dose to kislev").expect({"seats.khorne.vp": 3})
    laid.do("pray (viper)").expect({"seats.khorne.vp": 23})
    reopened(laid.game, *both)

    card = '[add.chaos-card.mixed]\nowner = "khorne"\ncost = 0\neffects = ["%s"]'
    meeplug.load("old-world", [*both, meeplug.Pack(card % "viper:poison")])
    with pytest.raises(PackError, match=r"adder:poison.*viper:poison"):
        meeplug.load("old-world", [*both, meeplug.Pack(card % "poison")])


def test_figures_with_no_rank_act_as_heroes(fan):
    data = "[add.figure.knight]\ncost = 0\nattack = 0\ndefence = 2\nstrikes = true"
    laid = fan(data=data).set({"areas.kislev.figures": {"knight": 1, "leper": 2}})
    laid.run("end.heroes").expect({"areas.kislev.figures": {"knight": 1, "leper": 1}})


def test_a_move_between_regions_asks_move_limit_and_followers(fan):
    @hookimpl
    def move_limit(figure):
        return Set(0, rule="Bogged down") if figure.kind == "bloodthirster" else None

    @hookimpl
    def followers(game, origin):
        return [figure for figure in game.figures(origin) if figure.kind == "leper"]

    laid = fan(move_limit, followers)
    laid.set({"areas.kislev.figures": {"bloodthirster": 1, "bloodsworn": 1, "leper": 1}})
    laid.run("summoning", "khorne").refuse("summon bloodthirster from kislev to empire", "Bogged")
    laid.do("summon bloodsworn from kislev to empire")
    laid.expect({"areas.empire.figures": {"bloodsworn": 1, "leper": 1}})
