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


def test_the_pages_are_current(root, tool):
    written = {page.name: page.read_text("utf-8") for page in root.glob("docs/reference/*.md")}
    current = {name: page() for name, page in tool("generate").PAGES.items()}
    stale = [name for name in written | current if written.get(name) != current.get(name)]
    assert stale == [], RENEW


def test_a_hooks_arguments_are_shown_as_a_list(tool):
    prose = "A tide.\n\nArgs:\n    area: Where it\n        rises.\n    seat: Who asks."
    shown = "A tide.\n\nArgs:\n\n- area: Where it rises.\n- seat: Who asks.\n"
    assert tool("reference.hooks").with_lists(prose) == shown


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
    folders = ["tests", "*/tests", "plugins/*/tests"]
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
