"""Ideas in plain words, the cookbook's among them, each played as a pack with no Python."""

import re
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest
import tomli_w

import meeplug

COOKBOOK = (Path(__file__).parents[3] / "docs" / "cookbook.md").read_text("utf-8")
RECIPES = {
    title: (pack, " ".join(text.replace("\n> ", " ").split()))
    for title, pack, text in re.findall(
        r"^### ([^\n]+)\n.*?```toml\n(.*?)```\n\n> (.*?)(?:\n\n|\Z)", COOKBOOK, re.M | re.S
    )
}


def scenarios():
    for path in sorted(Path(__file__).with_name("ideas").glob("*.toml")):
        shared = tomllib.loads(path.read_text("utf-8")) | {"game": path.stem}
        shared["with"] = ["vh-swarms"] * (path.stem == "vampire-hunters")
        for idea in shared.pop("ideas"):
            yield {key: value for key, value in (shared | idea).items() if value or key == "with"}


IDEAS = {idea["title"]: idea for idea in scenarios()}


def play(idea, pack, folder, enable=()):
    (folder / "idea.toml").write_text(pack, "utf-8")
    scenario = {key: value for key, value in idea.items() if key != "pack"}
    scenario["with"] = [*idea["with"], "idea.toml"]
    (folder / "scenario.toml").write_text(tomli_w.dumps(scenario), "utf-8")
    meeplug.scenarios.run(folder / "scenario.toml", enable=enable)


def blanked(pack):
    data = tomllib.loads(pack)
    for kinds in data.values():
        for entries in kinds.values():
            for entry in entries.values():
                entry.pop("add-effects", None)
                entry["effects"] = []
    return tomli_w.dumps(data)


def text_of(title):
    pack, idea = RECIPES[title][0], IDEAS[title]
    rules = meeplug.load(idea["game"], [*idea["with"], meeplug.Pack(pack)])
    kinds = [each for section in tomllib.loads(pack).values() for each in section.items()]
    entries = [rules.content(kind)[name] for kind, names in kinds for name in names]
    return " ".join(f"**{entry.title}.** {entry.describe(rules)}" for entry in entries)


@pytest.mark.parametrize("title", IDEAS)
def test_an_idea_plays_as_it_was_meant_and_not_so_without_its_effects(title, tmp_path):
    pack = IDEAS[title].get("pack") or RECIPES[title][0]
    play(IDEAS[title], pack, tmp_path)
    with pytest.raises((meeplug.scenarios.ScenarioFailedError, meeplug.ScenarioError)):
        play(IDEAS[title], blanked(pack), tmp_path)


def hear(hook, title):
    return pytest.param(hook, title, id=hook)


@pytest.mark.parametrize(
    ("hook", "title"),
    [
        hear("bid_made", "A secret auction"),
        hear("card_copied", "A copy of the other card here"),
        hear("card_moved", "A card that wanders on to a region with room"),
        hear("counters_changed", "A fuse that counts to three"),
        hear(
            "deck_arranged", "Cards come in the order that they were given, whatever their levels"
        ),
        hear("clock_advanced", "Stop the clock for a Round"),
        hear("figure_halted", "A trap that wounds and stops whoever enters"),
        hear("ally_slain", "A hound that you move, and that can be hurt"),
    ],
)
def test_a_plugin_hears_what_an_idea_does(hook, title, tmp_path):
    idea, heard = IDEAS[title], []
    listen = meeplug.hookimpl(specname=hook)(lambda event: heard.append(event))
    manifest = meeplug.Manifest(id="ears", title="Ears", game=idea["game"])
    ears = SimpleNamespace(manifest=manifest, listen=listen)
    play(idea, idea.get("pack") or RECIPES[title][0], tmp_path, [ears])
    assert heard


@pytest.mark.parametrize("title", RECIPES)
def test_the_cookbook_shows_the_text_that_is_generated(title):
    assert RECIPES[title][1] == text_of(title)


def test_the_cookbook_has_over_forty_recipes():
    assert len(RECIPES) == COOKBOOK.count("\n### ") > 40


def test_a_text_keeps_the_limit_and_the_owner_that_its_rule_has():
    pack = """
    [add.equipment.odd]
    effects = [
      { effect = "add-counters", name = "fuse", amount = -1, per.number = "fuse", limit = 2 },
    ]
    """
    rules = meeplug.load("vampire-hunters", [meeplug.Pack(pack)])
    text = rules.content("equipment")["odd"].describe(rules)
    assert "for each fuse counter on this card, up to 2" in text
    chosen = meeplug.kit.Figures(which="chosen", whose="own")
    assert meeplug.kit.objects(chosen, rules, meeplug.kit.Areas()).endswith("(if yours)")


def test_a_text_says_whose_figures_and_whose_rivals_it_means():
    pack = """
    [add.chaos-card.odd]
    owner = "khorne"
    cost = 0
    [[add.chaos-card.odd.effects]]
    effect = "when"
    event = "region-dominated"
    by = "enemy"
    if.count = { figures.kind = "leper", for = "that" }
    then = [{ effect = "for-players", whose = "that", then = [
      { effect = "until", effects = [{ effect = "adjust", number = "domination", whose = "enemy", set = 0 }] },
      { effect = "for-players", whose = "card-owner", then = [{ effect = "lose-figures" }] },
    ] }]
    """  # noqa: E501
    rules = meeplug.load("old-world", [meeplug.Pack(pack)])
    text = rules.content("chaos-card")["odd"].describe(rules)
    assert "if there is a Leper of that player here" in text
    assert "none of their rivals has any domination" in text
    assert "you return 1 of your figures" in text


def chaos_text(*effects):
    pack = f'[add.chaos-card.odd]\nowner = "khorne"\ncost = 0\neffects = [{", ".join(effects)}]'
    rules = meeplug.load("old-world", [meeplug.Pack(pack)])
    return rules.content("chaos-card")["odd"].describe(rules)


def test_a_text_says_what_hangs_on_a_choice_and_who_acts_after_a_rival():
    gain, rivals = (
        '{ effect = "gain-power", amount = 2 }',
        'effect = "for-players", whose = "enemy"',
    )
    offer = f'{{ effect = "do", optional = true, then = [{gain}, "draw-cards"] }}'
    assert chaos_text(f"{{ {rivals}, then = [{offer}] }}") == (
        "Each rival may gain 2 PP. If they do, they draw 1 card."
    )
    both = f'{{ effect = "do", then = [{{ {rivals}, then = [{gain}] }}, "draw-cards"] }}'
    assert chaos_text(both) == "Each rival gains 2 PP, then you draw 1 card."


def test_a_chaos_card_that_leaves_with_the_round_claims_no_longer():
    lasting = '{ effect = "adjust", number = "resistance", add = 1 }'
    until = f'{{ effect = "until", end = "game", effects = [{lasting}] }}'
    assert chaos_text(until).startswith("Until the end of the round,")
    assert chaos_text('"stay"', until).endswith("From now on, this region has 1 more Resistance.")


def test_a_text_says_how_far_an_if_reaches_and_that_each_move_is_chosen_apart():
    rich = 'effect = "do", if = { count.counter = "power", at-least = 2 }'
    inner = f'{{ {rich}, then = ["draw-cards"] }}'
    assert chaos_text(f'{{ {rich}, then = ["discard-cards", {inner}] }}').startswith(
        "If you have at least 2 PP, do the following: discard 1 card; then, if"
    )
    move = '{ effect = "move-figures", where = "nearby", count = 2 }'
    assert chaos_text(move).endswith("to this region (choose a region for each).")


def test_an_action_that_ends_the_turn_is_not_called_free():
    action = '{ effect = "action", cost = 0, once = "round", then = ["draw-cards"] }'
    assert (
        chaos_text(action) == "Once per round, on your turn, as your action, you may draw 1 card."
    )


def test_keys_that_play_fills_in_are_neither_suggested_nor_in_the_schema():
    with pytest.raises(meeplug.PackError, match="zzz") as caught:
        chaos_text('{ effect = "for-players", zzz = 1, then = ["draw-cards"] }')
    offered = f"{caught.value} {meeplug.packs.schema(meeplug.load('old-world'))}"
    assert "having" in offered
    assert not re.search(r"\b(is-price|bound)\b", offered)


@pytest.mark.parametrize(
    ("effects", "problem"),
    [
        (
            '"draw-cards", { effect = "at", ambush = true, phase = "end", then = ["draw-cards"] }',
            "does nothing until it is revealed",
        ),
        (
            '{ effect = "action", pay = ["discard-this"], then = ['
            '{ effect = "until", effects = [{ effect = "adjust", number = "value", add = 1 }] }] }',
            "ends with its card",
        ),
    ],
)
def test_a_card_that_would_not_do_what_its_text_says_is_refused(effects, problem):
    with pytest.raises(meeplug.PackError, match=problem):
        chaos_text(effects)


def test_a_trigger_on_a_counter_of_the_tables_is_refused():
    pack = '[add.equipment.odd]\neffects = [{effect = "prevent", event = "scored", what = "clock"}]'
    with pytest.raises(meeplug.PackError, match="'clock' is the table's"):
        meeplug.load("vampire-hunters", [meeplug.Pack(pack)])


def test_a_text_uses_a_counters_singular():
    pack = """
    add.counter.charges.singular = "Charge"
    add.equipment.odd.effects = [{ effect = "gain", counter = "charges", amount = 1 }]
    """
    rules = meeplug.load("vampire-hunters", [meeplug.Pack(pack)])
    assert rules.content("equipment")["odd"].describe(rules).endswith("Gain 1 Charge.")
