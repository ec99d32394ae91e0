"""The code in the guides for authors."""

import re
import sys

import pytest

import meeplug
from meeplug.testing import verify


@pytest.fixture(scope="module")
def blocks(root):
    def read(page, language=r"\w+"):
        text = (root / "docs" / page).read_text("utf-8")
        return re.findall(rf"^```({language})\n(.*?)^```", text, re.M | re.S)

    return read


@pytest.mark.long
def test_the_tutorial_works_line_by_line(blocks, clean_shell, tmp_path):
    script = ""
    for language, text in blocks("tutorial.md"):
        path, _, body = text.removeprefix("# ").partition("\n")
        script += text if language == "sh" else f"cat > {path} <<'END'\n{body}END\n"
    printed = clean_shell(script + "pip uninstall --yes meeplug-shared-victory", tmp_path)
    assert re.findall(r"(\d+) passed", printed) == ["3", "1", "1", "2"]
    assert printed.count("Passed: 0 errors, 0 warnings") == 2
    assert len(list(tmp_path.glob("shared-victory/dist/*.whl"))) == 1


def test_the_tutorial_writes_the_shipped_example(root, blocks):
    for language in ("python", "toml"):
        path, _, body = blocks("tutorial.md", language)[0][1].removeprefix("# ").partition("\n")
        assert (root / "examples" / "shared_victory" / path).read_text("utf-8") == body


def test_the_testing_guide_passes(blocks, run, tmp_path):
    tests = "\n".join(text for _, text in blocks("testing.md", "python"))
    (tmp_path / "test_guide.py").write_text(tests, "utf-8")
    assert "3 passed" in run(sys.executable, "-m", "pytest", cwd=tmp_path)


@pytest.fixture(scope="module")
def fleet(root, blocks, tmp_path_factory):
    folder = tmp_path_factory.mktemp("fleet")
    pages = re.findall(r"\((guide/\w+\.md)\)", (root / "docs/api.md").read_text("utf-8"))
    pages = [page for page in pages if page not in ("guide/pluggy.md", "guide/boards.md")]
    for name, language in [("__init__.py", "python"), ("fleet.toml", "toml")]:
        texts = [text for page in pages for _, text in blocks(page, language)]
        (folder / name).write_text("\n".join(texts), "utf-8")
    return folder


def test_the_api_guide_conforms(fleet):
    report = verify("old-world", [fleet], games=3)
    assert [finding for finding in report.findings if finding.severity != "note"] == []


def test_the_api_guide_does_what_it_says(table, fleet):
    laid = table("old-world", ["khorne", "nurgle", "plague-fleet"], [fleet])
    laid.set({"areas.empire.figures": {"deckhand": 1, "bloodletter": 1}})
    laid.set({"seats.plague-fleet.hand": ["press-gang"], "seats.khorne.vp": 5})
    laid.run("summoning", "plague-fleet").refuse("summon hulk to kislev", "Keel")
    laid.do("summon hulk to tilea", "play press-gang to empire", "no").expect({"landings": 1})
    game = laid.game
    assert game.explain("battle_dice", area="empire", seat="plague-fleet").value == 2
    assert game.explain("defence", figure="hulk").value == 3
    laid.run("end.tribute").expect({"seats.plague-fleet.vp": 2})

    laid.set({"areas.tilea.figures.bloodthirster": 1, "areas.empire.figures.bloodletter": 0})
    laid.dice(4, 4, 4, 1).run("battle").expect({"areas.tilea.tokens.wreck": 1})
    assert "Hulk sinks in Tilea" in " ".join(line.text for line in game.log())
    laid.finish().run("summoning", "khorne").do("salvage in tilea")
    laid.expect({"seats.khorne": {"vp": 7, "power": 5}})

    laid.set({"areas.norsca.tokens.skaven": 1}).expect({"areas.norsca.resistance": 1})
    (raider,) = meeplug.hooks.bots(game.rules)
    assert raider.decide(laid.run("summoning", "plague-fleet").game).fields["kind"] == "hulk"
