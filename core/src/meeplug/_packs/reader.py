"""Turning the values that people have typed into content, by the annotations of its class.

cattrs does this for saves. Here each value needs its place, for an error to name, and the ids that
it refers to can be checked only after later files have applied.
"""

import collections.abc
import contextlib
import difflib
import functools
import re
import typing
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

import attrs

from .._engine.definitions import Definitions
from .._model.content import Between, Effect, FrozenDict, Provenance, Ref, Term
from .._model.errors import PackError, Place, Problem, mistake
from .._model.marks import type_hints
from .._model.names import BOOLEANS, quoted, slug, unknown
from .._toolkit import required

MAX_TEXT = 2_000
MAX_LIST = 1_000
COUNT = Between(0, 1_000)  # what a plain `int` may be
# With a line break in one of these, a pack could forge a line of the log.
_ONE_LINE = ("title", "symbol", "group", "plural", "version")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_TABLES = (dict, collections.abc.Mapping)


class Cell(str):
    """Text from a spreadsheet. Unlike TOML, it does not say whether it is a number or a list."""


class Key(NamedTuple):
    """A key of a table in a data file, and the field of the class that it stands for."""

    field: str
    hint: Any
    is_required: bool


def _keys_of(kind: Any, hidden: bool = False) -> dict[str, Key]:
    """Return an attrs class's keys, as a data file spells them. Only saves use `hidden` ones."""
    hints, keys = type_hints(kind), {}
    for field in attrs.fields(kind):
        key = field.name.strip("_").replace("_", "-")
        if hidden or not field.metadata.get("hidden"):
            keys[key] = Key(field.alias, hints[field.name], field.default is attrs.NOTHING)
    return keys


keys_of: Callable[..., dict[str, Key]] = functools.lru_cache(maxsize=1024)(_keys_of)


class Reader:
    """Reads values. A mistake raises `PackError`, with all that is wrong in the value.

    Args:
        defined: What the plugins define, if any effect or term may be read.
        effects: What each plain name of an effect means in this file.
        renamed: The ids that stand for others in this file, by kind and id.

    Attributes:
        references: Each id that it has read, with its place and the kinds of content it may name.
        checkable: Each effect and term that it has read, with its place.
    """

    def __init__(
        self,
        defined: Definitions | None = None,
        effects: Mapping[str, type[Effect]] | None = None,
        renamed: Mapping[tuple[str, str], str] | None = None,
    ) -> None:
        self._defined = defined or Definitions()
        self._effects = effects or {}
        self.renamed = dict(renamed or {})
        self.references: list[tuple[Place, tuple[str, ...], str]] = []
        self.checkable: list[tuple[Place, Effect | Term]] = []

    def read(self, value: Any, hint: Any, place: Place) -> Any:
        """Read a value as the type `hint`."""
        origin, args = typing.get_origin(hint), typing.get_args(hint)
        if isinstance(value, Cell):
            value = required("sheets", f"{place}: reading a cell").cell_value(value, hint, place)
        if origin is Annotated:
            return self._annotated(value, args[0], args[-1], place)
        if origin is typing.Union:
            return self._union(value, [arg for arg in args if arg is not type(None)], place)
        if origin is Literal:
            for choice in args:
                if slug(str(value)) == slug(str(choice)):
                    return choice
            raise mistake(place, unknown("value", value, map(str, args)))
        if origin is tuple:
            return self._tuple(value, args, place)
        if origin in _TABLES:
            given = table(value, place)
            keys = self._each((key, args[0], place) for key in given)
            items = self._each((item, args[1], place / key) for key, item in given.items())
            return FrozenDict(dict(zip(keys, items, strict=True)))
        if hint in _SCALARS:
            return _SCALARS[hint](value, place)
        if origin or not attrs.has(hint):
            kinds = "int, float, bool, str, Literal, tuple, dict or an attrs class"
            raise mistake(place, f"its plugin annotates it as {quoted(hint)}, and must use {kinds}")
        if issubclass(hint, Effect):
            return self._effect(value, hint, place)
        if issubclass(hint, Term):
            return self._term(value, self._defined.terms.get(hint, hint), place)
        if hint is Provenance and isinstance(value, str):  # one word stands for both of its keys
            word = self.read(value, keys_of(Provenance)["numbers"].hint, place)
            return Provenance(word, word)
        return self.instance(value, hint, place)

    def instance(self, value: Any, kind: type, place: Place) -> Any:
        """Read a table as an instance of an attrs class."""
        given, keys, known = table(value, place), keys_of(kind, hidden=True), keys_of(kind)
        wrong = [key for key in given if key not in keys]
        problems = [Problem(place, unknown("key", key, known), "unknown-key", key) for key in wrong]
        # A key that is misspelt has been reported once already.
        nearest = [near for key in wrong for near in difflib.get_close_matches(key, keys, 1)]
        meant = {*given, *nearest}
        if missing := [name for name, key in keys.items() if key.is_required and name not in meant]:
            problems.append(Problem(place, f"it needs {' and '.join(missing)}"))
        names = [name for name in given if name in keys]
        items = self._each([(given[n], keys[n].hint, place / n) for n in names], problems)
        values = {}
        for name, item in zip(names, items, strict=True):
            is_line = name in _ONE_LINE and type(item) is str
            values[keys[name].field] = " ".join(item.split()) if is_line else item
        try:
            made = kind(**values)
        except ValueError as error:
            raise mistake(place, str(error)) from None
        for name in keys.keys() - given.keys():  # a default may name content too
            default, hint = getattr(made, keys[name].field, None), keys[name].hint
            if default and isinstance(default, (str, tuple)) and "Ref(kind='" in str(hint):
                with contextlib.suppress(PackError):
                    self.read(default, hint, place / name)
        return made

    def _each(
        self, parts: Iterable[tuple[Any, Any, Place]], problems: Iterable[Problem] = ()
    ) -> list[Any]:
        """Read several values, and report all of their problems, and these others, at once."""
        values, found = [], list(problems)
        for part in parts:
            try:
                values.append(self.read(*part))
            except PackError as error:
                found += error.problems
        if found:
            raise PackError(*found)
        return values

    def _annotated(self, value: Any, hint: Any, note: Any, place: Place) -> Any:
        if isinstance(note, Between):
            return number(value, place, note)
        if not isinstance(note, Ref):
            return self.read(value, hint, place)
        if not (name := slug(text(value, place))):
            raise mistake(place, f"{quoted(value)} is not an id")
        for (kind, written), new in self.renamed.items():
            if written == name and kind in (note.kinds or [kind]):
                name = new
        if note.kinds:
            self.references.append((place, note.kinds, name))
        return name

    def _union(self, value: Any, hints: list[Any], place: Place) -> Any:
        # With one choice, or with a table that can only be meant as the last, its errors will do.
        only_last_is_table = [*filter(attrs.has, hints)] == hints[-1:]
        if len(hints) == 1 or (isinstance(value, dict) and only_last_is_table):
            hints, last = hints[:-1], hints[-1]
        else:
            last = None
        problems = []
        for hint in hints:
            try:
                return self.read(value, hint, place)
            except PackError as error:
                problems += error.problems
        if last is not None:
            return self.read(value, last, place)
        first, *others = problems
        texts = [other.text if other.place == place else str(other) for other in others]
        raise mistake(first.place, "; or ".join([first.text, *texts]))

    def _tuple(self, value: Any, hints: tuple[Any, ...], place: Place) -> tuple[Any, ...]:
        items = numbered(value, hints[0])
        if len(items) > MAX_LIST:
            raise mistake(place, f"it has more than {MAX_LIST:,} items, the limit")
        if hints[-1] is Ellipsis:
            hints = hints[:1] * len(items)
        elif len(items) != len(hints):
            raise mistake(place, f"expected a list of {len(hints)}, not {quoted(value)}")
        pairs = zip(items.items(), hints, strict=True)
        return tuple(self._each((item, hint, place / n) for (n, item), hint in pairs))

    def _term(self, value: Any, kind: type[Term], place: Place) -> Term:
        keys = kind.spelt_out(slug(value)) if isinstance(value, str) else None
        term: Term = self.instance(value if keys is None else dict(keys), kind, place)
        self.checkable.append((place, term))
        return term

    def _effect(self, value: Any, family: type[Effect], place: Place) -> Effect:
        given = table({"effect": value} if isinstance(value, str) else value, place, "an effect")
        if "effect" not in given:
            raise mistake(place, 'it needs effect = "NAME"', "unnamed-effect")
        kind = self._effect_named(given.pop("effect"), family, place)
        effect: Effect = self.instance(given, kind, place)
        self.checkable.append((place, effect))
        return effect

    def _effect_named(self, name: Any, family: type[Effect], place: Place) -> type[Effect]:
        """Find a subclass of `family` by `name` or `plugin:name`, or by a name that it once had."""
        plugin, _, plain = map(slug, str(name).rpartition(":"))
        if not (owners := self._defined.effects.get(plain)) or (plugin and plugin not in owners):
            plugin, plain = self._defined.renamed_effects.get(plain, (plugin, plain))
        every = self._defined.effects.get(plain, {})
        rivals = {owner: kind for owner, kind in every.items() if issubclass(kind, family)}
        kind = rivals.get(plugin) if plugin else self._effects.get(plain)
        if kind in rivals.values() and kind is not None:
            return kind
        if rivals:
            names = " or ".join(f'"{owner}:{plain}"' for owner in rivals)
            raise mistake(place, f"say whose effect {quoted(name)} is: write {names}")
        known = [other for other, kind in self._effects.items() if issubclass(kind, family)]
        advice = "an expansion's effects need it enabled"
        raise mistake(place, f"{unknown('effect', name, known)} ({advice})")


def numbered(value: Any, hint: Any) -> dict[int, Any]:
    """Number a list's items from 1. A table may give them by number, as a sheet's columns do."""
    if isinstance(value, dict) and value and all(re.fullmatch(r"0|[1-9]\d{0,5}", k) for k in value):
        holds_tables = all(isinstance(item, dict) for item in value.values())
        is_one_table = typing.get_origin(hint) in _TABLES and not holds_tables
        if not is_one_table:
            return {int(key): value[key] for key in sorted(value, key=int)}
    return dict(enumerate(value if isinstance(value, (list, tuple)) else [value], 1))


def table(value: Any, place: Place | str, wanted: str = "a table") -> dict[str, Any]:
    """Read a table, with each key spelt as an id. Two keys that then coincide are a mistake."""
    if not isinstance(value, dict):
        raise mistake(place, f"expected {wanted}, not {quoted(value)}")
    spelt: dict[str, Any] = {}
    for key, item in value.items():
        if (name := slug(key) or key) in spelt:
            raise mistake(place, f"{quoted(key)} repeats '{name}'; give it once", word=name)
        spelt[name] = item
    return spelt


def number(value: Any, place: Place | str, limits: Between = COUNT) -> int:
    """Read a whole number."""
    typed = unicodedata.normalize("NFKC", str(value)).strip().replace("\u2212", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,30}(\.0)?", typed):
        raise mistake(place, f"expected a whole number, not {quoted(value)}")
    if not limits.least <= (whole := int(typed.removesuffix(".0"))) <= limits.most:
        raise mistake(place, f"it must be from {limits.least} to {limits.most}, not {whole}")
    return whole


def boolean(value: Any, place: Place | str) -> bool:
    """Read true or false, or another word for either."""
    if (word := str(value).strip().lower()) not in BOOLEANS:
        raise mistake(place, f"expected true or false, not {quoted(value)}")
    return BOOLEANS[word]


def text(value: Any, place: Place | str) -> str:
    """Read plain text. A number counts as its digits."""
    if not isinstance(value, str) and type(value) not in (int, float):
        raise mistake(place, f"expected text, not {quoted(value)}")
    if len(str(value)) > MAX_TEXT:
        raise mistake(place, f"it is longer than {MAX_TEXT:,} characters, the limit")
    if _CONTROL.search(str(value)):
        raise mistake(place, "it holds a control character; keep to plain text")
    return unicodedata.normalize("NFC", str(value)).replace("\t", " ").strip()


def _fraction(value: Any, place: Place) -> float:
    if not re.fullmatch(r"[+-]?[0-9]{1,6}(\.[0-9]+)?", str(value).strip()):
        raise mistake(place, f"expected a number such as 0.5, not {quoted(value)}")
    return float(value)


_SCALARS: dict[type, Any] = {int: number, bool: boolean, str: text, float: _fraction}
