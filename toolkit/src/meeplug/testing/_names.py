"""Names that no check can refuse as they are used, since they need not exist: are they misspelt?"""

import ast
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Literal

from meeplug import CardKind, Rules, near_miss, slug
from meeplug._internal import data_files, installed_ids, opened

from ._report import Finding
from ._sources import code_of

Names = Mapping[tuple[str, str], str]  # by sort and name, the plugin that was running
# What a variable or attribute holds by custom, for reading comparisons such as `phase == "draw"`.
_HOLDS = {"seat": "seat", "owner": "seat", "seats": "seat", "area": "area", "origin": "area"}
_HOLDS |= {"areas": "area", "phase": "phase", "hook": "hook", "marks": "mark", "kind": "kind"}
_HOLDS |= {"token": "kind", "name": "name", "what": "name", "cause": "name"}


class Vocabulary:
    """The ids that a selection declares, and the texts in its plugins' code."""

    def __init__(self, rules: Rules) -> None:
        self.rules, defined = rules, rules._definitions
        self.code = {plugin.id: code_of(plugin) for plugin in rules._selection.plugins}
        self.texts = {plugin: _texts(nodes) for plugin, nodes in self.code.items()}
        self._ids: dict[str, Collection[str]] = {
            "area": {*rules.all_areas, *rules.content("area")},
            "phase": {*rules.phases, "round"},
            "hook": {*rules.hooks, "resolve"},
            "kind": {*rules.content("figure"), *rules.content("token"), *defined.kinds},
            "card": {entry.id for entry in rules.entries() if isinstance(entry, CardKind)},
            "menu": {kind.menu for kind in rules.action_types},
        }
        steps = {name.partition(":")[2] for name in defined.steps}
        verbs = {kind._syntax.verb for kind in rules.action_types}
        self._ids["name"] = {*rules.titles, *rules.phases, *rules.hooks, *steps, *verbs}
        # Such as the areas of a Hunt that is not being played.
        self.in_content = set(re.findall(r"'([^' ]+)'", repr(list(rules.entries()))))

    def ids(self, sort: str) -> Collection[str]:
        return self._ids[sort] if sort in self._ids else self.rules.content(sort)

    def writer(self, name: str, running: str) -> str:
        """The plugin that spells a name so, which need not be the one whose code then used it."""
        writers = [plugin for plugin, texts in self.texts.items() if name in texts]
        return running if running in writers or not writers else writers[-1]


def _texts(nodes: Iterable[ast.AST | None]) -> list[str]:
    constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
    return [value for value in constants if isinstance(value, str)]


def absent_plugins(rules: Rules) -> Iterator[Finding]:
    """A data file may wait for a plugin that is not installed, so a misspelt one would pass."""
    known = {*installed_ids(), *rules.plugins}
    for plugin in rules._selection.plugins:
        for file in data_files(plugin):
            header = opened(file).header
            options = [name.rpartition(".")[0] for name in (*header.when, *header.unless)]
            for name in filter(None, (*opened(file).requires, *header.conflicts, *options)):
                if name not in known and (meant := near_miss(name, known)):
                    problem = f"{file.name} names the plugin '{name}'; did you mean '{meant}'?"
                    yield Finding("misspelt", problem, plugin.id, "warning")


def misspellings(rules: Rules, used: Names) -> Iterator[Finding]:
    words = Vocabulary(rules)
    rule_names = _rule_names(words, used)
    for (sort, name), running in used.items():
        if sort == "suppressed":
            if "#" not in name and slug(name) not in rule_names:
                problem = f"suppresses '{name}', which names no rule, effect, plugin or content"
                advice = "`explain` shows the names"
                yield _finding(words, name, running, rule_names, problem, advice)
        elif sort == "menu":
            continue
        elif sort != "rule" and name not in (known := _field_values(words, sort)):
            problem = f"names '{name}' in an answer, where it can match nothing"
            advice = "" if sort == "kept" else "remove it"
            yield _finding(words, name, running, known, problem, advice)
    yield from _unused_menus(words, {name for sort, name in used if sort == "menu"})
    for plugin in words.code:
        yield from _comparisons(words, plugin)
    yield from _in_manifests(rules)


def _finding(
    words: Vocabulary, name: str, running: str, known: Collection[str], problem: str, advice: str
) -> Finding:
    """An error if the name is nearly a known one. Otherwise it may be meant."""
    plugin = words.writer(name, running)
    near = near_miss(name, known)
    severity: Literal["error", "warning", "note"] = "warning" if advice else "note"
    # An id that the content has in another role is no slip, unless it is only written differently.
    if near and (name not in words.in_content or near == slug(name)):
        severity, advice = "error", f"did you mean '{near}'?"
    who = f"'{plugin}'" if plugin else "a plugin"
    return Finding("misspelt", f"{who} {problem}; {advice}".removesuffix("; "), plugin, severity)


def _rule_names(words: Vocabulary, used: Names) -> set[str]:
    rules, table = words.rules, words.rules._dispatcher.table
    providers = [provider for active in table.functions.values() for _, provider, _ in active]
    providers += [p for hook in table.effects.values() for one in hook.values() for p in one]
    names = {name for provider in providers for name in provider.names}
    names |= {*rules.titles, *map(slug, rules.titles.values()), *rules.plugins, *rules.packs}
    names |= {*rules._definitions.effects, *installed_ids()}
    names |= {slug(name) for sort, name in used if sort == "rule"}
    for node in (node for nodes in words.code.values() for node in nodes):
        if isinstance(node, ast.keyword) and node.arg == "rule":
            names.add(slug(str(getattr(node.value, "value", ""))))
    return names


def _field_values(words: Vocabulary, sort: str) -> Collection[str]:
    rules, name = words.rules, sort.removeprefix("field ")
    if sort == "kept":
        return words.ids("name")
    if name == "action":
        return {n for k in rules.action_types for n in (k._syntax.verb, k._syntax.opening)}
    fields = [kind.fields[name] for kind in rules.action_types if name in kind.fields]
    return {value for field in fields for value in field.domain(rules)}


def _unused_menus(words: Vocabulary, asked: set[str]) -> Iterator[Finding]:
    owners = words.rules._definitions.owners
    for kind in words.rules.action_types:
        if kind.menu and kind.menu not in asked and (near := near_miss(kind.menu, asked)):
            problem = f"'{owners[kind]}' puts '{kind.text}' on the menu '{kind.menu}'"
            advice = f"which no turn offers; did you mean '{near}'?"
            yield Finding("misspelt", f"{problem}, {advice}", owners[kind])


def _comparisons(words: Vocabulary, plugin: str) -> Iterator[Finding]:
    """A comparison with a misspelt id is simply never true, so only its source can show it."""
    for sort, text in _compared(words.code[plugin]):
        known = words.ids(sort)
        if text in known or text in words.ids("name") or text in words.in_content:
            continue
        if sort == "name" and sum(texts.count(text) for texts in words.texts.values()) > 1:
            continue  # it is also written elsewhere, as a cause of its own is
        problem = f"'{plugin}' compares a {sort} with '{text}', which is never true"
        if near := near_miss(text, known):
            yield Finding("misspelt", f"{problem}; did you mean '{near}'?", plugin)
        elif sort == "phase":
            yield Finding("misspelt", f"{problem}; see rules.phases", plugin, "warning")


def _compared(nodes: list[ast.AST]) -> Iterator[tuple[str, str]]:
    """Each text that is compared with, or looked up by, a variable that holds some sort of id."""
    for node in nodes:
        for variable, others in _pairs(node):
            if sort := _HOLDS.get(getattr(variable, "id", None) or getattr(variable, "attr", "")):
                yield from ((sort, text) for text in _texts(others) if text)


def _pairs(node: ast.AST) -> Iterator[tuple[ast.AST, Sequence[ast.AST | None]]]:
    match node:
        case ast.Compare(left=ast.Tuple(elts=lefts), comparators=[ast.Tuple(elts=rights)]):
            sides = list(zip(lefts, rights, strict=False))
        case ast.Compare(left=left, comparators=[right]):
            sides = [(left, right)]
        case ast.Call(func=ast.Attribute(value=ast.Dict() as table, attr="get"), args=[key, *_]):
            sides = [(key, table)]
        case _:
            return
    for one, other in (*sides, *(pair[::-1] for pair in sides)):
        yield one, getattr(other, "elts", None) or getattr(other, "keys", [other])


def _in_manifests(rules: Rules) -> Iterator[Finding]:
    manifests = {**rules.plugins, **rules.packs}
    known = {*manifests, *installed_ids()}
    for manifest in manifests.values():
        for key in ("conflicts", "before", "after"):
            for name in sorted(set(getattr(manifest, key)) - known):
                if near := near_miss(name, known - {manifest.id}):
                    problem = f"'{manifest.id}' has '{name}' in its `{key}`, which is not installed"
                    advice = f"did you mean '{near}'?"
                    yield Finding("misspelt", f"{problem}; {advice}", manifest.id, "warning")
