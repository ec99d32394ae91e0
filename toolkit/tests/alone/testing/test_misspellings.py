"""Names that need not be declared, so that only `verify` can tell a slip from a choice."""

import os

import pytest

from meeplug.testing import verify

TURN = """
@step
def act(game, seat):
    card = (*game.pile("hand", seat), None)[0]
    {}

@hookimpl
def turn_started(event):
    return act(event.seat)
"""
CASES = {
    "pile": (
        "error",
        "did you mean 'discard'",
        TURN.format('card and game.put(card, "dsicard", seat)'),
    ),
    "counter": ("error", "did you mean 'vp'", TURN.format('game.score(seat, 1, "VP")')),
    "token": ("error", "did you mean 'flag'", TURN.format('game.tokens("falg", "hill")')),
    "new counter": (
        "error",
        "[add.counter.ID]",
        TURN.format('game.score(seat, 1, "grudges")'),
    ),
    "nobody's hand": ("error", "no seat can see", TURN.format('card and game.put(card, "hand")')),
    "phase": (
        "error",
        "did you mean 'end.score'",
        '@hookimpl\ndef replace_phase(phase): return Instead() if phase == "end.scroe" else None',
    ),
    "lookup": (
        "error",
        "did you mean 'hill'",
        '@hookimpl\ndef strength(area): return {"hil": Add(1)}.get(area)',
    ),
    "suppress": ("error", "did you mean 'war-cry'", '@hookimpl\ndef suppress(): return "war-cyr"'),
    "half": ("error", "a whole number", "@hookimpl\ndef strength(): return Add(0.5)"),
    "exit in a hook": ("error", "sys.exit", "import sys\n@hookimpl\ndef strength(): sys.exit()"),
    "exit on import": ("error", "sys.exit", "import sys\nsys.exit()"),
}


@pytest.mark.parametrize(("severity", "words", "source"), CASES.values(), ids=CASES)
def test_it_is_reported_against_its_plugin(hill_folder, write_plugin, severity, words, source):
    report = verify(hill_folder, [write_plugin("fan", source)], games=2)
    first = report.findings[0]
    assert (first.severity, report.ok) == (severity, severity != "error"), report
    assert words in first.message
    assert "fan" in first.plugin


def test_a_secret_pile_is_hidden_with_or_without_a_pool(hill_folder, write_plugin, tmp_path):
    source = 'manifest = plugin(data=["piles.toml"])'
    source += TURN.format('card and game.round == 1 and game.put(card, "sleeve", seat)')
    for pool in ("", 'pool = "tricks"'):
        (tmp_path / "piles.toml").write_text(f'[add.pile.sleeve]\nvisible = "holder"\n{pool}')
        report = verify(hill_folder, [write_plugin("fan", source)], games=2)
        assert not report.findings


@pytest.mark.parametrize("end", ["os._exit(0)", "os._exit(3)", "1 / 0"])
def test_a_second_process_that_crashes_is_a_failure(hill_folder, write_plugin, end):
    source = f"import os\n@hookimpl\ndef strength():\n    if os.getpid() != {os.getpid()}: {end}"
    assert not verify(hill_folder, [write_plugin("fan", source)], games=1).ok
