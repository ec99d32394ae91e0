"""Rules: a selection of plugins with its content and options. Frozen, and shared by its games."""

from __future__ import annotations

import functools
import secrets
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeVar

from . import content, events, explaining, loop, phases, proceeding, questions, specs
from .actions import Action, ActionType, Memo, every_action
from .chance import MASK, Random
from .content import AreaKind, Content, Effect, SeatKind
from .discovery import Plugin, installed_ids
from .dispatch import HookCall, Live, Voice
from .errors import PackError, PluginError, SelectionError
from .game import Game, started
from .listing import matcher
from .manifest import Manifest, OptionValue
from .markers import expecting
from .names import quoted, slug, titled, unknown
from .pieces import Area, Card, Source
from .registry import Registry, positional
from .state import State

C = TypeVar("C", bound=Content)
CORE = Plugin(
    Manifest(id="meeplug", title="meeplug"),
    None,
    (content, specs, events, questions, phases, loop, proceeding),
)


class MapError(PackError):
    """A problem with the map as a whole, for `load` to put a file name to."""


class Rules:
    """What `meeplug.load` returns.

    `game` is the base game's id. `plugins` and `packs` map the enabled ids to their manifests, in
    order, and `options` has a value for every option. `seats` are all that could play, in order,
    `players` is the range of counts, `areas` is the map, and `phases` are what a game can `run`.
    """

    _tracer = None

    def __init__(
        self,
        registry: Registry,
        packs: Mapping[str, Manifest],
        options: Mapping[str, OptionValue],
        tables: Mapping[str, Mapping[str, Content]],
    ) -> None:
        self._registry = registry
        self._routed = registry.wrapped
        self._live: dict[str, Live] = {**registry.live, "suppress": ()}
        self._content = {kind: dict(tables.get(kind, {})) for kind in registry.kinds}
        self._recipe: Any = None  # set by `load`: how to load these rules again
        self.plugins: Mapping[str, Manifest] = MappingProxyType(
            {name: manifest for name, manifest in registry.manifests.items() if name != "meeplug"}
        )
        self.packs: Mapping[str, Manifest] = MappingProxyType(dict(packs))
        self.game = next(iter(self.plugins))
        self.options: Mapping[str, Any] = MappingProxyType(dict(options))
        seats = sorted(self.content(SeatKind).values(), key=lambda seat: seat.order)
        self.seats = tuple(seat.id for seat in seats)
        self._sheets = {seat: Card(seat, SeatKind.kind, seat, seat) for seat in self.seats}
        self._titles: dict[str, str] = {}
        for entry in self.entries():
            self._titles.setdefault(entry.id, entry.title)
        self._menus: dict[str, list[ActionType]] = {}
        for action in registry.actions.values():
            self._menus.setdefault(action.menu, []).append(action)
        self._matchers = Memo(functools.partial(matcher, registry), 256)
        self._bind_effects()

    def _arrange_phases(self) -> None:
        named, self._parts = phases.arranged(expecting(phases.Phase, specs.phases, self))
        self.phases: Mapping[str, phases.Phase] = MappingProxyType(named)

    def _prepare(self) -> None:
        """Ask the plugins for their part, once the content is known to be sound."""
        board = expecting(AreaKind, specs.board, self)
        self.areas: Mapping[str, AreaKind] = MappingProxyType({area.id: area for area in board})
        if problems := map_problems(board):
            raise MapError(problems[0])
        self._map = linked({area.id: area.links for area in board})
        self._titles |= {a.id: a.title or titled(a.id) for a in board}
        self._titles |= {name: seat.title for name, seat in self.content(SeatKind).items()}
        most = min(specs.max_players(self), len(self.seats))
        self.players = range(specs.min_players(self), most + 1)
        if not self.players:
            raise SelectionError(f"{self.game} needs {self.players.start} seats, but has {most}")
        if problems := expecting(str, specs.selection_problems, self):
            raise SelectionError("; ".join(problems))

    def _gather(self, hook: str) -> Live:
        return self._live[hook]

    def _bind_effects(self) -> None:
        """Index effects by hook and by content id, so that a game can gather them quickly."""
        registry = self._registry
        self._bound: dict[str, dict[str, list[tuple[str, Callable[..., Any], Voice]]]] = {}
        self._answered_by: dict[str, set[str]] = {}
        self._figure_hooks: set[str] = set()
        reacts = [name for name, spec in registry.specs.items() if spec.kind == "react"]
        for entry in self.entries():
            for effect in entry.effects:
                for hook, method in effect.hookimpls():
                    if hook not in registry.specs and hasattr(method, "meeplug_impl"):
                        continue  # an optional hook of a plugin that is not enabled
                    voice = self._voice(entry, effect, method)
                    if hook not in registry.specs or registry.specs[hook].parameters[0] != "game":
                        problem = f"effect '{effect.id}' cannot answer '{hook}'"
                        raise PluginError(problem, registry.owners[type(effect)])
                    function = positional(method, registry.specs[hook], "source")
                    for name in reacts if hook == "any_event" else [hook]:
                        bound = self._bound.setdefault(name, {}).setdefault(entry.id, [])
                        bound.append((entry.kind, function, voice))
                        self._answered_by.setdefault(entry.id, set()).add(name)
                        if entry.kind == "figure":
                            self._figure_hooks.add(name)

    def _voice(self, entry: Content, effect: Effect, method: Any) -> Voice:
        author = self._registry.owners[type(effect)]
        # Content from the base game with an expansion's effect is that expansion's doing.
        plugin = author if entry.plugin == self.game and author != "meeplug" else entry.plugin
        title = (self.plugins.get(plugin) or self.packs[plugin]).title
        default = titled(effect.id) if entry.kind in ("figure", "seat") else entry.title
        rule = getattr(method, "meeplug_rule", "") or default
        label = f"{author}:{type(effect).__name__}.{getattr(method, '__name__', 'hook')}"
        return Voice(
            plugin, title, rule, frozenset({plugin, effect.id, entry.id, slug(rule)}), label
        )

    def _silences(self, silenced: Sequence[str], effect: Effect, source: Source) -> bool:
        entry = content.source_entry(self, source)
        names = {entry.plugin, effect.id, entry.id, slug(entry.title)}
        return any(
            name == source.id or ("#" not in name and slug(name) in names) for name in silenced
        )

    def content(self, kind: type[C]) -> Mapping[str, C]:
        """One kind of content, by id, in the order of the data files."""
        return self._content[kind.kind]  # type: ignore[return-value]

    def entries(self) -> Iterator[Content]:
        """All content, kind by kind."""
        for table in self._content.values():
            yield from table.values()

    def title(self, name: str, kind: str = "") -> str:
        """The name that players know an id by."""
        if name in self._content.get(kind, ()):
            return self._content[kind][name].title
        return self._titles.get(name) or titled(name)

    @property
    def hooks(self) -> tuple[str, ...]:
        """The names of all hooks, the core's and the plugins'."""
        return tuple(self._registry.specs)

    @property
    def questions(self) -> Mapping[str, tuple[str, ...]]:
        """The hooks that `Game.explain` can ask, with the names of their arguments."""
        typable = explaining.questions(self._registry.specs)
        return {name: spec.parameters[1:] for name, spec in typable.items()} | {"cost": ("action",)}

    @functools.cached_property
    def all_actions(self) -> tuple[Action, ...]:
        """Every action that these rules could offer, in a fixed order, for numbering them."""
        kinds = self._registry.actions.values()
        return tuple(dict.fromkeys(a for kind in kinds for a in every_action(type(kind), self)))

    def new_game(
        self,
        seats: Iterable[str] | None = None,
        *,
        players: int | None = None,
        seed: int | None = None,
        start: bool = True,
        trace: Callable[[HookCall], None] | None = None,
    ) -> Game:
        """Set up a game for these `seats`, or that many `players` at random, or a full table.

        It plays on to the first decision, or stops before round 1 if not `start`.
        """
        if seed is None:
            seed = secrets.randbits(48)
        if type(seed) is not int or not 0 <= seed <= MASK:
            raise SelectionError(f"a seed is a whole number from 0 to {MASK}, not {quoted(seed)}")
        slots = {plugin: kind() for kind, plugin in self._registry.slots.items()}
        state = State(self._seated(seats, players, seed), seed, Random(seed), {}, {}, {}, slots)
        state.lay_out(self._map.copy())
        state.stack = [phases.next_round()] * start + [phases.run_phase("setup")]
        return started(self, state, trace=trace)

    def _seated(
        self, seats: Iterable[str] | None, players: int | None, seed: int
    ) -> tuple[str, ...]:
        if seats is not None and players is not None:
            raise SelectionError("give either the seats or a number of players, not both")
        if seats is not None:
            names = seats.split(",") if isinstance(seats, str) else list(seats)
            chosen = [slug(str(name)) for name in names]
            for name, seat in zip(names, chosen, strict=True):
                if seat not in self.seats and seat in set(installed_ids()) - set(self.plugins):
                    raise SelectionError(f"there is no seat '{seat}' unless you enable '{seat}'")
                if seat not in self.seats:
                    problem = unknown("seat", name, self.seats)
                    raise SelectionError(f"{problem} (an expansion's seat needs it enabled)")
                if chosen.count(seat) > 1:
                    raise SelectionError(f"the seat '{seat}' is named twice; name each once")
            players = len(chosen)
        elif players is None:
            players, entries = self.players[-1], self.content(SeatKind)
            chosen = sorted(self.seats, key=lambda seat: entries[seat].plugin == self.game)
        else:
            chosen = Random.derived("seats", seed).shuffled(self.seats)
        if type(players) is not int or players not in self.players:
            span = f"{self.players[0]} to {self.players[-1]}"
            raise SelectionError(
                f"{' with '.join(self.plugins)} takes {span} players, not {quoted(players)}"
            )
        return tuple(seat for seat in self.seats if seat in chosen[:players])

    def __reduce__(self) -> Any:
        return self._recipe.reduced()

    def __deepcopy__(self, memo: object) -> Rules:
        return self

    def __repr__(self) -> str:
        return f"<Rules {' + '.join([*self.plugins, *self.packs])}>"


def linked(links: Mapping[str, Iterable[str]]) -> dict[str, Area]:
    """Areas with each link made two-way, in the order of the map."""
    sets = {name: set(others) for name, others in links.items()}
    return {
        name: Area(name, tuple(o for o in sets if o != name and (o in own or name in sets[o])))
        for name, own in sets.items()
    }


def map_problems(areas: Sequence[AreaKind]) -> list[str]:
    """What is wrong with a map: a link to nowhere, or areas that cannot be reached."""
    links = {area.id: area.links for area in areas}
    problems = [
        f"{area.id} links to an {unknown('area', other, links)}"
        for area in areas
        for other in area.links
        if other not in links
    ]
    if problems or not areas:
        return problems
    joined, reached = linked(links), [areas[0].id]
    for name in reached:
        reached += [other for other in joined[name].links if other not in reached]
    apart = [name for name in links if name not in reached]
    return [f"it is disconnected: no link leads from {reached[0]} to {', '.join(apart)}"] * bool(
        apart
    )
