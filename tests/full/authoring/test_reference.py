"""The generated pages. `python tools/generate.py` renews them."""

import importlib
import inspect
import re

import pytest

import meeplug

RENEW = "run `python tools/generate.py`"


@pytest.fixture
def tool(root, monkeypatch):
    monkeypatch.syspath_prepend(root / "tools")
    return importlib.import_module


@pytest.fixture
def every_hook(tool):
    surface = tool("reference.surface")
    return [hook for package in surface.RULES for hook in surface.hooks(package)]


@pytest.mark.parametrize("name", ["hooks.md", "effects.md"])
def test_the_page_is_current(root, tool, name):
    current = tool("generate").PAGES[name]() == (root / "docs/reference" / name).read_text("utf-8")
    assert current, f"docs/reference/{name} is stale; {RENEW}"


def test_every_hook_has_docs(tool, every_hook):
    lacks = {hook.__name__: tool("reference.hooks").undocumented(hook) for hook in every_hook}
    assert {name: lack for name, lack in lacks.items() if lack} == {}


@pytest.mark.parametrize(
    ("doc", "lack"),
    [
        (None, "a summary"),
        ("A number.\n\nExample:\n    return None", "when it is called"),
        ("A number. Asked daily.", "Example"),
        ("A number. Asked daily.\n\nExample:\n    return Add(", "Example"),
    ],
)
def test_what_counts_as_lacking_docs(tool, doc, lack):
    def tide(game):
        return 0

    tide.__doc__ = doc
    assert lack in tool("reference.hooks").undocumented(meeplug.hookspec.adjust(tide))


def test_every_hook_has_a_test(root, every_hook):
    folders = ["tests", "core/tests", "plugins/*/tests"]
    text = "".join(f.read_text("utf-8") for d in folders for f in root.glob(f"{d}/**/test_*.py"))
    answered = re.findall(r"(?:hookimpl.*\n| {4})def (\w+)|specname=\"(\w+)\"", text)
    asked = re.findall(
        r"explain\(\s*\"(\w+)\"|hooks\.(\w+)\(|\b(?:hear|answer)\(\s*\"(\w+)\"", text
    )
    tested = {name for groups in answered + asked for name in groups}
    untested = [hook.__name__ for hook in every_hook if hook.__name__ not in tested]
    assert not untested, f"answer or ask each in a test, as test_hooks.py does: {untested}"


def test_every_public_name_effect_and_kind_of_content_has_a_docstring(tool):
    surface = tool("reference.surface")
    things = [thing for _, names in surface.public_modules() for thing in names.values()]
    for package in surface.RULES:
        things += surface.declared(package, meeplug.Effect, "id").values()
        things += surface.declared(package, meeplug.Content, "kind").values()
    defined = [thing for thing in things if inspect.isclass(thing) or inspect.isfunction(thing)]
    assert [thing.__qualname__ for thing in defined if not thing.__doc__] == []
