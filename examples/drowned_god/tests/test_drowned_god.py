from pathlib import Path

import pytest

import meeplug
from meeplug.testing import verify
from meeplug_old_world import ChaosCard, Upgrade

SCENARIOS = Path(__file__).parent / "scenarios"


def his(kind):
    entries = meeplug.load("old-world", ["drowned-god"]).content(kind).values()
    return [entry for entry in entries if entry.owner == "drowned-god"]


def test_his_deck_is_24_stand_in_cards():
    assert sum(card.copies for card in his(ChaosCard)) == 24
    assert {card.provenance.weakest for card in his(ChaosCard)} == {"stand-in"}


@pytest.mark.parametrize(("kind", "folder"), [(ChaosCard, "cards"), (Upgrade, "upgrades")])
def test_each_has_a_scenario(kind, folder):
    assert {entry.id for entry in his(kind)} == {f.stem for f in (SCENARIOS / folder).iterdir()}


def test_he_conflicts_with_the_horned_rat():
    rat = type("Rat", (), {})
    rat.manifest = meeplug.Manifest(id="horned-rat", title="The Horned Rat", game="old-world")
    with pytest.raises(meeplug.SelectionError, match="horned-rat"):
        meeplug.load("old-world", ["drowned-god", rat])


def test_he_conforms():
    report = verify("old-world", ["drowned-god"], games=2)
    assert report.ok, report
