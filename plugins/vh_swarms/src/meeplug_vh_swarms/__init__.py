"""Swarms, an expansion of The Order of Vampire Hunters: Mist, Bats and Rats for any Hunt."""

from meeplug import Manifest, Option

from . import hooks
from .enshroud import Enshroud
from .follow import Follow
from .mist import Evaporate, Intangible
from .nature import AlwaysAwake, IgnoresDaylight, Insubstantial
from .overrun import Overrun
from .surround import Surround

manifest = Manifest(
    id="vh-swarms",
    title="Swarms",
    version="0.3.0",
    game="vampire-hunters",
    description="Mist, Bats and Rats for any Hunt: official rules, stand-in cards and stats",
    options=[
        Option("swarm-encounters", 3, "How many Swarm Encounter cards are swapped in", most=6),
        Option("swarm-activations", 3, "How many Swarm Activation cards are swapped in", most=6),
    ],
    data=["data/*.toml"],
)

__all__ = [
    "AlwaysAwake",
    "Enshroud",
    "Evaporate",
    "Follow",
    "IgnoresDaylight",
    "Insubstantial",
    "Intangible",
    "Overrun",
    "Surround",
    "hooks",
    "manifest",
]
