"""The creatures' reply: one Activation card after each Hunter's Turn."""

from collections.abc import Sequence

from attrs import evolve, frozen

from meeplug import (
    Add,
    Adjustment,
    Board,
    Card,
    Effect,
    Figure,
    Game,
    Rules,
    Steps,
    hookimpl,
    hookspec,
    kit,
    resolve,
    step,
)
from meeplug.kit import Paths, Route, Source, counted

from .attacks import strike
from .content import ActivationCard, Level, Miniature
from .daylight import fears_daylight
from .decks import activation_deck, next_card, reshuffle
from .den import ASLEEP, DAYLIGHT, hunter_of, hunters_in, party
from .moving import can_enter
from .pathfinding import paths
from .profiles import printed, speed
from .sleep import wake
from .terms import Figures
from .wounds import is_dying, succumb


@hookspec.adjust
def victims(game: Board, figure: Figure) -> tuple[Figure, ...]:
    """Whom an activated creature attacks. Starts as the last Hunter or ally to reach its Area.

    Asked once it has moved.

    Example:
        return Set(hunters_in(game, figure.area)[:1], rule="Old scent")
    """
    for other in reversed(game.figures(figure.area)):
        if other.owner is not None and other.owner in party(game):
            return (other,)
    return ()


@hookspec.adjust
def quarry(game: Board, figure: Figure) -> tuple[Figure, ...]:
    """The Hunters for the nearest of whom an activated creature heads. Starts as all of them.

    Asked as it sets out.

    Example:
        return AtMost([h for h in hunters_in(game) if h.wounds], rule="Scent of blood")
    """
    return tuple(hunters_in(game))


@hookspec.adjust
def passes_doors(game: Board, figure: Figure) -> bool:
    """Whether a shut door is no bar to an activated creature. Starts false.

    Asked as the creatures to activate are picked.

    Example:
        return Set(True, rule="Seeping") if figure.kind == "mist" else None
    """
    return False


@hookspec.adjust
def activates(game: Board, figure: Figure) -> bool:
    """Whether an awake creature can be activated. Starts true.

    Asked as the creatures to activate are picked.

    Example:
        return Set(False, rule="Stunned") if "stunned" in figure.marks else None
    """
    return True


@hookspec.adjust
def activation_count(game: Board, printed: int) -> int:
    """How many creatures a card activates. Starts as is `printed` on it.

    Asked for each `activate` effect that has a count.

    Example:
        return Add(1, rule="Full moon") if is_night(game) else None
    """
    return printed


@hookspec.adjust
def activation_card(game: Board, deck: str) -> Card | None:
    """The Activation card that the creatures reply with. Starts as the next of the pile `deck`.

    Asked after each Hunter's Turn. It may come from any pile, such as a villain's hand.

    Example:
        return Set(game.pile(deck)[-1], rule="From the bottom") if game.pile(deck) else None
    """
    return next_card(game, deck, ActivationCard)


@step
def creatures_reply(game: Game, seat: str) -> Steps:
    hunter = hunter_of(game, seat) or next(iter(hunters_in(game)), None)
    if hunter is None:
        return None
    deck = activation_deck(game)
    if not game.pile(deck):
        reshuffle(game, deck)
    return kit.play_and_resolve(game, activation_card(game, deck), hunter.area, stays=False)


def nearest(
    game: Board, creatures: Sequence[Figure], most: int, first: str | None
) -> list[tuple[Figure, Route]]:
    """Up to `most` creatures with their ways to a Hunter, shortest first; ties go to `first`."""
    if game.answered(quarry) or game.answered(passes_doors):
        ways = (
            _ways([one], quarry(game, one), paths(game, None, passes_doors(game, one)), 1, first)
            for one in creatures
        )
        return sorted((way for found in ways for way in found), key=lambda way: len(way[1]))[:most]
    return _ways(creatures, hunters_in(game), paths(game, None), most, first) if creatures else []


def _ways(
    creatures: Sequence[Figure],
    hunters: Sequence[Figure],
    exits: Paths,
    most: int,
    first: str | None,
) -> list[tuple[Figure, Route]]:
    waiting: dict[str, list[Figure]] = {}
    for creature in creatures:
        waiting.setdefault(creature.area, []).append(creature)
    routes: dict[str, Route] = {hunter.area: () for hunter in hunters}
    queue = sorted(routes, key=lambda area: area != first)
    found: list[tuple[Figure, Route]] = []
    for area in queue:
        if area in waiting:
            found += [(creature, routes[area]) for creature in waiting.pop(area)]
            if len(found) >= most or not waiting:
                break
        for other in exits[area]:
            if other not in routes:
                routes[other] = (area, *routes[area])
                queue.append(other)
    return found[:most]


@step
def prowl(game: Game, creature: Figure, route: Route) -> Steps:
    """A creature goes as far along its way as it can, and attacks if it is then with a Hunter."""
    prowler = game.figure(creature)
    if prowler is None or prowler.area != creature.area:
        return None
    if is_dying(game, prowler):
        return succumb()
    way: Route = ()
    for area in route[: max(speed(game, prowler), 0)] if route else ():
        if DAYLIGHT in game.area(area).marks and fears_daylight(game, prowler):
            break
        if not can_enter(game, prowler, area):
            break
        way += (area,)
    if way and game.answered(kit.area_entered):  # what it meets on the way comes before its attack
        onward = kit.walk(game, prowler, way, cause="prowling", along=())
        return [*filter(None, [onward]), pounce(prowler)]
    if way:
        prowler = game.move(prowler, way[-1], cause="prowling") or prowler
        if is_dying(game, prowler):
            return succumb()
    return _attacks(game, prowler)


@step
def pounce(game: Game, creature: Figure) -> Steps:
    if (prowler := game.figure(creature)) is None:
        return None
    return succumb() if is_dying(game, prowler) else _attacks(game, prowler)


def _attacks(game: Game, prowler: Figure) -> Steps:
    attacks = [strike(prowler, hunter) for hunter in victims(game, prowler)]
    powers = game.content(Miniature)[prowler.kind].powers
    return attacks + resolve(powers, prowler) if powers else attacks


@frozen(kw_only=True)
class Activate(Effect):
    """The `count` awake creatures nearest to a Hunter move and attack, or `all` of them.

    `kinds` or `figures` narrow which.
    """

    count: Level = 1
    all: bool = False
    kinds: tuple[kit.FigureId, ...] = ()
    figures: Figures | None = None

    def describe(self, rules: Rules) -> str:
        which = evolve(self.figures or Figures(), asleep=False)
        which = evolve(which, kind=self.kinds or which.kind)
        named = [
            k
            for k in rules.content(Miniature).values()
            if k.id in which.kind or {*k.tags} & {*which.tag}
        ]
        if which.is_pointer:
            return kit.sentence(f"{which.describe(rules)} moves and attacks")
        if self.all or (named and self.count >= sum(kind.copies for kind in named) > 1):
            return f"Every {which.describe(rules)} moves and attacks."
        if self.count == 1:
            return f"The {which.describe(rules)} nearest to a Hunter moves and attacks."
        return (
            f"The {self.count} {which.describe(rules, True)} nearest to a Hunter move and attack."
        )

    def resolve(self, game: Game, source: Source) -> Steps:
        awake = [
            creature
            for creature in (
                self.figures.find(game, source, game.areas) if self.figures else game.figures()
            )
            if creature.owner is None
            and ASLEEP not in creature.marks
            and (not self.kinds or creature.kind in self.kinds)
        ]
        if game.answered(activates):
            awake = [creature for creature in awake if activates(game, creature)]
        most = len(awake) if self.all else max(activation_count(game, self.count), 0)
        return [prowl(*each) for each in nearest(game, awake, most, source.area)]


@frozen(kw_only=True)
class Rouse(Effect):
    """The `count` sleeping creatures nearest to a Hunter wake."""

    count: Level = 1

    def describe(self, rules: Rules) -> str:
        if self.count == 1:
            return "The sleeping creature nearest to a Hunter wakes."
        return f"The {self.count} sleeping creatures nearest to a Hunter wake."

    def resolve(self, game: Game, source: Source) -> None:
        asleep = [creature for creature in game.figures() if ASLEEP in creature.marks]
        roused = nearest(game, asleep, self.count, source.area)
        wake(game, [creature for creature, _ in roused], source.name)


@frozen(kw_only=True)
class DrawActivation(Effect):
    """Resolve the next Activation card."""

    def resolve(self, game: Game, source: Source) -> Steps:
        there = hunters_in(game, source.area) if source.area else ()
        return creatures_reply(source.owner or (there[0].kind if there else party(game)[0]))


@frozen(kw_only=True)
class Frenzy(Effect):
    """While this is in play, creatures that attack roll `dice` more."""

    dice: Level = 1

    def describe(self, rules: Rules) -> str:
        return f"Creatures attack with {counted(self.dice, 'die')} more."

    @hookimpl
    def attack_dice(
        self, source: Card, game: Board, figure: Figure, target: Figure
    ) -> Adjustment | None:
        armed = figure.owner is None and printed(game, figure, "dice")
        return Add(self.dice) if armed else None


@frozen(kw_only=True)
class Haste(Effect):
    """While this is in play, creatures go `areas` further."""

    areas: Level = 1

    def describe(self, rules: Rules) -> str:
        return f"Creatures move {counted(self.areas, 'Area')} further."

    @hookimpl
    def speed(self, source: Card, game: Board, figure: Figure) -> Adjustment | None:
        return Add(self.areas) if figure.owner is None else None
