"""A stand-in Hunt after The Order of Vampire Hunters: its outline, with invented numbers."""

from meeplug import Manifest, Option, kit

from . import hooks
from .attacks import strike, within_reach
from .content import ActivationCard, DeckCard, EncounterCard, Equipment, Miniature
from .decks import deck_cards
from .den import Den, creatures_in, hunter_of, hunters_in, is_night, party
from .extractor import within_harpoon_reach
from .hunts import Hunt
from .objectives import Goal, check_objective
from .rounds import start_hunt
from .spawning import spawn_creature

manifest = Manifest(
    id="vampire-hunters",
    title="The Order of Vampire Hunters",
    version="0.3.0",
    description="A stand-in cooperative Hunt for 1-4 Hunters: the game's outline, our own numbers",
    options=[
        Option(
            "hunt",
            "chapel",
            "The Hunt: chapel, manor or catacombs; or by default the one that a pack adds",
            content="hunt",
            prefer_added=True,
        )
    ],
    data=["data/*.toml"],
    files=["phrases.toml"],
    state=Den,
    uses=[kit],
    renamed_effects={"either": "one-of"},
)

__all__ = [
    "ActivationCard",
    "DeckCard",
    "EncounterCard",
    "Equipment",
    "Goal",
    "Hunt",
    "Miniature",
    "check_objective",
    "creatures_in",
    "deck_cards",
    "hooks",
    "hunter_of",
    "hunters_in",
    "is_night",
    "manifest",
    "party",
    "spawn_creature",
    "start_hunt",
    "strike",
    "within_harpoon_reach",
    "within_reach",
]
