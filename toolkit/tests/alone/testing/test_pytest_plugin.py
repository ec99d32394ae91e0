"""The pytest plugin, run on small projects of its own."""

import pytest

pytest_plugins = ["pytester"]

SCENARIO = """\
title = "Mustering"
game = "hill"
seats = ["red", "blue"]
{more}
[[steps]]
run = "turns"
do = ["muster in camp"]
expect.areas.camp.figures.red-scout = {count}
"""
PASSES, FAILS = SCENARIO.format(more="", count=1), SCENARIO.format(more="", count=2)


@pytest.fixture
def project(pytester, hill_folder):
    pytester.makeini(f"[pytest]\nmeeplug_plugins = {hill_folder}\naddopts = -p no:hypothesispytest")

    def run(files, *arguments):
        for name, text in files.items():
            path = pytester.path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return pytester.runpytest_inprocess(*arguments)

    return run


def test_scenarios_are_collected_and_other_files_are_not(project):
    result = project(
        {
            "scenarios/deep/one.toml": PASSES,
            "scenarios/notepad.toml": PASSES.encode("utf-16"),
            "elsewhere.toml": PASSES,
            "scenarios/pack.toml": '[pack]\ngame = "hill"\n[patch.dial.red]\nsteps = []',
            "scenarios/of-another-tool.toml": 'title = "Load test"\n[[steps]]\nurl = "/"',
            "settings.toml": 'game = "chess"\nseats = 2',
            "sub/pyproject.toml": '[project]\nname = "x"',
        }
    )
    result.assert_outcomes(passed=3)


def test_a_failing_scenario_shows_the_position_and_the_log(project):
    result = project({"scenarios/one.toml": FAILS})
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(
        [
            "*step 1: areas.camp.figures.red-scout is 1, not 2",
            "  camp: 1 red-scout",
            "Log:",
            "*Red places*",
        ]
    )


@pytest.mark.parametrize(("name", "arguments"), [("scenarios/a.toml", []), ("a.toml", ["a.toml"])])
@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PASSES.replace("[[steps]]", "[[step]]"), "*did you mean 'steps'*"),
        (PASSES + "=", "*a.toml*"),
    ],
)
def test_a_malformed_scenario_fails_and_is_not_passed_over(project, name, arguments, text, words):
    result = project({name: text}, *arguments)
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines([words])


def test_an_uninstalled_plugin_is_enabled_from_the_command_line(project, write_plugin):
    plugin = write_plugin("trial", "@hookimpl\ndef forbid(): return 1 / 0")
    files = {"scenarios/one.toml": SCENARIO.format(more='with = ["trial"]', count=1)}
    project(files).stdout.fnmatch_lines(["*unknown expansion 'trial'*"])
    result = project(files, f"--meeplug-plugin={plugin}")
    result.stdout.fnmatch_lines(["*plugin 'trial' failed in forbid*", "*trial.py:*: in forbid"])
    project(files, "--meeplug-plugin=no_such").stdout.fnmatch_lines(["*'no_such' is no file*"])


def test_the_fixture(project):
    tests = """
import meeplug

class Truce:
    manifest = meeplug.Manifest(id="truce", title="Truce", game="hill")

    @meeplug.hookimpl
    def forbid():
        return meeplug.Refusal("Not today.", action="muster")

def test_an_object_as_an_expansion(table):
    table("hill", ["red", "blue"], [Truce]).run("turns").refuse("muster in camp", "not today")

def test_dice(table):
    laid = table("hill", ["red", "blue"]).set({"areas.hill.figures.red-scout": 1})
    laid.dice(5).run("end.score").expect({"seats.red.vp": 5})

def test_plain_assert(table):
    table("hill", ["red", "blue"]).run("turns").do("muster in wood")
    assert False

def test_unused_dice(table):
    table("hill", ["red", "blue"]).dice(3)
"""
    result = project({"test_it.py": tests})
    result.assert_outcomes(passed=2, failed=2)
    result.stdout.fnmatch_lines(
        [
            "*meeplug table*",
            "  wood: 1 red-scout",
            "Log:",
            "*Red places*",
            "*dice [[]3] were left unused",
        ]
    )


def test_verify_finds_by_id_what_the_fixture_finds(project, write_plugin):
    test = """
from meeplug.testing import verify

def test_both(table):
    assert "fan" in table("hill", ["red", "blue"], expansions=["fan"]).game.rules.plugins
    assert verify("hill", ["fan"], games=1).selections == (("hill", "fan"),)
"""
    project({"test_both.py": test}, f"--meeplug-plugin={write_plugin('fan')}").assert_outcomes(
        passed=1
    )


def test_an_unrelated_project_keeps_its_own_table(project):
    tests = """
import pytest

@pytest.fixture
def table():
    return "oak"

def test_own(table):
    assert table == "pine"
"""
    result = project({"test_it.py": tests})
    result.assert_outcomes(failed=1)
    result.stdout.no_fnmatch_line("*meeplug table*")
