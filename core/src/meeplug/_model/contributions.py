"""What plugins answer some of the core's hooks with: phases, gauges, faces, paths and bots."""

from __future__ import annotations  # else `inspect.signature` fails on the late names

from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal

from attrs import field, fields_dict, frozen

from .chance import Random
from .content import AreaId, SeatId
from .errors import PluginError, QuestionError, blaming
from .names import quoted
from .steps import Step

if TYPE_CHECKING:
    from .._engine.actions import Action
    from .._game import Game


@frozen
class Phase:
    """A named part of the game, for the hook `phases`. It runs its step, and then its parts.

    Attributes:
        id: Its name. `end.check` is a part of `end`, and `setup` runs once, before round 1.
        step: A `@step` function. If it needs a `seat`, it runs for each seat in order. If its
            `seat` is optional, it runs once.
        title: Makes it a heading in the log.
        before: A sibling that it comes just before. By default, it comes as it was contributed.
        after: A sibling that it comes just after.
        scheduled: If false, it runs only through `game.run` or `run_phase`.
        horizon: Whether a bot that looks one action ahead may stop at its end.
    """

    id: str
    step: Callable[..., Step] | None = None
    title: str = field(default="", kw_only=True)
    before: str = field(default="", kw_only=True)
    after: str = field(default="", kw_only=True)
    scheduled: bool = field(default=True, kw_only=True)
    horizon: bool = field(default=False, kw_only=True)


@frozen
class Gauge:
    """A number or word to show to players. It is on the table, unless it names another place.

    Attributes:
        label: What it is called.
        value: The number or word.
        area: The area that it is on.
        seat: The seat that it is on.
        figure: The id of the figure that it is on.
        link: The two areas between which it is.
        most: The end of its scale.
        hook: The query that `explain` can unfold it from.
        arguments: That query's arguments.
        viewer: The one seat that may see it. By default, it is public.
        printed: Its number before any rule has changed that.
        colour: A colour. A gauge on the table tints the map with it.
        picture: The id of an entry, such as a tile, whose picture then covers the area.
        turn: By how many degrees clockwise that picture, or else the area's own, is turned.
    """

    label: str
    value: int | str = ""
    area: AreaId | None = field(default=None, kw_only=True)
    seat: SeatId | None = field(default=None, kw_only=True)
    figure: str | None = field(default=None, kw_only=True)
    link: tuple[AreaId, AreaId] | None = field(default=None, kw_only=True)
    most: int | None = field(default=None, kw_only=True)
    hook: str | None = field(default=None, kw_only=True)
    arguments: Mapping[str, str] = field(factory=dict, kw_only=True)
    viewer: SeatId | None = field(default=None, kw_only=True)
    printed: int | None = field(default=None, kw_only=True)
    colour: str = field(default="", kw_only=True)
    picture: str = field(default="", kw_only=True)
    turn: int = field(default=0, kw_only=True)

    def to_json(self) -> dict[str, Any]:
        """Return the gauge as plain data, without its `viewer`."""
        data = dict(zip(_SHOWN, _shown_of(self), strict=True))
        return data | {"link": self.link and list(self.link), "arguments": dict(self.arguments)}


_SHOWN = [name for name in fields_dict(Gauge) if name != "viewer"]
_shown_of = attrgetter(*_SHOWN)  # a view has dozens of gauges, and this is quicker than a loop


@frozen(kw_only=True)
class Face:
    """What is printed for an entry of content, below its title.

    Attributes:
        label: What sort of thing it is.
        numbers: Names with their values. A card has the first in its corner.
        text: Its rules.
        track: The spaces of a track, such as a dial: a name, a note, and what happens there.
        deck: Cards of one kind, owner and deck have the same back.
        tile: Whether a card is a tile of the map: a square that its picture fills.
        per_seat: If a figure or token is in its holder's colour, how many each seat gets.
    """

    label: str = ""
    numbers: tuple[tuple[str, int | str], ...] = ()
    text: str = ""
    track: tuple[tuple[str, str, str], ...] = ()
    deck: str = ""
    tile: bool = False
    per_seat: int = 0


@frozen
class ScenarioPath:
    """A name by which scenarios and positions read or write a part of the game.

    Attributes:
        pattern: Dotted words, in which `{area}`, `{seat}` and `{KIND}` stand for ids of content.
        read: Called as `read(game, *ids)`, it returns the value.
        write: Called as `write(game, *ids, value)`. It may raise `ValueError`, with the reason.
        holds: A number, a boolean, an id, `ids` in any order, or ids in `sequence`.
        of: The kind of content that those ids name.
        late: Whether it is written after figures and tokens, and not before them.
    """

    pattern: str
    read: Callable[..., Any]
    write: Callable[..., object] | None = None
    holds: Literal["number", "boolean", "id", "ids", "sequence"] = field(
        default="number", kw_only=True
    )
    of: str = field(default="", kw_only=True)
    late: bool = field(default=False, kw_only=True)


class Situation:
    """A decision as its seat knows it, which is all that a bot is handed.

    Attributes:
        seat: Who is to act.
        actions: The legal actions.
        rules: The game's rules.
        random: A generator of the bot's own, which depends on the seed, seat and decision alone.
    """

    def __init__(self, game: Game) -> None:
        if game.decision is None:
            raise QuestionError("nobody is to act")
        self.__game = game
        self.seat: str = game.decision.seat
        self.actions: tuple[Action, ...] = game.decision.actions
        self.rules = game.rules
        self.random = Random.derived("bot", game.seed, self.seat, game.decisions)

    def view(self) -> dict[str, Any]:
        """Return the seat's view, as `Game.view` does."""
        return self.__game.view(self.seat)

    def sample(self) -> Game:
        """Return a game to try things in. Each call deals afresh all that the seat cannot see."""
        return self.__game.redeal(self.seat, self.random.below(1 << 48))


@frozen
class Bot:
    """A player that is a program.

    Attributes:
        id: The name by which it is given a seat.
        choose: A function that returns one of a `Situation`'s actions.
        help: A sentence on how it plays.
    """

    id: str
    choose: Callable[[Situation], str]
    help: str = ""

    def decide(self, game: Game) -> Action:
        """Return its action for the seat that is to act. The same game always gets the same one.

        Raises:
            PluginError: If the bot raises an error, or chooses an action that is not legal.
        """
        situation = Situation(game)
        try:
            with blaming(f"bot '{self.id}'", self.id):
                action = self.choose(situation)
                if action not in situation.actions:
                    raise ValueError(f"it chose {quoted(action)}, which is not among the actions")
        except PluginError as error:
            error.seed = game.seed
            raise
        return situation.actions[situation.actions.index(action)]
