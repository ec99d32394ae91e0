"""Board games whose expansions are plugins."""

from . import ask, hooks
from ._kernel.actions import Action, ActionType, Field
from ._kernel.answers import (
    Add,
    Adjustment,
    Answer,
    AtLeast,
    AtMost,
    Cost,
    Except,
    Explanation,
    Instead,
    Refusal,
    Set,
)
from ._kernel.chance import Random
from ._kernel.content import (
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
    SeatKind,
    TokenKind,
)
from ._kernel.discovery import Installed, installed
from ._kernel.dispatch import HookCall
from ._kernel.errors import (
    DiceError,
    IllegalActionError,
    MeeplugError,
    PackError,
    PluginError,
    QuestionError,
    SaveError,
    ScenarioError,
    SelectionError,
)
from ._kernel.game import Game
from ._kernel.loop import Decision
from ._kernel.manifest import Manifest, Option
from ._kernel.markers import hookimpl, hookspec
from ._kernel.names import slug, unknown
from ._kernel.phases import Phase, resolve, run_phase
from ._kernel.pieces import Area, Card, Event, Figure, Result
from ._kernel.proceeding import proceed
from ._kernel.rules import Rules, map_problems
from ._kernel.steps import Step, Steps, step
from ._kernel.story import LogLine
from ._kernel.view import Gauge
from ._load import load
from .bots import Bot
from .packs import Pack
from .saves import dumps, loads
from .scenarios import ScenarioPath

__all__ = [
    "Action",
    "ActionType",
    "Add",
    "Adjustment",
    "Answer",
    "Area",
    "AreaKind",
    "AtLeast",
    "AtMost",
    "Between",
    "Bot",
    "Card",
    "CardKind",
    "Content",
    "Cost",
    "CounterKind",
    "Decision",
    "DiceError",
    "Effect",
    "Event",
    "Except",
    "Explanation",
    "Field",
    "Figure",
    "FigureKind",
    "Game",
    "Gauge",
    "HookCall",
    "IllegalActionError",
    "Installed",
    "Instead",
    "LogLine",
    "Manifest",
    "MarkKind",
    "MeeplugError",
    "Option",
    "Pack",
    "PackError",
    "Phase",
    "PileKind",
    "PluginError",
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
    "SeatKind",
    "SelectionError",
    "Set",
    "Step",
    "Steps",
    "TokenKind",
    "ask",
    "dumps",
    "hookimpl",
    "hooks",
    "hookspec",
    "installed",
    "load",
    "loads",
    "map_problems",
    "proceed",
    "resolve",
    "run_phase",
    "slug",
    "step",
    "unknown",
]
