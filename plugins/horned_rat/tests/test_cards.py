"""That every effect matters, and the corners of the expansion's own effects."""

from pathlib import Path

import pytest

import meeplug
from meeplug import Manifest, Pack, PackError, hookimpl, scenarios
from meeplug_old_world import ChaosCard, Dial, OldWorldCard, Upgrade

RAT = "horned-rat"
SEATS = ["khorne", "nurgle", "tzeentch", RAT]
MORRSLIEB = {"cards": "morrslieb"}
SCENARIOS = Path(__file__).parent / "scenarios"
RULES = meeplug.load("old-world", [RAT], MORRSLIEB)
NOTHING = '{ effect = "draw-cards", count = 0 }'


def blanks():
    """Each effect of each card and dial step: its scenario, and a pack that blanks it."""
    for kind in (ChaosCard, Upgrade, OldWorldCard):
        for card in RULES.content(kind).values():
            for place in range(1, max(len(card.effects), 1) + 1) if card.plugin == RAT else ():
                pack = f"patch.{card.kind}.{card.id}.effects.{place} = {NOTHING}"
                yield pytest.param(f"{card.kind}s/{card.id}", pack, id=f"{card.id}-{place}")
    for place in range(1, len(RULES.content(Dial)[RAT].steps) - 1):
        pack = f"patch.dial.{RAT}.steps.{place + 1}.reward = []"
        yield pytest.param(f"dial/step-{place}", pack, id=f"dial-{place}")


def run_with(scenario, pack, folder):
    text = (SCENARIOS / f"{scenario}.toml").read_text(encoding="utf-8")
    (folder / "pack.toml").write_text(pack)
    (folder / "scenario.toml").write_text(text.replace(f'["{RAT}"]', f'["{RAT}", "pack.toml"]', 1))
    return scenarios.run(folder / "scenario.toml")


@pytest.mark.parametrize(("scenario", "pack"), list(blanks()))
@pytest.mark.long
def test_its_scenario_fails_without_the_effect(scenario, pack, tmp_path):
    with pytest.raises(scenarios.ScenarioFailedError):
        run_with(scenario, pack, tmp_path)


def test_a_harmless_pack_does_not_fail_a_scenario(tmp_path):
    laid = run_with("chaos-cards/hate", 'patch.chaos-card.hate.title = "Old Hate"', tmp_path)
    assert laid.game.rules.title("hate") == "Old Hate"


def test_a_dead_figure_goes_on_one_card_only_and_returns_when_that_leaves(table):
    laid = table("old-world", SEATS, [RAT], MORRSLIEB)
    laid.set({"areas.tilea": {"cards": ["skulltaker"] * 2, "figures.bloodletter": 1}})
    laid.set({"areas.tilea.figures.clan-rat": 2}).dice(4, 4).run("battle")
    game = laid.game
    assert [len(game.held(card.id)) for card in game.cards("tilea")] == [2, 0]
    assert game.stock("clan-rat") == 9
    assert laid.run("end.clear-cards").game.stock("clan-rat") == 11


def test_a_figure_lost_to_a_hero_is_not_collected(table):
    laid = table("old-world", SEATS, [RAT])
    laid.set({"track": ["morrslieb-eclipsed"], "areas.tilea.tokens.hero": 1})
    laid.set({"areas.tilea.figures.clan-rat": 1}).run("end.heroes")
    assert laid.game.stock("clan-rat") == 11


def test_a_silenced_cache_is_discarded(table):
    laid = table("old-world", SEATS, [RAT])
    laid.set({"areas.tilea.cards": ["warp-token-cache", "changer-of-ways"]})
    laid.set({"areas.tilea.figures.clan-rat": 1}).run("end.clear-cards")
    assert [card.name for card in laid.game.pile("discard", RAT)] == ["warp-token-cache"]


def test_under_empire_cannot_move_a_pinned_figure(table):
    laid = table("old-world", SEATS, [RAT])
    laid.set({"seats.horned-rat.upgrades": ["under-empire"], "areas.tilea.tokens.skaven": 1})
    laid.set({"areas.kislev": {"cards": ["field-of-carnage"], "corruption.nurgle": 12}})
    laid.set({"areas.kislev.figures.clan-rat": 1}).run("corruption.place")
    laid.expect({"seats.horned-rat.vp": 3})
    assert laid.game.decision is None


def test_other_plugins_hear_of_held_figures_and_stored_cards(table):
    heard = []

    class Listener:
        manifest = Manifest(id="listener", title="Listener", game="old-world", requires=[RAT])

        @hookimpl
        def figure_held(event):  # noqa: N805 - a plugin's function
            heard.append((event.card.name, event.figure.kind))

        @hookimpl
        def card_stored(event):  # noqa: N805
            heard.append((event.card.name, event.area))

    laid = table("old-world", SEATS, [RAT, Listener], MORRSLIEB)
    laid.set({"areas.tilea.cards": ["skulltaker", "warp-token-cache"]})
    laid.set({"areas.tilea.figures": {"bloodletter": 1, "clan-rat": 2}})
    laid.dice(4, 1).run("battle").run("end.clear-cards")
    assert heard == [("skulltaker", "clan-rat"), ("warp-token-cache", "tilea")]


@pytest.mark.parametrize(
    ("entry", "effect", "problem"),
    [
        ("chaos-card.doomwheel", '{ effect = "store-card", then = ["stay"] }', "lasting"),
        ("chaos-card.doomwheel", '{ effect = "for-a-discard", then = ["stay"] }', "lasting"),
        ("upgrade.clan-rats", '"hold-figures"', "no region"),
        ("upgrade.clan-rats", '"migrate"', "no region"),
        ("upgrade.clan-rats", '{ effect = "for-a-discard", then = ["migrate"] }', "no region"),
    ],
)
def test_an_effect_in_the_wrong_place_is_refused(entry, effect, problem):
    with pytest.raises(PackError, match=problem):
        meeplug.load("old-world", [RAT, Pack(f"patch.{entry}.effects = [{effect}]")])
