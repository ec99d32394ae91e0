"""A stand-in game with many sorts of secret, whose author has done nothing to keep them."""

from typing import ClassVar

from attrs import define, field, frozen

from meeplug import Add, CardKind, Gauge, Manifest, Phase, ask, hookimpl, step

ROOMS = ("hall", "attic", "cellar", "garden")


@frozen(kw_only=True)
class Coin(CardKind):
    kind: ClassVar[str] = "coin"


@frozen(kw_only=True)
class Curse(CardKind):
    kind: ClassVar[str] = "curse"


@frozen(kw_only=True)
class Errand(CardKind):
    kind: ClassVar[str] = "errand"


@define
class House:
    goals: dict[str, str] = field(factory=dict)  # each seat's view has its own
    traitor: str = ""  # only a gauge tells that seat
    treasure: int = 0  # nobody is shown it
    turns: list[str] = field(factory=list)  # the same for all

    def view(self, viewer):
        return {"goal": self.goals.get(viewer)}


manifest = Manifest(id="house", title="House", data=["house.toml"], state=House)


@step
def lay_out(game):
    game.create_cards([*game.content(Coin).values(), *game.content(Curse).values()], "deck")
    game.shuffle("deck")
    house = game.slot(House)
    house.traitor, house.treasure = game.random.choice(game.seats), game.random.below(9)


@step
def deal(game, seat):
    game.draw(seat, 3)
    game.create_cards([game.random.choice(list(game.content(Errand).values()))], "errands", seat)
    game.slot(House).goals[seat] = game.random.choice(ROOMS)


@step
def turn(game, seat):
    game.slot(House).turns.append(seat)
    game.draw(seat, 1)
    hand = game.pile("hand", seat)
    prompt = f"You hold {', '.join(card.name for card in hand)}."
    return ask.card(seat, prompt, hand, lambda card: spend(seat, card))


@step
def spend(game, seat, card):
    game.discard(card, by=seat)
    rival = game.seats[game.seats.index(seat) - 1]
    if card.kind == "curse":
        game.give_card(game.random.choice(game.pile("hand", rival)), seat, by=seat)
    if len(game.slot(House).turns) == 9:
        game.finish([game.slot(House).traitor], "dusk")


@hookimpl
def phases():
    return [Phase("setup.lay-out", lay_out), Phase("setup.deal", deal), Phase("turns", turn)]


@hookimpl
def gauges(game):
    return [
        Gauge("Traitor", viewer=seat) for seat in game.seats if seat == game.slot(House).traitor
    ]


@hookimpl
def evaluate(game, seat):
    """It looks at every secret, so that a bot which knew them would play by them."""
    house = game.slot(House)
    secrets = [house.goals, house.traitor, house.treasure, game.pile("deck")[:1]]
    for other in game.seats:
        secrets += [
            game.pile("errands", other),
            game.pile("hand", other),
        ]
    return Add(sum(str(secrets).encode()) % 17)
