"""What a sheet's cell means, which depends on the type of its field; and what its row means."""

import re
import typing
from typing import Any

from meeplug import Content, PackError, slug
from meeplug._internal import UNLESS_NEW, Cell, Change, Place, mistake, parsed, quoted

UNREADABLE = "\x00"  # begins a cell that holds no usable value, and is followed by the reason
# What spreadsheets show for a formula that fails, in any language: #NAME?, #BEZUG!, #N/A, Err:502.
FAILED = re.compile(r"#[¡¿]?(?:[^\W\da-z]|[/0.])+[!?]|#N[/.]?[ABDV]|Err:\d{3}|#{3,}")
CURLY = str.maketrans("\u201c\u201d\u201e\u2018\u2019\xa0", '"""\'\' ')
_WHOLE = re.compile(r"([-+\u2212]?\d+)[.,](00?|0{4,})")  # 1.000 may be a thousand
_EXPONENT = re.compile(r"[-+]?\d(\.\d+)?E\+0?\d")  # as a spreadsheet's scientific format has it


def cell_value(cell: Cell, hint: Any, place: Place) -> Any:
    """Turn a cell into what TOML would give for a field of the type `hint`."""
    if hint in (str, str | None):
        return str(cell)
    if cell.startswith(("[", "{")):
        return as_toml(cell, place)
    if typing.get_origin(hint) is tuple:
        return [Cell(item.strip()) for item in re.split("[,;\n]", cell) if item.strip()]
    if hint is float:
        return cell.replace(",", ".")
    bare = cell.translate(CURLY).strip("\"' ")
    if whole := _WHOLE.fullmatch(bare):
        return whole[1]
    if _EXPONENT.fullmatch(bare) and float(bare).is_integer():
        return int(float(bare))
    return Cell(bare)


def as_toml(cell: str, place: Place | str) -> Any:
    """Read a list or a table. Curly quotes are first tried as they are, in case they are text."""
    for each in dict.fromkeys([str(cell), cell.translate(CURLY)]):
        if is_toml(line := f"value = {each}".replace("\n", " ")):
            return parsed(line, "", PackError)["value"]
    example = '{ effect = "NAME", amount = 2 }'
    raise mistake(place, f"{quoted(cell)} is no list or table in TOML, such as {example}")


def is_toml(source: str) -> bool:
    """Tell whether a text is TOML with anything in it."""
    try:
        return bool(parsed(source, "", PackError))
    except PackError:
        return False


def check_row(
    row: Change, given: dict[str, Any], old: Content | None, removal: str, guards: Any
) -> None:
    """Refuse a new entry that has an old one's id by chance, and an old one that is gone."""
    if removal:
        advice = "if yours is new, write `add` in the column `change`"
        raise mistake(row.place, f"'{row.id}' {removal} ({advice})")
    if old is None:
        return
    is_theirs = slug(str(given.get("owner", old.owner))) != slug(str(old.owner))
    titles = {
        " ".join(str(each).translate(CURLY).casefold().split())
        for each in (old.title, given.get("title", old.title))
    }
    if is_theirs or (f"{row.kind}.{row.id}" in guards["by-title"] and len(titles) > 1):
        whose = f" of '{old.owner}'" if old.owner else ""
        problem = f"it would take the place of {quoted(old.title)}{whose}"
        advice = f"to change that one, write `{UNLESS_NEW[row.verb]}` in the column `change`"
        raise mistake(row.place, f"{problem}; give yours an `id` of its own, or {advice}")
