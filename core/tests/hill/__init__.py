"""King of the Hill: the smallest game that uses every part of the core."""

from typing import ClassVar

from attrs import define, field, frozen

from meeplug import (
    ActionType,
    Add,
    CardKind,
    Effect,
    Field,
    Gauge,
    Manifest,
    Option,
    Phase,
    Refusal,
    SeatKind,
    ask,
    hookimpl,
    hooks,
    hookspec,
    resolve,
    step,
)


@define
class Weather:
    rolls: list[int] = field(factory=list)
    secret: dict[str, int] = field(factory=dict)

    def view(self, viewer):
        return {"rolls": list(self.rolls)}


manifest = Manifest(
    id="hill",
    title="King of the Hill",
    version="1",
    options=[Option("rounds", 3, "How long a game lasts", least=1, most=50)],
    data=["hill.toml"],
    state=Weather,
)


@frozen(kw_only=True)
class Trick(CardKind):
    kind: ClassVar[str] = "trick"
    cost: int = 1


@hookspec.adjust
def strength(game, area: str, seat: str) -> int:
    """A seat's strength in an area. Starts as the figures that it controls there."""
    return len(game.controlled(area, "counting").get(seat, ()))


@hookspec.react("{seat} takes the hill.")
def hill_taken(game, event):
    """`seat` is the strongest on the hill."""


@frozen(kw_only=True)
class Rally(Effect):
    by: int = 1

    def describe(self, rules):
        return f"+{self.by} strength here."

    @hookimpl
    def strength(self, source, area, seat):
        return Add(self.by) if (area, seat) == (source.area, source.owner) else None


@frozen(kw_only=True)
class Rob(Effect):
    """A rival of your choice discards a card of their choice."""

    def resolve(self, game, source):
        rivals = [seat for seat in game.seats if seat != source.owner]
        return ask.seat(source.owner, "Rob whom?", rivals, give_up_card)


@frozen(kw_only=True)
class Hush(Effect):
    """Other cards here lose their text."""

    @hookimpl
    def suppress(self, source, game):
        return [card.id for card in game.cards(source.area) if card.id != source.id]


@step
def give_up_card(game, seat):
    return ask.card(seat, "Discard which card?", game.pile("hand", seat), discard)


@step
def discard(game, card):
    game.discard(card, by=card.owner)


class Muster(ActionType):
    text = "muster in {area}"
    fields: ClassVar = {"area": Field("area")}
    menu = "turn"
    pays = "coins"

    def offers(self, game, seat):
        return [(("camp", "wood"),)] if game.stock(f"{seat}-scout") else []

    def why_not(self, game, seat, action):
        return Refusal("Scouts in stock muster in the camp or the wood.", rule="Muster")

    def perform(self, game, seat, action):
        game.place(f"{seat}-scout", action.fields["area"], by=seat)


class March(ActionType):
    text = "march {kind} from {origin} to {area}[ #{nth}]"
    fields: ClassVar = {
        "kind": Field("figure", at="origin"),
        "origin": Field("area"),
        "area": Field("area"),
        "nth": Field("nth"),
    }
    menu = "turn"
    pays = "coins"

    def offers(self, game, seat):
        for figure, nth in game.distinct(f for f in game.figures() if f.owner == seat):
            yield figure.kind, figure.area, hooks.neighbours(game, figure.area, seat), nth

    def perform(self, game, seat, action):
        kind, origin, area, nth = action.fields.values()
        there = game.distinct(f for f in game.figures(origin) if f.kind == kind)
        figure = next(f for f, its_nth in there if its_nth == nth)
        for mover in [figure, *hooks.followers(game, figure, origin)]:
            game.move(mover, area, by=seat)


class Play(ActionType):
    text = "play {card} to {area}"
    fields: ClassVar = {"card": Field("card", content="trick"), "area": Field("area")}
    menu = "turn"
    pays = "coins"

    def offers(self, game, seat):
        names = dict.fromkeys(card.name for card in game.pile("hand", seat))
        return [(name, tuple(game.areas)) for name in names]

    def price(self, game, seat, first):
        return game.content(Trick)[first].cost

    def perform(self, game, seat, action):
        card = next(c for c in game.pile("hand", seat) if c.name == action.fields["card"])
        played = game.play(card, action.fields["area"], by=seat)
        return played and resolve(game.entry(card).effects, played)


class Rest(ActionType):
    text = "rest"
    menu = "turn"


@step
def deal(game, seat):
    game.create_cards(game.content(Trick).values(), "deck", seat)
    game.shuffle("deck", seat)
    game.draw(seat, 2)


@step
def take_turn(game, seat):
    game.start_turn(seat)
    game.set_count(seat, "coins", 3)
    game.draw(seat)
    return [ask.turn(seat, "turn"), ask.turn(seat, "turn")]


@step
def score_hill(game):
    strengths = {seat: strength(game, "hill", seat) for seat in game.seats}
    best = [seat for seat, value in strengths.items() if value == max(strengths.values())]
    if len(best) == 1:
        game.slot(Weather).rolls += game.roll(1)
        game.score(best[0], game.slot(Weather).rolls[-1], cause="hill")
        game.add_tokens("flag", "hill", owner=best[0], by=best[0])
        game.emit(hill_taken, seat=best[0], area="hill")


@step
def check_end(game):
    for card in [card for area in game.areas for card in game.cards(area)]:
        game.discard(card)
    if game.round >= game.rules.options["rounds"]:
        most = max(game.count(seat, "vp") for seat in game.seats)
        game.finish([s for s in game.seats if game.count(s, "vp") == most], "night falls")


@step
def return_hands(game):
    for seat in game.seats:
        for card in game.pile("hand", seat):
            game.put(card, "deck", seat)


@hookimpl
def table_cleared():
    return return_hands()


@hookimpl
def phases():
    return [
        Phase("setup.hands", deal),
        Phase("turns", take_turn, title="Turns"),
        Phase("end", title="Dusk"),
        Phase("end.score", score_hill),
        Phase("end.check", check_end),
    ]


@hookimpl
def min_players(rules):
    return Add(len(rules.content(SeatKind)) > 1)


@hookimpl
def evaluate(game, seat):
    return Add(game.count(seat, "vp") + strength(game, "hill", seat))


@hookimpl
def gauges(game):
    asked = [{"area": "hill", "seat": seat} for seat in game.seats]
    return [
        Gauge("Strength", strength(game, **a), seat=a["seat"], hook="strength", arguments=a)
        for a in asked
    ]
