"""Effects that place, move, remove and score tokens."""

from collections.abc import Hashable, Iterator
from itertools import chain
from typing import Annotated, ClassVar

from attrs import frozen

from meeplug import (
    Action,
    ActionType,
    AreaId,
    Board,
    Event,
    Field,
    Game,
    Ref,
    Rules,
    Step,
    Steps,
    TokenKind,
    ask,
    hookimpl,
    step,
)

from ._adjusting import Signed
from ._base import AreaRule, Rule, is_used, lasting, misplaced
from ._english import a, counted, joined, sentence, times
from ._phrasing import counter_noun
from ._pieces import FigureId, TokenId, Whose, is_of
from ._terms import ANYWHERE, Areas
from ._vocabulary import Source, chooser, effects_in_use, placed_in, words


class RemoveToken(ActionType):
    """How a prompt words the removal of a token."""

    text = "remove {token} from {area}"
    fields: ClassVar = {"token": Field("token", at="area"), "area": Field("area")}

    def is_needed(self, rules: Rules) -> bool:
        return is_used(rules, self, RemoveTokens)


class MoveToken(ActionType):
    """How a prompt words the move of a token."""

    text = "move {token} from {origin} to {area}"
    fields: ClassVar = {
        "token": Field("token", at="origin"),
        "origin": Field("area"),
        "area": Field("area"),
    }

    def is_needed(self, rules: Rules) -> bool:
        return is_used(rules, self, SendToken)


class RemoveSeatsToken(ActionType):
    """How a prompt words the removal of a token that belongs to a seat."""

    text = "remove {token} of {seat} from {area}"
    fields: ClassVar = {**RemoveToken.fields, "seat": Field("seat")}

    def is_needed(self, rules: Rules) -> bool:
        return any(each.reaches_seats(rules) for each in effects_in_use(rules, RemoveTokens))


class MoveSeatsToken(ActionType):
    """How a prompt words the move of a token that belongs to a seat."""

    text = "move {token} of {seat} from {origin} to {area}"
    fields: ClassVar = {**MoveToken.fields, "seat": Field("seat")}

    def is_needed(self, rules: Rules) -> bool:
        return any(each.reaches_seats(rules) for each in effects_in_use(rules, SendToken))


@frozen(kw_only=True)
class Token(TokenKind):
    """A kind of token. One with lasting `effects` belongs to whoever places it, as their "you"."""

    def describe(self, rules: Rules) -> str:
        text = TokenKind.describe(self, rules)
        return text.replace("discard this card", "remove this token").replace("this card", "this")

    def check(self, rules: Rules) -> Iterator[str]:
        yield from lasting(self.effects)
        yield from misplaced(rules, self.effects, "here", "you", "ground", "card", "stay", "unseen")


@frozen(kw_only=True, slots=False)
class _OnTokens(AreaRule):
    token: tuple[TokenId, ...] = ()
    whose: Whose | None = None

    def reaches_seats(self, rules: Rules) -> bool:
        kinds = rules.content(TokenKind)
        return bool(self.whose) or any(kinds[kind].effects for kind in self.token or kinds)

    def found(self, game: Board, source: Source) -> Iterator[tuple[str, str, str | None]]:
        """The kind, area and owner of each token that it could take, once for each token."""
        kinds = game.content(TokenKind)
        for area in self.where.find(game, source):
            for kind in self.token or kinds:
                whose = self.whose or ("any" if kinds[kind].effects else None)
                owners = [o for o in (None, *game.seats) if is_of(whose or "any", o, source)]
                for owner in owners if whose else [None]:
                    yield from [(kind, area, owner)] * game.tokens(kind, area, owner)

    def tokens(self, rules: Rules, count: int) -> str:
        tokens = _tokens(rules, count, *self.token) + " of yours" * (self.whose == "own")
        return tokens.replace(" ", " enemy ", 1) if self.whose == "enemy" else tokens


def _tokens(rules: Rules, count: int, *kinds: str) -> str:
    kind = joined(map(rules.title, kinds), "or")
    return counted(count, f"{kind} token" if kind else words(rules).token)


def takes_token(game: Board, area: str, token: str) -> bool:
    return words(game.rules).takes_token(game, area, token)


@step
def put_tokens(game: Game, source: Source, token: str, area: str, count: int) -> None:
    if takes_token(game, area, token):
        owner = _owner(game, source, token)
        game.add_tokens(token, area, count, owner=owner, by=source.owner, cause=source.name)


def _owner(game: Board, source: Source, token: str) -> str | None:
    return source.owner if game.content(TokenKind)[token].effects else None


@step
def hide_token(game: Game, source: Source, token: str, area: str, among: tuple[str, ...]) -> None:
    seat, owner = chooser(game, source), _owner(game, source, token)
    game.place_hidden(token, area, among, by=seat, cause=source.name, owner=owner)


@step
def take_token(game: Game, source: Source, token: str, area: str, owner: str | None) -> None:
    """A step in which a card or figure removes one token of an owner, or of nobody."""
    game.remove_tokens(token, area, owner=owner, by=source.owner, cause=source.name)


@step
def shift_tokens(
    game: Game,
    source: Source,
    token: str,
    origin: str,
    area: str,
    count: int,
    owner: str | None = None,
) -> None:
    """A step in which a card or figure moves tokens of an owner, or of nobody."""
    game.move_tokens(token, origin, area, count, owner=owner, by=source.owner, cause=source.name)


@step
def pick_placements(
    game: Game,
    source: Source,
    token: str,
    count: int,
    areas: tuple[str, ...],
    picks: int,
    repeat: bool,
) -> Steps:
    stock = game.token_stock(token)
    if picks <= 0 or stock == 0:
        return None
    areas = tuple([area for area in areas if takes_token(game, area, token)])
    if not repeat and picks >= len(areas) and (stock is None or stock >= count * len(areas)):
        return [put_tokens(source, token, area, count) for area in areas]

    def placed(area: str) -> Steps:
        rest = areas if repeat else tuple([other for other in areas if other != area])
        return [
            put_tokens(source, token, area, count),
            pick_placements(source, token, count, rest, picks - 1, repeat),
        ]

    prompt = f"{game.entry(source).title}: place {_tokens(game.rules, count, token)}."
    return ask.area(chooser(game, source), prompt, areas, placed)


@frozen(kw_only=True)
class PlaceTokens(AreaRule):
    """Places `count` tokens in each area, or in `choose` of them; with `repeat`, maybe the same.

    The area `including` is one of the chosen. If the supply runs short, whoever resolves it picks
    which placements happen. If they are `hidden`, each goes to an area that is chosen in secret.
    """

    token: TokenId
    count: int = 1
    choose: int | None = None
    repeat: bool = False
    including: AreaId | None = None
    hidden: bool = False

    def is_possible(self, game: Board, source: Source) -> bool:
        has_room = any(
            takes_token(game, area, self.token) for area in self.where.find(game, source)
        )
        return has_room and game.token_stock(self.token) != 0

    def resolve(self, game: Game, source: Source) -> Steps:
        areas = tuple(self.where.find(game, source))
        if self.hidden:
            areas = tuple([area for area in areas if takes_token(game, area, self.token)])
            seat, prompt = chooser(game, source), f"{game.entry(source).title}: choose in secret."
            asked = ask.area(
                seat, prompt, areas, lambda a: hide_token(source, self.token, a, areas)
            )
            return ask.secretly([asked] * self.count)
        picks = len(areas) if self.choose is None else self.choose
        first: list[Step] = []
        if self.including and self.including in game.areas:
            areas = tuple([area for area in areas if area != self.including])
            stock = game.token_stock(self.token)
            short = stock is not None and stock <= self.count * (picks - 1)
            if short and takes_token(game, self.including, self.token):
                areas = (self.including, *areas)
            else:
                first = [put_tokens(source, self.token, self.including, self.count)]
                picks -= 1
        return [*first, pick_placements(source, self.token, self.count, areas, picks, self.repeat)]

    def describe(self, rules: Rules) -> str:
        tokens = _tokens(rules, self.count, self.token)
        if self.hidden:
            place = self.where.describe(rules, "in", "one" if self.count == 1 else "any")
            return sentence(f"hide {tokens} {place}, chosen in secret")
        if self.repeat:
            return sentence(
                f"Place {tokens} {self.where.describe(rules)}, {times(self.choose or 0)}."
            )
        if self.choose is None:
            lead = "in each of" if len(self.where.named) > 1 and not self.where.token else "in"
            return sentence(f"Place {tokens} {self.where.describe(rules, lead, 'each')}.")
        chosen = self.choose - bool(self.including)
        place = self.where.describe(rules, "in each of" if chosen > 1 else "in", str(chosen))
        if self.including:
            others = place.replace(f" {chosen} ", f" {chosen} other ", 1)
            place = f"in {rules.title(self.including)} and {others}"
        return sentence(f"Place {tokens} {place}.")

    def problems(self, rules: Rules) -> Iterator[str]:
        if self.repeat and self.choose is None:
            yield "repeat goes with choose"
        if self.hidden and (self.choose or self.including or self.where.scope == "here"):
            yield 'hidden takes no choose, and needs areas to choose among, as where = "anywhere"'
        if self.including and (self.repeat or (self.choose or 0) < 2):
            yield "including needs choose = 2 or more, and no repeat"


@step
def spread_tokens(game: Game, source: Source, token: str, areas: tuple[str, ...]) -> Steps:
    def around(area: str) -> Steps:
        near = (area, *words(game.rules).neighbours(game, area, None))
        rest = tuple([other for other in areas if other != area])
        return [
            pick_placements(source, token, 1, near, 1, True),
            spread_tokens(source, token, rest),
        ]

    stock = game.token_stock(token)
    if not areas or stock == 0:
        return None
    if stock is None or stock >= len(areas):
        return around(areas[0])
    area = a(words(game.rules).area)
    prompt = f"{game.entry(source).title}: tokens are short. Choose {area} to place one for."
    return ask.area(chooser(game, source), prompt, areas, around)


@frozen(kw_only=True)
class SpreadTokens(AreaRule):
    """For each area, places one token in it or in a neighbour."""

    token: TokenId

    def resolve(self, game: Game, source: Source) -> Steps:
        return spread_tokens(source, self.token, tuple(self.where.find(game, source)))

    def describe(self, rules: Rules) -> str:
        if self.where.scope == "here":
            return sentence(f"place {_tokens(rules, 1, self.token)} here or in a neighbour")
        where = self.where.describe(rules, "For", "each")
        return sentence(f"{where}, place {_tokens(rules, 1, self.token)} in it or in a neighbour.")


@frozen(kw_only=True)
class RemoveTokens(_OnTokens):
    """Removes `count` chosen tokens: of any kind, unless `token` lists some.

    With `whose`, they may be players' own, such as corruption.
    """

    count: int = 1

    def demand(self, game: Board, source: Source) -> tuple[Hashable, int, int]:
        found = tuple(self.found(game, source))
        return found, self.count, len(found)

    def resolve(self, game: Game, source: Source) -> Steps:
        return [pick_token(self, source)] * self.count

    def describe(self, rules: Rules) -> str:
        place = self.where.describe(rules, "in" if self.where.scope == "here" else "from")
        return sentence(f"remove {self.tokens(rules, self.count)} {place}")


@step
def pick_token(game: Game, effect: RemoveTokens, source: Source) -> Steps:
    options = [
        (
            RemoveSeatsToken.make(token, owner, area) if owner else RemoveToken.make(token, area),
            take_token(source, token, area, owner),
        )
        for token, area, owner in effect.found(game, source)
    ]
    return ask.among(chooser(game, source), f"{game.entry(source).title}: remove a token.", options)


@frozen(kw_only=True)
class SendToken(_OnTokens):
    """Moves one chosen token of the kinds in `token` to another area, or to one of `to`.

    With `all`, each of them moves, and `to` is seen from where it lies. With `whose`, they may be
    players' own, such as corruption.
    """

    token: tuple[TokenId, ...]
    to: Areas = ANYWHERE
    all: bool = False

    def gives(self, rules: Rules) -> dict[str, list[str]]:
        return {"to": ["here"] if self.all else []}

    def _moves(
        self, game: Game, source: Source, token: str, origin: str, owner: str | None
    ) -> Iterator[tuple[Action, Step]]:
        for area in self.to.find(game, placed_in(source, origin) if self.all else source):
            if area == origin or not takes_token(game, area, token):
                continue
            action = MoveToken.make(token, origin, area)
            action = MoveSeatsToken.make(token, owner, origin, area) if owner else action
            yield action, shift_tokens(source, token, origin, area, 1, owner)

    def resolve(self, game: Game, source: Source) -> Steps:
        seat, prompt = chooser(game, source), f"{game.entry(source).title}: move a token."
        moves = [list(self._moves(game, source, *each)) for each in self.found(game, source)]
        return [ask.among(seat, prompt, some) for some in (moves if self.all else [chain(*moves)])]

    def describe(self, rules: Rules) -> str:
        origin = self.where.describe(rules, "").strip()
        to = self.to.describe(rules, "into", "any other" if self.to.is_everywhere else "any")
        tokens = self.tokens(rules, 1)
        return sentence(f"move {f'each{tokens[1:]}' if self.all else tokens} from {origin} {to}")


@frozen(kw_only=True)
class CarryToken(Rule):
    """Lasting: a kind of figure may take a token along when it goes to another area."""

    figure: FigureId
    token: TokenId

    def needs(self, rules: Rules) -> list[str]:
        return ["you"]

    @hookimpl
    def figure_moved(self, source: Source, game: Board, event: Event) -> Steps:
        origin, area, figure = event.origin, event.area, event.figure
        if not (figure and origin and area and source.owner) or figure.kind != self.figure:
            return None
        if origin == area or not game.tokens(self.token, origin):
            return None
        if not takes_token(game, area, self.token):
            return None
        owners = (
            o for o in (None, source.owner, *game.seats) if game.tokens(self.token, origin, o)
        )
        carrying = shift_tokens(source, self.token, origin, area, 1, next(owners))
        prompt = f"Take {a(game.rules.title(self.token))} token along to {game.rules.title(area)}?"
        return ask.yes_no(source.owner, prompt, carrying)

    def describe(self, rules: Rules) -> str:
        who, token = rules.title(self.figure), rules.title(self.token)
        area = words(rules).area
        return f"Each {who} that goes to another {area} may take {a(token)} token along."


@frozen(kw_only=True)
class ScoreHeldTokens(Rule):
    """Pays everyone for `each` token that they hold, and more to whoever alone holds `most`."""

    token: TokenId
    each: int = 1
    most: int = 0
    counter: Annotated[str, Ref("counter")] = "vp"

    def resolve(self, game: Game, source: Source) -> None:
        held = {seat: game.tokens(self.token, None, seat) for seat in game.seats}
        for seat, count in held.items():
            leads = count > max((n for other, n in held.items() if other != seat), default=0)
            game.score(seat, self.each * count + self.most * leads, self.counter, cause=source.name)

    def describe(self, rules: Rules) -> str:
        bonus = f"; whoever alone holds the most gains {self.most} more" if self.most else ""
        gain = f"{self.each} {counter_noun(rules, self.counter)(self.each)}"
        held = f"{rules.title(self.token)} token that they hold"
        return f"Each {words(rules).player} gains {gain} for each {held}{bonus}."


@frozen(kw_only=True)
class HoldTokens(Rule):
    """Gives you `amount` tokens from the supply to keep, or if it is negative takes them back."""

    token: TokenId
    amount: Signed = 1

    def needs(self, rules: Rules) -> list[str]:
        return ["you"]

    def demand(self, game: Board, source: Source) -> tuple[Hashable, int, int]:
        return ("held", self.token), -self.amount, game.tokens(self.token, None, source.owner)

    def resolve(self, game: Game, source: Source) -> None:
        seat = chooser(game, source)
        change = game.add_tokens if self.amount > 0 else game.remove_tokens
        change(self.token, None, abs(self.amount), owner=seat, by=seat, cause=source.name)

    def describe(self, rules: Rules) -> str:
        tokens = _tokens(rules, abs(self.amount), self.token)
        return f"Take {tokens} to keep." if self.amount > 0 else f"Give up {tokens} that you hold."
