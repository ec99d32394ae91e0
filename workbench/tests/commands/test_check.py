from pathlib import Path

import pytest

TOP = "title = 'A ruling'\ngame = 'hill'\nseats = ['red', 'blue']\n[[steps]]\n"
FILES = {
    "right.toml": TOP + "expect.over = false",
    "deep/wrong.toml": TOP + "set.areas.camp.figures.hound = 1\nexpect.over = true",
    "typo.toml": TOP + "expect.ovr = true",
    "torn.toml": "[[steps",
    "pack.toml": "[patch.trick.fog]\ncost = 1",
    "pyproject.toml": "[project]\nname = 'x'",
    ".hidden/other.toml": "a = 1",
}


def write(*names):
    for name in names:
        Path("rulings", name).parent.mkdir(parents=True, exist_ok=True)
        Path("rulings", name).write_text(FILES[name], encoding="utf-16")


def test_packs_and_project_files_in_a_folder_are_passed_over(cli):
    write("right.toml", "pack.toml", "pyproject.toml", ".hidden/other.toml")
    assert "1 scenario: 1 passed" in cli("check rulings rulings/right.toml --with HILL")
    assert "pack.toml: unknown key 'patch'" in cli("check rulings/pack.toml", status=2)


def test_a_wrong_result_is_shown_with_its_position_and_the_rest_still_run(cli):
    write("right.toml", "deep/wrong.toml")
    text = cli("check rulings/deep rulings/right.toml --with HILL", status=1)
    assert "wrong.toml: step 1: over is False, not True" in text
    assert "camp: 1 hound" in text
    assert "2 scenarios: 1 passed, 1 failed" in text
    report = cli("check rulings --with HILL --json", status=1)
    assert [scenario["status"] for scenario in report["scenarios"]] == ["passed", "failed"]


def test_every_malformed_file_is_reported(cli):
    write(*FILES)
    torn, typo = cli("check rulings --with HILL", status=2).splitlines()
    assert "torn.toml: not valid TOML" in torn
    assert "typo.toml: step 1: unknown path 'ovr'; did you mean 'over'?" in typo


@pytest.mark.parametrize(
    ("path", "message"), [("rulings", "holds no scenario"), ("absent", "cannot read it")]
)
def test_checking_nothing_is_an_error(cli, path, message):
    write("pack.toml")
    assert message in cli(f"check {path}", status=2)


STRONG = TOP + "expect.over = false\nrun = 'end.score'\n[[steps]]\nexpect.seats.red.vp = 0"
BREAKER = "@hookimpl\ndef strength(seat): return Add(seat == 'red' and 1 or 0)"


def test_an_expansion_that_is_given_is_enabled_in_each_scenario(cli, plugin):
    Path("ruling.toml").write_text(STRONG)
    plugin("breaker", BREAKER)
    assert "1 passed" in cli("check ruling.toml --with HILL")
    assert "1 failed" in cli("check ruling.toml --with HILL --with breaker.py", status=1)
    asked = "explain ruling.toml strength area=hill seat=red --at 0 --with HILL --with breaker.py"
    assert "Breaker" in cli(asked)


@pytest.mark.parametrize("own", ["", "with = ['house.toml']\n"])
def test_a_pack_that_is_given_is_added_or_replaces_the_scenarios_own(cli, own):
    Path("ruling.toml").write_text(own + TOP + "set.areas.camp.tokens.cave = 1")
    Path("house.toml").write_text("[add.token.moor]")
    Path("new").mkdir()
    Path("new/house.toml").write_text("[add.token.cave]")
    assert "cave" in cli("check ruling.toml --with HILL", status=2)
    assert "1 passed" in cli("check ruling.toml --with HILL --with new/house.toml")


def test_an_expansion_of_another_game_is_not_passed_in_silence(cli):
    write("right.toml")
    Path("other.toml").write_text("[pack]\ngame = 'chess'\n[add.area.moor]")
    refusal = cli("check rulings --with HILL --with other.toml", status=2)
    assert "other.toml is for 'chess', and no scenario here is" in refusal


def test_the_matrix_is_printed_and_written_as_a_page(cli, plugin):
    plugin("mine", "manifest = Manifest(id='mine', title='<b>Mine', game='old-world')")
    Path("a.toml").write_text(
        "title = 'x'\ngame = 'old-world'\nseats = 'khorne,nurgle,tzeentch'\n"
        "[[steps]]\nexpect.round = 0"
    )
    line = "check a.toml --with mine.py --combinations"
    assert "old-world + mine\n" in cli(f"{line} --report m.html")
    page = Path("m.html").read_text("utf-8")
    assert "&lt;b&gt;Mine" in page
    assert "The Horned Rat</th><td>" in page
    sets = cli(f"{line} --json")["matrices"][0]["sets"]
    assert {"expansions": ["horned-rat", "mine"], "verdict": "ok"} in sets
    assert "add --combinations" in cli("check a.toml --report m.html", status=2)
