"""Cards that answer one another, as those of two authors might."""

import itertools

import pytest

import meeplug
import meeplug_old_world
import meeplug_vampire_hunters
from meeplug import positions

BOON = '{ effect = "until", effects = [{ effect = "adjust", number = "domination", add = 3 }] }'
ROB = '{ effect = "gain-vp", amount = 3, whose = "next" }'


def card(name, owner, effect, cost=0):
    return f'[add.chaos-card.{name}]\nowner = "{owner}"\ncost = {cost}\neffects = [{effect}]\n'


@pytest.fixture
def duel(table):
    """Khorne and Nurgle, who has 10 VP, each hold one card as the summoning begins."""

    def lay(khorne, nurgle, cost=0):
        pack = card("mine", "khorne", khorne) + card("yours", "nurgle", nurgle, cost)
        laid = table("old-world", ["khorne", "nurgle", "tzeentch"], [meeplug.Pack(pack)])
        laid.set({"seats.khorne": {"power": 6, "hand": ["mine"]}, "seats.tzeentch.power": 0})
        laid.set({"seats.nurgle": {"power": 6, "vp": 10, "hand": ["yours"]}})
        return laid.run("summoning")

    return lay


def test_an_interruption_that_discards_a_card_as_it_is_played_cancels_it(duel):
    cancel = 'then = [{ effect = "remove-cards", cards = "that" }]'
    nope = f'{{ effect = "interrupt", event = "card-played", by = "enemy", {cancel} }}'
    laid = duel('{ effect = "gain-vp", amount = 3 }', nope, cost=2)
    laid.do("play mine to kislev", "interrupt with yours")
    laid.expect({"seats.khorne.vp": 0, "seats.nurgle.power": 6})
    rules = laid.game.rules
    assert "without paying its cost" in rules.content("chaos-card")["yours"].describe(rules)


def test_an_interruption_can_wait_for_an_event_that_is_announced_only_on_demand(table):
    pack = """[[add.equipment.bell.effects]]
effect = "interrupt"
event = "clock-advanced"
in-play = true
once = "game"
then = [{ effect = "gain", counter = "kills", amount = 1 }]"""
    laid = table("vampire-hunters", ["magenta", "stephan"], [meeplug.Pack(pack)])
    laid.set({"areas.porch.figures.magenta": 1, "seats.magenta.equipment": ["bell"]})
    laid.run("round-end").do("interrupt with bell").expect({"seats.magenta.kills": 1})


@pytest.mark.parametrize(("again", "kislev", "tilea"), [("kislev", 3, 0), ("tilea", 0, 3)])
def test_what_a_card_had_set_going_does_not_return_with_it(duel, again, kislev, tilea):
    laid = duel('{ effect = "remove-cards", to = "hand" }', BOON)
    laid.do("summon bloodsworn to norsca", "play yours to kislev", "play mine to kislev")
    assert laid.game.log()[-1].text == "Khorne returns Yours to its owner's hand (Mine)."
    laid.do(f"play yours to {again}")
    laid.expect({"areas.kislev.domination.nurgle": kislev, "areas.tilea.domination.nurgle": tilea})


@pytest.mark.parametrize(("terms", "taken"), [("", 0), ("amount = 1,", 2), ('by = "enemy",', 3)])
def test_a_player_gets_only_what_the_other_has_really_lost(duel, terms, taken):
    laid = duel(ROB, f'{{ effect = "prevent", event = "lost", {terms} where = "anywhere" }}')
    laid.do("summon bloodsworn to norsca", "play yours to kislev", "play mine to kislev")
    laid.expect({"seats.khorne.vp": taken, "seats.nurgle.vp": 10 - taken})


def test_a_wording_is_dropped_beside_a_strangers_effects_whatever_the_files_are_called():
    patch = "[patch.chaos-card.blood-frenzy]\n"

    def wording(words, dice, header=""):
        packs = [
            meeplug.Pack(f'{header}{patch}wording = "Roll two."', f"{words}.toml"),
            meeplug.Pack(f"{patch}effects.1.dice = 5", f"{dice}.toml"),
        ]
        return meeplug.load("old-world", packs).content("chaos-card")["blood-frenzy"].wording

    assert [wording(*names) for names in itertools.permutations("az")] == ["", ""]
    assert wording("a", "z", '[pack]\nafter = ["z"]\n') == "Roll two."


PP = '{ effect = "gain-power", amount = -%d }'
REWARD = 'then = [{ effect = "gain-vp", amount = 3 }]'


@pytest.mark.parametrize(
    ("prices", "is_offered"),
    [
        ([PP % 2, PP % 3], True),
        ([PP % 3, PP % 3], False),
        (['"lose-figures"'], True),
        (['"lose-figures"'] * 2, False),
        (['"add-corruption"'], False),
        (['{ effect = "place-tokens", token = "hero" }'], False),
        (['{ effect = "place-tokens", token = "noble" }'], True),
    ],
)
def test_a_reward_is_offered_only_if_all_of_its_price_can_be_paid(duel, prices, is_offered):
    bar = '{ effect = "bar-tokens", token = ["corruption", "hero"] }'
    laid = duel(f'{{ effect = "do", pay = [{", ".join(prices)}], {REWARD} }}', bar)
    laid.do("summon bloodsworn to kislev", "play yours to kislev", "play mine to kislev")
    assert ("yes" in laid.game.decision.actions) == is_offered


@pytest.mark.parametrize(("cost", "is_offered"), [(3, True), (4, False)])
def test_an_actions_cost_and_its_price_come_out_of_one_purse(duel, cost, is_offered):
    laid = duel(f'{{ effect = "action", cost = {cost}, pay = [{PP % 3}], {REWARD} }}', "")
    actions = laid.do("play mine to kislev", "pass").game.decision.actions
    assert any("mine" in action for action in actions) == is_offered


def test_a_card_cannot_be_discarded_to_pay_for_its_own_interruption(duel):
    laid = duel("", f'{{ effect = "interrupt", pay = ["discard-cards"], {REWARD} }}')
    assert laid.game.decision.actions == ("do not interrupt",)


def test_tokens_that_have_an_owner_are_gathered_and_carried_like_others(table):
    pack = """[add.token.idol]
copies = 3
effects = [{ effect = "adjust", number = "domination", add = 1 }]
[add.upgrade.porter]
owner = "khorne"
effects = [{ effect = "carry-token", figure = "bloodsworn", token = "idol" }]
"""
    pack += card("raise", "khorne", '{ effect = "place-tokens", token = "idol" }')
    pack += card("call", "khorne", '{ effect = "gather-tokens", token = "idol" }')
    laid = table("old-world", ["khorne", "nurgle", "tzeentch"], [meeplug.Pack(pack)])
    laid.set({"seats.khorne": {"power": 6, "hand": ["raise", "call"], "upgrades": ["porter"]}})
    laid.set({"areas.kislev.figures.bloodsworn": 1, "areas.tilea.corruption.nurgle": 1})
    laid.set({"seats.nurgle.power": 0, "seats.tzeentch.power": 0}).run("summoning")
    laid.do("play raise to kislev", "summon bloodsworn from kislev to empire", "yes")
    assert laid.game.tokens("idol", "empire", "khorne") == 1
    assert laid.do("play call to norsca").game.tokens("idol", "tilea", "khorne") == 1


UNTIL = '{ effect = "until", effects = [{ effect = "adjust", number = "midnight", add = 1 }] }'
DYING = f'{{ effect = "when", event = "creature-slain", figures = "this", then = [{UNTIL}] }}'


@pytest.mark.parametrize(
    ("pack", "problem"),
    [
        (
            card("a", "khorne", f'{{ effect = "at", phase = "end.dials", {REWARD} }}'),
            "add a `stay`",
        ),
        (card("a", "khorne", '{ effect = "adjust", number = "dial-steps", add = 1 }'), "`stay`"),
        *[
            (card("a", "khorne", f'{{ effect = "adjust", number = "{name}", add = 1 }}'), "`stay`")
            for name in ("corruption-contribution", "vp-to-win", "hand-fill")
        ],
        *[
            (card("a", "khorne", f'{{ effect = "when", event = "{name}", {REWARD} }}'), "`stay`")
            for name in ("dial-advanced", "game-ending")
        ],
        (f"[add.old-world-card.a]\neffects = [{PP % 2}]", "the draw phase would undo"),
        (card("a", "khorne", '"copy-card", "copy-card"'), "only one `copy-card`"),
        (f"[patch.figure.ghoul]\nadd-effects = [{DYING}]", "will have gone"),
    ],
)
def test_a_card_that_could_not_do_what_it_says_is_refused(pack, problem):
    with pytest.raises(meeplug.PackError, match=problem):
        meeplug.load("vampire-hunters" if "ghoul" in pack else "old-world", [meeplug.Pack(pack)])


@pytest.mark.parametrize(
    "late",
    [
        '"stay", { effect = "adjust", number = "dial-steps", add = 1 }',
        f'{{ effect = "interrupt", phase = "end.dials", {REWARD} }}',
        f'{{ effect = "at", phase = "end.dials", ambush = true, {REWARD} }}',
    ],
)
def test_a_card_that_is_not_discarded_may_wait_for_the_end_of_the_round(late):
    rules = meeplug.load("old-world", [meeplug.Pack(card("a", "khorne", late))])
    assert "dial" in rules.content("chaos-card")["a"].describe(rules)


def test_a_card_may_wait_for_a_dial_that_another_card_turns_early(duel):
    reward = 'then = [{ effect = "gain-vp", amount = 2 }]'
    laid = duel(
        f'{{ effect = "when", event = "dial-advanced", by = "any", {reward} }}', '"advance-dial"'
    )
    laid.do("play mine to kislev", "play yours to kislev").expect({"seats.khorne.vp": 2})


@pytest.fixture
def hunt(table):
    """Magenta's Turn begins in A with one item. Stephan is in C, which is the far end."""

    def lay(effects, more="", **there):
        pack = meeplug.Pack(f"[add.equipment.gift]\neffects = [{effects}]\n{more}")
        row = [["a", "b"], ["b", "c"]]
        laid = table("vampire-hunters", ["magenta", "stephan"], ["vh-swarms", pack], map=row)
        laid.set({"areas.a": {"figures": {"magenta": 1, **there}, "awake": there}})
        laid.set({"areas.c.figures.stephan": 1, "seats.magenta.equipment": ["gift"]})
        return laid.run("hunters.turn", "magenta")

    return lay


def test_a_hunter_whom_a_card_moves_has_made_no_move(hunt):
    leap = '{ effect = "move-figures", figures = "you", to.with = "stephan" }'
    laid = hunt(leap, mist=1).do("move to b", "use gift")
    laid.expect({"areas.c.figures.magenta": 1, "areas.b.figures.mist": 1, "seats.magenta.moves": 1})


def test_an_item_goes_on_where_its_hunter_has_turned(hunt):
    fatal = '{ effect = "wound", figures = "you", wounds = 9 }'
    laid = hunt(f'{fatal}, {{ effect = "wound", figures = "brute" }}').set(
        {"areas.b.figures.brute": 1}
    )
    laid.do("move to b", "use gift").expect({"areas.b.wounds.brute": 1})


def test_an_attack_that_a_card_orders_heeds_surround(hunt):
    laid = hunt('{ effect = "attack-figures", figures = "brute" }', bats=1, brute=1).do("use gift")
    assert "attack_made" not in [event.name for event in laid.game.events()]


@pytest.mark.parametrize(("held", "area"), [("magenta", "A"), ("stephan", "C")])
def test_a_swap_is_prevented_whole(hunt, held, area):
    swap = '{ effect = "swap-figures", figures = "stephan", where = "anywhere", other = "you" }'
    hold = '{ effect = "prevent", event = "figure-left", figures = "you" }'
    laid = hunt(swap, f"[patch.figure.{held}]\nadd-effects = [{hold}]").do("use gift")
    laid.expect({"areas.a.figures.magenta": 1, "areas.c.figures.stephan": 1})
    assert f"would leave {area}," in "".join(line.text for line in laid.game.log())


def test_a_figure_with_a_counter_or_a_spent_ability_is_told_from_its_like(duel, hunt):
    laid = duel('{ effect = "add-counters", name = "rage", figures = "own" }', "")
    laid.do("summon bloodsworn to kislev", "pass", "play mine to kislev")
    laid.do("summon bloodsworn to kislev")
    assert "summon bloodsworn from kislev to empire #2" in laid.game.decision.actions
    hide = '{ effect = "prevent", event = "figure-wounded", figures = "this", once = "round" }'
    laid = hunt("", f"[patch.figure.brute]\nadd-effects = [{hide}]", brute=2)
    assert "attack brute in a #2" not in laid.game.decision.actions
    assert "attack brute in a #2" in laid.dice(4, 4).do("attack brute in a").game.decision.actions


@pytest.mark.parametrize(
    "price",
    [
        '{ effect = "remove-corruption", count = 2 }',
        '{ effect = "move-figures", count = 2, to = "nearby" }',
        '{ effect = "repeat", times = 2, then = ["lose-figures"] }',
    ],
)
@pytest.mark.parametrize("there", [1, 2])
def test_a_price_of_two_is_not_paid_with_one(duel, price, there):
    laid = duel(f'{{ effect = "do", pay = [{price}], {REWARD} }}', "")
    laid.set({"areas.kislev": {"figures.bloodsworn": there, "corruption.khorne": there}})
    assert ("yes" in laid.do("play mine to kislev").game.decision.actions) == (there == 2)


MARCH = '{ effect = "move-figures", count = 2, to = "nearby" }'


@pytest.mark.parametrize("march", [MARCH, f'{{ effect = "do", then = [{MARCH}] }}'])
def test_an_action_that_can_be_done_in_part_is_offered(duel, march):
    laid = duel(f'{{ effect = "action", then = [{march}] }}', "")
    laid.do("summon bloodsworn to kislev", "pass", "play mine to kislev")
    assert any("mine" in action for action in laid.game.decision.actions)


@pytest.mark.parametrize(
    "effect",
    [
        '{ effect = "kill-figures", where = "anywhere", figures = "cultist" }',
        '{ effect = "adjust", number = "cards-to-draw", add = 1 }',
        '{ effect = "counter-for-dominating" }',
        '{ effect = "opening-dice", where = "anywhere", dice = 1 }',
    ],
)
def test_an_old_world_card_has_no_pieces_or_numbers_of_its_own(effect):
    pack = meeplug.Pack(f'[add.old-world-card.omen]\ntype = "track"\neffects = [{effect}]')
    with pytest.raises(meeplug.PackError, match="belongs to no player"):
        meeplug.load("old-world", [pack])


def test_a_game_is_dealt_again_while_a_rival_orders_cards_of_which_some_are_alike(duel):
    look = 'pile = "deck", own = true, count = 3, bury = true, reorder = true'
    game = duel(f'{{ effect = "see-cards", {look} }}', "")
    game = game.set({"piles.khorne.deck": ["battle-cry", "blood-frenzy", "reborn-in-blood"] * 2})
    game = game.do("play mine to kislev").game
    for seed in range(20):
        assert game.redeal("nurgle", seed).decision.actions == ("yes", "no")


@pytest.mark.parametrize(("first", "vp"), [("bloodsworn", 3), ("bloodletter", 0)])
def test_there_is_no_reward_if_one_part_of_a_price_takes_what_the_next_needs(duel, first, vp):
    prices = '"lose-figures", { effect = "lose-figures", figures = "warrior" }'
    laid = duel(f'{{ effect = "do", pay = [{prices}], {REWARD} }}', "")
    laid.set({"areas.kislev.figures": {"bloodsworn": 1, "bloodletter": 1}})
    laid.do("play mine to kislev", "yes", f"remove {first} from kislev")
    laid.expect({"seats.khorne.vp": vp})


@pytest.mark.parametrize(("amount", "actions"), [(2, 5), (-1, 2), (-9, None)])
def test_actions_that_change_outside_a_turn_count_in_the_next_and_no_other(hunt, amount, actions):
    gain = f'{{ effect = "gain", counter = "actions-left", amount = {amount} }}'
    laid = hunt(f'{{ effect = "for-players", whose = "enemy", then = [{gain}] }}')
    laid.do("use gift", "end turn").expect({"seats.stephan.actions-left": 0})
    assert f"Stephan will have {abs(amount)} " in " ".join(line.text for line in laid.game.log())
    laid.run("hunters.turn", "stephan").expect({"seats.stephan.actions-left": actions or 0})
    laid.run("hunters.turn", "stephan").expect({"seats.stephan.actions-left": 3})


def test_a_hunters_last_action_can_still_gain_them_one_at_once(hunt):
    laid = hunt('{ effect = "gain", counter = "actions-left", amount = 1 }')
    laid.do("move to b", "move to a", "use gift").expect({"seats.magenta.actions-left": 1})


def test_an_item_that_is_put_down_serves_nobody_and_is_kept_in_a_position(hunt):
    drop = '{ effect = "action", then = [{ effect = "move-card", to = "here" }] }'
    laid = hunt(f'{{ effect = "armour", amount = 2 }}, {drop}')
    health = meeplug_vampire_hunters.hooks.health
    before = health(laid.game, laid.game.figures("a")[0])
    laid.do("perform gift")
    assert health(laid.game, laid.game.figures("a")[0]) == before - 2
    position = positions.write(laid.game)
    assert "unchecked" not in position
    assert [card.name for card in positions.build(laid.game.rules, position).cards("a")] == ["gift"]


def test_each_player_has_their_own_once(duel):
    once = '{ effect = "do", once = "round", then = [{ effect = "gain-vp", amount = 1 }] }'
    each = f'{{ effect = "for-players", then = [{once}] }}'
    laid = duel(f'{{ effect = "repeat", times = 2, then = [{each}] }}', BOON)
    laid.do("play mine to kislev")
    laid.expect({"seats.khorne.vp": 1, "seats.nurgle.vp": 11, "seats.tzeentch.vp": 1})


def test_a_card_that_is_moved_away_no_longer_holds_its_figures(table):
    shove = '{ effect = "move-card", to = { named = ["norsca"] } }'
    flee = f'{{ effect = "when", event = "card-played", by = "enemy", then = [{shove}] }}'
    hold = '{ effect = "hold-figures", figures = "enemy" }'
    pack = card("mine", "khorne", f"{hold}, {flee}") + card("yours", "nurgle", BOON)
    laid = table("old-world", ["khorne", "nurgle", "tzeentch"], ["horned-rat", meeplug.Pack(pack)])
    laid.set({"seats.khorne": {"power": 6, "hand": ["mine"]}, "seats.tzeentch.power": 0})
    laid.set({"seats.nurgle": {"power": 6, "hand": ["yours"]}, "areas.kislev.figures.leper": 1})
    laid.run("summoning").do("play mine to kislev")
    (leper,) = laid.game.figures("kislev")
    assert not meeplug_old_world.hooks.may_leave(laid.game, leper)
    laid.do("play yours to kislev")
    assert [each.name for each in laid.game.cards("norsca")] == ["mine"]
    assert meeplug_old_world.hooks.may_leave(laid.game, leper)


def on_a_seat(table, effect):
    pack = (
        f"[patch.seat.khorne]\neffects = [{effect}]\n" + card("mine", "khorne", "") + "copies = 5"
    )
    laid = table("old-world", ["khorne", "nurgle", "tzeentch"], ["horned-rat", meeplug.Pack(pack)])
    laid.set({"seats.khorne": {"power": 6, "hand": ["mine"] * 5}})
    return laid.set({"seats.nurgle.power": 0, "seats.tzeentch.power": 0}).run("summoning")


def test_a_seat_may_play_over_a_card_once_a_round(table):
    laid = on_a_seat(table, '"play-over"').do(*["play mine to kislev"] * 3)
    assert len(laid.game.cards("kislev")) == 2
    assert laid.game.why_not("play mine to kislev")


def test_a_seat_may_summon_each_figure_for_free_once_a_round(table):
    laid = on_a_seat(table, '{ effect = "free-where-absent", figure = "bloodsworn" }')
    laid.do("summon bloodsworn to kislev").expect({"seats.khorne.power": 6})
    laid.do("summon bloodsworn from kislev to empire").expect({"seats.khorne.power": 5})


def test_a_lasting_effect_for_each_player_is_worded_as_a_sentence():
    more = '{ effect = "adjust", number = "attack", where = "anywhere", add = 1 }'
    until = f'{{ effect = "until", end = "game", effects = [{more}] }}'
    each = f'{{ effect = "for-players", then = [{until}] }}'
    pack = meeplug.Pack(f'[add.old-world-card.x]\ntype = "track"\neffects = [{each}]')
    rules = meeplug.load("old-world", [pack])
    assert "For each player: from now on," in rules.content("old-world-card")["x"].describe(rules)


def test_a_plugin_hears_of_actions_that_are_put_off(table):
    heard = []

    class Ears:
        manifest = meeplug.Manifest(id="ears", title="Ears", game="vampire-hunters")

        @meeplug.hookimpl(specname="actions_deferred")
        def listen(self, event):
            heard.append((event.seat, event.amount))

    gain = '{ effect = "gain", counter = "actions-left", amount = 1 }'
    after = f'{{ effect = "at", phase = "turn", moment = "end", then = [{gain}] }}'
    pack = meeplug.Pack(f"[add.equipment.gift]\neffects = [{after}]")
    laid = table("vampire-hunters", ["magenta"], [Ears(), pack])
    laid.set({"areas.porch.figures.magenta": 1, "seats.magenta.equipment": ["gift"]})
    laid.run("hunters.turn", "magenta").do("end turn")
    assert heard == [("magenta", 1)]
    taken = [each["seat"] for each in laid.game.view()["gauges"] if each["label"] == "Turn taken"]
    assert taken == ["magenta"]


def test_a_window_tells_where_its_event_took_place(duel):
    spite = '{ effect = "interrupt", event = "figure-summoned", then = ["draw-cards"] }'
    laid = duel(BOON, spite)
    laid.game.apply("summon bloodsworn to norsca")
    assert (laid.game.decision.moment, laid.game.decision.area) == ("figure_summoned", "norsca")


def test_playing_an_interruption_into_a_region_has_a_warning(duel):
    game = (
        duel('{ effect = "interrupt", then = ["draw-cards"] }', BOON).do("pass").allow("pass").game
    )
    assert not game.offer("play yours to kislev").warnings
    game = (
        duel(BOON, '{ effect = "interrupt", then = ["draw-cards"] }').do("pass").allow("pass").game
    )
    assert "only from the hand" in game.offer("play yours to kislev").warnings[0]


def test_an_expansion_whose_hook_has_a_name_of_the_kits_is_the_one_to_blame():
    class Mine:
        manifest = meeplug.Manifest(id="mine", title="Mine", game="old-world")

        @staticmethod
        @meeplug.hookspec.react()
        def bid_made(game, event):
            """A seat has bid."""

    with pytest.raises(meeplug.PluginError, match=r"'mine'.*'bid_made' is already defined"):
        meeplug.load("old-world", [Mine()])


def test_a_figure_that_a_rival_controls_is_refused_in_that_cards_name(table):
    laid = table("old-world", ["khorne", "nurgle", "slaanesh"])
    laid.set({"areas.kislev.figures.bloodsworn": 1})
    laid.set({"seats.slaanesh": {"power": 2, "hand": ["soporific-musk"]}})
    laid.run("summoning", "slaanesh").do("play soporific-musk to kislev")
    laid.set({"seats.khorne.power": 3}).run("summoning", "khorne")
    (refusal, *_) = laid.game.why_not("summon bloodsworn from kislev to empire")
    assert "Soporific Musk" in str(refusal)


def test_a_hunter_who_has_turned_does_not_pass_for_unhurt(table):
    laid = table("vampire-hunters", ["magenta", "stephan", "greta"], map=[["a", "b"]])
    laid.set({"areas.a": {"figures": {"magenta": 1, "brute": 2}, "awake": {"brute": 2}}})
    laid.set({"areas.b.figures.stephan": 1, "day-deck": ["shuffling-feet"]})
    laid.dice(*[6] * 6).run("hunters.activation", "magenta")
    assert laid.get("areas.a.figures.magenta") == 0
    assert laid.get("seats.magenta.wounds") > 0


def test_a_warning_counts_the_figures_that_will_follow(table):
    laid = table("vampire-hunters", ["magenta"], ["vh-swarms"], map=[["a", "b"]])
    laid.set({"areas.a.figures": {"magenta": 1, "bats": 2}}).run("hunters.turn", "magenta")
    assert laid.game.offer("move to b").warnings == ("Swarm of Bats (2) will go along (Follow)",)


def test_a_trigger_on_the_event_that_ends_it_fires_that_once(hunt):
    attack, heal = 'event = "attack-made", by = "you"', '{ effect = "heal", figures = "you" }'
    trigger = f'{{ effect = "when", {attack}, then = [{heal}] }}'
    until = f'{{ effect = "until", next = {{ {attack} }}, effects = [{trigger}] }}'
    laid = hunt(f'{{ effect = "action", then = [{until}] }}', brute=1)
    laid.set({"seats.magenta.wounds": 3}).do("perform gift")
    for _ in range(2):
        laid.dice(1, 1).do("attack brute in a")
        healed = [e for e in laid.game.events() if e.name == "figure_wounded" and e.amount < 0]
        assert len(healed) == 1
    rules = laid.game.rules
    assert "1 Action. If you do, after" in rules.content("equipment")["gift"].describe(rules)


@pytest.mark.parametrize(("number", "what"), [("nightfall", "Day"), ("midnight", "Hunt")])
def test_two_numbers_of_one_noun_are_told_apart(hunt, number, what):
    test = f'if = {{ count.counter = "clock", fewer-than.number = "{number}" }}'
    rules = hunt(f'{{ effect = "do", {test}, then = ["second-wind"] }}').game.rules
    assert f"Rounds that the {what} lasts" in rules.content("equipment")["gift"].describe(rules)


def text_of(laid, name):
    return laid.game.rules.content("chaos-card")[name].describe(laid.game.rules)


def test_a_card_is_taken_from_a_rival_for_good(duel):
    laid = duel('"take-cards"', BOON).set({"seats.tzeentch.hand": []}).do("play mine to kislev")
    assert [(c.name, c.owner) for c in laid.game.pile("hand", "khorne")] == [("yours", "khorne")]
    assert text_of(laid, "mine") == "Take 1 random card from a rival's hand for good."


def test_a_card_is_recovered_from_the_discards(duel):
    laid = duel('"recover-cards"', BOON).set({"piles.khorne.discard": ["battle-cry"]})
    laid.do("play mine to kislev", "choose card battle-cry")
    laid.expect({"seats.khorne.hand": ["battle-cry"], "piles.khorne.discard": []})
    assert text_of(laid, "mine") == "Take 1 card from your discards into your hand."


def test_tokens_are_taken_to_keep(duel):
    laid = duel('{ effect = "hold-tokens", token = "warpstone", amount = 2 }', BOON)
    assert laid.do("play mine to kislev").game.tokens("warpstone", None, "khorne") == 2
    assert text_of(laid, "mine") == "Take 2 Warpstone tokens to keep."


TOUGH = '{ effect = "adjust", number = "defence", add = 1, figures = "%s" }'


@pytest.mark.parametrize(
    ("mine", "defence", "words"),
    [
        (f'{{ effect = "grant", figures = "own", effects = [{TOUGH % "this"}] }}', 2, "has: "),
        (
            f'{{ effect = "while", if.count.figures = "own", effects = [{TOUGH % "own"}] }}',
            2,
            "While",
        ),
        (
            f'{{ effect = "while", if.count.figures = "enemy", effects = [{TOUGH % "own"}] }}',
            1,
            "While",
        ),
        (f'{TOUGH % "own"}, {{ effect = "ignore", named = "adjust" }}', 1, "ignore"),
    ],
)
def test_a_lasting_effect_is_granted_made_conditional_or_ignored(duel, mine, defence, words):
    laid = duel(mine, BOON).set({"areas.kislev.figures.bloodsworn": 1}).do("play mine to kislev")
    assert laid.game.explain("defence", figure="bloodsworn").value == defence
    assert words in text_of(laid, "mine")
