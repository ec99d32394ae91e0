"""What the Hunters' Actions have in common."""

from collections.abc import Iterable, Sequence

from meeplug import (
    Action,
    ActionType,
    Board,
    Explanation,
    Field,
    Figure,
    Game,
    Refusal,
    Steps,
)

from .den import ASLEEP, hunter_of
from .profiles import health

ACTIONS = "actions-left"
MENU = "turn"
TARGET = {"kind": Field("figure", at="area"), "area": Field("area"), "nth": Field("nth")}
Row = tuple[str | tuple[str, ...], ...]


class HunterAction(ActionType):
    """An Action of a Hunter's Turn. Subclasses are handed the Hunter's figure."""

    menu = MENU
    pays = ACTIONS

    def choices(self, game: Game, hunter: Figure) -> Iterable[Row]:
        raise NotImplementedError

    def refusals(self, game: Game, hunter: Figure, action: Action) -> Iterable[Refusal]:
        raise NotImplementedError

    def carry_out(self, game: Game, seat: str, hunter: Figure, action: Action) -> Steps:
        raise NotImplementedError

    def perform(self, game: Game, seat: str, action: Action) -> Steps:
        hunter = hunter_of(game, seat)  # a trigger may have turned them since they chose
        return self.carry_out(game, seat, hunter, action) if hunter else None

    def offers(self, game: Game, seat: str) -> Iterable[Row]:
        for figure in game.figures():  # `hunter_of`, unrolled, as every Action of a Turn asks
            if figure.kind == seat:
                return self.choices(game, figure)
        return ()

    def why_not(self, game: Game, seat: str, action: Action) -> Iterable[Refusal]:
        hunter = hunter_of(game, seat)
        if hunter is None:
            return [Refusal(f"{game.rules.title(seat)} is not in the Den.")]
        return self.refusals(game, hunter, action)


def actor(game: Board, seat: str) -> Figure:
    """The Hunter of a seat that was offered an Action, and so has one."""
    hunter = hunter_of(game, seat)
    if hunter is None:
        raise LookupError(f"{seat} is not in the Den")
    return hunter


class AimedAction(HunterAction):
    """An Action against one creature, out of those that an adjust hook leaves as targets."""

    def targets(self, game: Game, hunter: Figure) -> Sequence[Figure]:
        raise NotImplementedError

    def choices(self, game: Game, hunter: Figure) -> Iterable[Row]:
        targets = self.targets(game, hunter)
        if not targets:
            return ()
        return [(one.kind, one.area, nth) for one, nth in _numbered(game, targets)]

    def target(self, game: Game, hunter: Figure, action: Action) -> Figure | None:
        """The creature that an action names."""
        kind, area, nth = action.fields.values()
        named = [one for one in self.targets(game, hunter) if (one.kind, one.area) == (kind, area)]
        return next((one for one, its_nth in _numbered(game, named) if its_nth == nth), None)

    def hint(self, game: Game, seat: str, action: Action) -> str:
        target = self.target(game, actor(game, seat), action)
        if target is None:
            return ""
        state = "asleep" if ASLEEP in target.marks else "awake"
        return f"{state}, {health(game, target) - target.wounds} Health left"


def _numbered(game: Board, targets: Sequence[Figure]) -> Sequence[tuple[Figure, str]]:
    return game.distinct(targets) if len(targets) > 1 else [(one, "") for one in targets]


def ruled_out(game: Board, targets: Explanation, action: Action, done: str) -> list[Refusal]:
    """Why an aimed action's creature is not among the targets."""
    kind, area, nth = action.fields.values()
    name, place = game.rules.title(kind, "figure"), game.rules.title(area)
    named = [figure for figure in game.figures(area) if figure.kind == kind]
    if not named:
        seen = " to be seen" if game.hidden else ""
        return [Refusal(f"There is no {name}{seen} in {place}.")]
    if named[0].owner is not None:
        return [Refusal(f"Only creatures can be {done}.")]
    if any(figure in targets.value for figure in named):
        return [Refusal(f"{place} has no {name} #{nth} that differs from the others.")]
    sentence = f"The {name} in {place} cannot be {done} now."
    refusals = targets.refusals(sentence, lambda figures: named[0] in figures)
    return refusals if refusals[0].plugin else [Refusal(f"{place} is out of reach.", rule="Reach")]
