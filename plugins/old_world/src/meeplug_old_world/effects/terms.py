"""What the game adds to the kit's ways of picking regions and figures, counting and testing."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, get_args

from attrs import frozen

from meeplug import Board, Ref, Rules, kit
from meeplug import hooks as core
from meeplug.kit import Counted, Noun, Source

from .. import hooks
from ..content import CORRUPTION, RANKS, Follower, Rank, Upgrade


@frozen(kw_only=True)
class Regions(kit.Areas):
    """Which regions. They may also have to be `populous`, or not."""

    populous: bool | None = None

    def tests(self) -> Iterator[kit.Test[str]]:
        yield from kit.Areas.tests(self)
        if self.populous is not None:
            yield lambda game, source, area: hooks.populous(game, area) == self.populous

    @property
    def asks_numbers(self) -> bool:
        """Whether it asks a hook, which might in turn ask it."""
        return self.populous is not None

    def adjectives(self, rules: Rules) -> list[str]:
        return {True: ["Populous"], False: ["non-Populous"], None: []}[self.populous]


HERE, ANYWHERE = Regions(scope="here"), Regions()
Where = Literal["here", "anywhere", "elsewhere", "nearby"] | Regions


def regions(where: Where) -> Regions:
    """A `where` as `Regions`. As a converter, it lets a program give just the scope."""
    return Regions(scope=where) if isinstance(where, str) else where


@frozen(kw_only=True)
class Figures(kit.Figures):
    """Which figures. They are your own unless `whose` says otherwise, and may have a `rank`."""

    whose: kit.Whose | Literal["chosen"] = "own"
    rank: tuple[Rank, ...] = ()

    @classmethod
    def spelt_out(cls, word: str) -> Mapping[str, Any]:
        return {"rank": word} if word in get_args(Rank) else kit.Figures.spelt_out(word)

    def __attrs_post_init__(self) -> None:
        if self.is_pointer and self.whose == "own":  # it need not be yours to be that one
            object.__setattr__(self, "whose", "any")

    def tests(self) -> Iterator[kit.Test[Any]]:
        yield from kit.Figures.tests(self)
        if self.rank:
            yield lambda game, source, figure: game.content(Follower)[figure.kind].rank in self.rank

    def names(self, rules: Rules) -> list[str]:
        return [RANKS[rank] for rank in self.rank]


OWN, ENEMY = Figures(), Figures(whose="enemy")


@frozen(kw_only=True)
class Count(kit.Count):
    """A number. It may also count `corruption`, by whose it is, and `magic`."""

    corruption: kit.Whose | None = None
    magic: bool = False

    def parts(self) -> Iterator[kit.Part]:
        yield from kit.Count.parts(self)
        if self.corruption:
            yield self._corruption
        if self.magic:
            yield lambda game, source, areas: sum([hooks.magic(game, area) for area in areas])

    def _corruption(self, game: Board, source: Source, areas: Sequence[str]) -> int:
        total = 0
        for area in areas:
            own = 0 if self.corruption == "any" else game.tokens(CORRUPTION, area, source.owner)
            total += own if self.corruption == "own" else game.tokens(CORRUPTION, area) - own
        return total

    @property
    def asks_numbers(self) -> bool:
        return self.magic or self.number is not None

    def nouns(self, rules: Rules) -> Iterator[Counted]:
        yield from kit.Count.nouns(self, rules)
        if self.corruption:
            noun = Noun.of(("enemy " if self.corruption == "enemy" else "") + "corruption")
            yield Counted(noun, local=True, yours=self.corruption == "own")
        if self.magic:
            yield Counted(
                Noun("magic symbol or Warpstone", "magic symbols or Warpstones"), local=True
            )


@frozen(kw_only=True)
class Condition(kit.Condition):
    """Something that must hold in a region.

    You may also have to `outnumber` `some` or `all` rivals who have figures there, have `killed` a
    figure in battle there this round or `corrupted` it, or have an `upgrade`.
    """

    outnumber: Literal["some", "all"] | None = None
    killed: bool = False
    corrupted: bool = False
    upgrade: Annotated[str, Ref("upgrade")] | None = None

    def tests(self) -> Iterator[kit.Test[str | None]]:
        yield from kit.Condition.tests(self)
        if self.outnumber:
            yield self._outnumbers
        if self.killed:
            yield kit.Happening(event="figure-killed", by="own", cause=("battle",)).count
        if self.corrupted:
            yield _has_corrupted
        if self.upgrade:
            yield self._has_upgrade

    def _outnumbers(self, game: Board, source: Source, area: str | None) -> bool:
        owners = [figure.owner for figure in game.figures(area)]
        own = owners.count(source.owner)
        ahead = [own > owners.count(s) for s in game.seats if s != source.owner and s in owners]
        return bool(own) and (any if self.outnumber == "some" else all)(ahead)

    def _has_upgrade(self, game: Board, source: Source, area: str | None) -> bool:
        owned = (Upgrade.kind, self.upgrade, source.owner)
        return any((card.kind, card.name, card.owner) == owned for card in game.cards(None))

    def clauses(self, rules: Rules) -> Iterator[str]:
        yield from kit.Condition.clauses(self, rules)
        if self.outnumber:
            yield f"you outnumber {'a' if self.outnumber == 'some' else 'every'} rival here"
        if self.killed:
            yield "you have killed a figure in battle here this round"
        if self.corrupted:
            yield "you have added corruption here this round"
        if self.upgrade:
            yield f"you have {rules.title(self.upgrade, Upgrade.kind)}"


def _has_corrupted(game: Board, source: Source, area: str | None) -> bool:
    return any(
        (event.owner, event.what) == (source.owner, CORRUPTION) and area in (None, event.area)
        for event in game.events(core.tokens_placed)
    )
