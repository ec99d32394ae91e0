"""The numbers that `tune` may change, and the pack that changes them."""

import fnmatch
import re
import string
import textwrap
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile, zip_longest
from typing import Any

import tomli_w
from attrs import evolve, frozen

import meeplug
from meeplug import CardKind, Content, MeeplugError, Rules, SelectionError, packs

from . import blanks
from .about import Edits, Number

type Edit = tuple[str, int]  # a path and its value
type Refused = tuple[str, int, str]  # and why

MOST_NUMBERS = 300
FIRST_LINE = "# Written by `meeplug tune`."
_STEPS = 3  # how far a number may go to either side, unless it is given a range
_LAYOUT = {"x", "y", "outline", "spots", "order"}
_RANGE = re.compile(r"\s*(\S+)\s*=\s*(-?\d{1,4})\s*\.\.\s*(-?\d{1,4})\s*")


@frozen
class Scope:
    """Which numbers, as the options of `tune` give them."""

    plugins: Sequence[str]
    locks: Sequence[str]
    ranges: Sequence[str]
    stand_ins: bool

    def entries(self, rules: Rules, seat: str | None) -> list[Content]:
        """Those of the plugins that are named; or else the seat's; or the expansions'; or all."""
        known = [*rules.plugins, *rules.packs]
        plugins = [meeplug.slug(name) for name in self.plugins]
        for name in set(plugins).difference(known):
            raise SelectionError(f"--plugin: {meeplug.unknown('plugin', name, known)}")
        if seat and not plugins:
            return [e for e in rules.entries() if seat == (e.id if e.kind == "seat" else e.owner)]
        wanted = plugins or known[1:] or known
        changed = {
            (e["kind"], e["id"]) for e in packs.catalogue(rules) if e["changed_by"] in wanted
        }
        return [e for e in rules.entries() if e.plugin in wanted or (e.kind, e.id) in changed]

    def numbers(self, rules: Rules, seat: str | None) -> list[Number]:
        entries = self.entries(rules, seat)
        found = {n.path: n for entry in entries for n in _numbers_of(rules, entry, self.stand_ins)}
        for typed in self.ranges:
            if not (given := _RANGE.fullmatch(typed)):
                raise SelectionError(
                    f"--range takes PATH=LEAST..MOST, such as *.cost=0..3, not {typed}"
                )
            least, most = int(given[2]), int(given[3])
            for path in _matching("--range", given[1], list(found)):
                if least * most < 0:
                    raise SelectionError(f"--range {typed}: a number must keep its sign")
                if not least <= (value := found[path].value) <= most:
                    raise SelectionError(f"--range {typed} leaves out {path} as it is now, {value}")
                found[path] = evolve(found[path], least=least, most=most)
        locked = {path for lock in self.locks for path in _matching("--lock", lock, list(found))}
        free = [n for n in found.values() if n.path not in locked and n.least < n.most]
        if not 1 <= len(free) <= MOST_NUMBERS:
            problem = f"there are {len(free)} numbers to tune, and it takes 1 to {MOST_NUMBERS}"
            raise SelectionError(f"{problem}; choose them by --owner, --plugin and --lock")
        return free


def _matching(option: str, pattern: str, paths: list[str]) -> list[str]:
    """A path stands for all below it too, and `*` for anything."""
    start = pattern.removeprefix("patch.")
    if found := [path for path in paths if fnmatch.fnmatchcase(f"{path}.", f"{start}.*")]:
        return found
    raise SelectionError(f"{option}: {meeplug.unknown('number', pattern, paths)}")


def _numbers_of(rules: Rules, entry: Content, stand_ins: bool) -> Iterator[Number]:
    pack = packs.export(rules, [entry])
    written = (pack.get("add") or pack["replace"])[entry.kind][entry.id]
    for keys, value, in_effect in _whole_numbers(written, (), False):
        origin = entry.provenance.effect if in_effect else entry.provenance.numbers
        is_single = keys == ("copies",) and value < 2
        if is_single or _LAYOUT.intersection(keys) or (stand_ins and origin != "stand-in"):
            continue
        # A card may become free. A figure or an effect of 0 would be another thing altogether.
        may_vanish = isinstance(entry, CardKind) and not in_effect and keys != ("copies",)
        step = max(round(abs(value) / 4), 1)
        least, most = value - _STEPS * step, value + _STEPS * step
        if value < 0:
            most = min(most, -1)
        else:
            least = max(least, 0 if may_vanish or not value else 1)
        words = f"{'.'.join(keys)} {'-' if value < 0 else ''}{{}}"
        path = ".".join([entry.kind, entry.id, *keys])
        yield Number(path, entry.title, words, value, step, least, most)


def _whole_numbers(
    value: Any, keys: tuple[str, ...], in_effect: bool
) -> Iterator[tuple[tuple[str, ...], int, bool]]:
    """Each with its path, and whether it is a part of an effect."""
    if type(value) is int:
        yield keys, value, in_effect
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _whole_numbers(item, (*keys, str(key)), in_effect or "effect" in value)


def checked(rules: Rules, numbers: Sequence[Number]) -> list[tuple[Number, list[Refused]]]:
    """Try values to each side. Returns each number in its card's words, and its edits that fail."""
    by_entry: dict[str, list[Edit]] = {}
    for number in numbers:
        values = sorted({*_near(number), number.least, number.most} - {number.value})
        edits = [(number.path, value) for value in values]
        by_entry.setdefault(".".join(number.path.split(".")[:2]), []).extend(edits)
    # Loading is slow, so each load tries one edit of every entry.
    texts: dict[Edit, str | MeeplugError] = {}
    for some in zip_longest(*by_entry.values()):
        texts |= _texts(rules, tuple(filter(None, some)))

    def text(edit: Edit) -> str | MeeplugError:
        if edit not in texts:
            texts.update(_texts(rules, (edit,)))
        return texts[edit]

    return [_checked(rules, number, text) for number in numbers]


def _texts(rules: Rules, edits: Edits) -> dict[Edit, str | MeeplugError]:
    """For each edit, its entry's new text, or else why the rules refuse it."""
    try:
        edited = blanks.edited(rules, edits)
        return {edit: text_of(edited, edit[0]) for edit in edits}
    except MeeplugError as error:
        if half := len(edits) // 2:
            return _texts(rules, edits[:half]) | _texts(rules, edits[half:])
        return {edits[0]: error}


def _near(number: Number) -> set[int]:
    """A step to each side; and 1, at which the words may differ."""
    return {tried(number, -1), tried(number, 1)} | ({1, -1} & {number.least, number.most})


def _checked(
    rules: Rules, number: Number, text: Callable[[Edit], str | MeeplugError]
) -> tuple[Number, list[Refused]]:
    path, refused, values = number.path, [], _near(number)
    for end, way in ((number.least, 1), (number.most, -1)):
        inward = range(end, number.value, way)
        values.update([*takewhile(lambda v: not isinstance(text((path, v)), str), inward)][-1:])
    for value in sorted(values - {number.value}):
        if isinstance(new := text((path, value)), MeeplugError):
            refused.append((path, value, blanks.reason(new)))
            continue
        old = text_of(rules, path)
        for shown, own, other in ((number.value, old, new), (value, new, old)):
            words = _words_around(shown, own, other)
            if abs(shown) == 1:
                number = evolve(number, singular=words)
            elif words:
                number = evolve(number, words=words)
    return number, refused


def tried(number: Number, steps: int) -> int:
    return min(max(number.value + steps * number.step, number.least), number.most)


def text_of(rules: Rules, path: str) -> str:
    """The text that is generated for the entry at a path."""
    kind, name, *_ = path.split(".")
    return evolve(rules.content(kind)[name], wording="").describe(rules)


def _words_around(value: int, old: str, new: str) -> str:
    """Its clause, if the number is where two texts first differ."""
    place = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), len(old))
    same = old[:place].rstrip(string.digits)
    found = re.match(rf"{abs(value)}\b(.*?)(?:[,.;:]|$)", old[len(same) :])
    before = re.split(r"(?:(?<!\d),|[.;])\s", same)[-1]
    return f"{before}{{}}{found[1]}" if found and (before or found[1]) else ""


def pack_of(rules: Rules, edits: Edits, lines: Sequence[str], claim: str) -> str:
    """A pack of these edits, with each one's `lines` above it, and its card's new text."""
    edited = blanks.edited(rules, edits) if edits else rules
    authors = {
        rules.content(kind)[name].plugin for kind, name, *_ in (p.split(".") for p, _ in edits)
    }
    header = {
        "game": rules.game,
        "requires": sorted(authors - {rules.game}),
        "after": [*rules.packs],
    }
    parts = [f"{FIRST_LINE}\n{_comment(claim)}", tomli_w.dumps({"pack": header}), "[patch]"]
    for (path, value), line in zip(edits, lines, strict=True):
        text = text_of(edited, path)
        reads = f" It now reads: {text}" if text != text_of(rules, path) else ""
        if wording := lost_wording(rules, path):
            reads += f" That replaces its own wording: {wording}"
        parts.append(f"{_comment(line + reads)}{path} = {value}")
    return "\n".join(part.rstrip() + "\n" for part in parts)


def lost_wording(rules: Rules, path: str) -> str:
    """An author's own words for an entry, which a patch of its effects drops as untrue."""
    kind, name, key, *_ = path.split(".")
    return rules.content(kind)[name].wording if key == "effects" else ""


def _comment(text: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return "".join(f"# {line}\n" for line in textwrap.wrap(printable, 98))
