"""JSON Schema for the annotations that the core's `Reader` reads.

Alternatives are told apart by `if`, not `anyOf`: an error then points at the wrong key, and nested
effects are checked once each, not once for every effect that they might be.
"""

import collections.abc
import inspect
import re
import typing
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any, Literal

import attrs

from meeplug import Between, Effect, Manifest, Option, PackError, Provenance, Ref, Rules, Term
from meeplug._internal import COUNT, MAX_LIST, MAX_TEXT, Place, Reader, class_slug, keys_of

type Schema = dict[str, Any]
type Meanings = dict[tuple[type[Effect], ...], list[str]]  # with the names that give them
_NO_WORDS = inspect.getattr_static(Term, "spelt_out")
_PLAIN = {bool: "boolean", float: "number"}
_TABLES = (dict, collections.abc.Mapping)
_DIGITS = {"pattern": "^[0-9]+$"}
_NUMBERED = {"type": "object", "minProperties": 1, "propertyNames": _DIGITS}


def table(properties: Mapping[str, Schema], required: Iterable[str] = ()) -> Schema:
    made = {"type": "object", "properties": dict(properties), "additionalProperties": False}
    return made | ({"required": needed} if (needed := list(required)) else {})


def whole_number(limits: Between) -> Schema:
    return {"type": "integer", "minimum": limits.least, "maximum": limits.most}


def word(examples: Iterable[str] = ()) -> Schema:
    """Any text. Its examples are offered as an `enum` too, since Taplo ignores `examples`."""
    known = list(dict.fromkeys(examples))
    return {"type": "string"} | ({"examples": known} | offering({"enum": known}) if known else {})


def offering(*choices: Schema) -> Schema:
    """Allows anything. Taplo completes from `anyOf`, but does not look into `then` or `else`."""
    return {"anyOf": [True, *choices]}


def one_or_more(item: Schema) -> Schema:
    listed = {"items": item, "maxItems": MAX_LIST}
    return listed | {"if": {"type": "array"}, "else": item} | offering(item)


def noted(shape: Schema, **notes: Any) -> Schema:
    """With a description or a default, which draft-07 would ignore beside a `$ref`."""
    given = {key: note for key, note in notes.items() if note not in (None, "")}
    return (folded(shape) if given and "$ref" in shape else shape) | given


def folded(shape: Schema) -> Schema:
    """The same, but Taplo does not walk it for dotted keys, which can exhaust its memory."""
    return {"allOf": [shape], "properties": {}}


def told(kind: type) -> str:
    return re.sub(r"(?<!\n)\n(?!\n)", " ", inspect.getdoc(kind) or "")


def _about(kind: type, key: str) -> str:
    """The sentences that mention a key, from the nearest class whose docstring has any."""
    mention = re.compile(f"`{key.replace('-', '[-_]')}_?`")
    for parent in kind.__mro__:
        sentences = re.split(r"(?<=\.)\s+", " ".join((parent.__doc__ or "").split()))
        if found := list(filter(mention.search, sentences)):
            return " ".join(found)
    return ""


def _parts(kind: Any) -> Iterator[Any]:
    yield kind
    for part in typing.get_args(kind):
        yield from _parts(part)


def _is_nested(kind: Any) -> bool:
    return any(attrs.has(part) for part in _parts(kind) if isinstance(part, type))


class Shapes:
    """Makes the schemas of one document. A `partial` one is for a patch, which requires nothing."""

    def __init__(self, rules: Rules, prefix: str) -> None:
        self._rules = rules
        self._defined = rules._definitions
        self._prefix = prefix  # so that two documents' definitions can be joined
        self._names: dict[tuple[str, object], str] = {}
        self._definitions: dict[str, Schema] = {}

    def document(self, what: str, body: Schema) -> Schema:
        return {
            "$schema": "http://json-schema.org/draft-07/schema#",
            "title": f"A meeplug {what} for {' + '.join(self._rules.plugins)}",
            **body,
            "definitions": self._definitions,
        }

    def shared(self, name: str, make: Callable[[], Schema], key: object = None) -> Schema:
        """A reference to a definition, which is made once and may refer to itself."""
        if (name, key) not in self._names:
            unique = stem = f"{self._prefix}.{re.sub('[^A-Za-z0-9.]+', '-', name)}"
            count = 1
            while unique in self._definitions:
                unique = f"{stem}.{(count := count + 1)}"
            self._names[name, key] = unique
            self._definitions[unique] = {}
            self._definitions[unique] = make()
        return {"$ref": f"#/definitions/{self._names[name, key]}"}

    def ids(self, *kinds: str) -> Schema:
        """Any id, since the file may add its own. Those of the selection are offered."""
        if not kinds:
            return word()
        known = (name for kind in kinds for name in self._rules.content(kind))
        return self.shared(f"id.{'-or-'.join(kinds)}", lambda: word(known))

    def options(self, manifests: Iterable[Manifest]) -> dict[str, Schema]:
        return {
            option.id: noted(self._option(option), description=option.help, default=option.default)
            for manifest in manifests
            for option in manifest.options
        }

    def _option(self, option: Option) -> Schema:
        if isinstance(option.default, bool):
            return {"type": "boolean"}
        if isinstance(option.default, int):
            return whole_number(Between(option.least, option.most))
        if option.choices:
            return {"enum": list(option.choices)}
        return self.ids(option.content) if option.content else word()

    def of(self, kind: Any, partial: bool = False) -> Schema:
        origin, args = typing.get_origin(kind), typing.get_args(kind)
        if origin is Annotated:
            if isinstance(note := args[-1], Ref):
                return self.ids(*note.kinds)
            return whole_number(note) if isinstance(note, Between) else self.of(args[0], partial)
        if origin is typing.Union:
            return _any_of(self.of(arg, partial) for arg in args if arg is not type(None))
        if origin is Literal:
            return {"enum": list(args)}
        if origin in _TABLES:
            keys = {"propertyNames": {"pattern": "^-?[0-9]+$"}} if args[0] is int else {}
            return {"type": "object", "additionalProperties": self.of(args[1], partial)} | keys
        if kind is int:
            return whole_number(COUNT)
        if kind is str:
            return {"type": "string", "maxLength": MAX_TEXT}
        if kind in _PLAIN:
            return {"type": _PLAIN[kind]}
        if origin is tuple:
            partial = partial and (
                _is_nested(kind) or typing.get_origin(args[0]) in (tuple, *_TABLES)
            )
            return self._named("list", kind, partial, self._list)
        if not attrs.has(kind):
            return {"not": {}}  # no data file can give it
        if issubclass(kind, Effect):
            return self._named(class_slug(kind.__name__), kind, partial, self._effects)
        kind = self._defined.terms.get(kind, kind)
        return self._named(class_slug(kind.__name__), kind, partial, self._instance)

    def _named(
        self, name: str, kind: Any, partial: bool, make: Callable[[Any, bool], Schema]
    ) -> Schema:
        return self.shared(("patch." if partial else "") + name, lambda: make(kind, partial), kind)

    def record(self, kind: type, partial: bool = False, without: Iterable[str] = ()) -> Schema:
        """The table of a class's fields."""
        defaults = {field.alias: field.default for field in attrs.fields(kind)}
        fields = {key: field for key, field in keys_of(kind).items() if key not in without}
        properties = {
            key: noted(
                folded(self.of(hint, partial)) if _is_nested(hint) else self.of(hint, partial),
                description=_about(kind, key),
                default=defaults[name] if isinstance(defaults[name], (int, float, str)) else None,
            )
            for key, (name, hint, _) in fields.items()
        }
        required = [key for key, field in fields.items() if field[2] and not partial]
        return noted(table(properties, required), description=told(kind))

    def _list(self, kind: Any, partial: bool) -> Schema:
        args = typing.get_args(kind)
        if args[-1] is not Ellipsis:
            items = [self.of(arg) for arg in args]
            places = {str(place): self.of(arg, partial) for place, arg in enumerate(args, 1)}
            size = {"items": items, "minItems": len(args), "maxItems": len(args)}
            return table(places) | size | {"type": ["array", "object"]}
        # A patch replaces a list whole, unless it names the items by number.
        item, numbered = self.of(args[0]), self.of(args[0], partial)
        by_number = {"if": _NUMBERED, "then": {"additionalProperties": numbered}, "else": item}
        if typing.get_origin(args[0]) in _TABLES:
            by_number["if"] = _NUMBERED | {"additionalProperties": {"type": "object"}}
        offered = offering(item, {"patternProperties": {_DIGITS["pattern"]: numbered}})
        return one_or_more(item) | {"else": by_number} | offered

    def _instance(self, kind: type, partial: bool) -> Schema:
        made = self.record(kind, partial)
        if kind is Provenance:
            origins = self.of(keys_of(Provenance)["numbers"][1])
            either = {"type": ["string", "object"], "if": {"type": "string"}, "then": origins}
            return made | either | offering(origins)
        if issubclass(kind, Term) and inspect.getattr_static(kind, "spelt_out") is not _NO_WORDS:
            return made | word(self._words(kind)) | {"type": ["string", "object"]}
        return made

    def _words(self, kind: type[Term]) -> Iterator[str]:
        """Those of its keys, values and ids that can stand for it. Only its code knows them all."""
        tried = list(keys_of(kind))
        for part in (part for _, hint, _ in keys_of(kind).values() for part in _parts(hint)):
            if isinstance(part, Ref):
                tried += [name for each in part.kinds for name in self._rules.content(each)]
            elif isinstance(part, str):
                tried.append(part)
        for name in dict.fromkeys(tried):
            reader = Reader(self._defined)
            try:
                term = reader.read(name, kind, Place(""))
            except PackError:
                continue
            named = ((k, each) for _, kinds, each in reader.references for k in kinds)
            if all(each in self._rules.content(k) for k, each in named) and not any(
                term.check(self._rules)
            ):
                yield name

    def _effects(self, family: type[Effect], partial: bool) -> Schema:
        if not (meanings := self._meanings(family)):
            return {"not": {}, "description": "This selection has no such effect."}
        names = self.shared("effect-name", lambda: _effect_names(meanings), family)
        cases = [
            {
                "if": {"properties": {"effect": {"enum": spellings}}},
                "then": _any_of(
                    self._named(f"effect.{kind.id}", kind, partial, self._effect) for kind in kinds
                ),
            }
            for kinds, spellings in meanings.items()
        ]
        # One word is a table with no other key, so it will not do for an effect that needs one.
        needy = [
            name
            for kinds, spellings in meanings.items()
            if all(any(field[2] for field in keys_of(kind).values()) for kind in kinds)
            for name in spellings
        ]
        keys = self._keys((kind for kinds in meanings for kind in kinds), partial)
        return {
            "type": ["string", "object"],
            "properties": {"effect": names},
            "if": {"type": "string"},
            "then": {"not": {"enum": needy}, "allOf": [names]} if needy else names,
            "else": {
                "if": {"required": ["effect"]},
                "then": {"allOf": cases},
                "else": table(keys) if partial else {"required": ["effect"]},
            },
        } | offering(names, {"properties": keys})

    def _meanings(self, family: type[Effect]) -> Meanings:
        meanings: Meanings = {}
        for name, by_plugin in sorted(self._defined.effects.items()):
            rivals = {p: kind for p, kind in by_plugin.items() if issubclass(kind, family)}
            if rivals:  # which of them a plain name means depends on whose file it is in
                meanings.setdefault(tuple(rivals.values()), []).append(name)
            for plugin, kind in rivals.items():
                meanings.setdefault((kind,), []).append(f"{plugin}:{name}")
        return meanings

    def _effect(self, kind: type[Effect], partial: bool) -> Schema:
        made = self.record(kind, partial)
        return made | {"properties": {"effect": {}} | made["properties"]}

    def _keys(self, kinds: Iterable[type[Effect]], partial: bool) -> dict[str, Schema]:
        """Every effect's keys, for where it is not known which effect is meant."""
        found: dict[str, list[Schema]] = {}
        for kind in kinds:
            for key, (_, hint, _) in keys_of(kind).items():
                found.setdefault(key, []).append(self.of(hint, partial))
        return {key: folded(_any_of(shapes)) for key, shapes in sorted(found.items())}


def _effect_names(meanings: Meanings) -> Schema:
    """A name with its plugin is always allowed, but is offered only where it may be needed."""
    names = [name for spellings in meanings.values() for name in spellings]
    described = [
        {"const": spellings[0], "description": told(kinds[0])}
        for kinds, spellings in meanings.items()
    ]
    return {
        "if": {"type": "string", "pattern": ":"},
        "then": {"enum": [name for name in names if ":" in name]},
        "else": {"enum": [name for name in names if ":" not in name]},
    } | offering(*described)


def _any_of(shapes: Iterable[Schema]) -> Schema:
    distinct: list[Schema] = []
    for shape in shapes:
        if shape not in distinct:
            distinct.append(shape)
    if all(shape.keys() == {"enum"} for shape in distinct):
        return {"enum": list(dict.fromkeys(each for shape in distinct for each in shape["enum"]))}
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}
