"""What mypy refuses in a plugin. `tox -e types` fails if an ignore here is not needed."""

from meeplug import (
    Add,
    Adjustment,
    AtLeast,
    Board,
    Event,
    Game,
    Multiply,
    Set,
    Steps,
    Transform,
    hookimpl,
    hooks,
    step,
)


@hookimpl
def evaluate(game: Board, seat: str) -> Adjustment[int] | None:
    match game.round:
        case 1:
            return Set("six")  # type: ignore[arg-type]
        case 2:
            return 1  # type: ignore[return-value]
        case 3:
            return Multiply("2")  # type: ignore[arg-type]
        case 4:
            return Transform(lambda value: "half")  # type: ignore[arg-type, return-value]
        case 5:
            game.score(seat, 1)  # type: ignore[attr-defined]
    return Transform(lambda value: value // 2) if game.round % 2 else Add(1)


@hookimpl
def winners(contenders: tuple[str, ...]) -> Set | AtLeast:
    return Set(contenders)


@step
def pay(game: Game, seat: str, vp: int) -> None:
    game.score(seat, vp)


@hookimpl
def figure_moved(game: Board, event: Event) -> Steps:
    hooks.move_limit(game, event.area)  # type: ignore[arg-type]
    game.stock(event.figure.knid)  # type: ignore[union-attr]
    game.figures(event.figure.area)
    return [pay(event.seat, 1), pay(event.seat, "two")]  # type: ignore[arg-type]
