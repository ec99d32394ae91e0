"""A stand-in Hunt after The Order of Vampire Hunters: its outline, with invented numbers."""

from meeplug import Manifest, Option, kit

from . import hooks
from .attacks import within_reach
from .content import ActivationCard, DeckCard, EncounterCard, Equipment, Miniature
from .decks import deck_cards
from .den import Den, creatures_in, hunter_of, hunters_in, is_night
from .extractor import within_harpoon_reach
from .hooks import (
    actions_per_turn,
    area_searched,
    attack_dice,
    attack_made,
    creature_slain,
    creature_slept,
    creature_woke,
    door_opened,
    fears_daylight,
    goals,
    harpoon_fired,
    harpoon_targets,
    hazard_entered,
    hazards,
    health,
    hunter_turned,
    item_used,
    legal_targets,
    miniature_missing,
    must_be_cleared,
    night_fell,
    reach,
    room_explored,
    round_ending,
    sleeps,
    speed,
    substitute,
    victims,
    window_opened,
)
from .hunts import Hunt
from .objectives import Goal, check_objective
from .rounds import start_hunt
from .spawning import spawn_creature

manifest = Manifest(
    id="vampire-hunters",
    title="The Order of Vampire Hunters",
    version="0.2.0",
    description="A stand-in cooperative Hunt for 1-4 Hunters: the game's outline, our own numbers",
    options=[Option("hunt", "chapel", "The Hunt: chapel, manor or catacombs", content="hunt")],
    data=["data/*.toml"],
    state=Den,
    uses=[kit],
)

# The hooks belong in `hooks`. They are also here, as programs import them from here.
__all__ = [
    "ActivationCard",
    "DeckCard",
    "EncounterCard",
    "Equipment",
    "Goal",
    "Hunt",
    "Miniature",
    "actions_per_turn",
    "area_searched",
    "attack_dice",
    "attack_made",
    "check_objective",
    "creature_slain",
    "creature_slept",
    "creature_woke",
    "creatures_in",
    "deck_cards",
    "door_opened",
    "fears_daylight",
    "goals",
    "harpoon_fired",
    "harpoon_targets",
    "hazard_entered",
    "hazards",
    "health",
    "hooks",
    "hunter_of",
    "hunter_turned",
    "hunters_in",
    "is_night",
    "item_used",
    "legal_targets",
    "manifest",
    "miniature_missing",
    "must_be_cleared",
    "night_fell",
    "reach",
    "room_explored",
    "round_ending",
    "sleeps",
    "spawn_creature",
    "speed",
    "start_hunt",
    "substitute",
    "victims",
    "window_opened",
    "within_harpoon_reach",
    "within_reach",
]
