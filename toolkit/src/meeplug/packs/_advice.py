"""Telling an author where a data file's mistake is, and the way out.

The core names each mistake by its file and keys. Here it gets its line or cell; and one that shows
outside the packs is traced to the change that has led to it.
"""

import contextlib
import re
from collections.abc import Iterable
from typing import Any

from meeplug import MeeplugError, Pack, PackError, SelectionError, installed, slug
from meeplug._internal import (
    MAX_BYTES,
    UNLESS_NEW,
    Change,
    Place,
    Problem,
    Selection,
    data_files,
    decoded,
    discovery,
    is_stored,
    opened,
)

from ..sheets import sheet_in
from ._lines import line_of

MAX_PROBLEMS = 50
_KEY = re.compile(r"[\w.-]+\s*=")
_NOT_SYNTAX = r"""".*?"|'.*?'|#.*"""
_LIKELIEST = ("remove", "patch", "replace", *UNLESS_NEW, "add")  # to break the rules


def with_advice(error: PackError | SelectionError, selection: Selection | None = None) -> Exception:
    """Return an error like this one, with each problem placed and none repeated."""
    lines = [Problem(Place(""), text) for text in str(error).split("\n")]
    problems = list(dict.fromkeys(error.problems if isinstance(error, PackError) else lines))
    shown: dict[object, Problem] = {}
    for problem in problems[:MAX_PROBLEMS]:
        if selection is not None:
            problem = _traced(_with_way_to(problem, selection), selection)
        sheet = _sheet_of(problem.place)
        # A misspelt column is at fault in every row, and is named in the first.
        is_column = sheet and problem.code == "unknown-key"
        key = (sheet, problem.place.path[3:], problem.word) if is_column else problem
        shown.setdefault(key, _located(problem))
    more = [f"... and {len(problems) - MAX_PROBLEMS:,} more"] if problems[MAX_PROBLEMS:] else []
    if isinstance(error, PackError):
        return type(error)(*shown.values(), *more)
    return type(error)("\n".join([*map(str, shown.values()), *more]))


def _sheet_of(place: Place) -> Any:
    pack = place.pack
    if pack is None or is_stored(pack.text):
        return None
    return sheet_in(decoded(pack.text, pack.name, MAX_BYTES, PackError), pack.name)


def _located(problem: Problem) -> Problem:
    """Give a problem its cell or its line."""
    place = problem.place
    # A plugin's own check gives only a sentence, which usually quotes what it is about.
    word = problem.word or "".join(re.findall("'([^']*)'", problem.text)[:1])
    if sheet := _sheet_of(place):
        return sheet.with_cell(problem, word)  # type: ignore[no-any-return]
    if place.pack is None or is_stored(place.pack.text):
        return problem
    line = line_of(place.pack.text, place.path or (word,), word)
    return problem._replace(text=f"{problem.text} (line {line})") if line else problem


def _with_way_to(problem: Problem, selection: Selection) -> Problem:
    """Say which option or expansion would supply an entry that the selection lacks."""
    if not problem.kinds:
        return problem
    game, files = selection.plugins[0].id, list(selection.data)
    enabled, wanted = {each.id for each in selection.plugins}, (problem.kinds, problem.word)
    for other in filter(None, (each.manifest for each in installed())):
        if other.id not in enabled and slug(other.game or "") == game:
            with contextlib.suppress(MeeplugError):
                files += [(other.id, file) for file in data_files(discovery.by_id(other.id))]
    for author, file in files:
        with contextlib.suppress(PackError):
            adds = (c for c in opened(file).changes if c.verb in ("add", *UNLESS_NEW))
            ways = [] if author in enabled else [f"enable '{author}'"]
            ways += [
                f"choose the option {k}={v}".lower() for k, v in opened(file).header.when.items()
            ]
            if ways and any(c.kind in wanted[0] and c.id == wanted[1] for c in adds):
                text = f"'{problem.word}' is not in this selection; {' and '.join(ways)}"
                return problem._replace(text=text, code="")
    return problem


def _traced(problem: Problem, selection: Selection) -> Problem:
    """Put a problem that shows outside the packs at the change that it speaks of, if any."""
    if problem.place.pack in selection.packs or problem.text.startswith(
        tuple(pack.name for pack in selection.packs)
    ):
        return problem
    changes = _changes(selection.packs)
    if problem.code == "map":  # which a plugin's own file may have broken too
        files = [selection.packs, *([file] for _, file in reversed(selection.data))]
        of_areas = ([each for each in _changes(some) if each.kind == "area"] for some in files)
        changes = next(filter(None, of_areas), changes)
    words = f"-{slug(str(problem._replace(place=problem.place._replace(file='in'))))}-"
    suspects = [change for change in changes if f"-{change.id}-" in words]
    suspects += [change for change in changes if problem.code in ("map", "check")]
    suspects += [change for change in changes if set(change.kind.split("-")) & {*words.split("-")}]
    if not suspects:
        return problem
    authors = {file: author for author, file in selection.data}
    where = problem.place.file
    if problem.place.pack in authors:
        where = f"in '{authors[problem.place.pack]}', {'.'.join(problem.place.path[1:])}"
    text = f"with this, {where}: {problem.text}" if where else f"with this, {problem.text}"
    return Problem(suspects[0].place, text, problem.code, suspects[0].id)


def _changes(packs: Iterable[Pack]) -> list[Change]:
    changes = [each for pack in packs for each in opened(pack).changes if each.verb != "need"]
    return sorted(changes, key=lambda change: _LIKELIEST.index(change.verb))


def syntax_advice(problem: str, text: str) -> str:
    """Say what is likely to be wrong, where tomli's message is `problem`. It may be empty."""
    lines = text.split("\n")
    place = re.search(r"at line (\d+), column \d+\)$", problem)
    line = lines[int(place[1]) - 1] if place else ""
    if re.search("[\u201c\u201d\u2018\u2019]", line):
        return '; use straight quotes (") in place of curly ones'
    if "\xa0" in line:
        return "; use plain spaces in place of non-breaking ones"
    bare = re.sub(_NOT_SYNTAX, "", line)
    names = (
        bare if bare.lstrip().startswith("[") else (bare.partition("=")[0] if "=" in bare else "")
    )
    if re.search(r"\w\s+\w|[^\x00-\x7f]", names):
        return '; a name with spaces or accents needs quotes, as in "Some Name"'
    before = lines[: int(place[1])] if place else lines
    if unclosed := _unclosed(before):
        return f"; the {unclosed[0]} in line {unclosed[1]} is not closed"
    if "Expected '='" in problem:
        return "; each line is a [section], or key = value"
    if "Invalid value" in problem:
        return "; text needs quotes, and true and false are lower case"
    return ""


def _unclosed(lines: list[str]) -> tuple[str, int] | None:
    """The bracket that is still open where a new section or key begins, or where the lines end."""
    brackets: list[tuple[str, int]] = []
    before = ""
    for number, line in enumerate(lines, 1):
        bare = re.sub(_NOT_SYNTAX, "", line)
        takes_key = brackets and brackets[-1][0] == "{" and before.endswith(("{", ","))
        if brackets and (re.match(r"\[+[A-Za-z]", bare) or (_KEY.match(bare) and not takes_key)):
            return brackets[-1]
        before = bare.strip() or before
        for mark in re.findall(r"[][{}]", bare):
            if mark in "[{":
                brackets.append((mark, number))
            elif brackets and brackets.pop()[0] + mark not in ("[]", "{}"):
                return ("{" if mark == "]" else "["), number
    last = re.sub(r"#.*", "", lines[-1]).strip()
    return brackets[-1] if brackets and (not last or last.count("[") > last.count("]")) else None
