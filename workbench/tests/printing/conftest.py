import json

import pytest
from click.testing import CliRunner

import meeplug
from meeplug_workbench.cli import main

SELECTIONS = {
    "morrslieb": ("old-world", ["horned-rat"], {"cards": "morrslieb"}),
    "swarms": ("vampire-hunters", ["vh-swarms"], {}),
    "market-town": ("market-town", [], {}),
    "old-world": ("old-world", [], {}),
    "rat": ("old-world", ["horned-rat"], {"old-world-deck": "mixed"}),
    "examples": ("old-world", ["drowned-god", "foothold", "shared-victory"], {}),
    "manor": ("vampire-hunters", [], {"hunt": "manor"}),
    "addon": ("vampire-hunters", ["vh-swarms", "swarms-addon"], {"hunt": "catacombs"}),
    "long-night": ("vampire-hunters", ["long-night"], {}),
    "low-tide": ("low-tide", ["low-tide-seals"], {}),
}
QUICK = ("morrslieb", "swarms")


@pytest.fixture(
    params=[pytest.param(n, marks=[] if n in QUICK else pytest.mark.long) for n in SELECTIONS]
)
def shipped(request):
    """A selection's rules, and the words that name it."""
    game, expansions, options = SELECTIONS[request.param]
    words = [game, *(f"--with={name}" for name in expansions)]
    words += [f"--option={key}={value}" for key, value in options.items()]
    return meeplug.load(game, expansions, options), " ".join(words)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """Runs a command line in an empty folder, for its JSON value or all that it printed."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in line else result.output

    return run
