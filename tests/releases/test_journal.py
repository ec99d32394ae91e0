"""A lab journal that release 1 wrote is reported as release 1 reported it, and never added to."""

import json
import shutil
from pathlib import Path

from click.testing import CliRunner

from meeplug_workbench.cli import main

KEPT = Path(__file__).parent / "1"


def test_its_games_are_reported_and_none_of_this_release_join_them(tmp_path):
    journal = shutil.copy(KEPT / "journal.sqlite", tmp_path)
    line = ["simulate", "old-world", "--bot", "random", "--json", "--journal", journal, "--games"]
    found = json.loads(CliRunner().invoke(main, [*line, "4"]).stdout)
    expected = json.loads((KEPT / "journal.json").read_text("utf-8"))
    assert {key: found[key] for key in expected if key != "plugins"} == {
        key: value for key, value in expected.items() if key != "plugins"
    }
    reported = json.loads(CliRunner().invoke(main, ["report", journal, "--json"]).stdout)
    assert reported | {"score": "VP"} == found
    more = CliRunner().invoke(main, [*line, "5"])
    assert more.exit_code == 2
    assert "holds 4 games that meeplug 0.1.0 played" in more.stderr
