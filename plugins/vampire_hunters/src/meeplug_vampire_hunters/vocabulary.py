"""The Hunt's words for card text, and the rules that the kit's effects obey here."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import ClassVar

from attrs import frozen

from meeplug import Board, Card, Effect, Event, Figure, Game, Rules, Step, Steps, kit

from .acting import ACTIONS, MENU
from .attacks import strike
from .clock import advance_after_all
from .content import Miniature
from .decks import DECKS, in_order, note_taken
from .den import ASLEEP, UNEXPLORED, area_of, hunter_of
from .moving import MOVES, can_enter
from .pathfinding import paths
from .sleep import wake_after_all
from .spawning import spawn_creature
from .terms import Figures
from .wounds import slay

# The numbers, lists and effects that are only for Hunters (True), or only for creatures.
_ONLY_FOR = dict.fromkeys(("reach", "move-limit", "legal-targets", "harpoon-targets"), True)
_ONLY_FOR |= dict.fromkeys(("harpoon-reach", "is-stopped", "searches-in-peace"), True)
_ONLY_FOR |= dict.fromkeys(
    ("fears-daylight", "must-be-cleared", "victims", "sleeps", "quarry", "passes-doors"), False
)
_ONLY_FOR |= dict.fromkeys(("activates", "wake", "put-to-sleep", "destroy"), False)


@frozen(kw_only=True)
class Vocabulary(kit.Vocabulary):
    area, round, turn, wound = "Area", "Round", "Turn", "Wound"
    player, rival, this_figure = "Hunter", "other Hunter", "this creature"
    counters: ClassVar = {
        ACTIONS: "Action|Actions",
        MOVES: "Move made|Moves made",
        "kills": "kill|kills",
    }
    cards: ClassVar = {
        "equipment": "item",
        "encounter-card": "Encounter card",
        "activation-card": "Activation card",
    }
    phrases = kit.Phrase.read(Path(__file__).with_name("phrases.toml"))
    phases: ClassVar = {
        "hunters": "the Hunters' Turns",
        "hunters.turn": "each Turn",
        "hunters.activation": "each Activation",
        "round-end": "the end of the Round",
        "round-end.clock": "the clock's advance",
    }
    actions: ClassVar = {
        "move": "Move",
        "open": "open a door or window",
        "open-door": "open a door",
        "open-window": "open a window",
        "use": "use an item",
        "perform": "perform a special Action",
        "end": "end the Turn",
    }
    pieces = True
    endings = ("figure-removed", "creature-slain", "hunter-turned", "ally-slain")
    redoes = ("attack_made", "creature_woke", "clock_advanced")
    lacks = (
        *(
            "take-figures",
            "control-figure",
            "score-held-tokens",
            "draw-cards",
            "discard-cards",
            "take-cards",
            "recover-cards",
            "corruption-contribution",
        ),
        *("figure-given", "card-given", "cards-drawn", "deck-arranged", "weapon-dice"),
        "actions-deferred",
    )
    keeps = (ASLEEP, UNEXPLORED, "hunt", "activation-card", "round-end.clock", "round-end.check")

    def here(self, game: Board, source: kit.Source) -> str | None:
        return area_of(game, source) if source.owner else None

    def piece(self, game: Board, seat: str | None) -> Figure | None:
        return hunter_of(game, seat)

    def neighbours(self, game: Board, area: str, seat: str | None) -> Sequence[str]:
        return paths(game, seat)[area]

    def moment(self, rules: Rules, phase: str, moment: str) -> tuple[str, str] | None:
        ends = {"round": ("phase_started", "round-end"), "turn": ("phase_ended", "hunters.turn")}
        return ends[phase] if moment == "end" else (f"{phase}_started", "")

    def may_enter(self, game: Board, piece: kit.Source, area: str) -> bool:
        return not isinstance(piece, Figure) or can_enter(game, piece, area)

    def counts_card_moves(self, figure: Figure) -> bool:
        return figure.kind != figure.owner  # a Hunter's Moves are Actions

    def moves_made(self, game: Board, figure: Figure) -> int:
        if figure.kind != figure.owner:
            return kit.Vocabulary.moves_made(self, game, figure)
        return game.count(figure.kind, MOVES)

    def note_move(self, game: Game, figure: Figure) -> None:
        if figure.kind == figure.owner:
            game.set_count(figure.kind, MOVES, game.count(figure.kind, MOVES) + 1)

    def upcoming(self, game: Board, pile: str, seat: str | None) -> Sequence[Card]:
        return in_order(game, pile) if pile in DECKS else game.pile(pile, seat)

    def note_put_back(self, game: Game, card: Card, pile: str, top: bool) -> None:
        if pile in DECKS:
            note_taken(game, card, pile, is_buried=not top)

    def place(self, game: Game, source: kit.Source, kind: str, area: str) -> Steps:
        if not game.content(Miniature)[kind].ally:
            return spawn_creature(kind, area)
        game.place(kind, area, by=source.owner, cause=source.name, owner=kit.chooser(game, source))
        return None

    def redo(self, event: Event) -> list[Step]:
        if event.name == "clock_advanced":
            return [advance_after_all()]
        if event.figure and event.name == "creature_woke":
            return [wake_after_all(event.figure, event.cause)]
        if event.figure and event.name in ("creature_slain", "hunter_turned"):
            return [slay(event.figure, event.seat, event.cause)]
        return [strike(event.actor, event.figure)] if event.actor and event.figure else []

    def problems(self, rules: Rules, effect: Effect) -> Iterator[str]:
        figures = getattr(effect, "figures", None)
        if isinstance(figures, kit.Figures) and figures.whose != "any":
            yield 'say which figures: "you", "this", "hunters", "creatures" or a kind'
        elif isinstance(figures, Figures):
            of_hunters = _ONLY_FOR.get(getattr(effect, "name", effect.id))
            known = figures.which not in ("that", "doer")
            if known and of_hunters is not None and figures.may_be(rules, not of_hunters):
                yield f"it is only for {'Hunters' if of_hunters else 'creatures'}; narrow `figures`"
            if isinstance(effect, kit.LoseFigures) and figures.may_be(rules, True):
                yield "a Hunter leaves the Den only by turning; narrow `figures`"
        if isinstance(effect, kit.PlaceFigures) and rules.content("figure")[effect.figure].owner:
            yield f"'{effect.figure}' is no creature"


class Perform(kit.GrantedAction):
    text = "perform {ability}[ in {area}]"
    menu = MENU
    pays = ACTIONS
