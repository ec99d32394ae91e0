"""The kit, as an author meets it: their own hooks on cards, mistakes, wording and its hooks."""

import pytest

import meeplug
from meeplug import Instead, PackError, PluginError, hookimpl, hookspec, kit, proceed, step

HUNT = "vampire-hunters"
ROW = [["a", "b"], ["b", "c"]]


def upgrade(*effects, more=""):
    return f'[add.upgrade.gift]\nowner = "khorne"\n{more}effects = [{", ".join(effects)}]'


def item(*effects):
    return f"[add.equipment.gift]\neffects = [{', '.join(effects)}]"


VP = 'then = [{ effect = "gain-vp", amount = 1 }]'
MISTAKES = [
    (upgrade(f'{{ effect = "when", event = "figure-kiled", {VP} }}'), "'figure-killed'"),
    (upgrade(f'{{ effect = "when", event = "creature-slain", {VP} }}'), "unknown event"),
    (upgrade(f'{{ effect = "at", phase = "batle", {VP} }}'), "'battle'"),
    (
        upgrade('{ effect = "adjust", number = "defense", where = "anywhere", add = 1 }'),
        "'defence'",
    ),
    (upgrade('{ effect = "adjust", number = "attack", add = 1 }'), "give it a `where`"),
    (upgrade('{ effect = "heal", figures = "own", where = "anywhere" }'), "no use for 'heal'"),
    (item('{ effect = "wound", figures = { side = "hunter", most = "wonds" } }'), "'wounds'"),
    (item('{ effect = "wound", figures = { aslep = true } }'), "'asleep'"),
    (item('{ effect = "wound", figures.rank = "warrior" }'), "rank"),
    (item('{ effect = "wound", figures = "gohul" }'), "'ghoul'"),
    (item('{ effect = "wound", figures = "this" }'), 'for a Hunter, write "you"'),
    (item('{ effect = "adjust-list", list = "victim", pieces = "you" }'), "'victims'"),
    (item('{ effect = "action", cost = 0, then = ["heal"] }'), "taken for ever"),
    (item('{ effect = "prevent", event = "night-fell" }'), "cannot be prevented"),
]


@pytest.mark.parametrize(("pack", "problem"), MISTAKES)
def test_what_the_game_lacks_is_refused_at_load_with_the_nearest(pack, problem):
    with pytest.raises(PackError) as refused:
        meeplug.load(HUNT if "equipment" in pack else "old-world", [meeplug.Pack(pack)])
    assert problem in str(refused.value)
    assert ".gift" in str(refused.value)


def test_a_trigger_that_feeds_itself_acts_once_and_its_card_is_named(fan):
    laid = fan(data=upgrade(f'{{ effect = "when", event = "scored", where = "anywhere", {VP} }}'))
    laid.set({"seats.khorne.upgrades": ["gift"], "areas.norsca.figures.bloodsworn": 2})
    laid.run("corruption.dominate").expect({"seats.khorne.vp": 2})
    assert "A loop that would never end is cut short: Gift." in [x.text for x in laid.game.log()]


def test_heal_on_a_creature_heals_that_creature(fan):
    data = '[patch.figure.brute]\neffects = [{ effect = "heal", wounds = 1 }]'
    laid = fan(data=data, game=HUNT, map=ROW)
    laid.set({"areas.a": {"figures": {"magenta": 1, "brute": 1}, "awake.brute": 1}})
    laid.set({"areas.a.wounds.brute": 2, "seats.magenta.wounds": 1, "day-deck": ["shuffling-feet"]})
    laid.dice(1, 1, 1).run("hunters.activation", "magenta")
    laid.expect({"areas.a.wounds.brute": 1, "seats.magenta.wounds": 1})


def test_a_wording_replaces_the_generated_text_which_is_still_there():
    effect = '{ effect = "adjust", number = "power-points", add = 1 }'
    rules = meeplug.load("old-world", [meeplug.Pack(upgrade(effect, more='wording = "More!"\n'))])
    (entry,) = [each for each in meeplug.packs.catalogue(rules) if each["id"] == "gift"]
    assert (entry["description"], entry["generated"]) == ("More!", "You have 1 more PP each round.")


def test_a_card_adjusts_a_fans_own_number_and_waits_for_their_own_event(fan):
    @hookspec.adjust
    def toll(game, seat) -> int:
        return 1

    @hookspec.react("The tide turns.")
    def tide_turned(game, event):
        pass

    @hookimpl
    def card_phrases():
        return [
            kit.Phrase("toll", "{who} <levy> {n}", "coin|coins"),
            kit.Phrase("tide-turned", "the tide <turn>"),
        ]

    @step
    def turn_tide(game):
        game.emit(tide_turned)

    dearer = '{ effect = "adjust", number = "toll", add = 2 }'
    paid = '{ effect = "gain-vp", amount = 1, per.number = "toll" }'
    data = upgrade(
        dearer, f'{{ effect = "when", event = "tide-turned", where = "anywhere", then = [{paid}] }}'
    )
    laid = fan(toll, tide_turned, card_phrases, turn_tide, data=data)
    laid.set({"seats.khorne.upgrades": ["gift"]}).run(turn_tide()).expect({"seats.khorne.vp": 3})
    text = laid.game.rules.content("upgrade")["gift"].describe(laid.game.rules)
    assert text.startswith("You levy 2 more coins. When the tide turns, gain 1 VP")


def test_a_hook_of_a_name_that_the_game_has_is_refused(fan):
    @hookspec.adjust
    def rerolls(game) -> int:
        return 7

    with pytest.raises(PluginError, match="'rerolls' is already defined; rename it"):
        fan(rerolls)


def test_has_sees_a_card_that_lies_on_the_map(fan):
    effect = '{ effect = "adjust", number = "threat", add = 5, if.has = "battle-cry" }'
    laid = fan(data=upgrade(effect)).set({"seats.khorne.upgrades": ["gift"]})
    before = laid.get("seats.khorne.threat")
    laid.set({"areas.kislev.cards": ["battle-cry"]}).expect({"seats.khorne.threat": before + 5})


def test_the_kits_events_are_heard(fan):
    @step
    def hear(game, name):
        game.set_count(None, f"heard-{name}", 1)

    @hookimpl
    def ability_used():
        return hear("use")

    @hookimpl
    def card_rolled(event):
        return hear(event.what)

    @hookimpl
    def choice_noted(event):
        return hear(event.area)

    @hookimpl
    def granted_action_taken(event):
        return hear(event.what)

    roll = '{ effect = "roll", then = [{ effect = "remember", the = "area" }] }'
    data = item(f'{{ effect = "action", once = "turn", then = [{roll}] }}')
    for name in ("use", "5", "a", "gift"):
        data += f"\n[add.counter.heard-{name}]\nshared = true"
    things = (hear, ability_used, card_rolled, choice_noted, granted_action_taken)
    laid = fan(*things, data=data, game=HUNT, map=ROW)
    laid.set({"areas.a.figures.magenta": 1, "seats.magenta.equipment": ["gift"]})
    laid.dice(5).run("hunters.turn", "magenta").do("perform gift")
    assert [laid.game.count(None, f"heard-{name}") for name in ("use", "5", "a", "gift")] == [1] * 4


def test_a_plugin_lends_an_action_a_prevention_and_a_ban(fan):
    @hookimpl
    def granted_actions(game, seat):
        return [(game.rules.content("equipment")["gift"].effects[0], game.sheet(seat))]

    @hookimpl
    def intercept(event):
        return Instead(proceed(event, event.amount - 1)) if event.name == "figure_wounded" else None

    @hookimpl
    def bans():
        return [{"action": ["move"], "area": ["b"]}]

    hurt = '{ effect = "action", then = [{ effect = "wound", figures = "you", wounds = 3 }] }'
    mail = item('{ effect = "prevent", event = "figure-wounded", amount = 1 }').replace(
        "gift", "mail"
    )
    laid = fan(granted_actions, intercept, bans, data=f"{item(hurt)}\n{mail}", game=HUNT, map=ROW)
    laid.set({"areas.a.figures.magenta": 1, "seats.magenta.equipment": ["mail"]})
    laid.run("hunters.turn", "magenta").do("perform gift").expect({"seats.magenta.wounds": 1})
    moves = [(action, None) for action in laid.game.decision.actions if action.startswith("move")]
    assert [action for action, _ in kit.unbanned(laid.game, "magenta", moves)] == ["move to c"]


def texts(laid):
    return [line.text for line in laid.game.log()]


def test_the_log_says_what_a_card_prevents_and_when_it_turns_the_clock(fan):
    hurt = '{ effect = "wound", figures = "you", wounds = 3 }'
    late = '{ effect = "gain", counter = "clock", amount = 1 }'
    mail = '[add.equipment.mail]\neffects = [{ effect = "prevent", event = "figure-wounded" }]'
    data = item(f'{{ effect = "action", then = [{hurt}, {late}] }}')
    laid = fan(data=f"{data}\n{mail}", game=HUNT, map=ROW)
    laid.set({"areas.a.figures.magenta": 1, "seats.magenta.equipment": ["gift", "mail"]})
    laid.run("hunters.turn", "magenta").do("perform gift")
    assert texts(laid)[-2:] == [
        "Magenta would be wounded in A, but Mail applies.",
        "The table: Clock +1 (Gift).",
    ]


def test_a_cards_owner_chooses_freely_within_what_a_rival_must_do(fan):
    choice = '{ effect = "one-of", options = ["discard-cards", "draw-cards"] }'
    mine = f'{{ effect = "for-players", whose = "card-owner", then = [{choice}] }}'
    theirs = f'{{ effect = "for-players", whose = "next", then = [{choice}, {mine}] }}'
    laid = fan(data=upgrade(f'{{ effect = "at", phase = "battle", then = [{theirs}] }}'))
    laid.set({"seats.khorne.upgrades": ["gift"], "seats.khorne.hand": [], "seats.nurgle.hand": []})
    decision = laid.run("battle").game.decision
    assert (decision.seat, len(decision.actions)) == ("khorne", 2)
    text = laid.game.rules.content("upgrade")["gift"].describe(laid.game.rules)
    assert text.count("that is possible") == 1


LONG = f'{{ effect = "when", event = "scored", where = "anywhere", once = "round", {VP} }}'
RICH = '{ effect = "adjust", number = "power-points", add = 1 }'
BOTH = 'tokens = ["noble"], figures = "own", where = "anywhere"'


@pytest.mark.parametrize(
    ("effect", "text"),
    [
        (
            f'optional = true, then = [{{ effect = "until", effects = [{LONG}, {RICH}] }}]',
            "if you wish, until the end of the round, (1) once per round, when you gain "
            "anything, gain 1 VP; and (2) you have 1 more PP each round.",
        ),
        (
            f"if = {{ count = {{ {BOTH} }}, at-least = 3 }}, {VP}",
            "if there are at least 3 Noble tokens and figures of yours together on the map, "
            "gain 1 VP.",
        ),
        (
            f"if = {{ count = {{ {BOTH} }}, at-most = 0 }}, {VP}",
            "if there is no Noble token or figure of yours on the map, gain 1 VP.",
        ),
    ],
)
def test_a_text_keeps_the_reach_of_a_choice_and_tells_a_sum_from_either(effect, text):
    pack = meeplug.Pack(upgrade(f'{{ effect = "at", phase = "battle", {effect} }}'))
    rules = meeplug.load("old-world", [pack])
    told = rules.content("upgrade")["gift"].describe(rules)
    assert told == f"At the start of the battle phase, {text}"
