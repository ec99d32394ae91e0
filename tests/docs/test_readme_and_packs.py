"""The README's and the pack guide's examples work, and every link in the docs leads somewhere."""

import doctest
import json
import re
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import meeplug
from meeplug import positions
from meeplug.packs import catalogue

ROOT = Path(__file__).parents[2]
PAGES = [
    ROOT / "README.md",
    *sorted(ROOT.glob("docs/**/*.md")),
    *ROOT.glob("examples/**/README.md"),
]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def command(line, folder):
    words = shlex.split(line, comments=True)
    run = [sys.executable, "-m", "meeplug_workbench", *words[1:]]
    done = subprocess.run(run, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_readmes_python_runs(tmp_path, capsys):
    plugin, _, program = blocks("README.md", "python")
    (tmp_path / "shared.py").write_text(plugin)
    game = meeplug.load("old-world", [tmp_path / "shared.py"]).new_game(seed=1)
    tied = ("khorne", "nurgle")
    assert game.explain("winners", ending="vp", contenders=tied).value == tied
    exec(program, {})
    printed = capsys.readouterr().out
    assert "Leper is not a figure of Khorne" in printed


def test_the_readmes_three_rules_are_the_expansions_own():
    links = re.findall(r"\]\((plugins/.*?\.py)\)", (ROOT / "README.md").read_text("utf-8"))
    rules = blocks("README.md", "python")[1].split("\n\n\n")
    for link, rule in zip(links, rules, strict=True):
        source, code = (ROOT / link).read_text("utf-8"), rule.partition("\n")[2]
        assert code in source or textwrap.indent(code, "    ") in source, link


def test_the_readmes_three_hooks_answer_as_it_shows():
    (shown,) = blocks("README.md", "pycon")
    examples = doctest.DocTestParser().get_doctest(shown, {}, "README.md", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted
    assert not result.failed


def test_the_pack_guide_changes_a_card(tmp_path):
    (tmp_path / "house-rules.toml").write_text(blocks("docs/packs.md", "toml")[0])
    for line in "".join(blocks("docs/packs.md", "sh")).splitlines():
        if " content " in line:
            command(line, tmp_path)
    rules = meeplug.load("old-world", [tmp_path / "house-rules.toml"])
    texts = {entry["id"]: entry["description"] for entry in catalogue(rules)}
    assert texts["blood-frenzy"].startswith("Roll 3 dice")
    assert f'"{texts["blood-price"]}"' in (ROOT / "docs/packs.md").read_text("utf-8")
    assert "franzs-decree" not in texts
    assert meeplug.load("old-world", ["horned-rat", tmp_path / "my-box.toml"]).packs


def test_the_positions_page_takes_up_its_game(tmp_path):
    position, hunt, piles, _ = blocks("docs/positions.md", "json")
    (tmp_path / "now.json").write_text(position)
    advice, played, written = (
        command(line, tmp_path) for line in blocks("docs/positions.md", "sh")[0].splitlines()
    )
    assert "Nurgle has" in advice
    assert "The game ends" in played
    assert json.loads(written)["round"] == 3
    game = positions.load(json.loads(position) | json.loads(piles))
    assert len(game.pile("old-world-deck")) == 3
    assert positions.load(json.loads(hunt)).decision.seat == "stephan"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
