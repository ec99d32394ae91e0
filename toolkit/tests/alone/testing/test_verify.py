"""Selections, combinations and the narrowing of a failure."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from meeplug import Pack, PackError, SelectionError
from meeplug.testing import _combinations, check_combinations, verify

SETS = "@hookimpl\ndef strength(): return Set({})"
SKIPS = """
@step
def nap(game): pass

@hookimpl
def replace_phase(phase):
    return Instead({}) if phase == "end.score" else None
"""
NEEDS_A_FRIEND = """
@hookimpl
def turn_started(game):
    assert "friend" not in game.rules.plugins
"""


@pytest.fixture(autouse=True)
def _one_process(monkeypatch):
    monkeypatch.setattr("meeplug.testing._subprocess_replay.findings", lambda records: ())


@pytest.fixture
def install(tmp_path, write_plugin, monkeypatch):
    """Installs expansions for the Hill, by id and source, for this test."""
    modules = []

    def add(**sources):
        info = tmp_path / "trial-1.dist-info"
        info.mkdir()
        (info / "METADATA").write_text("Name: trial\nVersion: 1\n")
        modules.extend(Path(write_plugin(name, source)).stem for name, source in sources.items())
        points = "".join(f"{name} = {name}\n" for name in sources)
        (info / "entry_points.txt").write_text(f"[meeplug]\n{points}")
        monkeypatch.syspath_prepend(tmp_path)

    yield add
    for module in modules:
        sys.modules.pop(module, None)


def test_a_sound_game_passes(hill_folder):
    report = verify(hill_folder, games=6)
    assert (report.ok, report.findings, report.games) == (True, (), 6)
    assert str(report).startswith("Passed: 0 errors, 0 warnings (1 selection, 6 games, ")
    assert json.loads(json.dumps(report.to_json()))["selections"] == [["hill"]]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (SETS.format(1), SETS.format(2)),
        (SKIPS.format(""), SKIPS.format("nap()")),
        (
            "@hookimpl\ndef max_players(): return Set(2)",
            "@hookimpl\ndef max_players(): return Set(3)",
        ),
        ("@hookimpl\ndef narrate(): return 'Oh.'", "@hookimpl\ndef narrate(): return 'Ah.'"),
    ],
    ids=["set", "replace", "set for the rules", "narrate"],
)
def test_unrelated_plugins_clash_until_one_is_put_first(hill_folder, write_plugin, one, other):
    first = write_plugin("first", one)
    (finding,) = verify(hill_folder, [first, write_plugin("second", other)], games=1).findings
    assert (finding.check, finding.expansions) == ("clash", ("first", "second"))
    ordered = write_plugin("third", f"{other}\nmanifest = plugin(after=['first'])")
    assert verify(hill_folder, [first, ordered], games=1).findings == ()


def test_plugins_that_agree_do_not_clash(hill_folder, write_plugin):
    plugins = [write_plugin(name, SETS.format(1)) for name in ("first", "second")]
    assert verify(hill_folder, plugins, games=1).findings == ()


def test_plugins_that_patch_one_field_clash(hill_folder, write_plugin, tmp_path):
    plugins = []
    for cost, name in enumerate(["first", "second"]):
        (tmp_path / f"{name}.toml").write_text(f"[patch.trick.fog]\ncost = {cost}")
        plugins.append(write_plugin(name, f"manifest = plugin(data=['{name}.toml'])"))
    (finding,) = verify(hill_folder, plugins, games=1).findings
    assert (finding.check, finding.expansions) == ("clash", ("first", "second"))


def test_a_failure_is_narrowed_and_can_be_typed(hill_folder, write_plugin):
    idle = write_plugin("idle", "manifest = plugin(options=[Option('idle', False)])")
    fussy, friend = write_plugin("fussy", NEEDS_A_FRIEND), write_plugin("friend")
    options = {"rounds": 2, "idle": True}
    report = verify(hill_folder, [idle, fussy, friend], options, seats=["red", "blue"], seed=7)
    (finding,) = report.findings
    assert (finding.plugin, finding.expansions, finding.seed) == ("fussy", ("friend", "fussy"), 7)
    assert shlex.split(finding.command) == [
        *("meeplug", "verify", str(hill_folder), "--with", friend, "--with", fussy),
        *("--option", "rounds=2", "--seats", "red,blue", "--seed", "7", "--games", "1"),
    ]
    assert "smallest set: hill + friend + fussy" in str(report)


def test_the_seed_of_a_rare_failure_shows_it_again(hill_folder, write_plugin):
    rare = write_plugin("rare", "@hookimpl\ndef turn_started(game): assert len(game.seats) != 2")
    (finding,) = verify(hill_folder, [rare]).findings
    assert finding.seed > 0
    assert verify(hill_folder, [rare], seed=finding.seed, games=1).findings == (finding,)


def test_combinations_are_every_compatible_subset(hill_folder, install):
    install(
        alpha="",
        beta="manifest = plugin(conflicts=['alpha'])",
        gamma="manifest = plugin(requires=['alpha'])",
    )
    report = verify(hill_folder, combinations=True, games=1)
    assert report.ok
    assert [ids[1:] for ids in report.selections] == [(), ("alpha",), ("beta",), ("alpha", "gamma")]
    kept = verify(hill_folder, ["alpha"], combinations=True, games=1)
    assert [ids[1:] for ids in kept.selections] == [("alpha",), ("alpha", "gamma")]


def test_past_the_limit_combinations_are_pairs(hill_folder, install, monkeypatch):
    monkeypatch.setattr(_combinations, "MAX_FOR_ALL_SUBSETS", 2)
    install(alpha="", beta="", gamma="")
    report = verify(hill_folder, combinations=True, games=1)
    assert [len(ids) - 1 for ids in report.selections] == [0, 1, 1, 1, 2, 2, 2, 3]
    assert report.matrices[0].left_out == "each set of three or more, but for alpha + beta + gamma"


def test_a_pair_that_is_tried_briefly_still_shows_a_crash_or_a_clash(
    hill_folder, install, monkeypatch
):
    monkeypatch.setattr(_combinations, "MAX_FOR_ALL_SUBSETS", 2)
    install(alpha=SETS.format(1), beta=SETS.format(2), fussy=NEEDS_A_FRIEND, friend="")
    (matrix,) = verify(hill_folder, combinations=True, games=1).matrices
    assert matrix.others == ("alpha", "beta", "friend", "fussy")
    assert matrix.cells == (("ok",), ("fails", "ok"), ("ok",) * 3, ("ok", "ok", "fails", "ok"))
    assert [note.partition(":")[0] for note in matrix.notes] == [
        "alpha + beta fails",
        "friend + fussy fails",
    ]


RULING = """
title = "A scout takes the hill"
game = "hill"
seats = ["red", "blue"]
{}
[[steps]]
set.areas.hill.figures = {{ red-scout = 2, blue-scout = 1 }}
dice = 4
run = "end.score"
expect.seats.red.vp = 4
"""


@pytest.mark.parametrize("most", [6, 2])
def test_the_smallest_set_that_breaks_a_ruling_is_named(
    hill_folder, install, tmp_path, monkeypatch, most
):
    monkeypatch.setattr(_combinations, "MAX_FOR_ALL_SUBSETS", most)
    harmless = "@hookimpl\ndef strength(seat): return Add(1) if seat == 'blue' else None"
    install(alpha=harmless, beta=harmless, gamma=harmless, idle="")
    stronger = RULING.replace("red-scout = 2", "red-scout = 3").replace(
        "blue-scout = 1", "blue-scout = 0"
    )
    (file := tmp_path / "ruling.toml").write_text(stronger.format(""))
    (matrix,) = check_combinations([file], [hill_folder])
    assert [ids for ids, verdict in matrix.sets.items() if verdict != "ok"][-1] == matrix.others
    assert [note.partition(": ")[0] for note in matrix.notes] == [
        f"{file} fails beside alpha + beta + gamma"
    ]


def test_a_scenario_can_say_which_differences_are_meant(hill_folder, install, tmp_path):
    helper = "@hookimpl\ndef strength(seat): return Add(1) if seat == 'blue' else None"
    install(alpha=helper, beta=helper, crash="@hookimpl\ndef strength(): 1 / 0")
    differs = (
        'differs = { Alpha = "Blue is helped.", crash = "No excuse.", "beta + absent" = "No." }'
    )
    (file := tmp_path / "ruling.toml").write_text(RULING.format(differs))
    (matrix,) = check_combinations([file], [hill_folder])
    assert [row[-1] for row in matrix.cells] == ["differs", "fails", "fails"]
    assert matrix.notes[0] == f"{file} differs beside alpha: Blue is helped."


def test_a_scenario_keeps_its_own_options_and_ids_beside_a_strangers(
    hill_folder, install, tmp_path
):
    level = "manifest = plugin(options=[Option('level', 1)], data=['{}.toml'])"
    (tmp_path / "mine.toml").write_text("[add.token.own]")
    (tmp_path / "other.toml").write_text("[add.token.purple]")
    install(mine=level.format("mine"), other=level.format("other"))
    (tmp_path / "pack.toml").write_text("[add.token.purple]\ncopies = 9")
    top = 'with = ["mine", "pack.toml"]\noptions.level = 2'
    (file := tmp_path / "ruling.toml").write_text(
        RULING.format(top) + "set.areas.hill.tokens.purple = 9"
    )
    (matrix,) = check_combinations([file], [hill_folder])
    assert (matrix.others, matrix.cells) == (("other",), (("ok",),))


def test_annotations_that_disagree_with_the_hook_are_found(hill_folder, write_plugin):
    source = """
    @hookimpl
    def strength(game: Game, area: int, seat: str | None) -> Set[str] | None: ...

    @hookimpl
    def evaluate(game: Board, seat: SeatId) -> Add[int] | None: ...

    @hookimpl
    def turn_order() -> int | None: ...
    """
    report = verify(hill_folder, [write_plugin("typed", source)], games=1)
    assert sorted(each.message for each in report.findings if each.check == "annotation") == [
        "'typed' answers strength, whose area is str, and not int",
        "'typed' answers strength, whose value is int, and not str",
        "'typed' answers turn_order, which takes an adjustment such as Add(1), and not int",
    ]


def test_combinations_report_a_fault_once_and_pass_over_a_broken_plugin(hill_folder, install):
    install(fussy=NEEDS_A_FRIEND, friend="", idle="", broken="1 / 0")
    told = {}
    report = verify(hill_folder, combinations=True, games=1, progress=told.__setitem__)
    assert [(f.severity, f.plugin, f.expansions) for f in report.findings] == [
        ("error", "fussy", ("friend", "fussy")),
        ("warning", "broken", ()),
    ]
    assert [ids for ids, passed in told.items() if not passed] == [
        ("hill", "friend", "fussy"),
        ("hill", "friend", "fussy", "idle"),
    ]


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"expansions": ["no-such"]}, SelectionError, "unknown expansion"),
        ({"options": {"runds": 2}}, SelectionError, "did you mean 'rounds'"),
        ({"options": {"runds": 2}, "combinations": True}, SelectionError, "did you mean 'rounds'"),
        ({"seats": ["red", "pink"]}, SelectionError, "unknown seat"),
        ({"players": 9}, SelectionError, "2 to 3 players"),
        ({"seed": -1}, SelectionError, "a seed is"),
        ({"games": 0}, SelectionError, "from 1 to"),
        ({"expansions": [Pack("[patch.trick.fgo]\ncost = 1")]}, PackError, "did you mean 'fog'"),
    ],
)
def test_bad_input_raises(hill_folder, arguments, error, words):
    with pytest.raises(error, match=words):
        verify(hill_folder, **arguments)


def test_importing_meeplug_leaves_the_test_tools_out():
    code = (
        "import sys, meeplug; assert 'meeplug.testing' not in sys.modules;"
        "import meeplug.testing; assert 'pytest' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
