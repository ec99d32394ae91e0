"""200 seeded games must end as they are recorded.

A digest may change only with a corrected ruling or stand-in. Renew the file in that same commit,
by running this module: `python tests/releases/test_digests.py`.
"""

import json
from pathlib import Path

import pytest

import meeplug

FILE = Path(__file__).with_name("digests.json")
GAMES = 25
SELECTIONS = {
    "old-world": ("old-world", [], {}),
    "rat": ("old-world", ["horned-rat"], {}),
    "morrslieb": ("old-world", ["horned-rat"], {"cards": "morrslieb", "old-world-deck": "mixed"}),
    "realm-of-chaos": ("old-world", ["horned-rat"], {"old-world-deck": "realm-of-chaos"}),
    "chapel": ("vampire-hunters", [], {}),
    "chapel-swarms": ("vampire-hunters", ["vh-swarms"], {"swarm-encounters": 6}),
    "manor-swarms": ("vampire-hunters", ["vh-swarms"], {"hunt": "manor"}),
    "catacombs-swarms": ("vampire-hunters", ["vh-swarms"], {"hunt": "catacombs"}),
}


def digests(selection):
    """For each seed, the digest at the 20th decision, with steps pending, and at the end."""
    rules, found = meeplug.load(*selection), []
    for seed in range(GAMES):
        game = rules.new_game(players=rules.players[seed % len(rules.players)], seed=seed)
        chance, early = meeplug.Random(seed), ""
        while game.decision:
            early = game.digest if game.decisions == 20 else early
            game.apply(chance.choice(game.decision.actions))
        found.append(f"{early} {game.digest}")
    return found


@pytest.mark.parametrize("name", SELECTIONS)
def test_the_same_seeds_give_the_same_games(name):
    game, expansions, _ = SELECTIONS[name]
    if missing := {game, *expansions} - {plugin.id for plugin in meeplug.installed()}:
        pytest.skip(f"it needs {', '.join(missing)}")
    assert digests(SELECTIONS[name]) == json.loads(FILE.read_text())[name]


if __name__ == "__main__":
    recorded = {name: digests(selection) for name, selection in SELECTIONS.items()}
    FILE.write_text(json.dumps(recorded, indent=1) + "\n")
