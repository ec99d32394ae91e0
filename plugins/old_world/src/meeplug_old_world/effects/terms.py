"""The parts that effects share: which regions, which figures, how many, and on what condition."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Annotated, Literal, TypeAlias

from attrs import frozen

from meeplug import Board, Card, Figure, Ref, Rules
from meeplug import hooks as core

from .. import hooks
from ..content import CORRUPTION, Follower, Rank, Region, Upgrade
from ..queries.powers import by_threat
from ..world import KILLED, Purpose

Source: TypeAlias = Card | Figure
RegionId: TypeAlias = Annotated[str, Ref("area")]
TokenId: TypeAlias = Annotated[str, Ref("token")]
FigureId: TypeAlias = Annotated[str, Ref("figure")]
Scope: TypeAlias = Literal["here", "anywhere", "elsewhere", "nearby"]
Whose: TypeAlias = Literal["own", "enemy", "any"]
_RANKS = {"cultist": "Cultist", "warrior": "Warrior", "daemon": "Greater Daemon"}


def chooser(game: Board, source: Source) -> str:
    """Who makes an effect's choices: its owner, or for an Old World card the lowest Threat."""
    return source.owner or by_threat(game, game.seats)[-1]


def joined(words: Iterable[str], last: str = "and") -> str:
    *rest, final = list(words) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def _plural(noun: str) -> str:
    head, of, rest = noun.partition(" of ")
    return f"{head}{'es' if head.endswith(('s', 'o')) else 's'}{of}{rest}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun if count == 1 else _plural(noun)}"


def a(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def is_of(whose: Whose, side: str | None, source: Source) -> bool:
    return whose == "any" or (side == source.owner) == (whose == "own")


@frozen(kw_only=True)
class Regions:
    """Which regions: those in `scope` that meet every condition given.

    `token` asks for any one of those kinds, and `figure` for one of that kind.
    """

    scope: Scope = "anywhere"
    named: tuple[RegionId, ...] = ()
    but: tuple[RegionId, ...] = ()
    next_to: RegionId | None = None
    populous: bool | None = None
    token: tuple[TokenId, ...] = ()
    figure: FigureId | None = None

    def include(self, game: Board, source: Source, area: str) -> bool:
        """Whether a region is one of these."""
        if self.scope == "here":
            if area != source.area:
                return False
        elif self.scope != "anywhere" and not self._around(game, source, area):
            return False
        if (self.named and area not in self.named) or area in self.but:
            return False
        if self.token and not _has_any(game, self.token, area):
            return False
        if self.figure and all(figure.kind != self.figure for figure in game.figures(area)):
            return False
        if self.next_to and area not in core.neighbours(game, self.next_to, source.owner):
            return False
        return self.populous is None or self.populous == game.content(Region)[area].populous

    def _around(self, game: Board, source: Source, area: str) -> bool:
        if self.scope == "elsewhere":
            return area != source.area
        return source.area is not None and area in core.neighbours(game, source.area, source.owner)

    def find(self, game: Board, source: Source) -> list[str]:
        """These regions, in order."""
        if self.scope == "here" and source.area:
            return [source.area] if self.include(game, source, source.area) else []
        if self is ANYWHERE:
            return list(game.areas)
        return [area for area in game.areas if self.include(game, source, area)]

    def describe(self, rules: Rules, lead: str = "in", article: str = "any") -> str:
        """A phrase such as "in any Populous region", or just "here"."""
        needs = [f"{joined(map(rules.title, self.token), 'or')} token"] * bool(self.token)
        needs += [rules.title(self.figure or "")] * bool(self.figure)
        having = f" with {joined(map(a, needs))}" * bool(needs)
        kind = {True: "Populous ", False: "non-Populous ", None: ""}[self.populous]
        if self.scope == "here":
            return f"here, if it is a {kind}region{having}" if kind or having else "here"
        if self.named and article in ("any", "each"):
            return f"{lead} {joined(map(rules.title, self.named))}{having}".strip()
        kind = {"elsewhere": "other ", "nearby": "neighbouring "}.get(self.scope, "") + kind
        several = article[0].isdigit() and article != "1"
        phrase = f"{lead} {article} {kind}region{'s' * several}{having}"
        phrase += f" among {joined(map(rules.title, self.named))}" * bool(self.named)
        phrase += f" next to {rules.title(self.next_to or '')}" * bool(self.next_to)
        return (phrase + f" but {joined(map(rules.title, self.but))}" * bool(self.but)).strip()


HERE, ANYWHERE = Regions(scope="here"), Regions()
Where: TypeAlias = Scope | Regions


def regions(where: Where) -> Regions:
    """A `where` as `Regions`. As a converter, it lets a data file give just the scope."""
    found = Regions(scope=where) if isinstance(where, str) else where
    return ANYWHERE if found == ANYWHERE else found


@frozen(kw_only=True)
class Figures:
    """Which figures: `whose` they are, and their `rank` or `kind` if given."""

    whose: Whose = "own"
    rank: tuple[Rank, ...] = ()
    kind: tuple[FigureId, ...] = ()

    def include(
        self, game: Board, source: Source, figure: Figure, purpose: Purpose | None = None
    ) -> bool:
        """Whether a figure is one of these: by its owner, or by its controller for a purpose."""
        if self.kind and figure.kind not in self.kind:
            return False
        if self.rank and game.content(Follower)[figure.kind].rank not in self.rank:
            return False
        side = core.controller(game, figure, purpose) if purpose else figure.owner
        return is_of(self.whose, side, source)

    def find(
        self, game: Board, source: Source, areas: Iterable[str], purpose: Purpose | None = None
    ) -> list[Figure]:
        """The living ones in these regions."""
        return [
            figure
            for area in areas
            for figure in game.figures(area)
            if KILLED not in figure.marks and self.include(game, source, figure, purpose)
        ]

    def noun(self, rules: Rules, several: bool = False) -> str:
        """Such as "Cultist or Warrior"."""
        names = [*map(rules.title, self.kind)] or [_RANKS[rank] for rank in self.rank] or ["figure"]
        return joined(map(_plural, names) if several else names, "or")

    def describe(self, rules: Rules, several: bool = False) -> str:
        """Such as "enemy Cultist", or "figure of yours"."""
        noun = self.noun(rules, several)
        if self.kind and self.whose == "own":  # the name of a kind says whose it is
            return noun
        return {"own": f"{noun} of yours", "enemy": f"enemy {noun}", "any": noun}[self.whose]


OWN, ENEMY = Figures(), Figures(whose="enemy")


@frozen(kw_only=True)
class Count:
    """A number in a region: the sum of all that is named.

    `tokens` are Old World tokens; `corruption` says whose; `held` counts the figures on this card.
    """

    tokens: tuple[TokenId, ...] = ()
    corruption: Whose | None = None
    figures: Figures | None = None
    magic: bool = False
    held: bool = False

    def of(self, game: Board, source: Source, area: str | None) -> int:
        """The number in a region, or on the whole map."""
        total = len(game.held(source.id)) if self.held else 0
        for place in game.areas if area is None else (area,):
            for token in self.tokens:
                total += game.tokens(token, place)
            if self.corruption:
                own = (
                    0 if self.corruption == "any" else game.tokens(CORRUPTION, place, source.owner)
                )
                total += own if self.corruption == "own" else game.tokens(CORRUPTION, place) - own
            if self.figures:
                total += len(self.figures.find(game, source, (place,)))
            if self.magic:
                total += hooks.magic(game, place)
        return total

    def describe(self, rules: Rules, several: bool = False) -> str:
        """Such as "Noble token or Hero token"."""
        s = "s" * several
        names = [f"{rules.title(token)} token{s}" for token in self.tokens]
        if self.corruption:
            words = {"own": "corruption of yours", "enemy": "enemy corruption", "any": "corruption"}
            names.append(words[self.corruption])
        names += [self.figures.describe(rules, several)] if self.figures else []
        names += [f"magic symbol{s} or Warpstone"] * self.magic
        names += [f"figure{s} on this card"] * self.held
        return joined(names, "or")


@frozen(kw_only=True)
class Condition:
    """Something that must hold in a region. All that is given must hold.

    `count` must come to `at_least`. You `outnumber` `some` or `all` rivals who have figures there.
    This round you have `killed` a figure in battle there, or `corrupted` it. You have an `upgrade`.
    """

    count: Count | None = None
    at_least: int = 1
    outnumber: Literal["some", "all"] | None = None
    killed: bool = False
    corrupted: bool = False
    upgrade: Annotated[str, Ref("upgrade")] | None = None

    def holds(self, game: Board, source: Source, area: str | None) -> bool:
        """Whether it holds in a region, or with None on the whole map."""
        if self.count and self.count.of(game, source, area) < self.at_least:
            return False
        if self.outnumber:
            owners = [figure.owner for figure in game.figures(area)]
            own = owners.count(source.owner)
            ahead = [own > owners.count(s) for s in game.seats if s != source.owner and s in owners]
            if not own or not (any if self.outnumber == "some" else all)(ahead):
                return False
        if self.killed and not any(
            (event.seat, event.cause) == (source.owner, "battle") and area in (None, event.area)
            for event in game.events(hooks.figure_killed)
        ):
            return False
        if self.corrupted and not any(
            (event.owner, event.what) == (source.owner, CORRUPTION) and area in (None, event.area)
            for event in game.events(core.tokens_placed)
        ):
            return False
        owned = (Upgrade.kind, self.upgrade, source.owner)
        return not self.upgrade or any((c.kind, c.name, c.owner) == owned for c in game.cards(None))

    def describe(self, rules: Rules, here: bool = False) -> str:
        """A clause, such as "you have killed a figure in battle there this round"."""
        place = "here" if here else "there"
        parts = []
        if self.count:
            things = self.count.describe(rules, self.at_least != 1)
            parts.append(
                f"{'this' if here else 'that'} region has at least {self.at_least} {things}"
            )
        if self.outnumber:
            parts.append(
                f"you outnumber {'a' if self.outnumber == 'some' else 'every'} rival {place}"
            )
        parts += [f"you have killed a figure in battle {place} this round"] * self.killed
        parts += [f"you have added corruption {place} this round"] * self.corrupted
        parts += [f"you have {rules.title(self.upgrade or '', Upgrade.kind)}"] * bool(self.upgrade)
        return joined(parts)


def _has_any(game: Board, tokens: tuple[str, ...], area: str) -> bool:
    for token in tokens:  # noqa: SIM110 - a generator would double the cost, and this is asked often
        if game.tokens(token, area):
            return True
    return False
