"""Low Tide: go out for shells while everyone secretly pulls at the sea."""

from meeplug import Manifest, Option

from .beach import Shore, Tide
from .sea import footing, shells_gathered

__all__ = ["Shore", "Tide", "footing", "shells_gathered"]

manifest = Manifest(
    id="low-tide",
    title="Low Tide",
    version="0.1.0",
    description="Go out for shells while everyone secretly pulls at the sea.",
    options=[Option("rounds", 6, "How many tides a game lasts", least=1, most=20)],
    data=["beach.toml"],
)
