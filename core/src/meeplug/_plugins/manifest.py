"""What a plugin or data pack says about itself."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from types import ModuleType
from typing import Any, TypeAlias

from attrs import asdict, field, frozen

from .._model.errors import SelectionError
from .._model.names import BOOLEANS, quoted, slug, unknown

CORE = "meeplug"
VERSION = "0.3.0"
API_VERSION = 1
OptionValue: TypeAlias = bool | int | str
_TABLES = ("versions", "renamed_effects")
_VERSIONS = re.compile("[<>=]|[!~]=")  # where the range in a requirement begins


def _texts(values: Iterable[str]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values)


def _ids(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(slug, _texts(values)))


def _refuse_lists(record: Option | Manifest) -> None:
    for name, value in asdict(record, recurse=False).items():
        if isinstance(value, (list, set, dict)) and name not in _TABLES:
            raise TypeError(f"the {name} of '{record.id}' is one value, not {quoted(value)}")


@frozen
class Option:
    """A setting, typed by its default: yes or no, a number from `least` to `most`, or a word.

    A word is one of `choices`, or else the id of any content of kind `content`. With
    `prefer_added`, if expansions and packs add just one entry of that kind, that is the default.
    """

    id: str = field(converter=slug)
    default: OptionValue
    help: str = ""
    choices: tuple[str, ...] = field(default=(), converter=_ids, kw_only=True)
    content: str = field(default="", kw_only=True)
    least: int = field(default=0, kw_only=True)
    most: int = field(default=1000, kw_only=True)
    prefer_added: bool = field(default=False, kw_only=True)

    def __attrs_post_init__(self) -> None:
        _refuse_lists(self)


def parse_option(option: Option, value: object) -> OptionValue:
    text = str(value).strip()
    if isinstance(option.default, bool):
        if text.lower() in BOOLEANS:
            return BOOLEANS[text.lower()]
        raise SelectionError(f"option {option.id} is true or false, not {quoted(value)}")
    if isinstance(option.default, int):
        digits = text.removeprefix("-")
        if digits.isdecimal() and len(digits) < 20 and option.least <= int(text) <= option.most:
            return int(text)
        span = f"a whole number from {option.least} to {option.most}"
        raise SelectionError(f"option {option.id} is {span}, not {quoted(value)}")
    if option.choices and slug(text) not in option.choices:
        raise SelectionError(f"option {option.id}: {unknown('value', value, option.choices)}")
    return slug(text)


def _options(values: Iterable[Option]) -> tuple[Option, ...]:
    return tuple(values)


def _modules(values: ModuleType | Iterable[ModuleType]) -> tuple[ModuleType, ...]:
    modules = (values,) if isinstance(values, (ModuleType, str)) else tuple(values)
    if not all(isinstance(module, ModuleType) for module in modules):
        raise TypeError(f"`uses` takes modules, as in uses=[meeplug.kit], not {quoted(values)}")
    return modules


@frozen(kw_only=True)
class Manifest:
    """A plugin's `manifest`. An expansion names its base `game`; a base game leaves that out.

    `data` lists data files, or patterns of them, relative to the plugin's module. `files` lists
    likewise any other files that its own code reads, so that a site publishes them. `uses` lists
    libraries, such as `meeplug.kit`, whose effects, steps and hooks count as its own.

    `state` is an attrs class whose fields all have defaults: each game gets one, from `game.slot`.
    `migrate(state, saved_version)` is given that state as a dict when a save of another `version`
    is opened, and returns it as this version has it. `renamed_effects` gives today's name for each
    that an effect once had, so that stored packs and saves still open.

    `requires` takes ids with optional ranges, as in `some-game>=0.2` or `meeplug>=0.2,<1`. It keeps
    the ids, and the ranges go into `versions`, by id.
    """

    id: str = field(converter=slug)
    title: str
    version: str = "0"
    game: str | None = None
    description: str = ""
    api: int = API_VERSION
    requires: tuple[str, ...] = field(default=(), converter=_texts)
    conflicts: tuple[str, ...] = field(default=(), converter=_ids)
    before: tuple[str, ...] = field(default=(), converter=_ids)
    after: tuple[str, ...] = field(default=(), converter=_ids)
    options: tuple[Option, ...] = field(default=(), converter=_options)
    data: tuple[str, ...] = field(default=(), converter=_texts)
    state: type | None = None
    versions: Mapping[str, str] = field(factory=dict, hash=False)
    uses: tuple[ModuleType, ...] = field(default=(), converter=_modules)
    files: tuple[str, ...] = field(default=(), converter=_texts)
    migrate: Callable[[dict[str, Any], str], dict[str, Any]] | None = None
    renamed_effects: Mapping[str, str] = field(factory=dict, hash=False)

    def __attrs_post_init__(self) -> None:
        _refuse_lists(self)
        ids, versions = [], dict(self.versions)
        for requirement in self.requires:
            name = _VERSIONS.split(requirement)[0]
            ids.append(slug(name))
            if wanted := "".join(requirement.removeprefix(name).split()):
                versions[ids[-1]] = ",".join(filter(None, [versions.get(ids[-1]), wanted]))
        object.__setattr__(self, "requires", tuple(name for name in ids if name != CORE))
        object.__setattr__(self, "versions", versions)
