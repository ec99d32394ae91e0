"""Reading TOML as people save it: in Unicode with any line ending, within stated limits."""

from __future__ import annotations

import json
import re
import tomllib
from pathlib import Path
from typing import Any

from .._model.errors import MeeplugError, PackError
from .._model.names import quoted, slug

MAX_BYTES = 2_000_000
MAX_DEPTH = 16
MAX_ITEMS = 100_000
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"
_MAX_DOTS = 500  # on one line; a longer dotted key takes tomllib quadratic time
_NOT_SYNTAX = r"""".*?"|'.*?'|#.*"""


def read_bytes(path: Path, limit: int, error: type[MeeplugError]) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as problem:
        raise error(f"{path}: cannot read it: {problem.strerror}; check the path") from None


def decoded(data: bytes | str, name: str, limit: int, error: type[MeeplugError]) -> str:
    """The text in UTF-8 or UTF-16. Bytes in any other encoding could be read in several ways."""
    if len(data) > limit:
        raise error(f"{name}: it is larger than the limit of {limit // 1_000_000} MB")
    if isinstance(data, bytes):
        try:
            data = data.decode(json.detect_encoding(data))
        except UnicodeDecodeError as problem:
            line = problem.object.count(b"\n", 0, problem.start) + 1
            advice = 'save it as UTF-8, and a sheet as "CSV UTF-8" or as a workbook'
            raise error(f"{name}: line {line} is not text in UTF-8; {advice}") from None
    return re.sub("\r+\n|\r", "\n", data.lstrip("\ufeff").removesuffix("\x1a"))


def parsed(text: str, name: str, error: type[MeeplugError]) -> dict[str, Any]:
    if len(re.findall("[\x00-\x08\x0e-\x1a]", text[:2000])) > 3:
        raise error(f"{name}: it is not text, but a picture or the like; give TOML, .csv or .xlsx")
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        if line.count(".") > _MAX_DOTS:
            raise error(f"{name}: line {number} has more than {_MAX_DOTS} dots, the limit")
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise error(f"{name}: {_TOO_DEEP}") from None
    except ValueError as problem:
        raise error(f"{name}: not valid TOML: {problem}{_advice(str(problem), lines)}") from None
    level: list[Any] = [data]
    items = 0
    for _ in range(MAX_DEPTH + 1):
        nested = (
            v.values() if isinstance(v, dict) else v for v in level if isinstance(v, (dict, list))
        )
        level = [item for values in nested for item in values]
        items += len(level)
        if any(type(item) is int and abs(item) >= 10**30 for item in level):
            raise error(f"{name}: it has a number of more than 30 digits, the limit")
    if level:
        raise error(f"{name}: {_TOO_DEEP}")
    if items > MAX_ITEMS:
        raise error(f"{name}: it has more than {MAX_ITEMS:,} values, the limit")
    return data


def is_toml(text: str) -> bool:
    try:
        return bool(parsed(text, "", PackError))
    except PackError:
        return False


def _advice(problem: str, lines: list[str]) -> str:
    place = re.search(r"at line (\d+), column \d+\)$", problem)
    line = lines[int(place[1]) - 1] if place else ""
    if re.search("[\u201c\u201d\u2018\u2019]", line):
        return '; use straight quotes (") in place of curly ones'
    if "\xa0" in line:
        return "; use plain spaces in place of non-breaking ones"
    bare = re.sub(_NOT_SYNTAX, "", line)
    names = bare if bare.lstrip().startswith("[") else bare.partition("=")[0] * ("=" in bare)
    if re.search(r"\w\s+\w|[^\x00-\x7f]", names):
        return '; a name with spaces or accents needs quotes, as in "Some Name"'
    before = lines[: int(place[1])] if place else lines
    if unclosed := _unclosed(before):
        return f"; the {unclosed[0]} in line {unclosed[1]} is not closed"
    if "Expected '='" in problem:
        return "; each line is a [section], or key = value"
    return "; text needs quotes, and true and false are lower case" * ("Invalid value" in problem)


def _unclosed(lines: list[str]) -> tuple[str, int] | None:
    """The bracket that is still open where a new section or key begins, or where the lines end."""
    brackets: list[tuple[str, int]] = []
    for number, line in enumerate(lines, 1):
        bare = re.sub(_NOT_SYNTAX, "", line)
        if brackets and re.match(r"\[+[A-Za-z]|[\w.-]+\s*=", bare):
            return brackets[-1]
        for mark in re.findall(r"[][{}]", bare):
            if mark in "[{":
                brackets.append((mark, number))
            elif brackets and brackets.pop()[0] + mark not in ("[]", "{}"):
                return ("{" if mark == "]" else "["), number
    last = re.sub(r"#.*", "", lines[-1]).strip()
    return brackets[-1] if brackets and (not last or last.count("[") > last.count("]")) else None


def spelt_as_ids(table: dict[str, Any], where: str, error: type[MeeplugError]) -> dict[str, Any]:
    """A table with each key spelt as an id. Two keys that then coincide are an error."""
    spelt: dict[str, Any] = {}
    for key, value in table.items():
        name = slug(key) or key
        if name in spelt:
            raise error(f"{where}: {quoted(key)} repeats '{name}'; give it once")
        spelt[name] = value
    return spelt
