"""A rule that is written runs once, or else the load says why it would not."""

import importlib
import sys

import pytest

import meeplug
from meeplug import PluginError
from meeplug.testing import verify

TOP = """
import functools
from meeplug import Add, Effect, Manifest, hookimpl

manifest = Manifest(id="walls", title="Walls", game="hill")

def traced(function):
    return lambda *args, **kwargs: function(*args, **kwargs)

def wrapped(function):
    return functools.wraps(function)(traced(function))

"""
RULE = "from meeplug import Add, hookimpl\n@hookimpl\ndef strength(): return Add(1)\n"
ONE = "@hookimpl\ndef strength(): return Add(1)\n"
METHOD = "    @hookimpl\n    def strength(self): return Add(1)\n"


@pytest.fixture
def written(hill, tmp_path):
    """Loads walls.py, or with more modules a package."""

    def load(source, **modules):
        root = tmp_path / ("walls/__init__.py" if modules else "walls.py")
        root.parent.mkdir(exist_ok=True)
        root.write_text(TOP + source)
        for name, text in modules.items():
            (root.parent / f"{name}.py").write_text(text)
        return meeplug.load(hill, [root])

    return load


def strength(rules):
    return rules.new_game(seed=1).explain("strength", area="hill", seat="red").value


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("@traced\n" + ONE, "functools.wraps"),
        ("@functools.partial\n" + ONE, "functools.wraps"),
        (ONE + "def strength(): return Add(2)", "a later definition"),
        (ONE + ONE, 'specname="strength"'),
        ("class Roar(Effect):\n    @traced\n" + METHOD, "functools.wraps"),
        ("class Roar(Effect):\n" + METHOD + METHOD, 'specname="strength"'),
    ],
)
def test_a_hidden_rule_is_refused_with_its_line(written, source, cause):
    with pytest.raises(PluginError, match=r"strength, at line 1\d of walls.py, would never") as no:
        written(source)
    assert cause in str(no.value)


def test_an_objects_hidden_rule_is_refused(hill):
    class Walls:
        manifest = meeplug.Manifest(id="walls", title="Walls", game="hill")

        @meeplug.hookimpl
        def strength(self):
            return meeplug.Add(1)

        @meeplug.hookimpl
        def strength(self):  # noqa: F811
            return meeplug.Add(2)

    with pytest.raises(PluginError, match="would never run"):
        meeplug.load(hill, [Walls()])
    assert not verify(hill, [Walls()], games=1).ok


@pytest.mark.parametrize(
    "source",
    [
        "@wrapped\n" + ONE,
        ONE.replace("\ndef", "\n@wrapped\ndef"),
        ONE + "helper = strength",
    ],
)
def test_a_rule_that_is_only_wrapped_or_named_again_runs_once(written, source):
    assert strength(written(source)) == 1


def test_a_reloaded_module_has_only_its_new_rules(hill, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "reloaded_walls.py").write_text(TOP + ONE)
    module = importlib.import_module("reloaded_walls")
    (tmp_path / "reloaded_walls.py").write_text(TOP + "\n\n" + ONE.replace("1", "2"))
    assert strength(meeplug.load(hill, [importlib.reload(module)])) == 2
    del sys.modules["reloaded_walls"]


@pytest.mark.parametrize("is_imported", [False, True])
def test_one_function_answers_under_the_names_of_two_hooks(written, is_imported):
    if is_imported:
        rules = written("from .rules import strength as evaluate", rules=RULE)
    else:
        rules = written(ONE + "evaluate = strength")
    assert strength(rules) == 1
    assert rules.new_game(seed=1).explain("evaluate", seat="red").value == 2


def test_one_function_that_is_marked_for_two_hooks_is_refused(written):
    with pytest.raises(PluginError, match="strength is marked for two hooks"):
        written('@hookimpl(specname="evaluate")\n' + ONE)


@pytest.mark.parametrize(
    "name",
    ["rules copy", "rules - Kopie", "rules (1)", "Copy of rules", "rules_old", "rules-backup2"],
)
def test_a_copy_of_a_module_is_refused_even_after_an_edit(written, name):
    with pytest.raises(PluginError, match="looks like a copy of 'rules'") as refusal:
        written("", rules=RULE, **{name: RULE.replace("1", "2")})
    assert name in str(refusal.value)


def test_the_same_text_under_a_longer_name_is_a_copy(written):
    with pytest.raises(PluginError, match="'rules2' looks like a copy"):
        written("", rules=RULE, rules2=RULE)


def test_modules_that_only_share_a_word_and_a_hook_all_count(written):
    modules = {"gods": RULE, "more_gods": RULE.replace("1", "2"), "old_gods": "", "gods_old": ""}
    assert strength(written("", **modules, **{"._gods": "\0"})) == 3


@pytest.mark.parametrize("line", ["import numbers_of_mine", "from . import numbers_of_mine"])
def test_one_file_that_imports_its_neighbour_is_told_to_be_a_package(written, tmp_path, line):
    (tmp_path / "numbers_of_mine.py").write_text("BONUS = 1")
    with pytest.raises(PluginError, match=r"make a package: .* rename walls.py __init__.py"):
        written(line)


def test_a_package_that_imports_its_own_module_by_a_bare_name_is_told_how_to(written):
    with pytest.raises(PluginError, match=r"from \. import numbers_of_mine"):
        written("import numbers_of_mine", numbers_of_mine="")
