"""The Hunt's words for card text, and the rules that the kit's effects obey here."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import ClassVar

from attrs import frozen

from meeplug import Board, Effect, Figure, Game, Rules, Steps, kit
from meeplug.kit import Phrase

from .acting import ACTIONS, MENU
from .den import ASLEEP, UNEXPLORED, area_of, hunter_of
from .moving import MOVES
from .pathfinding import paths
from .spawning import spawn_creature
from .terms import Figures

_PHRASES = (
    Phrase("health", "{who} <have> {n}", "Health"),
    Phrase("speed", "{who} <have> {n}", "speed"),
    Phrase("reach", "{who} <have> {n}", "reach"),
    Phrase("attack-dice", "{who} <roll> {n}", "attack die|attack dice"),
    Phrase("actions-per-turn", "{who} {where} <start> each Turn with {n}", "Action|Actions"),
    Phrase("move-limit", "{who} may make {n} each Turn", "Move|Moves"),
    Phrase("fears-daylight", "{who} <fear> Daylight", other="{who} <ignore> Daylight"),
    Phrase(
        "must-be-cleared",
        "{who} must be slain to clear the Den",
        other="{who} need not be slain to clear the Den",
    ),
    Phrase("sleeps", "{who} can be asleep", other="{who} never <sleep>"),
    Phrase("legal-targets", "{who} can {adverb} attack {list}"),
    Phrase("harpoon-targets", "{who} can {adverb} harpoon {list}"),
    Phrase("victims", "{who} {adverb} <attack> {list}"),
    Phrase(
        "attack-made",
        "{who} <attack> {figure} {where}",
        "hit|hits",
        other="{figure} <be> attacked {where}",
    ),
    Phrase(
        "creature-slain",
        "{who} <slay> {figure} {where}",
        other="{figure} <be> slain {where}",
        figure="creature",
        causes={
            "attack": "with an attack",
            "harpoon": "with the harpoon",
            "sunlight": "by Daylight",
        },
        stoppable=True,
    ),
    Phrase("hunter-turned", "{figure} <turn> {where}", figure="Hunter", stoppable=True),
    Phrase("creature-woke", "{figure} <wake> {where}", figure="creature"),
    Phrase("creature-slept", "{figure} <fall> asleep {where}", figure="creature"),
    Phrase("harpoon-fired", "{who} <harpoon> {figure} {where}", figure="creature"),
    Phrase("hazard-entered", "{who} <enter> a hazard {where}"),
    Phrase("area-searched", "{who} <search> {where}"),
    Phrase("item-used", "{who} <use> up an item"),
    Phrase("door-opened", "{who} <open> a door {to}"),
    Phrase("window-opened", "{who} <open> a window {where}"),
    Phrase("room-explored", "a room <be> explored {where}"),
    Phrase("miniature-missing", "no miniature <be> left to place {where}"),
    Phrase("night-fell", "Night <fall>"),
    Phrase("round-ending", "the Round <end>"),
)
# The numbers and lists that are asked only of Hunters (True), or only of creatures.
_ASKED_OF = dict.fromkeys(("reach", "move-limit", "legal-targets", "harpoon-targets"), True)
_ASKED_OF |= dict.fromkeys(("fears-daylight", "must-be-cleared", "victims", "sleeps"), False)


@frozen(kw_only=True)
class Vocabulary(kit.Vocabulary):
    area, round, turn, wound = "Area", "Round", "Turn", "Wound"
    player, rival, this_figure = "Hunter", "other Hunter", "this creature"
    counters: ClassVar = {ACTIONS: "Action|Actions", MOVES: "Move|Moves", "kills": "kill|kills"}
    phrases = _PHRASES
    phases: ClassVar = {
        "hunters": "the Hunters' Turns",
        "hunters.turn": "each Turn",
        "hunters.activation": "each reply of the creatures",
        "round-end": "the end of the Round",
    }
    actions: ClassVar = {
        "move": "Move",
        "open": "open a door or window",
        "use": "use an item",
        "perform": "perform a special Action",
        "end": "end the Turn",
    }
    pieces = True
    lacks = ("take-figures",)
    keeps = (ASLEEP, UNEXPLORED)

    def here(self, game: Board, source: kit.Source) -> str | None:
        return area_of(game, source) if source.owner else None

    def piece(self, game: Board, seat: str | None) -> Figure | None:
        return hunter_of(game, seat)

    def neighbours(self, game: Board, area: str, seat: str | None) -> Sequence[str]:
        return paths(game, seat)[area]

    def moment(self, rules: Rules, phase: str, moment: str) -> tuple[str, str] | None:
        ends = {"round": ("phase_started", "round-end"), "turn": ("phase_ended", "hunters.turn")}
        return ends[phase] if moment == "end" else (f"{phase}_started", "")

    def moves_made(self, game: Board, figure: Figure) -> int:
        if figure.owner is None:
            return kit.Vocabulary.moves_made(self, game, figure)
        return game.count(figure.owner, MOVES)

    def note_move(self, game: Game, figure: Figure) -> None:
        if figure.owner is not None:
            game.set_count(figure.owner, MOVES, game.count(figure.owner, MOVES) + 1)

    def place(self, game: Game, source: kit.Source, kind: str, area: str) -> Steps:
        return spawn_creature(kind, area)

    def problems(self, rules: Rules, effect: Effect) -> Iterator[str]:
        figures = getattr(effect, "figures", None)
        if isinstance(figures, kit.Figures) and figures.whose != "any":
            yield 'say which figures: "you", "this", "hunters", "creatures" or a kind'
        elif isinstance(figures, Figures):
            of_hunters = _ASKED_OF.get(getattr(effect, "name", ""))
            if of_hunters is not None and figures.may_be(rules, not of_hunters):
                yield f"only {'Hunters' if of_hunters else 'creatures'} have it; narrow `figures`"
            if isinstance(effect, kit.LoseFigures) and figures.may_be(rules, True):
                yield "a Hunter leaves the Den only by turning; narrow `figures`"
        if isinstance(effect, kit.PlaceFigures) and rules.content("figure")[effect.figure].owner:
            yield f"'{effect.figure}' is no creature"


class Perform(kit.GrantedAction):
    text = "perform {ability}[ in {area}]"
    menu = MENU
    pays = ACTIONS


@frozen(kw_only=True)
class Either(kit.OneOf):
    """Another name for `one-of`."""
