"""The game's own hooks. Call a query to get its combined answer."""

from meeplug.kit import area_entered

from .activation import activates, activation_card, activation_count, passes_doors, quarry, victims
from .attacks import (
    attack_dice,
    attack_hits,
    attack_made,
    attack_rerolls,
    legal_targets,
    reach,
    weapon_dice,
)
from .clock import (
    clock_advance,
    clock_advanced,
    midnight,
    night_fell,
    night_may_fall,
    nightfall,
    round_ending,
)
from .daylight import fears_daylight, window_opened
from .decks import deck_arranged
from .exploring import door_opened, room_explored
from .extractor import harpoon_fired, harpoon_reach, harpoon_targets
from .hunts import hunt_played
from .moving import can_enter, hazard_entered, hazards, is_stopped
from .objectives import after_hunt, goals, must_be_cleared, objective_met
from .profiles import health, speed
from .searching import area_searched, item_used, items_seen, searches_in_peace
from .sleep import creature_slept, creature_woke, sleeps
from .spawning import miniature_missing, substitute
from .turns import actions_deferred, actions_per_turn
from .wounds import ally_slain, creature_slain, hunter_turned

__all__ = [
    "actions_deferred",
    "actions_per_turn",
    "activates",
    "activation_card",
    "activation_count",
    "after_hunt",
    "ally_slain",
    "area_entered",
    "area_searched",
    "attack_dice",
    "attack_hits",
    "attack_made",
    "attack_rerolls",
    "can_enter",
    "clock_advance",
    "clock_advanced",
    "creature_slain",
    "creature_slept",
    "creature_woke",
    "deck_arranged",
    "door_opened",
    "fears_daylight",
    "goals",
    "harpoon_fired",
    "harpoon_reach",
    "harpoon_targets",
    "hazard_entered",
    "hazards",
    "health",
    "hunt_played",
    "hunter_turned",
    "is_stopped",
    "item_used",
    "items_seen",
    "legal_targets",
    "midnight",
    "miniature_missing",
    "must_be_cleared",
    "night_fell",
    "night_may_fall",
    "nightfall",
    "objective_met",
    "passes_doors",
    "quarry",
    "reach",
    "room_explored",
    "round_ending",
    "searches_in_peace",
    "sleeps",
    "speed",
    "substitute",
    "victims",
    "weapon_dice",
    "window_opened",
]
