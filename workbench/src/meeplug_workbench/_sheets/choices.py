"""The words that a column can hold, for its drop-down list. They come from the packs' schema."""

from collections.abc import Iterator
from typing import Any

from meeplug import Rules, packs

_CHANGES = ["set", "add", "replace", "patch", "remove"]


class Choices:
    """They go by a key's name alone, so a list may have words that suit only another effect."""

    def __init__(self, rules: Rules) -> None:
        self._schema = packs.schema(rules)
        self._words: dict[str, dict[str, None]] = {}
        for key, node in _properties(self._schema):
            self._words.setdefault(key, {}).update(dict.fromkeys(self._offered(node, ())))

    def of(self, kind: str, column: str) -> list[str]:
        if column in ("kind", "change"):
            return [kind] if column == "kind" else _CHANGES
        key = next(part for part in reversed(column.split(".")) if not part.isdecimal())
        key = "numbers" if column.startswith("provenance") else key
        return [] if column in ("id", "title") else sorted(self._words.get(key, ()))

    def _offered(self, node: Any, within: tuple[str, ...]) -> Iterator[str]:
        if isinstance(node, list):
            for each in node:
                yield from self._offered(each, within)
        elif isinstance(node, dict):
            words = [*node.get("enum", ()), *node.get("examples", ())]
            yield from (word for word in words if isinstance(word, str))
            yield from ("yes", "no") if node.get("type") == "boolean" else ()
            if (link := node.get("$ref")) and link not in within:
                linked = self._schema["definitions"][link.rpartition("/")[2]]
                yield from self._offered(linked, (*within, link))
            for key in ("anyOf", "oneOf", "allOf", "items", "then", "else"):
                yield from self._offered(node.get(key), within)


def _properties(node: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(node, dict):
        yield from node.get("properties", {}).items()
        yield from _properties(list(node.values()))
    elif isinstance(node, list):
        for inner in node:
            yield from _properties(inner)
