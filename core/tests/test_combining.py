"""The laws by which the rules and names of strangers' expansions combine."""

import itertools
import pickle
import random
import re
from typing import ClassVar

import pytest
from attrs import field, frozen, make_class

import meeplug
from meeplug import (
    Add,
    AtLeast,
    AtMost,
    CardKind,
    Cost,
    Instead,
    Multiply,
    Option,
    Pack,
    PackError,
    Phase,
    PluginError,
    SelectionError,
    Set,
    Transform,
    ask,
    hookimpl,
    hooks,
    hookspec,
    proceed,
    step,
)


def answering(hook, function, rule=""):
    """Marks a lambda, which must be a new one each time."""
    function.__name__ = hook
    return hookimpl(rule=rule)(function)


@step
def gain(game, seat, amount, counter="vp"):
    game.score(seat, amount, counter)


def vp(game):
    return game.count("red", "vp"), game.count("blue", "vp")


# Numbers


@pytest.mark.parametrize(
    ("changes", "value"),
    [
        ([Multiply(2), Add(1), Set(3)], 8),
        ([Transform(lambda n: n // 2), Multiply(3), Set(3)], 4),
        ([AtMost(5), Multiply(2), Set(3)], 5),
        ([AtLeast(2), Transform(lambda n: 0), Set(3)], 2),
        ([Multiply(0.5), Set(3)], 1),
        ([Multiply(0.29), Set(100)], 29),
    ],
)
def test_adjustments_apply_by_layer_in_any_order_of_plugins(load, plugin, hill, changes, value):
    def giving(change):
        return answering("strength", lambda: change)

    for order in itertools.permutations(changes):
        rules = load(*[plugin(f"p{n}", giving(change)) for n, change in enumerate(order)])
        game = rules.new_game(strict=True)
        assert hill.strength(game, "hill", "red") == value
        explanation = game.explain("strength", area="hill", seat="red")
        assert sum(part.value for part in explanation.parts) == value


def test_a_transform_says_what_it_did(start):
    game = start(answering("strength", lambda: Transform(lambda n: n + 7), "Seven"))
    (answer,) = game.explain("strength", area="hill", seat="red").answers
    assert answer.to_json()["text"] == "Seven, from Extra: changes it to 7"


@pytest.mark.parametrize("change", [Transform(lambda n: n / 2), Transform(lambda n: 1 // n)])
def test_a_transform_that_goes_wrong_is_blamed(start, hill, change):
    with pytest.raises(PluginError, match="'extra' failed in strength"):
        hill.strength(start(answering("strength", lambda: change)), "hill", "red")


@pytest.mark.parametrize(("change", "is_legal"), [(Multiply(2), False), (Multiply(1.5), True)])
def test_a_price_can_be_multiplied(empty, find, change, is_legal):
    laid = empty(answering("action_costs", lambda: Cost(change, action="play")))
    with laid.game.editing():
        laid.game.put(find(laid.game, "red", "pickpocket"), "hand", "red")
    laid.run("turns", "red")
    assert ("play pickpocket to hill" in laid.game.decision.actions) is is_legal


# Replacements


def changing(name, plugin, change):
    def intercept(event):
        is_vp = event.name == "scored" and event.what == "vp"
        return Instead(change(event)) if is_vp else None

    return plugin(name, intercept, gain)


def test_each_replacement_has_one_chance_and_the_last_goes_first(empty, plugin):
    double = changing("a", plugin, lambda event: proceed(event, event.amount * 2))
    less = changing("b", plugin, lambda event: proceed(event, event.amount - 1))
    fee = changing("c", plugin, lambda event: gain(event.seat, 5))
    assert vp(empty(double, less).run(gain("red", 3)).game) == (4, 0)
    assert vp(empty(fee).run(gain("red", 3)).game) == (5, 0)
    assert vp(empty(double, less, fee).run([gain("red", 3), gain("blue", 1)]).game) == (8, 8)


def test_a_replacement_has_a_new_chance_at_what_a_trigger_does(empty, plugin):
    double = changing("a", plugin, lambda event: proceed(event, event.amount * 2))
    envy = plugin(
        "b", answering("scored", lambda event: gain("blue", 1) if event.seat == "red" else None)
    )
    assert vp(empty(double, envy).run(gain("red", 3)).game) == (6, 2)


def test_who_has_had_a_chance_is_kept_in_a_save_and_in_a_copy(empty, plugin, hill):
    double = changing("a", plugin, lambda event: proceed(event, event.amount * 2))
    asking = changing(
        "b", plugin, lambda event: ask.yes_no("red", "5?", gain("red", 5), proceed(event))
    )
    game = empty(double, asking).run(gain("red", 3)).game
    for answer, total in (("yes", 10), ("no", 6)):
        for twin in (
            game.copy(),
            meeplug.loads(meeplug.dumps(game), plugins=[hill, double, asking]),
        ):
            twin.apply(answer)
            assert (vp(twin), twin.decision) == ((total, 0), None)


def test_a_change_that_was_put_off_is_not_intercepted_again(empty, plugin):
    never = changing("a", plugin, lambda event: gain("red", 1, "coins"))
    event = meeplug.Event("scored", seat="red", what="vp", amount=2)
    assert vp(empty(never).run(proceed(event)).game) == (2, 0)


def test_a_verb_says_what_was_left_for_it_to_do(empty):
    told = []

    def intercept(event):
        more = event.amount * 9 if event.name.startswith(("tokens", "scored", "figure_w")) else None
        return Instead(proceed(event, more))

    @step
    def do_all(game):
        hound = game.move(game.place("hound", "camp"), "hill")
        told.extend(
            [hound.area, game.wound(hound, 1).wounds, game.score("red", 2), len(game.draw("red"))]
        )
        told.extend([game.add_tokens("flag", "hill"), game.move_tokens("flag", "hill", "camp")])
        told.extend([game.remove_tokens("flag", "camp"), game.score("red", -3)])

    game = empty(hookimpl(rule="Ninefold")(intercept), do_all).run(do_all()).game
    assert told == ["hill", 9, 18, 1, 4, 4, 4, -18]
    assert "Red would gain 2 VP, but Ninefold applies." in [line.text for line in game.log()]


def test_two_rules_can_wrap_one_step(empty, plugin):
    def wrapping(name, *before):
        def replace_step(step):
            is_ours = step.name == "gain" and step.arguments["seat"] == "red"
            return Instead(*before, step) if is_ours else None

        return plugin(name, replace_step, gain)

    game = (
        empty(wrapping("a", gain("blue", 1)), wrapping("b", gain("blue", 2)))
        .run(gain("red", 3))
        .game
    )
    assert [event.amount for event in game.events(hooks.scored)] == [2, 1, 3]


# Loops


def envious(name, seat, plugin, then=None):
    def scored(event):
        return (then or gain)(seat, 1) if event.seat != seat and event.what == "vp" else None

    return plugin(name, hookimpl(rule=name.title())(scored), gain)


def test_a_loop_is_cut_after_each_rule_has_acted_once(empty, plugin):
    heard = []

    @hookimpl
    def loop_cut(event):
        heard.append(event.what)

    bystander = answering(
        "scored", lambda event: gain("red", 1, "coins") if event.what == "vp" else None
    )
    pair = envious("tithe", "red", plugin), envious("envy", "blue", plugin)
    laid = empty(*pair, bystander, loop_cut).run([gain("red", 3), gain("red", 3)])
    assert vp(laid.game) == (8, 2)
    assert laid.game.count("red", "coins") == 6
    assert heard == ["Envy and Tithe"] * 2
    assert "A loop that would never end is cut short: Envy and Tithe." in [
        line.text for line in laid.game.log()
    ]


def test_a_loop_that_ends_by_itself_is_not_cut(empty, plugin):
    climb = answering("scored", lambda game: gain("red", 1) if vp(game)[0] < 300 else None)
    game = empty(climb, gain).run(gain("red", 1)).game
    assert (vp(game), game.events(hooks.loop_cut)) == ((300, 0), [])


def test_a_loop_is_not_cut_for_another_that_it_leads_to(empty, plugin):
    def scored(game, event):
        if event.what == "coins":
            return gain("red", 1, "coins" if game.count("red", "coins") < 5 else "vp")

    pair = envious("tithe", "red", plugin), envious("envy", "blue", plugin)
    game = empty(*pair, scored).run(gain("red", 1, "coins")).game
    assert (game.count("red", "coins"), vp(game)) == (5, (2, 1))


def test_many_rules_in_one_loop_do_not_multiply(empty, plugin):
    many = [envious(f"p{n}", ("red", "blue")[n % 2], plugin) for n in range(8)]
    assert max(vp(empty(*many).run(gain("red", 1)).game)) < 30


@pytest.mark.parametrize("has_way_out", [True, False])
def test_a_loop_of_choices_is_cut_only_if_none_leads_out(empty, plugin, has_way_out):
    def choice(seat, amount):
        return ask.yes_no(seat, "More?", gain(seat, 2), None if has_way_out else gain(seat, 1))

    pair = envious("tithe", "red", plugin, choice), envious("envy", "blue", plugin, choice)
    game = empty(*pair).run(gain("red", 1)).game
    while game.decision and game.decisions < 10:
        game.apply("yes")
    assert game.decisions == (10 if has_way_out else 2)


# The end


def test_every_finish_asks_winners(start, play_on):
    def winners(game, ending, contenders):
        return Set(
            [seat for seat in game.seats if seat not in contenders and ending == "night falls"]
        )

    game = play_on(start(hookimpl(rule="Upset")(winners)))
    usual, upset = play_on(start()).result, game.result
    assert game.log()[-2].text == "Upset has a say in who wins."
    assert {*upset.winners} == {"red", "blue"} - {*usual.winners}
    assert len(upset.winners) == 1


def test_a_finish_that_comes_too_late_is_an_error(start, play_on):
    @step
    def usurp(game):
        game.finish(["red"], "a coup")

    with pytest.raises(PluginError, match=r"'extra'.*over already.*`winners`"):
        play_on(start(answering("game_ended", lambda: usurp()), usurp))


# Keys


def with_keys(hill, name, **keys):
    fields = {key: field(default=value, type=type(value)) for key, value in keys.items()}
    kind = make_class(name, fields, bases=(hill.Trick,), frozen=True, slots=True, kw_only=True)
    kind.__annotations__ = {key: type(value) for key, value in keys.items()}
    return kind


def test_a_card_has_the_keys_methods_and_checks_of_every_plugin(load, plugin, hill):
    @frozen(kw_only=True)
    class Hot(hill.Trick):
        heat: int = 0

        def describe(self, rules):
            return f"{super().describe(rules)} Heat {self.heat}."

        def check(self, rules):
            return ["too hot"] * (self.heat > 5)

    @frozen(kw_only=True)
    class Loud(hill.Trick):
        noise: int = 0

        def describe(self, rules):
            return f"{super().describe(rules)} Noise {self.noise}."

        def check(self, rules):
            return ["too loud"] * (self.noise > 5)

    both = plugin("a", Hot), plugin("b", Loud), plugin("c", with_keys(hill, "Also", heat=0))
    rules = load(*both, "[patch.trick.war-cry]\nheat = 1\nnoise = 2")
    card = rules.content(Hot)["war-cry"]
    assert isinstance(card, Hot)
    assert isinstance(card, Loud)
    assert card.describe(rules) == "+2 strength here. Heat 1. Noise 2."
    with pytest.raises(PackError, match=r"too hot.*\n.*too loud"):
        load(*both, "[patch.trick.war-cry]\nheat = 9\nnoise = 9")


def test_two_meanings_for_one_key_or_kind_are_refused(load, plugin, hill):
    keys = [with_keys(hill, "A", heat=0), with_keys(hill, "B", x=1), with_keys(hill, "C", heat="")]
    with pytest.raises(SelectionError, match="'a' and 'c' each have a different trick key 'heat'"):
        load(*map(plugin, "abc", keys, strict=True))

    def relic():
        @frozen(kw_only=True)
        class Relic(CardKind):
            kind: ClassVar[str] = "relic"

        return Relic

    with pytest.raises(SelectionError, match="'a' and 'b' each have a different kind") as refused:
        load(plugin("a", relic()), plugin("b", relic()))
    assert str(pickle.loads(pickle.dumps(refused.value))) == str(refused.value)


# Names


@pytest.fixture
def with_data(plugin, tmp_path):
    def make(name, text, *parts, **manifest):
        (file := tmp_path / f"{name}-{abs(hash(text))}.toml").write_text(text)
        return plugin(name, *parts, data=[str(file)], **manifest)

    return make


def test_equal_components_are_one(load, with_data):
    purple = "[add.token.purple]\ncopies = 5"
    rules = load(with_data("a", purple), with_data("b", purple), Pack(purple, "c.toml"))
    assert [(t.id, t.copies) for t in rules.content("token").values()] == [
        ("flag", 4),
        ("purple", 5),
    ]


def test_two_plugins_different_components_are_refused_with_the_choice(load, with_data):
    with pytest.raises(SelectionError, match=r"'a' and 'b' .* token 'purple', so leave one"):
        load(with_data("a", "[add.token.purple]"), with_data("b", "[add.token.purple]\ncopies = 5"))


KNIGHTS = """
[add.seat.purple]
order = {order}
[add.figure.knight]
owner = "purple"
[add.area.keep]
links = ["moat"]
title = "Keep {order}"
[add.area.moat]
links = ["camp", "keep"]
"""


def test_a_packs_clashing_ids_are_qualified_with_all_that_refers_to_them(load, hill):
    a, b = Pack(KNIGHTS.format(order=4), "a.toml"), Pack(KNIGHTS.format(order=5), "b.toml")
    addon = Pack('[pack]\nrequires = ["b"]\n[patch.figure.knight]\ncopies = 7', "c.toml")
    rules = load(addon, b, a)
    assert [(s, rules.title(s)) for s in rules.seats[3:]] == [
        ("purple", "Purple"),
        ("b-purple", "B Purple"),
    ]
    knights = {
        f.id: (f.owner, f.copies) for f in rules.content("figure").values() if "knight" in f.id
    }
    assert knights == {"knight": ("purple", 1), "b-knight": ("b-purple", 7)}
    assert rules.areas["b-moat"].links == ("camp", "b-keep")
    game = rules.new_game(["red", "purple", "b-purple"])
    assert meeplug.loads(meeplug.dumps(game), plugins=[hill]).digest == game.digest


def test_a_renamed_entry_can_be_told_from_its_rival(load, with_data):
    token = '[add.token.purple]\ntitle = "Rot"\ncopies = {}'
    rules = load(with_data("a", token.format(1)), Pack(token.format(2), "mine.toml"))
    assert (rules.title("purple"), rules.title("mine-purple")) == ("Rot", "Rot (Mine)")


def test_an_entry_that_one_builds_on_is_not_a_strangers(load, with_data):
    for pack in ("[add.token.flag]", '[pack]\nrequires = ["a"]\n[add.token.purple]\ncopies = 2'):
        with pytest.raises(PackError, match="already has it"):
            load(with_data("a", "[add.token.purple]"), pack)


LEVELLED = """
from meeplug import Add, Manifest, Option, hookimpl
level = Option("level", {1})
manifest = Manifest(id="{0}", title="{0}", game="hill", options=[level], data=["{0}.toml"])

@hookimpl
def strength(game):
    return Add(game.rules.options["level"] + game.rules.options.get("level"))
"""


def test_each_plugin_reads_its_own_option_of_a_shared_name(hill, tmp_path):
    for name, default in (("a", 1), ("b", 100)):
        (tmp_path / f"{name}.py").write_text(LEVELLED.format(name, default))
        (tmp_path / f"{name}.toml").write_text(f"[pack]\nwhen.level = 2\n[add.token.{name}]")
    a, b = tmp_path / "a.py", tmp_path / "b.py"
    rules = meeplug.load(hill, [a, b], {"a.level": 2})
    assert dict(rules.options) == {"a-level": 2, "b-level": 100, "rounds": 3}
    assert list(rules.content("token")) == ["flag", "a"]
    assert meeplug.packs.export(rules)["pack"]["when"] == {"a-level": 2, "b-level": 100}
    game = meeplug.loads(meeplug.dumps(rules.new_game()), plugins=[hill, a, b])
    assert hill.strength(game, "hill", "red") == 204
    assert meeplug.load(meeplug.load(hill, [a], {"level": 2}), [b]) is rules
    with pytest.raises(SelectionError, match="write a-level or b-level"):
        meeplug.load(hill, [a, b], {"level": 2})


def omen(line):
    @hookspec.react(line)
    def omen_seen(game, event):
        """An omen."""

    return omen_seen


def test_an_event_that_is_declared_alike_is_shared(load, plugin):
    assert "omen_seen" in load(plugin("a", omen("Omen.")), plugin("b", omen("Omen."))).hooks
    with pytest.raises(SelectionError, match="'a' and 'b' each have a different hook 'omen_seen'"):
        load(plugin("a", omen("Omen.")), plugin("b", omen("Another.")))


@step
def pay_tithe(game, seat):
    game.score(seat, 1)


def tithe(name, plugin, **place):
    return plugin(
        name, answering("phases", lambda: Phase("end.tithe", pay_tithe, **place)), pay_tithe
    )


def test_a_phase_in_one_place_is_shared(empty, load, plugin):
    assert vp(empty(tithe("a", plugin), tithe("b", plugin)).run("end.tithe").game) == (2, 2)
    with pytest.raises(
        SelectionError, match=r"'a' and 'b' each have a different phase 'end\.tithe'"
    ):
        load(tithe("a", plugin), tithe("b", plugin, before="end.score"))


# All of it, at random


def random_expansion(name, chance, hill, plugin, with_data):
    """A pack or a plugin, of a few ideas that strangers might well both have."""
    data = ""
    if chance.random() < 0.4:
        data += (
            f"[add.token.{chance.choice(['purple', 'ash'])}]\ncopies = {chance.choice([1, 1, 2])}\n"
        )
    if chance.random() < 0.3:
        data += f"[add.trick.ambush]\ncost = {chance.choice([1, 2])}\neffects = ['rally']\n"
    if chance.random() < 0.2:
        data += f"[patch.trick.fog]\ncost = {chance.choice([1, 1, 2])}\n"
    if chance.random() < 0.3:
        return Pack(f"{data}[add.token.{name}]", f"{name}.toml")
    n, seat = chance.choice([1, 2, 3]), chance.choice(["red", "blue"])
    change = chance.choice(
        [Set(n), Add(n), Multiply(n), Transform(lambda v: v // n), AtLeast(n), AtMost(n)]
    )
    then = chance.choice([lambda e: proceed(e, e.amount * n), lambda e: gain(e.seat, n)])
    ideas = [
        answering("strength", lambda: change, f"Rule of {name}"),
        answering(
            "intercept", lambda event: Instead(then(event)) if event.name == "scored" else None
        ),
        answering("scored", lambda event: gain(seat, n) if event.seat != seat else None),
        answering(
            "phases", lambda: Phase("end.tithe", pay_tithe, before="end.check" if n > 1 else "")
        ),
        answering("winners", lambda: AtLeast([seat])),
        with_keys(
            hill, "Keyed", **{chance.choice(["heat", "noise", "weight"]): chance.choice([0, 0, 1])}
        ),
        omen(chance.choice(["Omen.", "Omen.", "Portent."])),
    ]
    parts = [idea for idea in ideas if chance.random() < (0.8 if idea is ideas[0] else 0.35)]
    options = [Option("level", n)] if chance.random() < 0.4 else []
    return with_data(name, f"{data}[add.token.{name}]", *parts, gain, pay_tithe, options=options)


def rules_heard(rules):
    game = rules.new_game(["red", "blue"], seed=1)
    return {a.rule for a in game.explain("strength", area="hill", seat="red").answers}


def test_random_strangers_combine_or_are_refused_by_name(load, hill, plugin, with_data, play_on):
    loaded = refused = 0
    for seed in range(150):
        chance = random.Random(seed)
        names = chance.sample(["ash", "birch", "cedar", "elm", "fir", "oak"], chance.randint(2, 6))
        made = {f"{n}s": random_expansion(f"{n}s", chance, hill, plugin, with_data) for n in names}
        shuffled = chance.sample(list(made.values()), len(made))
        try:
            rules = load(*made.values())
        except (SelectionError, PackError) as error:
            message = str(error)
        else:
            loaded += 1
            alone = set().union(*(rules_heard(load(each)) for each in made.values()))
            assert rules_heard(rules) == alone, seed
            meeplug._load._build.cache_clear()
            meeplug._load._scanned.cache_clear()
            games = [
                play_on(r.new_game(["red", "blue"], seed=seed)) for r in (rules, load(*shuffled))
            ]
            assert games[0].result, seed
            assert games[0].digest == games[1].digest, seed
            continue
        refused += 1
        with pytest.raises(meeplug.MeeplugError) as again:
            load(*shuffled)
        assert str(again.value) == message, seed
        first_line = message.partition("\n")[0]
        named = [made[name] for name in made if re.search(f"['\"]{name}['\"]", first_line)]
        assert len(named) == 2, (seed, message)
        with pytest.raises((SelectionError, PackError)):  # and those two are indeed the cause
            load(*named)
    assert min(loaded, refused) > 30


@meeplug.step
def double_vp(game, seat):
    game.score(seat, game.count(seat, "vp"))


@meeplug.step
def gain_vp(game, seat):
    game.score(seat, 1)


class Doubling(meeplug.Effect):
    @meeplug.hookimpl
    def figure_placed(self, source):
        return double_vp(source.owner)


class Gaining(meeplug.Effect):
    @meeplug.hookimpl
    def figure_placed(self, source):
        return gain_vp(source.owner)


@pytest.mark.parametrize(("choice", "vp"), [(None, 1), (1, 1), (2, 2)])
def test_a_seat_orders_its_own_triggers_where_the_game_allows_it(start, find, hill, choice, vp):
    def orders_triggers():
        return meeplug.Set(choice is not None)

    cards = "[patch.trick]\nfog.effects = ['doubling']\nwar-cry.effects = ['gaining']"
    game = start(cards, orders_triggers, Doubling, Gaining, double_vp, gain_vp)
    with game.editing():
        for seat, name in [("red", "fog"), ("blue", "war-cry"), ("red", "war-cry")]:
            game.play(find(game, seat, name), "hill", by=seat)
    game.apply("muster in camp")
    if choice:
        assert game.decision.prompt == "Which comes next? 1: Fog. 2: War Cry."
        game.apply(f"choose number {choice}")
    assert [game.count(seat, "vp") for seat in game.seats] == [vp, 1]
    assert game.decision.menu == "turn"


def test_two_versions_of_one_seats_pack_are_not_mixed(hill):
    text = "[add.seat.grey]\norder = 9\n[add.trick.gift]\nowner = 'grey'\ncost = {}"
    packs = [meeplug.Pack(text.format(cost), f"v{cost}.toml") for cost in (1, 2)]
    with pytest.raises(meeplug.PackError, match="another version of 'v1', with the same seat"):
        meeplug.load(hill, packs)
