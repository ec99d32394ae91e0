"""Finding the line of a TOML file that a problem is about, since `tomli` does not say."""

import functools
import re

from meeplug import slug

from ..sheets._sheets import Keys, nearest

_KEY = r"""(?:"[^"\n]*"|'[^'\n]*'|[\w-]+)"""
_PATH = rf"{_KEY}(?:[ \t]*\.[ \t]*{_KEY})*"
_TOKEN = re.compile(
    rf"""
    \#[^\n]*
    | ^[ \t]*\[(?P<array>\[)?[ \t]*(?P<header>{_PATH})[ \t]*\]\]?[ \t]*(?=\#|$)
    | (?P<key>{_PATH})[ \t]*=
    | (?P<value>\"\"\".*?\"\"\" | '''.*?''' | "(?:\\.|[^"\\\n])*" | '[^'\n]*' | [\w+.:-]+)
    | (?P<mark>[][{{}}])
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


def line_of(text: str, place: Keys, word: str = "") -> int | None:
    """The line of the deepest part of a dotted place that is written, or of a `word` within it."""
    return nearest(_lines(text), place, word)


@functools.lru_cache(maxsize=8)
def _lines(text: str) -> dict[Keys, int]:
    """The first line of each place. An item of a list is there by its number and by its text."""
    lines: dict[Keys, int] = {}
    table: Keys = ()
    key: Keys = ()
    inside: list[tuple[Keys, str]] = []  # the open brackets
    items: dict[Keys, int] = {}
    line, position = 1, 0
    for token in _TOKEN.finditer(text):
        line, position = line + text.count("\n", position, token.start()), token.start()
        in_list = bool(inside) and inside[-1][1] == "["
        if token["header"] and not inside:
            key = table = _words(token["header"])
            if token["array"]:
                items[table] = items.get(table, 0) + 1
                key = table = (*table, str(items[table]))
        elif token["key"]:
            key = (*(inside[-1][0] if inside else table), *_words(token["key"]))
        elif token["mark"] in ("]", "}"):
            del inside[-1:]
            continue
        elif in_list and (token["mark"] or token["value"] or token["header"]):
            whole = inside[-1][0]
            items[whole] = items.get(whole, 0) + 1
            key = (*whole, str(items[whole]))
            lines.setdefault((*whole, slug(token["value"] or "")), line)
        if token["mark"]:
            inside.append((key, token["mark"]))
        for depth in range(1, len(key) + 1):
            lines.setdefault(key[:depth], line)
    return lines


def _words(path: str) -> Keys:
    return tuple(slug(word) or word for word in re.findall(_KEY, path))
