"""What import-linter cannot see of the core's structure."""

import ast
from pathlib import Path

import pytest

import meeplug

CORE = Path(__file__).parents[1] / "src" / "meeplug"
LAYERS = ("_model", "_hooks", "_engine", "_checks", "_plugins", "_present")


def trees(*folders):
    files = [file for folder in folders for file in (CORE / folder).rglob("*.py")]
    assert files
    return {str(file.relative_to(CORE)): ast.parse(file.read_text("utf-8")) for file in files}


def foreign_privates(tree):
    """The private attributes that a module uses on other objects, and that it does not define."""
    nodes = list(ast.walk(tree))
    own = {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    own |= {getattr(node.target, "id", "") for node in nodes if isinstance(node, ast.AnnAssign)}
    used = [node for node in nodes if isinstance(node, ast.Attribute)]
    own |= {node.attr for node in used if ast.unparse(node.value) in ("self", "cls")}
    return {node.attr for node in used if node.attr[0] == "_" != node.attr[1]} - own


def test_a_private_attribute_is_used_only_in_the_module_that_defines_it():
    found = {name: foreign_privates(tree) for name, tree in trees("").items()}
    from_pluggy = {str(Path("_plugins/manager.py")): {"_add_hookimpl"}}
    assert {name: words for name, words in found.items() if words} == from_pluggy


@pytest.mark.parametrize(
    ("source", "found"),
    [("game._state.round", {"_state"}), ("class A:\n _b: int\ndef f(a): a._b, a.__dict__", set())],
)
def test_what_counts_as_reaching_in(source, found):
    assert foreign_privates(ast.parse(source)) == found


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
