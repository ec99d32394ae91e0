"""What a plugin or data pack says about itself."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from attrs import field, frozen

from .errors import SelectionError
from .names import quoted, slug, unknown

API_VERSION = 1
OptionValue: TypeAlias = bool | int | str
TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
TRUTHS |= {"false": False, "no": False, "off": False, "0": False}


def _texts(values: Iterable[str]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values)


def _ids(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(slug, _texts(values)))


@frozen
class Option:
    """A setting, typed by its default: yes or no, a number from `least` to `most`, or a word.

    A word is one of `choices`, or else the id of any content of kind `content`.
    """

    id: str = field(converter=slug)
    default: OptionValue
    help: str = ""
    choices: tuple[str, ...] = field(default=(), converter=_ids, kw_only=True)
    content: str = field(default="", kw_only=True)
    least: int = field(default=0, kw_only=True)
    most: int = field(default=1000, kw_only=True)

    def _parse(self, value: object) -> OptionValue:
        text = str(value).strip()
        if isinstance(self.default, bool):
            if text.lower() in TRUTHS:
                return TRUTHS[text.lower()]
            raise SelectionError(f"option {self.id} is true or false, not {quoted(value)}")
        if isinstance(self.default, int):
            digits = text.removeprefix("-")
            if digits.isdecimal() and len(digits) < 20 and self.least <= int(text) <= self.most:
                return int(text)
            span = f"a whole number from {self.least} to {self.most}"
            raise SelectionError(f"option {self.id} is {span}, not {quoted(value)}")
        if self.choices and slug(text) not in self.choices:
            raise SelectionError(f"option {self.id}: {unknown('value', value, self.choices)}")
        return slug(text)


def _options(values: Iterable[Option]) -> tuple[Option, ...]:
    return tuple(values)


@frozen(kw_only=True)
class Manifest:
    """A plugin's `manifest`. An expansion names its base `game`; a base game leaves that out.

    `data` lists data files, or patterns of them, relative to the plugin's module. `state` is an
    attrs class whose fields all have defaults: each game gets one, from `game.slot`.
    """

    id: str = field(converter=slug)
    title: str
    version: str = "0"
    game: str | None = None
    description: str = ""
    api: int = API_VERSION
    requires: tuple[str, ...] = field(default=(), converter=_ids)
    conflicts: tuple[str, ...] = field(default=(), converter=_ids)
    before: tuple[str, ...] = field(default=(), converter=_ids)
    after: tuple[str, ...] = field(default=(), converter=_ids)
    options: tuple[Option, ...] = field(default=(), converter=_options)
    data: tuple[str, ...] = field(default=(), converter=_texts)
    state: type | None = None
