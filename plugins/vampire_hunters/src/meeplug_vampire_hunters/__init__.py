"""A stand-in Hunt after The Order of Vampire Hunters: its outline, with invented numbers."""

from meeplug import Manifest, Option

from .activation import victims
from .attacks import attack_dice, attack_made, legal_targets, reach, within_reach
from .clock import night_fell, round_ending
from .content import ActivationCard, DeckCard, EncounterCard, Equipment, Miniature
from .daylight import fears_daylight, window_opened
from .decks import deck_cards
from .den import Den, creatures_in, hunter_of, hunters_in, is_night
from .exploring import door_opened, room_explored
from .extractor import harpoon_fired, harpoon_targets, within_harpoon_reach
from .moving import hazard_entered, hazards
from .objectives import Goal, check_objective, goals, must_be_cleared
from .profiles import health, speed
from .searching import area_searched, item_used
from .sleep import creature_slept, creature_woke, sleeps
from .spawning import miniature_missing, spawn_creature, substitute
from .turns import actions_per_turn
from .wounds import creature_slain, hunter_turned

manifest = Manifest(
    id="vampire-hunters",
    title="The Order of Vampire Hunters",
    version="0.1.0",
    description="A stand-in cooperative Hunt for 1-4 Hunters: the game's outline, our own numbers",
    options=[Option("hunt", "chapel", "The Hunt: chapel, manor or catacombs", content="hunt")],
    data=["data/*.toml"],
    state=Den,
)

__all__ = [
    "ActivationCard",
    "DeckCard",
    "EncounterCard",
    "Equipment",
    "Goal",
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
    "substitute",
    "victims",
    "window_opened",
    "within_harpoon_reach",
    "within_reach",
]
