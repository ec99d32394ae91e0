"""Every card and upgrade has a scenario under its id, and no effect can go without one failing.

The scenarios themselves are collected as tests of their own.
"""

import json
from pathlib import Path

import pytest

import meeplug
from meeplug import packs, scenarios
from meeplug_old_world import ChaosCard, OldWorldCard, Upgrade

SCENARIOS = Path(__file__).parent / "scenarios"
RULES = meeplug.load("old-world")


def folder_for(entry, effect):
    if isinstance(entry, OldWorldCard):
        return "old-world-reveal" if effect.resolves else "old-world-track"
    return f"{entry.kind}s"


EFFECTS = [
    (entry, field, place, folder_for(entry, effect))
    for kind in (ChaosCard, Upgrade, OldWorldCard)
    for entry in RULES.content(kind).values()
    for field in ("effects", "in-hand")
    for place, effect in enumerate(getattr(entry, field.replace("-", "_"), ()))
]


def inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {inline(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(inline, value))}]" if isinstance(value, list) else json.dumps(value)


def rerun(scenario, entry, field, effects, folder):
    """Run a scenario with a pack that gives an entry these effects."""
    patch = f"[patch.{entry.kind}.{entry.id}]\n{field} = {inline(effects)}\n"
    (folder / "patch.toml").write_text(patch)
    (folder / "scenario.toml").write_text(f'with = ["patch.toml"]\n{scenario.read_text()}')
    scenarios.run(folder / "scenario.toml")


def printed(entry, field):
    return packs.export(RULES, [entry])["replace"][entry.kind][entry.id][field]


@pytest.mark.parametrize(
    ("folder", "count"),
    [("chaos-cards", 30), ("upgrades", 20), ("old-world-reveal", 22), ("old-world-track", 15)],
)
def test_each_has_a_scenario(folder, count):
    needed = {entry.id for entry, _, _, its_folder in EFFECTS if its_folder == folder}
    assert {file.stem for file in (SCENARIOS / folder).glob("*.toml")} == needed
    assert len(needed) == count


@pytest.mark.parametrize(
    ("entry", "field", "place", "folder"),
    EFFECTS,
    ids=[f"{entry.kind}.{entry.id}.{place}" for entry, _, place, _ in EFFECTS],
)
@pytest.mark.long
def test_the_scenario_fails_without_the_effect(entry, field, place, folder, tmp_path):
    effects = printed(entry, field)
    del effects[place]
    with pytest.raises(scenarios.ScenarioFailedError) as failure:
        rerun(SCENARIOS / folder / f"{entry.id}.toml", entry, field, effects, tmp_path)
    assert failure.value.picture, "it should fail by a wrong result, not by an error"


@pytest.mark.parametrize("name", ["drain-power", "final-rotting"])
def test_a_rerun_with_every_effect_passes(name, tmp_path):
    entry = RULES.content(ChaosCard)[name]
    scenario = SCENARIOS / "chaos-cards" / f"{name}.toml"
    rerun(scenario, entry, "effects", printed(entry, "effects"), tmp_path)
