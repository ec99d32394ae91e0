"""A pack's sections as a JSON Schema, for editors."""

from collections.abc import Iterable
from typing import Any

from meeplug import Content, Effect, Rules
from meeplug._internal import Header, keys_of

from ._shapes import Schema, Shapes, folded, noted, one_or_more, table, told, word

_FILLED_IN = ("id", "plugin")
_SECTIONS = {
    "add": "Adds entries, whose ids must be new.",
    "patch": "Changes the fields given. A list is replaced, unless its items are named by number.",
    "replace": "Restates entries whole.",
    "remove": "Removes entries, by id or by fields to match.",
    "need": "Protects entries that code uses by name.",
}


def schema(rules: Rules) -> dict[str, Any]:
    """A JSON Schema (draft-07) with which an editor can complete and check packs for these rules.

    It checks keys, types and limits, in their plain spelling. The selection's ids are offered,
    but any id is allowed, since a pack may add its own.
    """
    shapes, kinds = Shapes(rules, "pack"), rules._definitions.kinds
    sections = {
        "pack": noted(_header(shapes, rules), description="The manifest, which is optional.")
    }
    for change, description in _SECTIONS.items():
        tables = {
            name: noted(_entries(shapes, change, kind, rules.content(name)), description=told(kind))
            for name, kind in kinds.items()
        }
        sections[change] = noted(table(tables), description=description)
    return shapes.document("pack", table(sections))


def _header(shapes: Shapes, rules: Rules) -> Schema:
    made = shapes.record(Header)
    by_plugin = {name: table(shapes.options([each])) for name, each in rules.plugins.items()}
    # Any other table holds the options of a plugin that is absent.
    conditions = table(by_plugin | shapes.options(rules.plugins.values())) | {
        "additionalProperties": {"type": "object"}
    }
    made["properties"] |= {
        "game": {"enum": [rules.game]},
        "when": noted(conditions, description="The options that it is for."),
        "unless": noted(conditions, description="The options that it is not for."),
    }
    return made


def _entries(shapes: Shapes, change: str, kind: type[Content], ids: Iterable[str]) -> Schema:
    name = f"{change}.{kind.kind}"
    if change == "remove":
        return one_or_more(shapes.shared(name, lambda: _removal(shapes, kind, ids)))
    if change == "need":
        entry = shapes.shared(name, lambda: _need(shapes, kind))
    elif change == "patch":
        entry = shapes.shared(name, lambda: _patch(shapes, kind))
    else:
        entry = shapes.shared(f"add.{kind.kind}", lambda: shapes.record(kind, without=_FILLED_IN))
    offered = {} if change == "add" else dict.fromkeys(ids, folded(entry))
    return table(offered) | {"additionalProperties": entry}


def _patch(shapes: Shapes, kind: type[Content]) -> Schema:
    made = shapes.record(kind, partial=True, without=_FILLED_IN)
    more = noted(shapes.of(tuple[Effect, ...]), description="Effects beside those that it has.")
    return made | {"properties": made["properties"] | {"add-effects": more}}


def _removal(shapes: Shapes, kind: type[Content], ids: Iterable[str]) -> Schema:
    fields = table({key: shapes.of(hint) for key, (_, hint, _) in keys_of(kind).items()})
    return fields | word(ids) | {"type": ["string", "object"], "minProperties": 1}


def _need(shapes: Shapes, kind: type[Content]) -> Schema:
    fields = {key: one_or_more(shapes.of(hint)) for key, (_, hint, _) in keys_of(kind).items()}
    return table(fields | {"for": noted(word(), description="What the code uses it for.")})
