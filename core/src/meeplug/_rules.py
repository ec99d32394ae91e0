"""`Rules`: a selection of plugins with its content and options, shared by all of its games."""

from __future__ import annotations

import functools
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeVar, overload

import pluggy
from attrs import frozen

from . import hookspecs
from ._checks.auditor import Auditor
from ._checks.types import hints_of
from ._engine.actions import Action, ActionType, syntax_of
from ._engine.definitions import Definitions
from ._engine.engine import Rulebook
from ._engine.menus import Menus
from ._engine.phases import next_round, run_phase
from ._game import Game, started
from ._hooks.dispatch import Asker, HookCall
from ._model.chance import MASK, Random
from ._model.content import AreaKind, Content, Effect, SeatKind, Tables, Term
from ._model.errors import FAILURES, PackError, SelectionError, blame
from ._model.names import quoted, titled
from ._model.phases import Phase
from ._model.state import State, linked
from ._plugins.discovery import Plugin
from ._plugins.manager import hook_table
from ._plugins.manifest import Manifest, OptionValue
from ._plugins.maps import map_problems
from ._plugins.scanning import Implementation
from ._plugins.schedule import PhaseError, phases_by_id, schedule
from ._plugins.seating import checked, player_counts, seated
from ._present.questions import questions

MAX_NUMBER = 10_000
MAX_ACTIONS = 5_000_000
C = TypeVar("C", bound=Content)
T = TypeVar("T", bound=Term)


@frozen(eq=False)
class Selection:
    """What `load` has gathered, from which rules are built, and can be built again."""

    core: Plugin
    plugins: tuple[Plugin, ...]
    packs: tuple[tuple[Manifest, str, str], ...]  # each with its text and its file's name
    options: Mapping[str, OptionValue]
    definitions: Definitions
    implementations: Sequence[Implementation]
    content: Tables
    editors: Mapping[tuple[str, str], str]  # by kind and id, who changed another's entry last
    changers: Mapping[tuple[str, str], str]  # likewise, but for players: a new title counts too
    places: Sequence[tuple[str, Content | Effect | Term]]  # where each of these is written
    map_file: str  # the file that last changed the map
    conditions: Mapping[str, set[tuple[str, str]]]  # by option, the entries that depend on it
    built_in: Mapping[tuple[str, str], Content]  # by kind and id, as it is before any pack
    checked: bool  # False for a game that was begun before some of today's checks were made


@frozen
class HookSignature:
    """A hook's `kind`, such as `adjust`, its `parameters`, and the type that it `gives`."""

    kind: str
    parameters: tuple[str, ...]
    gives: Any


class Rules(Asker):
    """What `meeplug.load` returns.

    `game` is the base game's id. `plugins` and `packs` map the enabled ids to their manifests, in
    order, and `options` has a value for every option. `seats` are all that could play, in order,
    `players` is the range of counts, and `default_seats` play if none are named. `areas` is the
    map at the start, and `all_areas` has the spare ones too. `phases` are what a game can `run`,
    and `highest_number` is the last that a prompt can offer. `titles` has the name of each id of
    content, and `plugin_manager` is pluggy's.
    """

    def __init__(self, selection: Selection) -> None:
        """Each part is built before the hooks and checks that may read it are asked."""
        self._selection = selection
        self.plugins: Mapping[str, Manifest] = MappingProxyType(
            {plugin.id: plugin.manifest for plugin in selection.plugins}
        )
        self.packs: Mapping[str, Manifest] = MappingProxyType(
            {manifest.id: manifest for manifest, _, _ in selection.packs}
        )
        self.game = selection.plugins[0].id
        self.options: Mapping[str, Any] = MappingProxyType(dict(selection.options))
        seats = sorted(self.content(SeatKind).values(), key=lambda seat: seat.order)
        self.seats = tuple(seat.id for seat in seats)
        titles = {entry.id: entry.title for entry in reversed(list(self.entries()))}
        self.titles: Mapping[str, str] = MappingProxyType(titles)

        defined, content, editors = selection.definitions, selection.content, selection.editors
        plugins, manifests = (selection.core, *selection.plugins), {**self.plugins, **self.packs}
        hooks = hook_table(
            self, plugins, manifests, defined, selection.implementations, content, editors
        )
        self._dispatcher = Auditor(hooks, None)
        self.plugin_manager: pluggy.PluginManager = hooks.manager

        try:
            phases = phases_by_id(hookspecs.phases(self))
            order = schedule(phases)
        except PhaseError as error:
            raise SelectionError(self._from("phases", error.phase, str(error))) from None
        self.phases: Mapping[str, Phase] = MappingProxyType(phases)
        self._rulebook = Rulebook(defined, content, editors, hooks, Menus(defined, self), order)
        if selection.checked:
            self._check_content()

        board = hookspecs.board(self)
        if selection.checked and (problems := map_problems(board)):
            file = selection.map_file or self.game
            raise PackError("\n".join(f"{file}: the map: {problem}" for problem in problems))
        self.areas: Mapping[str, AreaKind] = MappingProxyType({area.id: area for area in board})
        spare = {area.id: area for area in hookspecs.spare_areas(self) if area.id not in self.areas}
        self.all_areas: Mapping[str, AreaKind] = MappingProxyType({**self.areas, **spare})
        self._map = linked({area.id: area.links for area in board})
        titles |= {area.id: area.title or titled(area.id) for area in self.all_areas.values()}
        titles |= {seat.id: seat.title for seat in seats}

        self.highest_number = hookspecs.highest_number(self)
        if self.highest_number > MAX_NUMBER:
            raise SelectionError(f"highest_number may be at most {MAX_NUMBER:,}, the limit")
        self.players = player_counts(self)
        try:
            self.default_seats = checked(self, hookspecs.default_seats(self))
        except SelectionError as error:
            raise SelectionError(f"default_seats: {error}") from None
        if selection.checked and (problems := hookspecs.selection_problems(self)):
            raise SelectionError(
                "\n".join(self._from("selection_problems", p, p) for p in problems)
            )

    def _from(self, hook: str, answer: object, problem: str) -> str:
        """A problem with an answer, headed by the expansion that gave it, if one did."""
        answers = self._dispatcher.collect_answers(hook, self)
        givers = [who.culprit.plugin for value, who, _ in answers if value == answer]
        return f"{givers[-1]}: {problem}" if givers and givers[-1] != self.game else problem

    def _check_content(self) -> None:
        problems = []
        for where, thing in self._selection.places:
            try:
                problems += [f"{where}: {problem}" for problem in thing.check(self)]
            except FAILURES as error:
                if not problems:  # or else it may only have tripped over one of those
                    author = self._selection.definitions.owners[type(thing)]
                    blame(error, author, f"its check of {where}")
        if problems:
            raise PackError("\n".join(problems))

    @overload
    def content(self, kind: type[C]) -> Mapping[str, C]: ...
    @overload
    def content(self, kind: str) -> Mapping[str, Content]: ...
    def content(self, kind: type[Content] | str) -> Mapping[str, Content]:
        """One kind of content, by id, in the order of the data files.

        The kind is a class, or its name in data files. A name that no plugin declares has none.
        """
        tables = self._selection.content
        return tables.get(kind, {}) if isinstance(kind, str) else tables[kind.kind]

    def entries(self) -> Iterator[Content]:
        """All content, kind by kind."""
        for table in self._selection.content.values():
            yield from table.values()

    def title(self, name: str, kind: str = "") -> str:
        """The name that players know an id by."""
        if kind and (entry := self.content(kind).get(name)):
            return entry.title
        return self.titles.get(name) or titled(name)

    @property
    def hooks(self) -> tuple[str, ...]:
        """The names of all hooks, the core's and the plugins'."""
        return tuple(self._selection.definitions.specs)

    def hook(self, name: str) -> HookSignature | None:
        """What a hook takes and gives, for code that knows only its name; None if unknown."""
        spec = self._selection.definitions.specs.get(name)
        if spec is None:
            return None
        return HookSignature(spec.kind, spec.parameters, hints_of(spec.base).get("return"))

    def term(self, kind: type[T]) -> type[T]:
        """A library's `Term` as these rules have it: the game's subclass, if there is one."""
        return self._selection.definitions.terms.get(kind, kind)

    @property
    def questions(self) -> Mapping[str, tuple[str, ...]]:
        """The queries that `Game.explain` can ask, with the names of their arguments."""
        return questions(self._selection.definitions.specs)

    @property
    def menus(self) -> Mapping[str, tuple[type[ActionType], ...]]:
        """The types of action that a turn can offer, by the name of its menu."""
        by_name = self._rulebook.menus.by_name
        return {name: tuple(type(kind) for kind, _ in by_name[name]) for name in by_name if name}

    @functools.cached_property
    def action_types(self) -> tuple[type[ActionType], ...]:
        """The types of all that these rules could offer, on a turn or in a prompt."""
        declared = self._selection.definitions.actions.values()
        kinds = [type(kind) for kind in declared if kind.is_needed(self)]
        return tuple(kind for kind in kinds if syntax_of(kind).size(self))

    @functools.cached_property
    def all_actions(self) -> tuple[Action, ...]:
        """Every action that these rules could offer, in a fixed order, for numbering them.

        Their number grows with the square of the map, and more than 5 million are refused.
        """
        syntaxes = list(map(syntax_of, self.action_types))
        if (size := sum(syntax.size(self) for syntax in syntaxes)) > MAX_ACTIONS:
            raise SelectionError(
                f"these rules have up to {size:,} actions, and at most {MAX_ACTIONS:,} can be "
                "numbered; use a smaller map"
            )
        return tuple(dict.fromkeys(a for syntax in syntaxes for a in syntax.every_action(self)))

    def new_game(
        self,
        seats: Iterable[str] | None = None,
        *,
        players: int | None = None,
        seed: int | None = None,
        start: bool = True,
        trace: Callable[[HookCall], None] | None = None,
        strict: bool = False,
    ) -> Game:
        """Set up a game for these `seats`, or that many `players` at random, or the default ones.

        It plays on to the first decision, or stops before round 1 if not `start`. A `strict`
        game is slower, and checks the type and the ids of every answer, as `verify` does.
        """
        if seed is None:
            seed = secrets.randbits(48)
        if type(seed) is not int or not 0 <= seed <= MASK:
            raise SelectionError(f"a seed is a whole number from 0 to {MASK}, not {quoted(seed)}")
        slots = {}
        for kind, plugin in self._selection.definitions.slots.items():
            try:
                slots[kind] = kind()
            except FAILURES as error:
                blame(error, plugin, "its state")
        state = State(seated(self, seats, players, seed), seed, Random(seed), {}, {}, {}, slots)
        state.lay_out(self._map.copy())
        state.stack = [next_round()] * start + [run_phase("setup")]
        auditor = Auditor(self._rulebook.hooks, None) if strict else None
        return started(self, self._rulebook, state, trace, auditor)

    def __copy__(self) -> Rules:
        return self

    def __deepcopy__(self, memo: object) -> Rules:
        return self

    def __repr__(self) -> str:
        return f"<Rules {' + '.join([*self.plugins, *self.packs])}>"


def selection_of(rules: Rules) -> Selection:
    return rules._selection


def rulebook_of(rules: Rules) -> Rulebook:
    return rules._rulebook
