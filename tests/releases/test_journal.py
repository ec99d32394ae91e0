"""Earlier releases' lab journals are reported whole, and never added to.

Only the intervals differ from what those releases reported: they now hold for any number of looks.
"""

import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from meeplug_workbench.cli import main

KEPT = Path(__file__).parent / "1"
SECOND = Path(__file__).parent / "2" / "journals"
INTERVALS = ("low", "high")


def counts(figures):
    """Each number and text by its place, but for the intervals."""
    if isinstance(figures, list):
        figures = dict(enumerate(figures))
    if not isinstance(figures, dict):
        return {(): figures}
    parts = ((key, counts(value)) for key, value in figures.items() if key not in INTERVALS)
    return {(key, *place): value for key, part in parts for place, value in part.items()}


def test_its_games_are_reported_and_none_of_this_release_join_them(tmp_path):
    journal = shutil.copy(KEPT / "journal.sqlite", tmp_path)
    line = ["simulate", "old-world", "--bot", "random", "--json", "--journal", journal, "--games"]
    found = json.loads(CliRunner().invoke(main, [*line, "4"]).stdout)
    expected = json.loads((KEPT / "journal.json").read_text("utf-8"))
    expected.pop("plugins", None)
    assert counts(expected).items() <= counts(found).items()
    reported = json.loads(CliRunner().invoke(main, ["report", journal, "--json"]).stdout)
    assert reported | {"score": "VP"} == found
    more = CliRunner().invoke(main, [*line, "5"])
    assert more.exit_code == 2
    assert "holds 4 games that meeplug 0.1.0 played" in more.stderr


@pytest.mark.parametrize("kind", ["simulate", "compare", "vary", "impact", "killed"])
def test_each_kind_of_journal_of_release_2_gives_the_same_games(kind, tmp_path):
    for file in SECOND.glob(f"{kind}.sqlite*"):  # a killed run's games are in its second file
        shutil.copy(file, tmp_path)
    journal, sheet, page = (str(tmp_path / f"{kind}.{end}") for end in ("sqlite", "csv", "html"))
    done = CliRunner().invoke(main, ["report", journal, "--csv", sheet, "--report", page, "--json"])
    assert done.exit_code == 0, done.output
    assert not json.loads(done.stdout)["interrupted"]
    assert Path(sheet).read_text("utf-8") == (SECOND / f"{kind}.csv").read_text("utf-8")
