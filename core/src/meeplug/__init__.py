"""Board games whose expansions are plugins."""

import typing

from . import _toolkit, ask, hooks
from ._engine.actions import Action, ActionType, Field
from ._engine.areas import map_problems
from ._engine.chains import proceed
from ._engine.interruptions import Interruption
from ._engine.menus import Decision
from ._engine.phases import abandon_round, continue_phase, resolve, run_phase
from ._explain import Cause, Explanation, LogLine, Offer, Part, Prompt
from ._game import Game
from ._hooks.answers import (
    Add,
    Adjustment,
    Answer,
    AtLeast,
    AtMost,
    Cost,
    Except,
    Instead,
    Multiply,
    Refusal,
    Set,
    Transform,
)
from ._hooks.board import Board
from ._hooks.dispatch import HookCall
from ._hooks.spec import hookimpl, hookspec
from ._load import Installed, installed, load, manifest_for
from ._model.chance import Random
from ._model.content import (
    AreaId,
    AreaKind,
    Between,
    CardKind,
    Content,
    CounterKind,
    Effect,
    FigureKind,
    MarkKind,
    PileKind,
    Provenance,
    Ref,
    SeatId,
    SeatKind,
    Term,
    TokenKind,
)
from ._model.contributions import Bot, Face, Gauge, Phase, ScenarioPath
from ._model.errors import (
    DiceError,
    MeeplugError,
    PackError,
    PluginError,
    QuestionError,
    SaveError,
    ScenarioError,
    SelectionError,
)
from ._model.names import near_miss, slug, unknown
from ._model.pieces import Area, Card, Event, Figure, Hidden, Result
from ._model.steps import Step, Steps, step
from ._packs.pack import Pack
from ._plugins.manifest import VERSION, Manifest, Option
from ._refusals import IllegalActionError
from ._rules import HookSignature, Rules
from .saves import dumps, loads

__version__ = VERSION
__path__ = _toolkit.with_toolkit(list(__path__))
__all__ = [
    "Action",
    "ActionType",
    "Add",
    "Adjustment",
    "Answer",
    "Area",
    "AreaId",
    "AreaKind",
    "AtLeast",
    "AtMost",
    "Between",
    "Board",
    "Bot",
    "Card",
    "CardKind",
    "Cause",
    "Content",
    "Cost",
    "CounterKind",
    "Decision",
    "DiceError",
    "Effect",
    "Event",
    "Except",
    "Explanation",
    "Face",
    "Field",
    "Figure",
    "FigureKind",
    "Game",
    "Gauge",
    "Hidden",
    "HookCall",
    "HookSignature",
    "IllegalActionError",
    "Installed",
    "Instead",
    "Interruption",
    "LogLine",
    "Manifest",
    "MarkKind",
    "MeeplugError",
    "Multiply",
    "Offer",
    "Option",
    "Pack",
    "PackError",
    "Part",
    "Phase",
    "PileKind",
    "PluginError",
    "Prompt",
    "Provenance",
    "QuestionError",
    "Random",
    "Ref",
    "Refusal",
    "Result",
    "Rules",
    "SaveError",
    "ScenarioError",
    "ScenarioPath",
    "SeatId",
    "SeatKind",
    "SelectionError",
    "Set",
    "Step",
    "Steps",
    "Term",
    "TokenKind",
    "Transform",
    "abandon_round",
    "ask",
    "continue_phase",
    "dumps",
    "hookimpl",
    "hooks",
    "hookspec",
    "installed",
    "load",
    "loads",
    "manifest_for",
    "map_problems",
    "near_miss",
    "proceed",
    "resolve",
    "run_phase",
    "slug",
    "step",
    "unknown",
]

if not typing.TYPE_CHECKING:  # a type checker should still refuse an unknown name

    def __getattr__(name: str) -> object:
        """`meeplug.scenarios` and the toolkit's other packages are imported when first named."""
        if name.isidentifier() and (package := _toolkit.toolkit(name)):
            return package
        raise AttributeError(f"module 'meeplug' has no attribute {name!r}")
