"""Chaos in the Old World, unofficially. The names here are what an expansion may build on."""

from meeplug import Manifest, Option, kit
from meeplug.kit import chooser, discard_cards, one_off, told

from . import hooks
from .battle import assign_hits, kill
from .content import (
    ChaosCard,
    Dial,
    Discount,
    Follower,
    OldWorldCard,
    OldWorldToken,
    OnceARound,
    Power,
    Region,
    Upgrade,
)
from .corruption import add_corruption
from .dials import earn_counter
from .effects.base import RegionEffect
from .effects.counters import DialCondition
from .effects.terms import Condition, Count, Figures, Regions
from .heroes import strike
from .playing import clear_card, play_card
from .queries.end import Ending
from .queries.powers import by_threat
from .world import World, commanded, follower, is_ruined

manifest = Manifest(
    id="old-world",
    title="Chaos in the Old World",
    version="0.3.0",
    description="Ruinous Powers vie to dominate and corrupt nine regions. For 3 or more players.",
    options=[
        Option("lone-figure-anywhere", False, "Your only figure on the map may go to any region."),
        Option("free-summons-anywhere", False, "A dial's free summons ignore reach."),
        Option("may-waste-hits", False, "Hits may be left unused while a kill is affordable."),
    ],
    data=["data/*.toml"],
    files=["phrases.toml"],
    state=World,
    uses=[kit],
    renamed_effects={
        "adjust-figures": "adjust",
        "adjust-powers": "adjust",
        "adjust-presence": "adjust",
        "adjust-regions": "adjust",
        "in-regions": "in-areas",
    },
)

__all__ = [
    "ChaosCard",
    "Condition",
    "Count",
    "Dial",
    "DialCondition",
    "Discount",
    "Ending",
    "Figures",
    "Follower",
    "OldWorldCard",
    "OldWorldToken",
    "OnceARound",
    "Power",
    "Region",
    "RegionEffect",
    "Regions",
    "Upgrade",
    "add_corruption",
    "assign_hits",
    "by_threat",
    "chooser",
    "clear_card",
    "commanded",
    "discard_cards",
    "earn_counter",
    "follower",
    "hooks",
    "is_ruined",
    "kill",
    "manifest",
    "one_off",
    "play_card",
    "strike",
    "told",
]
