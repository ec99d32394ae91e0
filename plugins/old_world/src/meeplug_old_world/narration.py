"""How the log words things, and the numbers that it gives for what they decided."""

from collections.abc import Mapping

from meeplug import Board, Event, Rules, Step, hookimpl, kit
from meeplug import hooks as core

from . import hooks
from .content import ChaosCard, Upgrade
from .domination import best_standing, dominate, leader, standings
from .ruination import ruin_shares, score_ruin
from .world import World, is_ruined

# By event and cause. An empty line is told by one of the game's own events.
_LINES = {
    ("figure_placed", "summon"): "",
    ("figure_moved", "summon"): "",
    ("figure_removed", "kill"): "",
    ("tokens_removed", "kill"): "",
    ("tokens_placed", "kill"): "",
    ("tokens_removed", "ruin"): "",
    ("scored", "domination"): "{seat} gains {amount} VP for dominating {area}.",
    ("scored", "ruiner"): "{seat} gains {amount} VP as a ruiner of {area}.",
    ("scored", "ruin"): "{seat} gains {amount} VP from the ruin of {area}.",
}
_TOLD_NEXT = ("kill ", "wound ", "remove ", "cleanse ", "move ", "choose ")


@hookimpl
def narrate(rules: Rules, event: Event) -> str | None:
    name = event.name
    if (name, event.cause) in _LINES:
        return _LINES[name, event.cause]
    if name == "action_taken":
        return "{seat} passes." if event.what == "pass" else None
    if name == "choice_forced" and event.what.startswith(_TOLD_NEXT):
        return ""
    if name == "scored" and event.what == "counters" and event.amount == 1 and event.area:
        return "{seat} earns a dial counter in {area}."
    if name == "figure_removed" and event.seat is None and not event.what:
        return "{owner} loses {figure} in {area}."
    if name == "figure_wounded" and event.cause == "battle":
        return "{seat} leaves early hits on {figure}." if event.amount > 0 else ""
    if name == "card_played" and event.card and event.area is None:
        if event.card.kind == Upgrade.kind:
            return "{seat} gains the upgrade {card}."
        return None if event.card.kind == ChaosCard.kind else ""
    return None


@hookimpl
def event_remarks(game: Board, event: Event) -> str | None:
    if event.name == "game_ended":
        return _final_scores(game)
    if event.area is None:
        return None
    if event.name == "region_dominated":
        return _contest(game, event.area, standings(game, event.area))
    if event.name == "region_ruined":
        total, needed = hooks.ruin_total(game, event.area), hooks.ruin_threshold(game, event.area)
        return f"Its ruin has reached {total}, of the {needed} needed."
    return None


@hookimpl
def step_remarks(game: Board, step: Step) -> str | None:
    if step.function is dominate:
        return _failed_domination(game, *step.args)
    return _ranking(game, *step.args) if step.function is score_ruin else None


def _ranked(values: Mapping[str, int]) -> list[tuple[str, int]]:
    return sorted(values.items(), key=lambda pair: -pair[1])


def _contest(game: Board, area: str, values: Mapping[str, int]) -> str:
    sides = [f"{game.rules.title(seat)} has {value}" for seat, value in _ranked(values)]
    return f"{kit.joined(sides)}, against Resistance {hooks.resistance(game, area)}."


def _failed_domination(game: Board, area: str) -> str | None:
    if is_ruined(game, area) or not (values := standings(game, area)):
        return None
    resisted = best_standing(game, area, values) <= hooks.resistance(game, area)
    if not resisted and leader(game, area, values):
        return None
    is_lowest = hooks.lowest_dominates(game, area)
    who = "the lowest value does not exceed" if is_lowest else "nobody exceeds"
    why = f"{who} its Resistance" if resisted else "the leaders are tied"
    return f"Nobody dominates {game.rules.title(area)}, as {why}. {_contest(game, area, values)}"


def _ranking(game: Board, area: str) -> str:
    counts = {seat: core.corruption_contribution(game, area, seat) for seat in game.seats}
    shares, title = ruin_shares(game, area), game.rules.title
    places = []
    for seat, count in _ranked({seat: count for seat, count in counts.items() if count > 0}):
        rank = _ordinal(1 + sum(other > count for other in counts.values()))
        tied = "tied " if list(counts.values()).count(count) > 1 else ""
        places.append(f"{title(seat)} is {tied}{rank} with {count}, for {shares.get(seat, 0)} VP")
    prizes = kit.joined(map(str, hooks.ruin_prizes(game, area))) or "no"
    ranking = "; ".join(places) or "Nobody has a claim to it"
    return f"The ruin of {title(area)} pays {prizes} VP. {ranking}."


def _ordinal(number: int) -> str:
    return ("first", "second", "third", "fourth", "fifth")[number - 1] if number < 6 else "lower"


def _final_scores(game: Board) -> str:
    title, winners = game.rules.title, game.result.winners if game.result else ()
    vp = {seat: game.count(seat, "vp") for seat in game.seats}
    verb = "wins" if len(winners) == 1 else "win"
    told = [f"{kit.joined(map(title, winners))} {verb}." if winners else "Every power loses."]
    for ending in sorted(hooks.endings(game), key=lambda each: each.order)[:1]:
        for seat in ending.contenders:
            if ending.id == "vp":
                told.append(f"{title(seat)} has reached {hooks.vp_to_win(game, seat)} VP.")
            elif ending.id == "dial":
                told.append(f"{title(seat)}'s dial is at step {game.count(seat, 'dial')}.")
        if ending.id == "ruin":
            told.append(f"{kit.counted(len(game.slot(World).ruins), 'region')} lie in ruins.")
        rivals = [seat for seat in ending.contenders if seat not in winners]
        if winners and ending.id == "dial" and max(vp.values()) > vp[winners[0]]:
            told.append("A dial's Victory counts before any VP.")
        elif winners and any(vp[seat] == vp[winners[0]] for seat in rivals):
            told.append("The tie in VP goes to the higher Threat.")
        elif winners and rivals:
            told.append("The most VP wins.")
    scores = ", ".join(f"{title(seat)} {value}" for seat, value in _ranked(vp))
    return " ".join([*told, f"Final VP: {scores}."])
