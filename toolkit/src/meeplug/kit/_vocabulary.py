"""What a game tells the kit: its words, and the few rules that the kit's effects must obey."""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar

import attrs
import tomli
from attrs import evolve, field, frozen

from meeplug import (
    ActionType,
    Board,
    Card,
    Effect,
    Event,
    Figure,
    FigureKind,
    Game,
    Rules,
    Step,
    Steps,
    Term,
    hooks,
    hookspec,
    slug,
)

Source = Card | Figure


@frozen
class Phrase:
    """How card text speaks of a number, a list or an event, which `hook` names as data files do.

    In `text`, a `<verb>` is made to agree with its subject. A number has `{who}`, `{where}` and
    `{n}`, or `{some}` if it starts at 0 and so needs no "more". A list has `{adverb}` and `{list}`.
    An event has `{who}`, `{figure}`, `{card}`, `{what}`, and `{where}`, `{to}` or `{area}`; a card
    can ask only about the parts that it has.

    `other` is the text for a number that is false or 0, or for an event whoever does it.
    `noun` is what is counted, as in `die|dice`, and `figure` names those that an event is about.
    `causes` words each cause that a card may ask for. A card may prevent a `stoppable` event.
    `doer` is what to call the figure that brings it about, such as "the attacker".
    `when` may be "after", for an event that a reader could take to be still under way.
    """

    hook: str = field(converter=slug)
    text: str
    noun: str = ""
    other: str = field(default="", kw_only=True)
    figure: str = field(default="", kw_only=True)
    doer: str = field(default="the figure that did it", kw_only=True)
    causes: Mapping[str, str] = field(factory=dict, kw_only=True)
    stoppable: bool = field(default=False, kw_only=True)
    when: str = field(default="when", kw_only=True)

    @classmethod
    def read(cls, path: Path) -> tuple[Phrase, ...]:
        """The phrases in a TOML file, which has a table of the other keys for each hook."""
        tables = tomli.loads(path.read_text("utf-8"))
        return tuple(cls(hook, **keys) for hook, keys in tables.items())

    def has(self, *parts: str) -> bool:
        """Whether its text has any of these parts."""
        return any(f"{{{part}}}" in self.text for part in parts)


@hookspec.contribute
def card_phrases(rules: Rules) -> list[Phrase]:
    """How card text speaks of an expansion's own hooks. One with no phrase goes by its name.

    Asked when cards are checked or described.

    Example:
        return Phrase("tide-turned", "the tide <turn>")
    """
    return []


@frozen(kw_only=True)
class Vocabulary(Term):
    """Subclass it in a game, and change what differs.

    The nouns are for card text, as are `counters`, `cards`, `phases` and `actions`, which word
    those by id. A figure with the mark `absent` is passed over. Seats have `pieces` if each is one
    figure on the map. The game `lacks` the effects, numbers and events of those names, and `keeps`
    those marks, counters, phases and kinds of card for its own rules. The kit's action types in
    `prompts` are numbered even if no content needs them.
    """

    area: ClassVar[str] = "area"
    figure: ClassVar[str] = "figure"
    this_figure: ClassVar[str] = "this figure"
    token: ClassVar[str] = "token"
    player: ClassVar[str] = "player"
    rival: ClassVar[str] = "rival"
    round: ClassVar[str] = "round"
    turn: ClassVar[str] = "turn"
    wound: ClassVar[str] = "wound"
    free: ClassVar[str] = "as a free action"  # one that costs nothing
    counters: ClassVar[Mapping[str, str]] = {}
    cards: ClassVar[Mapping[str, str]] = {}
    phrases: ClassVar[Sequence[Phrase]] = ()
    phases: ClassVar[Mapping[str, str]] = {}
    actions: ClassVar[Mapping[str, str]] = {}
    absent: ClassVar[str] = ""
    pieces: ClassVar[bool] = False
    lacks: ClassVar[Sequence[str]] = ()
    prompts: ClassVar[Sequence[type[ActionType]]] = ()
    endings: ClassVar[Sequence[str]] = ("figure-removed",)  # the events by which a figure goes
    redoes: ClassVar[Sequence[str]] = ()
    keeps: ClassVar[Sequence[str]] = ()

    def here(self, game: Board, source: Source) -> str | None:
        """Where a card that is not on the map acts, if anywhere."""
        piece = self.piece(game, source.owner)
        return piece.area if piece else None

    def piece(self, game: Board, seat: str | None) -> Figure | None:
        """The figure that a seat is, in a game that has `pieces`: by default, that of its id."""
        return next((f for f in game.figures() if f.kind == seat), None) if self.pieces else None

    def chooser(self, game: Board, source: Source) -> str:
        """Who makes an effect's choices: its owner, or else the first seat."""
        return source.owner or game.seats[0]

    def neighbours(self, game: Board, area: str, seat: str | None) -> Sequence[str]:
        """The areas that are one step away."""
        return hooks.neighbours(game, area, seat)

    def moment(self, rules: Rules, phase: str, moment: str) -> tuple[str, str] | None:
        """The event, and its `what`, at which a `round` or a `turn` starts or ends."""
        if moment == "start":
            return f"{phase}_started", ""
        last = [p.id for p in rules.phases.values() if p.scheduled and "." not in p.id][-1]
        return ("phase_ended", last) if phase == "round" else None

    def upcoming(self, game: Board, pile: str, seat: str | None) -> Sequence[Card]:
        """A pile's cards, in the order in which they will be drawn."""
        return game.pile(pile, seat)

    def note_put_back(self, game: Game, card: Card, pile: str, top: bool) -> None:
        """A card that was seen is about to go to the `top` of its pile, or to the bottom."""

    def takes_token(self, game: Board, area: str, token: str) -> bool:
        """Whether a token can be placed in an area."""
        return True

    def may_leave(self, game: Board, figure: Figure) -> bool:
        """Whether a figure may move at all, `move_limit` aside."""
        return True

    def may_enter(self, game: Board, piece: Source, area: str) -> bool:
        """Whether an effect may move a figure or a card into an area."""
        return True

    def counts_card_moves(self, figure: Figure) -> bool:
        """Whether a figure that a card moves heeds its `move_limit`, and draws its `followers`."""
        return True

    def moves_made(self, game: Board, figure: Figure) -> int:
        """How often a figure has moved in this turn, or since it in this phase."""
        made = 0
        for event in reversed(game.events(this_turn=True)):
            if event.name == "phase_started":
                break
            if event.name == "figure_moved" and event.cause != "following" and event.figure:
                made += event.figure.id == figure.id
        return made

    def note_move(self, game: Game, figure: Figure) -> None:
        """A figure is about to move. A game that counts its moves does so here."""

    def place(self, game: Game, source: Source, kind: str, area: str) -> Steps:
        """Bring a figure from stock. One whose kind has its card's printed owner is its user's."""
        alike = game.content(FigureKind)[kind].owner == game.entry(source).owner
        owner = source.owner if alike else None
        game.place(kind, area, by=source.owner, cause=source.name, owner=owner)
        return None

    def redo(self, event: Event) -> Sequence[Step]:
        """For the hooks in `redoes`: the steps that bring an intercepted event about after all."""
        return ()

    def problems(self, rules: Rules, effect: Effect) -> Iterable[str]:
        """Why one of the kit's effects would not do in this game what its text says."""
        return ()


@functools.lru_cache(maxsize=64)
def words(rules: Rules) -> Vocabulary:
    """The vocabulary of the game that these rules are for."""
    return rules.term(Vocabulary)()


@functools.lru_cache(maxsize=256)
def effects_in_use(rules: Rules, kind: Any) -> tuple[Any, ...]:
    """Each effect of one class that any content has, however deep within it."""
    return tuple([effect for effect in _effects_in(rules) if isinstance(effect, kind)])


@functools.lru_cache(maxsize=64)
def _effects_in(rules: Rules) -> tuple[Effect, ...]:
    def within(value: Any) -> Iterator[Effect]:
        if isinstance(value, Effect):
            yield value
        value = attrs.astuple(value, recurse=False) if attrs.has(type(value)) else value
        if isinstance(value, (tuple, dict)):
            for item in value.values() if isinstance(value, dict) else value:
                yield from within(item)

    return tuple(within(tuple(rules.entries())))


def chooser(game: Board, source: Source) -> str:
    """Who makes an effect's choices: its owner, or else whoever the game says."""
    return source.owner or words(game.rules).chooser(game, source)


def here(game: Board, source: Source) -> str | None:
    """Where an effect acts: with its card or figure, or else where the game says."""
    return source.area or words(game.rules).here(game, source)


@functools.lru_cache(maxsize=1024)  # `evolve` is slow, and triggers need the same ones again
def placed_in(source: Source, area: str) -> Source:
    return evolve(source, area=area)


@functools.lru_cache(maxsize=1024)
def used_by(source: Source, seat: str) -> Source:
    if isinstance(source, Card) and source.kind == "token":  # nothing else tells whose it was
        return evolve(source, owner=seat, lender=source.lender or source.owner)
    return evolve(source, owner=seat)


def _core_phrases(own: Vocabulary) -> list[Phrase]:
    wounds, tokens = f"{own.wound}|{own.wound}s", "token|tokens"

    def deed(hook: str, text: str, other: str, noun: str = "") -> Phrase:
        return Phrase(hook, text, noun, other=other, stoppable=True)

    return [
        deed("figure-placed", "{who} <place> {figure} {where}", "{figure} <appear> {where}"),
        deed("figure-moved", "{who} <move> {figure} {to}", "{figure} <move> {to}"),
        deed("figure-left", "{who} <move> {figure} out of {area}", "{figure} <leave> {area}"),
        deed("figure-removed", "{who} <remove> {figure} {where}", "{figure} <be> removed {where}"),
        deed(
            "figure-wounded",
            "{who} <wound> {figure} {where}",
            "{figure} <be> wounded {where}",
            wounds,
        ),
        deed(
            "figure-healed", "{who} <heal> {figure} {where}", "{figure} <be> healed {where}", wounds
        ),
        deed("tokens-placed", "{who} <place> {what} {where}", "{what} <be> placed {where}", tokens),
        deed(
            "tokens-removed", "{who} <remove> {what} {where}", "{what} <be> removed {where}", tokens
        ),
        deed("scored", "{who} <gain> {what} {where}", "", "point|points"),
        deed("lost", "{who} <lose> {what} {where}", "", "point|points"),
        Phrase("area-entered", "{figure} <enter> {area}"),
        Phrase("card-moved", "{card} <move> {to}"),
        Phrase("card-laid", "{who} <play> a card face down {where}"),
        Phrase("piece-revealed", "{what} <be> revealed {where}"),
        Phrase("interruption-made", "{who} <interrupt>"),
        Phrase("cards-drawn", "{who} <draw> cards", "card drawn|cards drawn"),
        Phrase("card-played", "{who} <play> {card} {where}"),
        Phrase("card-discarded", "{who} <discard> {card}"),
        Phrase("action-taken", "{who} <choose> to {what}"),
        Phrase("granted-action-taken", "{who} <use> the action of a card or figure"),
        Phrase("figure-given", "{figure} <change> hands {where}"),
        Phrase("card-given", "a card <change> hands"),
        Phrase("tokens-moved", "{what} <be> moved {to}", tokens),
        Phrase("move-limit", f"{{who}} <may> make {{n}} each {own.turn}", "move|moves"),
        Phrase("neighbours", "for {who}, {area} {adverb} leads to {list}"),
    ]


@functools.lru_cache(maxsize=64)
def _phrases(rules: Rules) -> dict[str, Phrase]:
    own = words(rules)
    added = card_phrases(rules) if "card_phrases" in rules.hooks else ()
    return {each.hook: each for each in (*_core_phrases(own), *own.phrases, *added)}


@functools.lru_cache(maxsize=1024)
def phrase(rules: Rules, hook: str) -> Phrase | None:
    return _phrases(rules).get(slug(hook))


def hook_name(name: str) -> str:
    return name.replace("-", "_")
