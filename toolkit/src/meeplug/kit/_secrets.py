"""Hidden pieces that move and are searched for, and choices that are made in secret."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Literal

from attrs import frozen

from meeplug import (
    Board,
    Effect,
    Event,
    Game,
    Hidden,
    Ref,
    Rules,
    Step,
    Steps,
    ask,
    hookspec,
    resolve,
    step,
)

from . import _phrasing
from ._base import THAT_MANY, bound, one_off
from ._blocks import Block, keeping_you, named_amount
from ._english import done_by, filled, sentence, spaced, told, with_subject
from ._pieces import Whose, is_of
from ._vocabulary import Source, used_by, words


@hookspec.react("{what} moves unseen.")
def piece_sneaked(game: Board, event: Event) -> Steps:
    """A piece of kind `what` that `seat` has hidden has moved, or has stayed where it was.

    Example:
        return howl()
    """


def sneak(game: Game, piece: Hidden, area: str, reach: Callable[[str], Iterable[str]]) -> Hidden:
    """Move a hidden piece. All learn that it has had a move, and so where it could be now.

    Args:
        game: The game.
        piece: The piece.
        area: Where it goes. If it may stay, call this even then, or else that shows.
        reach: The areas to which it could go from any given area, by what all can see.
    """
    could_be_in = {end for start in game.hidden[piece.id].could_be_in for end in reach(start)}
    game.emit(piece_sneaked, seat=piece.seat, what=piece.kind)
    return game.move_hidden(piece, area, could_be_in)


def disclose(game: Game, piece: Hidden, areas: Iterable[str]) -> bool:
    """Tell everyone whether a hidden piece is in one of some areas, and return that."""
    piece, areas = game.hidden[piece.id], set(areas)
    is_there = piece.area in areas
    game.move_hidden(piece, piece.area, [a for a in piece.could_be_in if (a in areas) == is_there])
    return is_there


@hookspec.react("{seat} chooses {amount}.")
def bid_made(game: Board, event: Event) -> Steps:
    """`seat` has chosen the number `amount`, for the card or figure `cause`.

    Example:
        return mock(event.seat) if not event.amount else None
    """


@frozen(kw_only=True)
class Bid(Block):
    """Each of `whose` players picks a number in secret, up to `most` and their `counter`.

    The highest above 0 resolves `then`, with that number as `that`, and the rest `others`. In
    a tie, `all` or `none` win. If nobody does, you resolve `else`. Bids are paid from the
    `counter`, by `all` or only by the `winners`. With `whose = "own"`, you just pick a number.
    """

    whose: Whose = "any"
    most: int = 100
    counter: Annotated[str, Ref("counter")] | None = None
    paid_by: Literal["all", "winners"] = "all"
    ties: Literal["all", "none"] = "all"
    others: tuple[Effect, ...] = ()
    else_: tuple[Effect, ...] = ()

    def gives(self, rules: Rules) -> Mapping[str, Iterable[str]]:
        return dict.fromkeys(("then", "others"), ("you", "amount"))

    def resolve(self, game: Game, source: Source) -> Steps:
        def bidding(seat: str) -> Step:
            most = min(self.most, game.count(seat, self.counter)) if self.counter else self.most
            prompt = f"{game.entry(source).title}: {self.describe(game.rules)}"
            return ask.number(seat, prompt, range(most + 1), lambda n: show_bid(source, seat, n))

        seats = [seat for seat in game.seats if is_of(self.whose, seat, source)]
        return *ask.secretly(map(bidding, seats)), settle_bids(self, source, len(seats))

    def describe(self, rules: Rules) -> str:
        return keeping_you(self, lambda effect: effect._told(rules))

    def _told(self, rules: Rules) -> str:
        noun = _phrasing.counter_noun(rules, self.counter or "point")
        limit = f"up to {self.most}" if self.most < 100 else "any number of"
        number = f"a number up to {self.most}" if self.most < 100 else "a number"
        what = f"{limit} {noun.many}" if self.counter else number
        amount = (f"{noun.one} paid", f"{noun.many} paid") if self.counter else ("point of it",) * 2
        then, otherwise = named_amount(told(self.then, rules), *amount), told(self.else_, rules)
        if self.whose == "own":
            proviso = "and" if THAT_MANY.search(then) else "and unless it is 0,"
            rest = f" If it is 0, {otherwise}" if self.else_ else ""
            return f"{'Pay' if self.counter else 'Choose'} {what}, {proviso} {then}{rest}"
        who, several = _phrasing.players(self.whose, rules)
        bids = sentence(filled(f"{who} secretly <bid> {what}", several))
        pay = {"all": "All pay their bids.", "winners": "Only the highest bid is paid."}
        winner = {"all": "Each highest bidder", "none": "A sole highest bidder"}[self.ties]
        text = spaced(
            bids,
            pay[self.paid_by] if self.counter else "",
            done_by(winner, self.then, rules),
            done_by(f"each other {words(rules).player}", self.others, rules) if self.others else "",
            f"If nobody wins, {with_subject(otherwise)}"
            if self.else_
            else "A bid of 0 never wins.",
        )
        return named_amount(THAT_MANY.sub("their bid in", text), *amount)

    def problems(self, rules: Rules) -> Iterator[str]:
        yield from (*Block.problems(self, rules), *one_off(self.others + self.else_))
        if not 1 <= self.most <= 100:
            yield "most must be from 1 to 100"
        if self.counter and getattr(rules.content("counter")[self.counter], "shared", False):
            yield f"'{self.counter}' is the table's, so no {words(rules).player} can bid it"


@step
def show_bid(game: Game, source: Source, seat: str, amount: int) -> None:
    game.emit(bid_made, seat=seat, amount=amount, cause=source.name, what=source.id)


@step
def settle_bids(game: Game, effect: Bid, source: Source, bidders: int) -> Steps:
    made = [event for event in game.events(bid_made) if event.what == source.id]
    bids = {event.seat: event.amount for event in made[len(made) - bidders :]}
    winners = [seat for seat, bid in bids.items() if bid == max(bids.values()) > 0]
    winners = [] if effect.ties == "none" and len(winners) > 1 else winners
    steps = []
    for seat in sorted(bids, key=lambda seat: seat not in winners):
        if effect.counter and (seat in winners or effect.paid_by == "all"):
            game.score(seat, -bids[seat], effect.counter, cause=source.name)
        outcome = effect.then if seat in winners else effect.others
        steps += resolve(bound(outcome, amount=bids[seat]), used_by(source, seat))
    return steps if winners else [*steps, *resolve(effect.else_, source)]
