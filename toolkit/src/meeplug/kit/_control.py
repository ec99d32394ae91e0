"""Lasting effects that take over a figure or switch rules off, and marks that have effects."""

from collections.abc import Iterator

from attrs import fields, frozen

from meeplug import (
    Board,
    Card,
    Effect,
    Event,
    Figure,
    Game,
    MarkKind,
    Rules,
    Set,
    Step,
    Steps,
    ask,
    hookimpl,
    step,
    unknown,
)

from . import _phrasing
from ._base import AreaRule, lasting, misplaced, parts_of
from ._english import filled, joined, sentence, spaced
from ._lasting import Answers, unlooped
from ._pieces import Figures, Name, Whose, is_of
from ._vocabulary import Source, chooser, words

ENEMY = Figures(whose="enemy")


@step
def remember(game: Game, card: Card, figure: Figure | None) -> None:
    """A step that makes a card in play remember one figure, or none."""
    game.remember(card, *([figure.id] if figure else []))


@step
def note_control(game: Game, card: Card, figure: Figure, is_held: bool) -> None:
    """Add a figure to those that a card remembers, or take it from them."""
    others = [name for name in getattr(game.card(card), "memory", ()) if name != figure.id]
    game.remember(card, *others, *([figure.id] if is_held else []))


@hookimpl
def step_remarks(game: Board, step: Step) -> str | None:
    if step.function not in (remember, note_control) or not step.args[-1]:
        return None
    (card, figure), title = step.args[:2], game.rules.title
    whose = f"{title(figure.owner)}'s" if figure.owner not in (None, figure.kind) else "the"
    name = f"{whose} {game.entry(figure).title}".removeprefix(
        "the " if figure.owner is not None else ""
    )
    return f"{game.entry(card).title} singles out {name} in {title(figure.area)}."


def choose_to_remember(game: Board, card: Card, figures: list[Figure]) -> Step:
    """A step in which a card's player chooses one of these figures for it to remember."""
    prompt = f"{game.entry(card).title}: choose a figure."
    return ask.figure(game, chooser(game, card), prompt, figures, lambda one: remember(card, one))


@frozen(kw_only=True)
class ControlFigure(AreaRule):
    """Chooses a figure, which is yours while this card stays: for some `purposes`, or for all.

    One that was chosen here is its owner's again once it has left.
    """

    figures: Figures = ENEMY
    purposes: tuple[Name, ...] = ()

    def needs(self, rules: Rules) -> list[str]:
        return ["memory"]

    def resolve(self, game: Game, source: Card) -> Steps:
        found = self.where.figures_in(game, source, self.figures, "targeting")
        if self.figures.is_pointer:  # as it may be one of several, in a `for-figures`
            return [note_control(source, figure, True) for figure in found]
        return choose_to_remember(game, source, found)

    @hookimpl
    def controller(self, source: Card, game: Board, figure: Figure, purpose: str) -> Set | None:
        taken = figure.id in source.memory and (not self.purposes or purpose in self.purposes)
        return Set(source.owner) if taken and not self._is_apart(game, source, figure) else None

    def _is_apart(self, game: Board, source: Card, figure: Figure) -> bool:
        """Within another effect, "here" need not have been where the card lies."""
        beside = self.where.scope == "here" and self in game.entry(source).effects
        return beside and source.area not in (None, figure.area)

    @hookimpl
    def figure_moved(self, source: Card, game: Board, event: Event) -> Steps:
        figure, left = event.figure, self.where.scope == "here" and event.origin != event.area
        if figure and left and figure.id in source.memory:
            return note_control(source, figure, False)
        return None

    def describe(self, rules: Rules) -> str:
        who = _phrasing.objects(self.figures, rules, self.where, 1)
        is_all = self.purposes == fields(type(self)).purposes.default
        purposes = "" if is_all or not self.purposes else f" for {joined(self.purposes)}"
        stays = "it and this card stay here" if self.where.scope == "here" else "this card stays"
        if self.figures.is_pointer:
            return sentence(f"control {who}{purposes}, for as long as {stays}")
        return f"{sentence(f'choose {who}')} You control it{purposes}, for as long as {stays}."


@frozen(kw_only=True)
class SilenceCards(AreaRule):
    """Lasting: other cards that lie in some areas lose their text, but keep their numbers."""

    whose: Whose = "any"

    @hookimpl
    def suppress(self, source: Source, game: Board) -> list[str]:
        return [
            card.id
            for area in self.where.find(game, source)
            for card in game.cards(area)
            if card.id != source.id and is_of(self.whose, card.owner, source)
        ]

    def describe(self, rules: Rules) -> str:
        whose = {"own": "your other", "enemy": "enemy", "any": "other"}[self.whose]
        cards = spaced(whose, "cards that lie", self.where.describe(rules))
        return sentence(f"{cards} lose their text; their printed numbers and symbols still count")


@frozen(kw_only=True)
class Ignore(AreaRule):
    """Lasting: the effects, cards or figures `named` do not apply, or those of some `figures`.

    With `whose`, they fail only where they concern those players.
    """

    named: tuple[Name, ...] = ()
    figures: Figures | None = None
    whose: Whose = "any"

    def hookimpls(self) -> Answers:
        def suppress(source: Source, game: Board, seat: str | None) -> list[str]:
            if self.whose != "any" and (seat is None or not is_of(self.whose, seat, source)):
                return []
            if not self.figures:
                return list(self.named)
            figures = self.where.figures_in(game, source, self.figures)
            return [*self.named, *(figure.id for figure in figures)]

        yield "suppress", unlooped("suppress", suppress)

    def describe(self, rules: Rules) -> str:
        what = list(map(rules.title, self.named))
        if self.figures:
            what.append(f"the abilities of {_phrasing.objects(self.figures, rules, self.where)}")
        who, several = _phrasing.players(self.whose, rules)
        return sentence(filled("{who} <ignore> {what}", several, who=who, what=joined(what)))

    def problems(self, rules: Rules) -> Iterator[str]:
        effects = (part for entry in rules.entries() for part in parts_of(entry.effects))
        known = [*(part.id for part in effects if isinstance(part, Effect)), *rules.titles]
        yield from (
            unknown("effect or card", name, known) for name in self.named if name not in known
        )
        if not self.named and not self.figures:
            yield "it ignores nothing; give it named or figures"


@frozen(kw_only=True)
class Status(MarkKind):
    """How a mark is named and drawn. Its lasting `effects` act on each figure that bears it."""

    def describe(self, rules: Rules) -> str:
        return MarkKind.describe(self, rules).replace(words(rules).this_figure[1:], "his figure")

    def check(self, rules: Rules) -> Iterator[str]:
        yield from lasting(self.effects)
        yield from misplaced(rules, self.effects, "here", "this", "you", "ground", "bearer", "stay")
