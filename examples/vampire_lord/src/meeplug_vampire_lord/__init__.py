"""One seat plays the Vampire Lord: he moves in secret, and his cards interrupt the Hunters."""

from collections.abc import Iterator
from typing import ClassVar

from attrs import frozen

from meeplug import (
    Action,
    ActionType,
    Board,
    CardKind,
    Event,
    Field,
    Figure,
    Game,
    Hidden,
    Instead,
    Manifest,
    Phase,
    Refusal,
    Rules,
    Set,
    Steps,
    ask,
    hookimpl,
    kit,
    step,
)
from meeplug_vampire_hunters import Miniature, hunters_in, strike

SEAT, LORD, MENU = "vampire-lord", "lord", "lord"

manifest = Manifest(
    id=SEAT,
    title="The Vampire Lord",
    version="0.1.0",
    game="vampire-hunters",
    description="One seat hunts the Hunters: he moves in secret, and his cards interrupt",
    data=["lord.toml"],
)


@frozen(kw_only=True)
class Scheme(CardKind):
    """A card in the Lord's hand. He holds all of them from the start."""

    kind: ClassVar[str] = "scheme"

    def check(self, rules: Rules) -> Iterator[str]:
        return kit.misplaced(rules, self.effects, "you", "held", "here")


def hiding(game: Board) -> Hidden | None:
    """The Lord, while he is hidden."""
    return next((piece for piece in game.hidden.values() if piece.kind == LORD), None)


def showing(game: Board) -> Figure | None:
    """The Lord, while all can see him."""
    return next((figure for figure in game.figures() if figure.kind == LORD), None)


def reach(game: Board, start: str) -> list[str]:
    """Where he could be after one move. No door stops him."""
    ways = kit.Paths(lambda area: game.area(area).links, frozenset())
    return list(ways.distances(start, game.content(Miniature)[LORD].speed))


@hookimpl
def phases() -> list[Phase]:
    return [
        Phase("setup.lord", choose_lair, after="setup.entrance"),
        Phase("lord", take_turn, title="The Lord", after="hunters"),
    ]


@hookimpl(rule="No Lord")
def replace_phase(game: Board, phase: str) -> Instead | None:
    return Instead() if phase in ("setup.lord", "lord") and SEAT not in game.seats else None


@step
def choose_lair(game: Game) -> Steps:
    if not game.round:  # a campaign sets up again
        game.create_cards(game.content(Scheme).values(), "hand", SEAT)
    lairs = tuple([area for area in game.areas if not hunters_in(game, area)])
    return ask.secretly([ask.area(SEAT, "Choose your lair.", lairs, lambda a: lurk(a, lairs))])


@step
def lurk(game: Game, area: str, lairs: tuple[str, ...]) -> None:
    game.place_hidden(LORD, area, lairs, by=SEAT)


@step
def take_turn(game: Game) -> Steps:
    if not (hiding(game) or showing(game)):
        return None
    return ask.secretly([ask.turn(SEAT, MENU, "Move in secret, or attack.")])


class Glide(ActionType):
    """He hides, and goes to any Area in reach. To stay where he is looks the same to the others."""

    text = "glide to {area}"
    fields: ClassVar = {"area": Field("area")}
    menu = MENU

    def offers(self, game: Game, seat: str) -> list[tuple[str]]:
        lord = hiding(game) or showing(game)
        return [(area,) for area in reach(game, lord.area)] if lord else []

    def why_not(self, game: Game, seat: str, action: Action) -> Refusal:
        return Refusal("That is beyond the Lord's speed.")

    def perform(self, game: Game, seat: str, action: Action) -> None:
        figure = showing(game)
        if lord := game.hide(figure, by=seat) if figure else hiding(game):
            kit.sneak(game, lord, action.fields["area"], lambda start: reach(game, start))


class Bite(ActionType):
    """He shows himself, and attacks a Hunter in his Area."""

    text = "bite {hunter}"
    fields: ClassVar = {"hunter": Field("seat")}
    menu = MENU

    def offers(self, game: Game, seat: str) -> list[tuple[str]]:
        lord = hiding(game) or showing(game)
        return [(hunter.kind,) for hunter in hunters_in(game, lord.area)] if lord else []

    def why_not(self, game: Game, seat: str, action: Action) -> Refusal:
        return Refusal("That Hunter is not in the Lord's Area.")

    def perform(self, game: Game, seat: str, action: Action) -> Steps:
        lord = game.reveal(piece) if (piece := hiding(game)) else showing(game)
        victim = next((h for h in hunters_in(game) if h.kind == action.fields["hunter"]), None)
        return strike(lord, victim) if lord and victim else None


@hookimpl(rule="Found")
def figure_moved(game: Board, event: Event) -> Steps:
    """Whether this answers goes by what all can see. Only the step looks at the secret."""
    return look(event.area) if hiding(game) and event.figure in hunters_in(game) else None


@step
def look(game: Game, area: str) -> None:
    if (lord := hiding(game)) and kit.disclose(game, lord, [area]):
        game.reveal(lord)


@hookimpl(rule="The Lord prevails")
def winners(game: Board, contenders: tuple[str, ...]) -> Set | None:
    return Set((SEAT,)) if SEAT in game.seats and not contenders else None
