"""Explaining what has happened: a line of the log as things stood then, and a counter's total."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from meeplug import (
    Card,
    CounterKind,
    Event,
    Explanation,
    Figure,
    Game,
    LogLine,
    Part,
    QuestionError,
    slug,
    unknown,
)
from meeplug._internal import State, quoted

from ._explain import explained, explained_price, of_parts
from ._log import log
from ._naming import action_title, query_title
from ._record import moment_of, unrecorded
from ._recorder import BOOKKEEPING, Asked
from ._sums import is_bare


def _line(game: Game, index: Any) -> LogLine:
    if not str(index).isdecimal() or len(str(index)) > 9:
        raise QuestionError(f"a line of the log is given by its index, not by {quoted(index)}")
    for line in log(game, int(index), bookkeeping=True, most=1):
        if line.index == int(index):
            return line
    raise QuestionError(f"the log has no line with the index {index}")


def _standing_at(game: Game, state: State, viewers: Sequence[str | None]) -> Game:
    """A re-dealt game must not give away its past, so that is dealt again for the same eyes."""
    state = state.copy()
    state.stack.clear()
    then = Game(game.rules, state, unrecorded(state.copy()))
    for viewer in viewers:
        then = then.redeal(viewer, 0)
    return then


def at_line(game: Game, index: Any) -> Game:
    moment, viewers = moment_of(game, _line(game, index).index)
    if moment is None:
        raise QuestionError(
            f"line {index} is from before the history, so it cannot be played again"
        )
    return _standing_at(game, moment.state, viewers)


def explained_line(game: Game, arguments: Mapping[str, Any]) -> Explanation:
    line = _line(game, arguments.get("index"))
    moment, viewers = moment_of(game, line.index)
    parts = []
    if (cause := line.cause) and cause.rule:
        manifests = {**game.rules.plugins, **game.rules.packs}
        where = f" in {game.rules.title(cause.area)}" if cause.area else ""
        origin = f", from {manifests[cause.plugin].title}" if cause.plugin in manifests else ""
        about = (cause.kind, cause.name) if cause.source else None
        label = f"Cause: {cause}{where}{origin}"
        parts.append(Part(label, None, role="input", plugin=cause.plugin, about=about))
    numbers = _numbers(game, line.event, moment.asked if moment else (), viewers)
    parts += dict(numbers).values()
    return of_parts("line", line.text, parts)


def _numbers(
    game: Game, event: Event, asked: Sequence[Asked], viewers: Sequence[str | None]
) -> Iterator[tuple[Any, Part]]:
    """Each with a key, so that one that was asked twice is told once, but two like pieces twice."""
    for each in asked:
        if each.hook == "cost":
            seat, action = each.args
            if seat != event.seat or set(viewers) - {seat}:
                continue  # the action, and its price, may depend on that seat's hand
            found = explained_price(_standing_at(game, each.state, viewers), seat, action)
            label = f"{action_title(game.rules, action)}: price"
        else:
            names = game._dispatcher.table.specs[each.hook].parameters
            then = _standing_at(game, each.state, viewers)
            given = dict(zip(names[1:], each.args, strict=True))
            hidden = any(isinstance(arg, Card) and not then.card(arg) for arg in each.args)
            if hidden or not (each.for_remark or _concerns(event, given)):
                continue
            found = explained(each.hook, then, *each.args)
            label = query_title(then, each.hook, names, (then, *each.args))
        parts = () if is_bare(found.parts) else found.parts
        if found.value or parts:
            pieces = [arg.id for arg in each.args if isinstance(arg, Figure)]
            yield (label, *pieces), Part(label, found.value, parts, text=found.text, role="input")


def _concerns(event: Event, arguments: Mapping[str, Any]) -> bool:
    """A step may ask about every seat or area, and then write a line for each."""
    own = {"seat": event.seat or event.owner, "area": event.area}
    return all(value is None or arguments.get(name, value) == value for name, value in own.items())


def explained_count(game: Game, arguments: Mapping[str, Any]) -> Explanation:
    counters, seat = game.content(CounterKind), arguments.get("seat")
    if (counter := slug(str(arguments.get("counter", "")))) not in counters:
        raise QuestionError(unknown("counter", arguments.get("counter", ""), counters))
    if counters[counter].shared:
        seat = None
    elif (seat := slug(str(seat or ""))) not in game.seats:
        raise QuestionError(unknown("seat", arguments.get("seat", ""), game.seats))
    parts = [
        Part(
            f"{f'Round {line.round}' if line.round else 'Setup'}: {line.text}",
            event.amount,
            text=f"{event.amount:+}",
            role="change",
            about=(line.cause.kind, line.cause.name) if line.cause and line.cause.source else None,
            line=line.index,
        )
        for line in log(game, 0, bookkeeping=True, only=("scored", BOOKKEEPING))
        if ((event := line.event).seat, event.what) == (seat, counter)
    ]
    return of_parts("count", game.count(seat, counter), parts)
