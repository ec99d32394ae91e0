"""What is installed, and what a selection holds."""

from pathlib import PurePath
from typing import Annotated, Any, cast

import msgspec
import tomli
import tomli_w
from msgspec import Meta, Struct
from msgspec.structs import replace

import meeplug
from meeplug import Installed, Manifest, Rules, packs

from .._bots import DEFAULT, all_bots
from .._folders import rules_text
from . import shapes
from .faults import Fault
from .operations import operation
from .selection import Name, Pack
from .store import Store

Hook = Annotated[Name, Meta(description="A query, from the rules' `questions`.")]
Data = Annotated[bytes, Meta(description="The file's bytes, in base64.")]
Arguments = Annotated[
    dict[Name, Any] | None, Meta(description="Its arguments; figures and cards by id.")
]


class Option(Struct):
    """A setting, typed by its default. A word is one of `choices`, or an id of kind `content`."""

    id: str
    default: bool | int | str
    help: str
    choices: list[str]
    content: str
    least: int
    most: int


class Plugin(Struct):
    """A game, or an expansion or pack for `game`. It is `offered` if `--with` named it.

    A broken one has an `id` and an `error`. If it is offered, the rest is as it last was.
    In a selection's description, `rules` has the paragraphs of its rules for players.
    """

    id: str
    title: str = ""
    version: str = ""
    game: str | None = None
    description: str = ""
    requires: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()
    options: tuple[Option, ...] = ()
    error: str | None = None
    offered: bool = False
    rules: list[str] = []


class Field(Struct):
    """A part of an action's text. `at` names the area field that says where a piece is.

    A card comes from the first of its `piles` that has one, if any are given.
    """

    type: str
    at: str
    piles: tuple[str, ...]


class ActionType(Struct):
    """A pattern: `{name}` is a field, and a part in brackets is left out if its field is empty."""

    text: str
    menu: str
    pays: str
    fields: dict[str, Field]


class Area(Struct):
    """A place on the map. `x` and `y` run from 0 to 1000, if the plugin gives them."""

    id: str
    title: str
    description: str
    links: tuple[str, ...]
    x: int | None
    y: int | None
    group: str
    colour: str


class Description(Struct):
    """A selection. `players` are the possible counts; `content` is as `meeplug content` has it.

    `areas` is the map at the start, and `spare_areas` may join it in play. `moments` has the words
    for each at which some action may interrupt.
    """

    game: str
    plugins: list[Plugin]
    options: dict[str, bool | int | str]
    seats: list[str]
    default_seats: list[str]
    players: list[int]
    bots: dict[str, str]
    default_bot: str
    phases: dict[str, str]
    moments: dict[str, str]
    questions: dict[str, tuple[str, ...]]
    action_types: list[ActionType]
    areas: list[Area]
    spare_areas: list[Area]
    content: list[shapes.Entry]
    card_kinds: list[str]


class Explanation(Struct):
    """A hook's `value`, the `base` that it started from, and each rule's answer.

    `text` is the value in words. `parts` is a tree, each with a `label`, a `value` and `parts`.
    """

    hook: str
    value: Any
    base: Any
    answers: list[shapes.Answer]
    text: str
    parts: list[shapes.Part]


class Needs(Struct):
    """A pack's `game`, the plugins that it `requires`, and the options `when` it may be played."""

    game: str = ""
    requires: list[str] = []
    when: dict[str, Any] = {}


def _plugin(m: Manifest) -> Plugin:
    options = tuple(
        Option(o.id, o.default, o.help, list(o.choices), o.content, o.least, o.most)
        for o in m.options
    )
    return Plugin(m.id, m.title, m.version, m.game, m.description, m.requires, m.conflicts, options)


def _action_type(action_type: type[meeplug.ActionType]) -> ActionType:
    fields = {name: Field(f.type, f.at, f.piles) for name, f in action_type.fields.items()}
    return ActionType(action_type.text, action_type.menu, action_type.pays, fields)


def _listed(found: Installed, offered: bool) -> Plugin:
    plugin = _plugin(found.manifest) if found.manifest else Plugin(found.id)
    return replace(plugin, error=found.error or None, offered=offered)


@operation("plugins.list")
def plugins(store: Store) -> list[Plugin]:
    """The installed games and expansions, and those that `serve --with` offers."""
    offers = [_listed(found, offered=True) for found in store.offers.listing()]
    others = [found for found in meeplug.installed() if all(o.id != found.id for o in offers)]
    return [_listed(found, offered=False) for found in others] + offers


@operation("rules.describe")
def describe(rules: Rules) -> Description:
    """Check a selection, and give its seats, bots, map, content, queries and action types."""
    areas = [
        Area(name, rules.title(name), a.describe(rules), a.links, a.x, a.y, a.group, a.colour)
        for name, a in rules.all_areas.items()
    ]
    return Description(
        game=rules.game,
        plugins=[
            *(replace(_plugin(m), rules=rules_text(rules, m.id)) for m in rules.plugins.values()),
            *map(_plugin, rules.packs.values()),
        ],
        options=dict(rules.options),
        seats=list(rules.seats),
        default_seats=list(rules.default_seats),
        players=list(rules.players),
        bots={name: bot.help for name, bot in all_bots(rules).items()},
        default_bot=DEFAULT,
        phases={name: phase.title for name, phase in rules.phases.items()},
        moments=dict(rules.moments),
        questions=dict(rules.questions),
        action_types=list(map(_action_type, rules.action_types)),
        areas=[area for area in areas if area.id in rules.areas],
        spare_areas=[area for area in areas if area.id not in rules.areas],
        content=cast(list[shapes.Entry], packs.catalogue(rules)),
        card_kinds=sorted({e.kind for e in rules.entries() if isinstance(e, meeplug.CardKind)}),
    )


@operation("pack.write")
def write_pack(rules: Rules) -> str:
    """A selection as one pack. It requires the expansions, and holds all that the packs change."""
    pack, entries = packs.export(rules), packs.catalogue(rules)
    edited = [
        e for e in entries if e["changed_by"] in rules.packs and e["plugin"] not in rules.packs
    ]
    restated = pack.pop("replace", {})
    for kind, name in ((entry["kind"], entry["id"]) for entry in edited):
        pack.setdefault("replace", {}).setdefault(kind, {})[name] = restated[kind][name]
    pack["pack"] |= {"title": "A setup", "when": dict(rules.options)}
    return tomli_w.dumps(pack)


@operation("pack.needs", Fault.BAD_PACK)
def needs_of(pack: Annotated[Pack, Meta(description="As `pack.read` gives it.")]) -> Needs:
    """What a pack must be played with. Its `game` is empty if it names none."""
    try:
        header = tomli.loads(pack.text).get("pack", {})
        return msgspec.convert(header, Needs)
    except tomli.TOMLDecodeError, msgspec.ValidationError:  # a sheet; or `load` will say why
        return Needs()


@operation("pack.read", Fault.BAD_PACK)
def read_pack(name: Annotated[Name, Meta(description="The file's name.")], data: Data) -> Pack:
    """A file as one of a selection's `packs`. It may be TOML, a CSV sheet, a workbook or a zip.

    For a zip, the `name` that comes back is that of the pack within it.
    """
    pack = meeplug.Pack.from_bytes(data, name)
    return Pack(pack.text, name if pack.name == name else PurePath(pack.name).name)
