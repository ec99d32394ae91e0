"""Market Town: two guilds bid for plots, lay them out, and build up their decks."""

from meeplug import Manifest, kit

from .building import Town

manifest = Manifest(
    id="market-town",
    title="Market Town",
    version="0.1.0",
    description="Two guilds bid in secret for plots, grow a town, and trade for renown.",
    requires=["meeplug>=0.2"],
    data=["town.toml"],
    state=Town,
    uses=[kit],
)
