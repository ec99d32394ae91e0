"""What import-linter cannot see of the core's structure."""

import ast
import re
from pathlib import Path

import pluggy

import meeplug

CORE = Path(__file__).parents[1] / "src" / "meeplug"
LAYERS = ("_model", "_hooks", "_engine", "_plugins", "_packs")


def trees(*folders):
    files = [file for folder in folders for file in (CORE / folder).rglob("*.py")]
    assert files
    return {str(file.relative_to(CORE)): ast.parse(file.read_text("utf-8")) for file in files}


def test_no_code_is_compiled_from_a_string():
    nodes = [node for tree in trees("").values() for node in ast.walk(tree)]
    called = {ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)}
    assert "isinstance" in called
    assert not called & {"compile", "exec", "eval"}


def test_no_private_name_of_pluggy_is_used():
    classes = (pluggy.PluginManager, pluggy.HookCaller, pluggy.HookImpl)
    private = {name for kind in classes for name in dir(kind) if re.match("_[a-z]", name)}
    nodes = [node for tree in trees("").values() for node in ast.walk(tree)]
    assert "_add_hookimpl" in private
    assert not private & {node.attr for node in nodes if isinstance(node, ast.Attribute)}


def test_the_layers_name_the_fronts_only_in_annotations():
    for name, tree in trees(*LAYERS).items():
        guarded = [
            n for n in tree.body if isinstance(n, ast.If) and "TYPE_CH" in ast.unparse(n.test)
        ]
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.module in ("_game", "_rules"):
                assert any(node in block.body for block in guarded), name
                assert [alias.name for alias in node.names] in (["Game"], ["Rules"]), name


def test_a_board_can_only_read():
    verbs = {"place", "move", "remove", "score", "draw", "emit", "roll", "random", "apply"}
    assert issubclass(meeplug.Game, meeplug.Board)
    assert verbs <= set(dir(meeplug.Game))
    assert not verbs & set(dir(meeplug.Board))
