"""What a plugin or data pack says about itself."""

import re
from collections.abc import Callable, Iterable, Mapping
from types import ModuleType
from typing import Any

from attrs import asdict, field, frozen

from .._model.errors import SelectionError
from .._model.marks import PROJECT
from .._model.names import BOOLEANS, quoted, slug, unknown

VERSION = "0.3.0"
API_VERSION = 1

OptionValue = bool | int | str


def _texts(values: Iterable[str]) -> tuple[str, ...]:
    return (values,) if isinstance(values, str) else tuple(values)


def _ids(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(slug, _texts(values)))


def _options(values: Iterable[Option]) -> tuple[Option, ...]:
    return tuple(values)


def _modules(values: ModuleType | Iterable[ModuleType]) -> tuple[ModuleType, ...]:
    modules = (values,) if isinstance(values, (ModuleType, str)) else tuple(values)
    if not all(isinstance(module, ModuleType) for module in modules):
        raise TypeError(f"`uses` takes modules, as in uses=[meeplug.kit], not {quoted(values)}")
    return modules


def _refuse_lists(record: Option | Manifest) -> None:
    for name, value in asdict(record, recurse=False).items():
        if isinstance(value, (list, set, dict)) and name not in ("versions", "renamed_effects"):
            raise TypeError(f"the {name} of '{record.id}' is one value, not {quoted(value)}")


@frozen
class Option:
    """A plugin's setting, which a rule reads as `game.rules.options[id]`.

    Attributes:
        id: Its name.
        default: Its value unless another is chosen. This gives its type: a boolean, number or word.
        help: What it does, for a player.
        choices: The words that it may be.
        content: A kind of content, if it may be the id of any entry of that kind.
        least: The lowest number that it may be.
        most: The highest.
        prefer_added: If expansions and packs add just one entry of `content`, that is the default.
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
        if type(self.default) not in (bool, int, str):
            raise TypeError(f"the default of '{self.id}' must be a plain bool, int or str")


def parse_option(option: Option, value: object) -> OptionValue:
    """Read an option's value as someone has typed it. Raises `SelectionError` if it is wrong."""
    text = str(value).strip()
    if isinstance(option.default, bool):
        if text.lower() in BOOLEANS:
            return BOOLEANS[text.lower()]
        raise SelectionError(f"option {option.id} is true or false, not {quoted(value)}")
    if isinstance(option.default, int):
        if re.fullmatch(r"-?\d{1,19}", text) and option.least <= int(text) <= option.most:
            return int(text)
        span = f"a whole number from {option.least} to {option.most}"
        raise SelectionError(f"option {option.id} is {span}, not {quoted(value)}")
    if option.choices and slug(text) not in option.choices:
        raise SelectionError(f"option {option.id}: {unknown('value', value, option.choices)}")
    return slug(text)


@frozen(kw_only=True)
class Manifest:
    """What a plugin says about itself, under the name `manifest`.

    Attributes:
        id: The name by which it is enabled.
        title: The name that players see.
        version: Its own version.
        game: For an expansion, the id of its base game.
        description: A sentence about it.
        api: The version of meeplug's API that it is written for.
        requires: The plugins that must be enabled with it. Each may have a range of versions, as in
            `some-game>=0.2` or `meeplug>=0.2,<1`. Only the ids stay here.
        versions: The ranges from `requires`, by id.
        conflicts: The plugins that must not be enabled with it.
        before: The plugins that it comes before, if they are enabled.
        after: Those that it comes after.
        options: Its settings.
        data: Its data files, or patterns of them, relative to its module.
        files: Any other files that its code reads, so that a site publishes them.
        uses: Libraries, such as `meeplug.kit`, whose effects, steps and hooks count as its own.
        state: An attrs class whose fields all have defaults. Each game has one, in `game.slot`.
        migrate: Called as `migrate(state, saved_version)` when a save of another version is opened.
            It is given that state as a dict, and returns it as this version has it.
        renamed_effects: Today's name for each that an effect once had, so that stored files open.
    """

    id: str = field(converter=slug)
    title: str
    version: str = "0"
    game: str | None = None
    description: str = ""
    api: int = API_VERSION
    requires: tuple[str, ...] = field(default=(), converter=_texts)
    versions: Mapping[str, str] = field(factory=dict, hash=False)
    conflicts: tuple[str, ...] = field(default=(), converter=_ids)
    before: tuple[str, ...] = field(default=(), converter=_ids)
    after: tuple[str, ...] = field(default=(), converter=_ids)
    options: tuple[Option, ...] = field(default=(), converter=_options)
    data: tuple[str, ...] = field(default=(), converter=_texts)
    files: tuple[str, ...] = field(default=(), converter=_texts)
    uses: tuple[ModuleType, ...] = field(default=(), converter=_modules)
    state: type | None = None
    migrate: Callable[[dict[str, Any], str], dict[str, Any]] | None = None
    renamed_effects: Mapping[str, str] = field(factory=dict, hash=False)

    def __attrs_post_init__(self) -> None:
        _refuse_lists(self)
        ids, versions = [], dict(self.versions)
        for requirement in self.requires:
            name = re.split("[<>=]|[!~]=", requirement)[0]
            ids.append(slug(name))
            if wanted := "".join(requirement.removeprefix(name).split()):
                versions[ids[-1]] = ",".join(filter(None, [versions.get(ids[-1]), wanted]))
        object.__setattr__(self, "requires", tuple(name for name in ids if name != PROJECT))
        object.__setattr__(self, "versions", versions)
