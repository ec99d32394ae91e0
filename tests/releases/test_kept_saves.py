"""Saves that every later version must open whole. Never edit them: add a folder for a new format.

A `.view.json` is what the acting seat saw. Where no shipped rule asks a question while a step
waits, its save has the question "Go on?" on top of it,
as an expansion's `replace_step` could put there.
"""

import json
import random
from pathlib import Path

import pytest

import meeplug

HERE = Path(__file__).parent
SAVES = sorted(HERE.parent.glob("saves/**/*.save.json"))


def holds(found, kept):
    """Whether all that was kept is still there. A later version may show more."""
    if isinstance(kept, dict):
        return all(key in found and holds(found[key], value) for key, value in kept.items())
    if isinstance(kept, list):
        return len(found) == len(kept) and all(map(holds, found, kept, strict=True))
    return found == kept


@pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_it_opens_whole_and_plays_to_the_end(path):
    saved = json.loads(path.read_text())
    installed = {plugin.id for plugin in meeplug.installed()}
    if missing := {plugin["id"] for plugin in saved["plugins"]} - installed:
        pytest.skip(f"it needs {', '.join(missing)}")

    game = meeplug.saves.load(path)
    if (view := path.with_name(path.name.replace(".save.", ".view."))).exists():
        kept = json.loads(view.read_text())
        assert holds(game.view(kept["viewer"]), kept)
    assert len(json.loads(meeplug.dumps(game))["state"]["stack"]) == len(saved["state"]["stack"])
    assert (game.players, str(game.seed)) == (saved["players"], saved["state"]["seed"])
    assert len(game.rules.packs) == len(saved["packs"])
    assert game.log()[0].round == 0
    for pile, holder, cards in saved["state"]["piles"]:
        assert [card.id for card in game.pile(pile, holder)] == [card["id"] for card in cards]

    chance = random.Random(0)
    while game.decision:
        game.apply(chance.choice(game.decision.actions))
    assert game.result is not None
