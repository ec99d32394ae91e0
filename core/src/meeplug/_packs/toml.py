"""Reading a text file, and TOML, as people save them and within stated limits.

Each function takes the class of `error` to raise, since saves and scenarios are read here too.
"""

import json
import re
from pathlib import Path
from typing import Any

import tomli

from .._model.errors import MeeplugError
from .._toolkit import toolkit

MAX_BYTES = 2_000_000
MAX_DEPTH = 32
MAX_ITEMS = 100_000
_MAX_DOTS = 500  # on one line; a longer dotted key takes tomli quadratic time
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"


def read_bytes(path: Path, limit: int, error: type[MeeplugError]) -> bytes:
    """Read a file, but no more of it than is needed to tell that it is past the limit."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as problem:
        raise error(f"{path}: cannot read it: {problem.strerror}; check the path") from None


def decoded(data: bytes | str, name: str, limit: int, error: type[MeeplugError]) -> str:
    """Decode UTF-8 or UTF-16. Bytes in any other encoding could be read in several ways."""
    if len(data) > limit:
        raise error(f"{name}: it is larger than the limit of {limit // 1_000_000} MB")
    if isinstance(data, bytes):
        try:
            data = data.decode(json.detect_encoding(data))
        except UnicodeDecodeError as problem:
            line = problem.object.count(b"\n", 0, problem.start) + 1
            advice = 'save it as UTF-8, and a sheet as "CSV UTF-8" or as a workbook'
            raise error(f"{name}: line {line} is not text in UTF-8; {advice}") from None
    return re.sub("\r(\r*\n)?", "\n", data.lstrip("\ufeff").removesuffix("\x1a"))


def parsed(text: str, name: str, error: type[MeeplugError]) -> dict[str, Any]:
    """Parse TOML."""
    if len(re.findall("[\x00-\x08\x0e-\x1a]", text[:2000])) > 3:
        raise error(f"{name}: it is not text, but a picture or the like; give TOML, .csv or .xlsx")
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > _MAX_DOTS:
            raise error(f"{name}: line {number} has more than {_MAX_DOTS} dots, the limit")
    try:
        data = tomli.loads(text)
    except RecursionError:
        raise error(f"{name}: {_TOO_DEEP}") from None
    except ValueError as problem:
        advice = packs.syntax_advice(str(problem), text) if (packs := toolkit("packs")) else ""
        raise error(f"{name}: not valid TOML: {problem}{advice}") from None
    level, items = list[Any]([data]), 0
    for _ in range(MAX_DEPTH + 1):
        tables = [each.values() if isinstance(each, dict) else each for each in level]
        values = [value for table in tables for value in table]
        if any(type(value) is int and abs(value) >= 10**30 for value in values):
            raise error(f"{name}: it has a number of more than 30 digits, the limit")
        level, items = [v for v in values if isinstance(v, (dict, list))], items + len(values)
    if values:
        raise error(f"{name}: {_TOO_DEEP}")
    if items > MAX_ITEMS:
        raise error(f"{name}: it has more than {MAX_ITEMS:,} values, the limit")
    return data
