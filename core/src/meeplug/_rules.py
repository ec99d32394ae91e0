"""`Rules`: a selection of plugins with its content and options, which all of its games share."""

import functools
import inspect
import secrets
import traceback
from collections import UserDict, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, Self, overload

from attrs import field, frozen

from . import hookspecs
from ._engine.actions import Action, ActionType
from ._engine.areas import map_problems
from ._engine.definitions import Definitions
from ._engine.history import History
from ._engine.menus import Menus
from ._engine.phases import PhaseError, next_round, phases_by_id, run_phase, schedule
from ._game import Game
from ._hooks.dispatch import Dispatcher, HookCall
from ._model.chance import MASK, Random
from ._model.content import AreaKind, Content, SeatKind, Tables, Term
from ._model.errors import FAILURES, PackError, Place, Problem, SelectionError, blame, blaming
from ._model.names import quoted, titled
from ._model.state import State, linked
from ._packs.merge import Record
from ._packs.pack import Pack
from ._plugins import seating
from ._plugins.discovery import Plugin
from ._plugins.manifest import Manifest, OptionValue
from ._plugins.providers import hook_table
from ._plugins.scanning import Implementation
from ._plugins.selection import option_named, with_distinct_options
from ._toolkit import required, toolkit

MAX_NUMBER = 10_000
MAX_ACTIONS = 5_000_000


@frozen
class Selection:
    """All that decides some rules. `load` caches them by this.

    Attributes:
        plugins: The plugins in order, the game first.
        data: Their data files, each with its plugin's id.
        packs: The packs, in order.
        options: The value of every option.
        is_checked: False for a stored game that was begun before some of today's checks were made.
    """

    plugins: tuple[Plugin, ...]
    data: tuple[tuple[str, Pack], ...]
    packs: tuple[Pack, ...]
    options: Mapping[str, OptionValue] = field(eq=lambda options: tuple(options.items()))
    is_checked: bool = True


class _OptionsByCaller(UserDict[str, OptionValue]):
    """The options, when two expansions have one of the same name. Each reads its own by that."""

    def __init__(self, selection: Selection) -> None:
        super().__init__(selection.options)
        self._manifests = [plugin.manifest for plugin in selection.plugins]
        self._authors: dict[str, list[str]] = defaultdict(list)  # by module
        for plugin in selection.plugins:
            for module in {inspect.getmodule(each) for each in plugin.modules}:
                self._authors[getattr(module, "__name__", "")].append(plugin.id)

    def __contains__(self, name: object) -> bool:
        return name in self.data or any(o.id == name for m in self._manifests for o in m.options)

    def __missing__(self, name: str) -> OptionValue:
        if name not in self:
            raise KeyError(name)
        here = inspect.currentframe()
        modules = (frame.f_globals.get("__name__") for frame, _ in traceback.walk_stack(here))
        callers = next((self._authors[each] for each in modules if each in self._authors), [])
        return self.data[option_named(name, self._manifests, callers).id]


@frozen
class HookSignature:
    """What a hook takes and gives.

    Attributes:
        kind: How its answers combine, such as `adjust`.
        parameters: The names of its parameters.
        gives: The type that it is annotated to return.
    """

    kind: str
    parameters: tuple[str, ...]
    gives: Any


class Rules:
    """What `meeplug.load` returns. Rules never change, so one process can run many selections.

    Attributes:
        game: The base game's id.
        plugins: The manifest of each enabled plugin, by id and in order.
        packs: Likewise for each data pack.
        options: The value of every option. Two that have one name go by `PLUGIN-NAME`.
        seats: All that could play, in order.
        players: The range of the numbers of players.
        default_seats: Who plays if nobody is named.
        areas: The map at the start.
        all_areas: That, and the spare areas too.
        phases: All that a game can `run`, by id.
        highest_number: The highest number that a prompt can offer.
        titles: The name of each id of content.
        plugin_manager: pluggy's `PluginManager`, with each plugin under its id.
    """

    def __init__(
        self,
        selection: Selection,
        packs: Sequence[Manifest],
        definitions: Definitions,
        functions: Sequence[Implementation],
        content: Tables,
        records: Mapping[str, Mapping[str, Record]],
        built_in: Sequence[Content],
    ) -> None:
        # Each part is built before the hooks and checks that may read it are asked.
        self._selection, self._is_checked = selection, selection.is_checked
        self._definitions, self._content, self._records = definitions, content, records
        self._built_in = built_in  # the entries as they are before any pack
        # A game's code may go on counting with what a pack has removed, and so has hidden.
        self._declared = {(entry.kind, entry.id) for entry in (*built_in, *self.entries())}
        self.game = selection.plugins[0].id
        written = [plugin.manifest for plugin in selection.plugins]
        manifests = with_distinct_options(written)
        self.plugins = MappingProxyType({manifest.id: manifest for manifest in manifests})
        self.packs = MappingProxyType({manifest.id: manifest for manifest in packs})
        self.options: Mapping[str, Any] = MappingProxyType(
            selection.options if manifests == written else _OptionsByCaller(selection)
        )
        seats = sorted(self.content(SeatKind).values(), key=lambda seat: seat.order)
        self.seats = tuple(seat.id for seat in seats)
        titles = {entry.id: entry.title for entry in reversed(list(self.entries()))}
        self.titles = MappingProxyType(titles)

        self._hooks = hook_table(self, functions)
        self.plugin_manager = self._hooks.manager
        checks = toolkit("checks")  # these hooks are seldom asked, so all answers can be checked
        self._dispatcher = Dispatcher(self._hooks, None, checks and checks.Auditor())
        try:
            answers = self._dispatcher.answers("phases", (self,))
            phases = phases_by_id(answers, definitions.expansions)
            self._schedule = schedule(phases)
        except PhaseError as error:
            raise SelectionError(self._with_giver("phases", error.phase, str(error))) from None
        self.phases = MappingProxyType(phases)
        self._menus = Menus(self)
        if self._is_checked:
            self._check_content()

        board = hookspecs.board(self)
        if self._is_checked and (problems := map_problems(board)):
            raise PackError(*(Problem(Place("the map"), text, "map") for text in problems))
        self.areas: Mapping[str, AreaKind] = MappingProxyType({area.id: area for area in board})
        spare = {area.id: area for area in hookspecs.spare_areas(self) if area.id not in self.areas}
        self.all_areas: Mapping[str, AreaKind] = MappingProxyType({**self.areas, **spare})
        self._map = linked({area.id: area.links for area in board})
        titles |= {area.id: area.title or titled(area.id) for area in self.all_areas.values()}
        titles |= {seat.id: seat.title for seat in seats}

        self.highest_number = hookspecs.highest_number(self)
        if self.highest_number > MAX_NUMBER:
            raise SelectionError(f"highest_number may be at most {MAX_NUMBER:,}, the limit")
        self.players = seating.player_counts(self)
        try:
            self.default_seats = seating.checked(self, hookspecs.default_seats(self))
        except SelectionError as error:
            raise SelectionError(f"default_seats: {error}") from None
        if self._is_checked and (problems := hookspecs.selection_problems(self)):
            problems = [self._with_giver("selection_problems", each, each) for each in problems]
            raise SelectionError("\n".join(problems))

    def _with_giver(self, hook: str, answer: object, problem: str) -> str:
        """Head a problem with the id of the expansion that gave this answer, if one did."""
        trail = self._dispatcher.trail
        answers = [each for spec, given in trail if spec.name == hook for each in given]
        givers = [provider.culprit.plugin for value, provider, _ in answers if value == answer]
        return f"{givers[-1]}: {problem}" if givers and givers[-1] != self.game else problem

    def _check_content(self) -> None:
        """Let each entry, effect and term check itself."""
        problems: list[Problem] = []
        records = [r for records in self._records.values() for r in records.values() if r.is_sound]
        for record in records:
            for place, thing in (*record.reader.checkable, (record.place, record.content)):
                try:
                    problems += [Problem(place, text, "check") for text in thing.check(self)]
                except FAILURES as error:
                    if not problems:  # or else it may only have tripped over one of those
                        blame(error, f"its check of {place}", self._definitions.owners[type(thing)])
        if problems:
            raise PackError(*problems)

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
        """Set a game up, and play it on to its first decision.

        Args:
            seats: Who plays. By default, `default_seats` do.
            players: How many play, to draw the seats at random instead.
            seed: The same seed and actions give the same game. By default, it is random.
            start: If false, the game stops after setup, before round 1.
            trace: A listener, as for `Game.trace`.
            strict: Checks the type and the ids of every answer, as `verify` does. That is slower.

        Raises:
            SelectionError: If those seats cannot play together, or the seed is out of range.
            PluginError: If a plugin fails during setup.
        """
        seed = secrets.randbits(48) if seed is None else seed
        if type(seed) is not int or not 0 <= seed <= MASK:
            raise SelectionError(f"a seed is a whole number from 0 to {MASK}, not {quoted(seed)}")
        state = State(seating.seated(self, seats, players, seed), seed, Random(seed), slots={})
        for kind, plugin in self._definitions.slots.items():
            with blaming("its state", plugin):
                state.slots[kind] = kind()
        state.lay_out(self._map.copy())
        state.stack = [next_round(), run_phase("setup")] if start else [run_phase("setup")]
        auditor = required("checks", "a strict game").Auditor() if strict else None
        game = Game(self, state, History(state.copy()), auditor)
        game.trace(trace)
        game._start()
        return game

    @overload
    def content[C: Content](self, kind: type[C]) -> Mapping[str, C]: ...
    @overload
    def content(self, kind: str) -> Mapping[str, Content]: ...
    def content(self, kind: type[Content] | str) -> Mapping[str, Content]:
        """Return one kind of content by id, in the order of the data files.

        Args:
            kind: Its class, or its name in data files. A name that no plugin declares has none.
        """
        return self._content.get(kind, {}) if isinstance(kind, str) else self._content[kind.kind]

    def entries(self) -> Iterator[Content]:
        """Yield all content, kind by kind."""
        for table in self._content.values():
            yield from table.values()

    def title(self, name: str, kind: str = "") -> str:
        """Return the name that players know an id by. Give its `kind` if two kinds share the id."""
        if kind and (entry := self.content(kind).get(name)):
            return entry.title
        return self.titles.get(name) or titled(name)

    def term[T: Term](self, kind: type[T]) -> type[T]:
        """Return a library's `Term` as these rules have it: the game's subclass, if it has one."""
        return self._definitions.terms.get(kind, kind)

    @property
    def hooks(self) -> tuple[str, ...]:
        """The names of all hooks, the core's and the plugins'."""
        return tuple(self._definitions.specs)

    def hook(self, name: str) -> HookSignature | None:
        """Return what a hook takes and gives, or None if there is no hook of that name."""
        if (spec := self._definitions.specs.get(name)) is None:
            return None
        hints = required("checks", "a hook's signature").hints_of(spec.base)
        return HookSignature(spec.kind, spec.parameters, hints.get("return"))

    @property
    def questions(self) -> Mapping[str, tuple[str, ...]]:
        """The queries that `Game.explain` can ask, with the names of their arguments."""
        explanations = required("explanations", "listing the questions")
        return explanations.questions(self)  # type: ignore[no-any-return]

    @property
    def menus(self) -> Mapping[str, tuple[type[ActionType], ...]]:
        """The types of action that a turn can offer, by the name of its menu."""
        menus = self._menus.by_name
        return {name: tuple(map(type, kinds)) for name, kinds in menus.items() if name}

    @property
    def moments(self) -> Mapping[str, str]:
        """The moments at which some `Interruption` may be taken, each with words for it."""
        return MappingProxyType(self._menus.moments)

    @functools.cached_property
    def action_types(self) -> tuple[type[ActionType], ...]:
        """The types of all that these rules could offer, on a turn or in a prompt."""
        kinds = self._definitions.actions.values()
        return tuple(type(k) for k in kinds if k.is_needed(self) and k._syntax.size(self))

    @functools.cached_property
    def all_actions(self) -> tuple[Action, ...]:
        """Every action that these rules could offer, in a fixed order, for numbering them.

        Their number grows with the square of the map. More than 5 million raise `SelectionError`.
        """
        syntaxes = [kind._syntax for kind in self.action_types]
        if (size := sum(syntax.size(self) for syntax in syntaxes)) > MAX_ACTIONS:
            problem = f"these rules have up to {size:,} actions"
            limit = f"at most {MAX_ACTIONS:,} can be numbered"
            raise SelectionError(f"{problem}, and {limit}; use a smaller map")
        return tuple(dict.fromkeys(a for syntax in syntaxes for a in syntax.every_action(self)))

    def __deepcopy__(self, memo: object = None) -> Self:
        return self

    __copy__ = __deepcopy__

    def __repr__(self) -> str:
        return f"<Rules {' + '.join([*self.plugins, *self.packs])}>"
