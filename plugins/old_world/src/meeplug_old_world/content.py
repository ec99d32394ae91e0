"""The game's kinds of content, as the data files give them."""

import functools
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal

from attrs import evolve, field, frozen

from meeplug import (
    AreaKind,
    Between,
    Board,
    Card,
    CardKind,
    Content,
    Cost,
    Effect,
    FigureKind,
    Game,
    Ref,
    Rules,
    SeatKind,
    near_miss,
    unknown,
)
from meeplug.kit import (
    Areas,
    CopyCard,
    Gain,
    Signed,
    SkipPhase,
    Token,
    Until,
    ability_used,
    lasting,
    misplaced,
    off_map,
    one_off,
    parts_of,
    rebuilt,
    uses_effect,
)

CORRUPTION = "corruption"
Rank = Literal["cultist", "warrior", "daemon"]
RANKS = {"cultist": "Cultist", "warrior": "Warrior", "daemon": "Greater Daemon"}
Owner = Annotated[str, Ref("seat")]


def _only_data_can_use(rules: Rules, entry: Content) -> bool:
    """Whether a pack added it, with no expansion that could be counting on a pack for its like."""
    suppliers = {other.plugin for other in rules.content(entry.kind).values()}
    return entry.plugin in rules.packs and suppliers.issuperset(rules.plugins)


@frozen(kw_only=True)
class Numbers(Content):
    """The game's general numbers. `old_world_cards` is the deck's size by number of players."""

    kind: ClassVar[str] = "numbers"
    fewest_players: int
    opening_hand: int
    hit: Annotated[int, Between(1, 6)]
    ruin: int
    vp_to_win: int
    old_world_cards: dict[int, int]

    def describe(self, rules: Rules) -> str:
        return (
            f"Hands open with {self.opening_hand} cards. A die hits on {self.hit} or more. "
            f"{self.ruin} corruption ruins a region. {self.vp_to_win} VP end the game."
        )

    def check(self, rules: Rules) -> Iterator[str]:
        if not self.old_world_cards:
            yield "old-world-cards needs a size for at least one number of players"


def numbers(rules: Rules) -> Numbers:
    return rules.content(Numbers)["standard"]


@frozen(kw_only=True)
class Region(AreaKind):
    """A region. `ruin` has its first and second values on each ruination card; the last repeats."""

    value: int
    populous: bool = False
    slots: int = 2
    ruin: tuple[tuple[int, int], ...]

    def describe(self, rules: Rules) -> str:
        ruin = ", ".join(f"{first}/{second}" for first, second in self.ruin)
        populous = ", Populous" if self.populous else ""
        pays = f"As the 1st, 2nd and later ruin, its VP for the most/next most corruption: {ruin}"
        return f"Value {self.value}{populous}, {self.slots} card slots. {pays}. {self.text}".strip()

    def check(self, rules: Rules) -> Iterator[str]:
        if not self.ruin:
            yield "ruin needs at least one pair of values, as in [[6, 3]]"
        if self.effects:
            yield "a region has no effects; put them on a card or a power"


@frozen(kw_only=True)
class RuinationCard(Content):
    """A ruination card, which pays each ruiner `vp`. They are used in the order of the data."""

    kind: ClassVar[str] = "ruination-card"
    vp: int

    def describe(self, rules: Rules) -> str:
        return f"Each ruiner gains {self.vp} VP."


@frozen(kw_only=True)
class Power(SeatKind):
    """A Ruinous Power. It `draws` cards; then it may make `discards`, and `fills` its hand."""

    power: int = 6
    draws: int = 2
    discards: int = 0
    fills: int = 0

    def describe(self, rules: Rules) -> str:
        habits = [f"{self.power} PP."]
        if self.draws:
            habits.append(f"Draws {self.draws}.")
        if self.discards:
            habits.append(f"May discard {self.discards}.")
        if self.fills:
            habits.append(f"Fills the hand to {self.fills}.")
        return " ".join([*habits, off_map(Content.describe(self, rules))]).strip()

    def check(self, rules: Rules) -> Iterator[str]:
        yield from lasting(self.effects)
        for effect in self.effects:
            memory = ["memory"] if isinstance(effect, OnceARound) else []
            yield from misplaced(rules, [effect], "you", "stay", *memory)


@frozen(kw_only=True)
class Follower(FigureKind):
    """A kind of figure. Its `rank` makes it a Cultist, a Warrior or a Greater Daemon.

    One that has no `owner` needs no rank. One that `strikes` acts as a Hero, though not against the
    seats that it `spares`.
    """

    rank: Rank | None = None
    cost: int
    attack: int
    defence: int
    strikes: bool = False
    spares: tuple[Owner, ...] = ()

    def describe(self, rules: Rules) -> str:
        rank = RANKS.get(self.rank or "", "No rank")
        stats = f"{rank}: cost {self.cost}, attack {self.attack}, defence {self.defence}."
        return " ".join([stats, *_striking(self, rules), Content.describe(self, rules)]).strip()

    def check(self, rules: Rules) -> Iterator[str]:
        yield from lasting(self.effects)
        yield from misplaced(rules, self.effects, "here", "this", "you", "stay")
        if self.owner and self.rank is None:
            yield f"it needs rank: {', '.join(RANKS)}"
        if self.owner is None and _only_data_can_use(rules, self):
            others = [entry for entry in rules.entries() if entry is not self]
            if not any(repr(self.id) in repr(entry) for entry in others):
                yield 'nobody can summon it, and no effect places it; add, say, owner = "khorne"'


@frozen(kw_only=True)
class OldWorldToken(Token):
    """A kind of token, with what each one adds to its region's numbers.

    `starting` of them are dealt at setup. One that is `prey` can be killed by a hit, and is kept.
    One that `strikes` acts as a Hero, though not against the seats that it `spares`.
    """

    starting: int = 0
    resistance: Signed = 0
    conquest: Signed = 0
    ruin: Signed = 0
    magic: int = 0
    prey: bool = False
    strikes: bool = False
    spares: tuple[Owner, ...] = ()

    def describe(self, rules: Rules) -> str:
        changes = {"Resistance": self.resistance, "Conquest value": self.conquest}
        changes |= {"toward ruin": self.ruin, "magic": self.magic}
        words = [f"{amount:+} {name}." for name, amount in changes.items() if amount]
        if self.prey:
            words.append("One hit kills it, and the killer keeps it.")
        return " ".join([*words, *_striking(self, rules), Token.describe(self, rules)]).strip()


def _striking(hero: Follower | OldWorldToken, rules: Rules) -> list[str]:
    spared = f", never {' or '.join(map(rules.title, hero.spares))}" if hero.spares else ""
    return (
        [f"In the end phase it takes a figure of the highest Threat here{spared}."]
        if hero.strikes
        else []
    )


@frozen(kw_only=True)
class DialStep:
    """One position of a dial. With no `threat`, it keeps that of the step before."""

    threat: int | None = None
    reward: tuple[Effect, ...] = ()
    victory: bool = False


@frozen(kw_only=True)
class Dial(Content):
    """The dial of the power with the same id, from Start on. A power need not have one."""

    kind: ClassVar[str] = "dial"
    steps: tuple[DialStep, ...]

    def spaces(self, rules: Rules) -> tuple[tuple[str, str, str], ...]:
        """Each step's name, Threat and reward, in words."""
        spaces = []
        for place, step in enumerate(self.steps):
            words = [effect.describe(rules) for effect in step.reward]
            if step.victory:
                words.append("Victory.")
            threat = "" if step.threat is None else f"Threat {step.threat}"
            spaces.append((str(place or "Start"), threat, off_map(" ".join(words))))
        return tuple(spaces)

    def describe(self, rules: Rules) -> str:
        return "\n".join(
            f"{name}{f' ({threat})' if threat else ''}{': ' if words else '.'}{words}"
            for name, threat, words in self.spaces(rules)
        )

    def check(self, rules: Rules) -> Iterator[str]:
        if self.id not in rules.seats:
            yield f"a dial has the id of its power: one of {', '.join(rules.seats)}"
        if not self.steps or self.steps[0].threat is None:
            yield "steps begins with Start, which needs a threat"
        rewards = [effect for step in self.steps for effect in step.reward]
        yield from (*one_off(rewards), *misplaced(rules, rewards, "you"))


@frozen(kw_only=True)
class Discount(Effect):
    """The base for effects that change a Chaos card's price while it is in the hand."""

    id: ClassVar[str] = ""

    def costs(self, game: Board, card: Card) -> list[Cost]:
        """Changes to the price of playing `card`."""
        return []


@frozen(kw_only=True)
class OnceARound(Effect):
    """The base for effects that note what they have done this round, on a card or on a seat."""

    id: ClassVar[str] = ""

    def needs(self, rules: Rules) -> list[str]:
        return ["memory", "you"]

    def noted(self, game: Board, source: Card) -> tuple[str, ...]:
        """What `note` has kept. A card's effect must clear that; a seat's goes with the round."""
        if source.kind != "seat":
            return source.memory
        own = f"{source.id} {self.id}"
        return tuple([event.cause for event in game.events(ability_used) if event.what == own])

    @classmethod
    def note(cls, game: Game, source: Card, text: str) -> None:
        """Keep a text. A seat has no memory, so there it is kept among the events."""
        if source.kind == "seat":
            game.emit(ability_used, what=f"{source.id} {cls.id}", cause=text)
        else:
            game.remember(source, *source.memory, text)


@frozen(kw_only=True)
class ChaosCard(CardKind):
    """A Chaos card of its `owner`'s deck, which may be playable `only-in` some regions."""

    kind: ClassVar[str] = "chaos-card"
    lies_in: ClassVar = ("hand", "deck", "discard")
    owner: Owner
    set: Annotated[str, Ref()] = "base"
    cost: int
    magic: int = 0
    in_hand: tuple[Discount, ...] = ()
    only_in: Areas | None = None

    def describe(self, rules: Rules) -> str:
        discounts = [discount.describe(rules) for discount in self.in_hand]
        discounts += [f"Play only {self.only_in.describe(rules)}."] if self.only_in else []
        text = " ".join([*discounts, Content.describe(self, rules)]).strip()
        if any(effect.id == "stay" for effect in self.effects):
            return text
        if spanning(rules, self.id):
            return f"{text} This card stays in play until the end of that round."
        text = text.replace("From now on", "Until the end of the round")
        text = text.replace("from now on", "until the end of the round")
        return text.replace("end of each round", "end of the round")

    def check(self, rules: Rules) -> Iterator[str]:
        yield from misplaced(
            rules, self.effects, "here", "you", "card", "memory", "stay", "unseen", "held"
        )
        could_stay = spanning(rules, self.id) or any(
            map(_may_keep_its_card, parts_of(self.effects))
        )
        could_stay = could_stay or uses_effect(rules, SkipPhase)  # as the clearing might be
        for part in () if could_stay else parts_of(self.effects):
            names = {getattr(part, key, None) for key in ("number", "event", "phase")}
            if "dial-advanced" in names and _may_turn_a_dial_early(rules):
                continue
            if isinstance(part, Effect) and (late := _AFTER_CLEARING & names):
                problem = f"{min(late)} comes after Chaos cards are discarded in the end phase"
                yield f"{problem}; add a `stay`, or put this on an upgrade"


def _for_anyone(part: Any) -> Any:
    """Everyone is an enemy to a card that is nobody's, so that word needs no owner."""
    keys = [key for key in ("whose", "by") if getattr(part, key, None) == "enemy"]
    return evolve(part, **dict.fromkeys(keys, "any")) if keys else part


_AFTER_CLEARING = frozenset(
    {"fears-heroes", "corruption-contribution", "ruin-scored", "dial-steps"}
    | {"dial-advanced", "vp-to-win", "game-ending"}
    | {f"end.{name}" for name in ("heroes", "old-world", "score-ruins", "dials", "check")}
    # Of the next round.
    | {"round-started", "old-world", "draw", "draw.fill"}
    | {"power-points", "cards-to-draw", "hand-fill"}
)


def _may_turn_a_dial_early(rules: Rules) -> bool:
    parts = parts_of([entry.effects for entry in rules.entries()])
    return any(isinstance(part, Effect) and part.id == "advance-dial" for part in parts)


def _may_keep_its_card(part: object) -> bool:
    """Or else it acts from the hand, lies face down, or may borrow a `stay`."""
    is_unplayed = isinstance(part, Effect) and (part.acts_unseen or part.id == "interrupt")
    return is_unplayed or hasattr(part, "card_fate") or isinstance(part, CopyCard)


@functools.lru_cache(maxsize=1024)
def spanning(rules: Rules, card: str) -> tuple[Until, ...]:
    """A Chaos card's effects that reach into the next round, and so keep it on the map."""
    parts = parts_of(rules.content(ChaosCard)[card].effects)
    return tuple(part for part in parts if isinstance(part, Until) and part.spans_rounds)


@frozen(kw_only=True)
class Upgrade(CardKind):
    """An upgrade of its `owner`. One-off effects happen as it is gained."""

    kind: ClassVar[str] = "upgrade"
    lies_in: ClassVar = ("upgrades",)
    owner: Owner
    set: Annotated[str, Ref()] = "base"

    def describe(self, rules: Rules) -> str:
        return off_map(Content.describe(self, rules))

    def check(self, rules: Rules) -> Iterator[str]:
        return misplaced(rules, self.effects, "you", "memory", "stay")


@frozen(kw_only=True)
class OldWorldCard(CardKind):
    """An Old World card. The lowest Threat makes its choices. A `comet` also enters the track."""

    kind: ClassVar[str] = "old-world-card"
    lies_in: ClassVar = ("old-world-deck", "old-world-discard")
    set: Annotated[str, Ref()] = "base"
    type: Literal["discard", "track", "comet"] = field(default="discard")

    def describe(self, rules: Rules) -> str:
        start = {"discard": "", "track": "Enters the track. ", "comet": "Comet. "}[self.type]
        return start + off_map(Content.describe(self, rules))

    def check(self, rules: Rules) -> Iterator[str]:
        in_play = ["memory", "stay"] if self.type != "discard" else []
        yield from misplaced(rules, rebuilt(self.effects, _for_anyone), "chooser", *in_play)
        if self.type == "discard":
            yield from one_off(self.effects)
        at_once = parts_of([effect for effect in self.effects if effect.resolves])
        if any(isinstance(part, Gain) and part.counter == "power" for part in at_once):
            yield 'the draw phase would undo a change of PP; adjust "power-points" on a track card'
        cards = rules.content(OldWorldCard).values()
        shipped = {"base", *(card.set for card in cards if card.plugin not in rules.packs)}
        stray = self.set not in shipped and _only_data_can_use(rules, self)
        if self.set != "base" and (stray or near_miss(self.set, ["base"])):
            problem = unknown("set", self.set, sorted(shipped - {self.set}))
            yield f"it would never be dealt: {problem}"
