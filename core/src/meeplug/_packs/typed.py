"""Turning hand-typed values into content, by the annotations of its class.

cattrs does this for saves. Here each value needs its place, to be checked against later files.
"""

from __future__ import annotations

import collections.abc
import contextlib
import difflib
import functools
import re
import types
import typing
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal

import attrs

from .._engine.definitions import Definitions
from .._model.content import Between, Effect, FrozenDict, Provenance, Ref, Term
from .._model.errors import PackError
from .._model.names import BOOLEANS, quoted, slug, unknown
from .cells import Cell
from .toml import spelt_as_ids

MAX_TEXT = 2_000
MAX_LIST = 1_000
COUNT = Between(0, 1_000)
_ONE_LINE = (
    "title",
    "symbol",
    "group",
    "plural",
    "version",
)  # or one could forge a line of the log
_NUMBER = re.compile("[1-9][0-9]{0,5}|0")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def fields_of(kind: Any) -> dict[str, tuple[str, Any, bool]]:
    """By key: the attribute, its type, and whether it must be given."""
    return _fields_of(kind)


@functools.lru_cache(maxsize=1024)
def _fields_of(kind: Any) -> dict[str, tuple[str, Any, bool]]:
    hints = typing.get_type_hints(kind, include_extras=True)
    return {
        field.name.strip("_").replace("_", "-"): (
            field.alias,
            hints[field.name],
            field.default is attrs.NOTHING,
        )
        for field in attrs.fields(kind)
    }


class Reader:
    """Reads values, and notes the ids that they refer to and the effects and terms in them."""

    def __init__(
        self, defined: Definitions | None = None, effects: Mapping[str, type[Effect]] | None = None
    ) -> None:
        self._defined = defined or Definitions()
        self._effects = effects or {}  # as their plain names are meant in this file
        self.references: list[tuple[str, tuple[str, ...], str]] = []
        self.used: list[tuple[str, Effect | Term]] = []

    def read(self, value: Any, kind: Any, where: str) -> Any:
        origin, args = typing.get_origin(kind), typing.get_args(kind)
        if isinstance(value, Cell):
            value = value.as_a(kind, where)
        if origin is Annotated:
            return self._annotated(value, args[0], args[-1], where)
        if origin in (typing.Union, types.UnionType):
            return self._either(value, [arg for arg in args if arg is not type(None)], where)
        if origin is Literal:
            for choice in args:
                if slug(str(value)) == slug(str(choice)):
                    return choice
            raise PackError(f"{where}: {unknown('value', value, map(str, args))}")
        if origin is tuple:
            return self._tuple(value, args, where)
        if origin in (dict, collections.abc.Mapping):
            table = spelt_as_ids(expect(value, dict, "a table", where), where, PackError)
            keys = self._all((key, args[0], where) for key in table)
            items = self._all((item, args[1], f"{where}.{key}") for key, item in table.items())
            return FrozenDict(dict(zip(keys, items, strict=True)))
        if kind is int:
            return number(value, COUNT, where)
        if kind in _SCALARS:
            return _SCALARS[kind](value, where)
        if issubclass(kind, Effect):
            return self._effect(value, kind, where)
        if issubclass(kind, Term):
            return self._term(value, self._defined.terms.get(kind, kind), where)
        if kind is Provenance and isinstance(value, str):
            word = self.read(value, fields_of(Provenance)["numbers"][1], where)
            return Provenance(word, word)
        return self.instance(value, kind, where)

    def instance(self, value: Any, kind: type, where: str) -> Any:
        table = spelt_as_ids(expect(value, dict, "a table", where), where, PackError)
        fields = fields_of(kind)
        wrong = [key for key in table if key not in fields]
        problems = [f"{where}: {unknown('key', key, fields)}" for key in wrong]
        meant = {name for key in wrong for name in difflib.get_close_matches(key, fields, n=1)}
        missing = [key for key, field in fields.items() if field[2] and key not in {*table, *meant}]
        problems += [f"{where}: it needs {' and '.join(missing)}"] * bool(missing)
        keys = [key for key in table if key in fields]
        items = self._all(
            [(table[key], fields[key][1], f"{where}.{key}") for key in keys], problems
        )
        values = {
            fields[key][0]: " ".join(item.split())
            if key in _ONE_LINE and type(item) is str
            else item
            for key, item in zip(keys, items, strict=True)
        }
        try:
            made = kind(**values)
        except ValueError as error:
            raise PackError(f"{where}: {error}") from None
        for key in fields.keys() - table.keys():  # a default may name content too
            self._note_default(
                getattr(made, fields[key][0], None), fields[key][1], f"{where}.{key}"
            )
        return made

    def _all(
        self, parts: Iterable[tuple[Any, Any, str]], problems: Iterable[str] = ()
    ) -> list[Any]:
        """Read each value as its kind, in its place, and report all of their problems at once."""
        values, found = [], list(problems)
        for part in parts:
            try:
                values.append(self.read(*part))
            except PackError as problem:
                found.append(str(problem))
        if found:
            raise PackError("\n".join(found))
        return values

    def _note_default(self, value: Any, kind: Any, where: str) -> None:
        if value and isinstance(value, (str, tuple)) and "Ref(kind='" in str(kind):
            with contextlib.suppress(PackError):
                self.read(list(value) if isinstance(value, tuple) else value, kind, where)

    def _annotated(self, value: Any, kind: Any, note: Any, where: str) -> Any:
        if isinstance(note, Between):
            return number(value, note, where)
        if not isinstance(note, Ref):
            return self.read(value, kind, where)
        name = slug(text(value, where))
        if not name:
            raise PackError(f"{where}: {quoted(value)} is not an id")
        if note.kind:
            kinds = (note.kind,) if isinstance(note.kind, str) else note.kind
            self.references.append((where, kinds, name))
        return name

    def _either(self, value: Any, kinds: list[Any], where: str) -> Any:
        problems: list[str] = []
        for kind in kinds:
            try:
                return self.read(value, kind, where)
            except PackError as problem:
                if (
                    isinstance(value, dict)
                    and [k for k in kinds if attrs.has(k)] == [kind] == kinds[-1:]
                ):
                    raise  # a table was plainly meant as this one
                problems.append(
                    str(problem).removeprefix(f"{where}: ") if problems else str(problem)
                )
        raise PackError("; or ".join(problems))

    def _tuple(self, value: Any, kinds: tuple[Any, ...], where: str) -> tuple[Any, ...]:
        items = _numbered(value, kinds[0])
        if len(items) > MAX_LIST:
            raise PackError(f"{where}: it has more than {MAX_LIST:,} items, the limit")
        if kinds[-1] is Ellipsis:
            kinds = kinds[:1] * len(items)
        elif len(items) != len(kinds):
            raise PackError(f"{where}: expected a list of {len(kinds)}, not {quoted(value)}")
        pairs = zip(items.items(), kinds, strict=True)
        return tuple(self._all((item, kind, f"{where}.{place}") for (place, item), kind in pairs))

    def _term(self, value: Any, kind: type[Term], where: str) -> Term:
        table = kind.spelt_out(slug(value)) if isinstance(value, str) else None
        term: Term = self.instance(value if table is None else dict(table), kind, where)
        self.used.append((where, term))
        return term

    def _effect(self, value: Any, family: type[Effect], where: str) -> Effect:
        table = {"effect": value} if isinstance(value, str) else value
        table = spelt_as_ids(expect(table, dict, "an effect", where), where, PackError)
        known = {name: kind for name, kind in self._effects.items() if issubclass(kind, family)}
        if "effect" not in table:
            raise PackError(f'{where}: it needs effect = "NAME"')
        name = table.pop("effect")
        plugin, _, plain = map(slug, str(name).rpartition(":"))
        meant = self._defined.effects.get(plain, {})
        if not meant or (plugin and plugin not in meant):
            plugin, plain = self._defined.renamed_effects.get(plain, (plugin, plain))
        rivals = {
            p: k for p, k in self._defined.effects.get(plain, {}).items() if issubclass(k, family)
        }
        if (kind := rivals.get(plugin) if plugin else known.get(plain)) is None:
            if rivals:
                names = " or ".join(f'"{plugin}:{plain}"' for plugin in rivals)
                raise PackError(f"{where}: say whose effect {quoted(name)} is: write {names}")
            problem = unknown("effect", name, known)
            raise PackError(f"{where}: {problem} (an expansion's effects need it enabled)")
        effect: Effect = self.instance(table, kind, where)
        self.used.append((where, effect))
        return effect


def _numbered(value: Any, kind: Any) -> dict[int, Any]:
    """A list's items, which a table may give by number, as a sheet's columns do."""
    if isinstance(value, dict) and value and all(map(_NUMBER.fullmatch, value)):
        holds_tables = typing.get_origin(kind) in (dict, collections.abc.Mapping)
        if not holds_tables or all(isinstance(item, dict) for item in value.values()):
            return {int(key): value[key] for key in sorted(value, key=int)}
    return dict(enumerate(value if isinstance(value, list) else [value], 1))


def expect(value: Any, kind: type, wanted: str, where: str) -> Any:
    if not isinstance(value, kind):
        raise PackError(f"{where}: expected {wanted}, not {quoted(value)}")
    return value


def number(value: Any, limits: Between, where: str) -> int:
    typed = unicodedata.normalize("NFKC", str(value)).strip().replace("\u2212", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,30}(\.0)?", typed):
        raise PackError(f"{where}: expected a whole number, not {quoted(value)}")
    whole = int(typed.removesuffix(".0"))
    if not limits.least <= whole <= limits.most:
        raise PackError(f"{where}: it must be from {limits.least} to {limits.most}, not {whole}")
    return whole


def boolean(value: Any, where: str) -> bool:
    if str(value).strip().lower() not in BOOLEANS:
        raise PackError(f"{where}: expected true or false, not {quoted(value)}")
    return BOOLEANS[str(value).strip().lower()]


def text(value: Any, where: str) -> str:
    words = str(value) if type(value) in (int, float) else expect(value, str, "text", where)
    if len(words) > MAX_TEXT:
        raise PackError(f"{where}: it is longer than {MAX_TEXT:,} characters, the limit")
    if _CONTROL.search(words):
        raise PackError(f"{where}: it holds a control character; keep to plain text")
    return unicodedata.normalize("NFC", words).strip()


def _fraction(value: Any, where: str) -> float:
    if not re.fullmatch(r"[+-]?[0-9]{1,6}(\.[0-9]+)?", str(value).strip()):
        raise PackError(f"{where}: expected a number such as 0.5, not {quoted(value)}")
    return float(value)


_SCALARS = {bool: boolean, str: text, float: _fraction}
