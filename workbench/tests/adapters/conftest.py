from pathlib import Path

import pytest

import meeplug

AMBUSHES = str(Path(__file__).with_name("ambushes.toml"))
SELECTIONS = [
    ("old-world",),
    ("old-world", "horned-rat"),
    ("old-world", "drowned-god"),
    ("vampire-hunters",),
    ("vampire-hunters", "vh-swarms"),
    ("vampire-hunters", "vh-swarms", "swarms-addon"),
    ("low-tide",),
    ("low-tide", "low-tide-seals"),
    ("market-town",),
    ("vampire-hunters", "long-night"),
    ("vampire-hunters", "vh-swarms", "vampire-lord"),
    ("old-world", AMBUSHES),
]


QUICK = [
    ("old-world", "horned-rat"),
    ("vampire-hunters", "vh-swarms", "swarms-addon"),
    ("low-tide", "low-tide-seals"),
    ("market-town",),
    ("vampire-hunters", "vh-swarms", "vampire-lord"),
    ("old-world", AMBUSHES),
]


@pytest.fixture(
    params=[pytest.param(s, marks=[pytest.mark.long] * (s not in QUICK)) for s in SELECTIONS],
    ids=lambda names: "+".join(Path(name).stem for name in names),
)
def selection(request):
    """A game's id, and the ids of its expansions."""
    return request.param[0], list(request.param[1:])


@pytest.fixture
def rules(selection):
    return meeplug.load(*selection)
