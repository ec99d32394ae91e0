"""The Extractor: by Day, the party's harpoon drags a creature out into the sun."""

from collections.abc import Iterator, Sequence

from meeplug import Action, Board, Event, Figure, Game, Refusal, Steps, hookspec

from .acting import TARGET, AimedAction, ruled_out
from .attacks import creatures_around
from .den import is_night
from .hunts import ruleset
from .wounds import destroy

FIRED = "harpoons-fired"


@hookspec.adjust
def harpoon_reach(game: Board, figure: Figure) -> int:
    """How many open connections away a Hunter can harpoon. Starts as the ruleset says.

    Asked whenever their targets are worked out.

    Example:
        return Add(1, rule="Long chain") if figure.kind == "osric" else None
    """
    return ruleset(game).harpoon_reach


def within_harpoon_reach(game: Board, figure: Figure) -> tuple[Figure, ...]:
    """The creatures that a Hunter's harpoon reaches, whether or not a rule protects them."""
    return creatures_around(game, figure, harpoon_reach(game, figure))


@hookspec.adjust
def harpoon_targets(game: Board, figure: Figure) -> tuple[Figure, ...]:
    """The creatures that a Hunter may harpoon. Starts as all within their `harpoon_reach`.

    Asked before each decision of their Turn, while the Extractor is ready.

    Example:
        return AtMost([], rule="Tangled rope") if figure.wounds else None
    """
    return within_harpoon_reach(game, figure)


@hookspec.react("{seat} fires the Extractor at the {figure} in {area}.")
def harpoon_fired(game: Board, event: Event) -> Steps:
    """`seat` has harpooned the creature `figure` in `area`.

    Example:
        return make_noise(event.area)
    """


def harpoons_left(game: Board) -> int:
    return 0 if is_night(game) else max(ruleset(game).harpoons - game.count(None, FIRED), 0)


class Harpoon(AimedAction):
    text = "harpoon {kind} in {area}[ #{nth}]"
    fields = TARGET

    def targets(self, game: Game, hunter: Figure) -> Sequence[Figure]:
        return harpoon_targets(game, hunter) if harpoons_left(game) else ()

    def refusals(self, game: Game, hunter: Figure, action: Action) -> Iterator[Refusal]:
        if is_night(game):
            yield Refusal("The Extractor can harpoon only by Day.", rule="Extractor")
        elif not harpoons_left(game):
            yield Refusal("The party has no harpoon left this Round.", rule="Extractor")
        else:
            targets = game.explain("harpoon_targets", figure=hunter)
            yield from ruled_out(game, targets, action, "harpooned by the Extractor")

    def carry_out(self, game: Game, seat: str, hunter: Figure, action: Action) -> Steps:
        target = self.target(game, hunter, action)
        if target is None:
            return None
        game.set_count(None, FIRED, game.count(None, FIRED) + 1)
        game.emit(harpoon_fired, seat=seat, figure=target, area=target.area)
        return destroy(game, [target], seat, "harpoon")
