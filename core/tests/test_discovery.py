import os
import subprocess
import sys
from pathlib import Path

import pytest

import meeplug
from meeplug import PluginError, SelectionError
from meeplug.testing import verify

SOURCE = """
from meeplug import Add, Manifest, hookimpl

manifest = Manifest(id="{name}", title="Gift", game="hill", api={api})

@hookimpl
def strength():
    return Add(5)
"""


def source(name="gift-horse", api=1):
    return SOURCE.format(name=name, api=api)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a distribution of one module, as pip would leave it."""
    modules = []

    def make(name, text, entry_points=None):
        module = f"fake_{len(modules)}"
        modules.append(module)
        info = tmp_path / module / f"{module}-1.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1\n")
        (info / "entry_points.txt").write_text(entry_points or f"[meeplug]\n{name} = {module}\n")
        (info.parent / f"{module}.py").write_text(text)
        monkeypatch.syspath_prepend(info.parent)
        return module

    yield make
    for module in modules:
        sys.modules.pop(module, None)


def strength(rules):
    return rules.new_game(seed=1).explain("strength", area="hill", seat="red").value


@pytest.mark.parametrize("typed", ["gift-horse", "Gift_Horse", " the gift horse "])
def test_an_installed_expansion_is_found_by_any_spelling(hill, install, typed):
    install("gift-horse", source())
    assert strength(meeplug.load(hill, [typed])) == 5


def test_a_hook_that_is_imported_lazily_answers(hill, install):
    helper = install("helper", source("helper"))
    text = source().partition("@hookimpl")[0] + f"__lazy_modules__ = ['{helper}']\n"
    install("gift-horse", f"{text}from {helper} import strength")
    assert strength(meeplug.load(hill, ["gift-horse"])) == 5


def test_a_lazy_import_of_a_missing_library_does_no_harm_until_it_is_used(hill, install):
    lazy = "lazy import no_such_library\n" if sys.version_info >= (3, 15) else ""
    install("gift-horse", source() + f"\n{lazy}")
    assert strength(meeplug.load(hill, ["gift-horse"])) == 5


def test_content_that_is_a_dataclass_is_refused_with_the_cure(hill, install):
    effect = "@dataclasses.dataclass(frozen=True)\nclass Zap(meeplug.Effect):\n    by: int = 1\n"
    install("gift-horse", source() + f"\nimport dataclasses, meeplug\n{effect}")
    with pytest.raises(meeplug.PluginError, match=r"Zap is a dataclass.*attrs.frozen"):
        meeplug.load(hill, ["gift-horse"])


def test_a_merely_installed_expansion_is_not_imported_and_changes_nothing(hill, install, play_on):
    before = play_on(meeplug.load(hill).new_game(seed=4)).digest
    module = install("gift-horse", source())
    install("other", source("other"))
    assert play_on(meeplug.load(hill).new_game(seed=4)).digest == before
    meeplug.load(hill, ["other"])
    assert module not in sys.modules


def test_one_process_holds_several_selections(hill, install):
    install("gift-horse", source())
    with_it, without = meeplug.load(hill, ["gift-horse"]), meeplug.load(hill)
    assert [strength(with_it), strength(without), strength(with_it)] == [5, 0, 5]


@pytest.mark.parametrize("names", [["aa", "bb"], ["bb", "aa"]])
def test_the_order_of_installation_does_not_count(hill, install, names):
    for name in names:
        install(name, source(name))
    assert list(meeplug.load(hill, names).plugins) == ["hill", "aa", "bb"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("import no_such_module", "No module named 'no_such_module'"),
        ("def (", "SyntaxError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("", "has no `manifest"),
        (source("another"), "unlike its entry point"),
        (source("faulty", api=99), "API 99"),
    ],
)
def test_a_broken_plugin_is_listed_with_its_error_and_harms_no_other(hill, install, text, cause):
    install("faulty", text)
    install("gift-horse", source())
    listed = {plugin.id: plugin for plugin in meeplug.installed()}
    assert listed["faulty"].manifest is None
    assert cause in listed["faulty"].error
    assert listed["gift-horse"].manifest.title == "Gift"
    assert strength(meeplug.load(hill, ["gift-horse"])) == 5
    with pytest.raises(PluginError, match=r"'faulty'.*play without it"):
        meeplug.load(hill, ["faulty"])


def test_a_package_with_damaged_metadata_harms_no_other(hill, install):
    install("faulty", "", entry_points="[meeplug]\nno equals sign\n")
    install("gift-horse", source())
    assert strength(meeplug.load(hill, ["gift-horse"])) == 5


def test_two_packages_with_one_id_are_both_named(hill, install):
    first, second = install("gift-horse", source()), install("gift_horse", source())
    with pytest.raises(SelectionError, match=f"twice, by {first} and {second}; uninstall one"):
        meeplug.load(hill, ["gift-horse"])


def test_an_unknown_expansion_gets_the_nearest_one_and_a_way_out(hill, install):
    install("gift-horse", source())
    with pytest.raises(SelectionError, match=r"did you mean 'gift-horse'.*give its folder"):
        meeplug.load(hill, ["gift-house"])


@pytest.mark.parametrize("typed", ["gift.py", "./folder", "folder/", Path("folder")])
def test_a_plugin_can_be_enabled_by_path(hill, tmp_path, monkeypatch, typed):
    monkeypatch.chdir(tmp_path)
    Path("folder").mkdir()
    for file in ("gift.py", "folder/__init__.py"):
        Path(file).write_text(source())
    assert strength(meeplug.load(hill, [typed])) == 5


def test_a_folder_without_a_package_is_refused(hill, tmp_path):
    with pytest.raises(SelectionError, match="is no plugin"):
        meeplug.load(hill, [tmp_path])


def test_every_module_of_a_package_is_scanned_but_its_tests(hill, tmp_path):
    rule = "from meeplug import *\n@hookimpl\ndef strength():\n    return Add({})\n"
    (tmp_path / "__init__.py").write_text(source())
    (tmp_path / "banner.py").write_text(rule.format(10))
    (tmp_path / "testament.py").write_text(rule.format(100))
    (tmp_path / "reuse.py").write_text("from .banner import strength")
    for name in ("test_banner", "tests", "conftest", "__main__"):
        (tmp_path / f"{name}.py").write_text("raise RuntimeError")
    assert strength(meeplug.load(hill, [tmp_path])) == 115


def test_a_missing_data_file_is_the_plugins_fault(load, plugin):
    with pytest.raises(PluginError, match=r"'lost'.*no-such-\*\.toml"):
        load(plugin("lost", data="no-such-*.toml"))


def test_the_core_imports_no_heavy_library():
    code = "import sys, meeplug; print(*{name.partition('.')[0] for name in sys.modules})"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "pluggy" in imported
    assert not {"numpy", "pettingzoo", "pyspiel", "rich", "click", "pytest"} & set(imported)


RULE = "from meeplug import *\n@hookimpl\ndef strength():\n    return Add(10)\n"


def test_a_module_that_is_named_like_a_test_but_holds_rules_is_loaded(hill, tmp_path):
    (tmp_path / "__init__.py").write_text(source())
    (tmp_path / "test_of_faith.py").write_text(RULE + "@step\ndef test_of_faith(game): pass")
    (tmp_path / "test_banner.py").write_text(RULE + "def test_it(): pass\nraise RuntimeError")
    assert strength(meeplug.load(hill, [tmp_path])) == 15


@pytest.mark.parametrize(
    ("file", "text", "words"),
    [
        ("testing.py", RULE, "hooks in testing.py"),
        ("cards/faith.py", RULE, "needs an __init__.py"),
        ("rules.py", "from meeplug import *\nclass A:\n @hookimpl\n def b(self): pass", "class A"),
    ],
)
def test_verify_names_hooks_that_are_never_found(hill, tmp_path, file, text, words):
    (tmp_path / "__init__.py").write_text(source())
    (tmp_path / "cards").mkdir()
    (tmp_path / file).write_text(text)
    (finding,) = verify(hill.__file__, [tmp_path], games=1).findings
    assert (finding.severity, finding.plugin) == ("warning", "gift-horse")
    assert words in finding.message


@pytest.mark.parametrize("edited", ["__init__.py", "banner.py"])
def test_a_plugin_is_loaded_anew_after_an_edit_even_within_a_second(
    hill, tmp_path, monkeypatch, edited
):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    (tmp_path / "__init__.py").write_text(source())
    (tmp_path / "banner.py").write_text(RULE.replace("10", "5"))
    old, file = meeplug.load(hill, [tmp_path]), tmp_path / edited
    assert meeplug.load(hill, [tmp_path]) is old
    saved = file.stat()
    file.write_text(file.read_text().replace("Add(5)", "Add(7)"))
    os.utime(file, ns=(saved.st_atime_ns, saved.st_mtime_ns))
    assert [strength(meeplug.load(hill, [tmp_path])), strength(old)] == [12, 10]


def test_an_edit_to_a_plugins_data_is_picked_up(hill, tmp_path):
    (tmp_path / "gift.py").write_text(source().replace("api=", "data='gift.toml', api="))
    for copies in (1, 2):
        (tmp_path / "gift.toml").write_text(f"[add.figure.horse]\ncopies = {copies}")
        rules = meeplug.load(hill, [tmp_path / "gift.py"])
        assert rules.content("figure")["horse"].copies == copies


def test_a_plugin_for_a_later_meeplug_says_so_before_its_modules_fail(hill, tmp_path, install):
    later = source().replace("api=", "requires=['meeplug>=9'], api=")
    (tmp_path / "__init__.py").write_text(later)
    (tmp_path / "banner.py").write_text("from meeplug import TimeMachine")
    with pytest.raises(SelectionError, match=r"meeplug 0\.\d+\.\d+ is too old"):
        meeplug.load(hill, [tmp_path])
    with pytest.raises(PluginError, match=r"'TimeMachine'.*misspelt, or meeplug is too old"):
        meeplug.load(hill, [tmp_path / "banner.py"])
    install("gift-horse", later)
    assert "too old" in next(p.error for p in meeplug.installed() if p.id == "gift-horse")
