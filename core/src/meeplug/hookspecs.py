"""Every hook of the framework. Games and expansions add their own in the same way.

A plugin answers a hook with a function of the same name, which takes any of its parameters:

    @hookimpl(rule="Limp")
    def move_limit(figure):
        return AtMost(1) if figure.wounds else None

None means that the rule has nothing to say. A hook only answers, and never changes the game; to
change it, answer an event with a step. Each `Example` below is the body of such a function.

Each function here is also the call that asks its hook: `move_limit(game, figure)` gives the
combined value. Its body is the value before any plugin has answered, and its decorator says how the
answers combine:

    adjust      the last `Set`, then each `Add`, `Multiply`, `Transform`, `AtLeast` and `AtMost`
    contribute  the items are joined in one list, in the order of the plugins
    forbid      one `Refusal` is enough
    replace     the last answer stands in for the value
    react       an event, which a verb or `game.emit` announces; each answer is a step to run next

`declare` is the same as `hookspec`, but also names the class that every answer must have. Plugins
import all of these from `meeplug.hooks`.
"""

from __future__ import annotations  # else `inspect.signature` fails on the late names

import itertools
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

from ._hooks.answers import Cost, Instead, Refusal
from ._hooks.spec import declare, hookspec
from ._model.content import AreaId, AreaKind, Content, Ref, SeatId, SeatKind
from ._model.contributions import Bot, Face, Gauge, Phase, ScenarioPath
from ._model.pieces import Card, Event, Figure
from ._model.steps import Step, Steps
from ._toolkit import required

if TYPE_CHECKING:
    from ._hooks.board import Board
    from ._rules import Rules

_MOST_TABLES = 5_000  # that are tried, in search of one that is allowed


# --------------------------------------------------------------------------------------------------
# Moving and counting
# --------------------------------------------------------------------------------------------------

# The first three are asked by a game's own rules, and never by the core. They are declared here so
# that an effect which answers one works in any game that asks it.


@hookspec.adjust
def corruption_contribution(game: Board, area: str, seat: str) -> int:
    """What a seat counts for when an area's corruption is ranked. Starts at 0.

    Asked for every seat as a ruined area is scored.

    Example:
        return Add(2, rule="Old grudge") if seat == "khorne" else None
    """
    return 0


@hookspec.adjust
def move_limit(game: Board, figure: Figure) -> int | None:
    """How many Moves a figure may make this turn. Starts as None: no limit.

    Asked before each decision of a turn in which the figure could move.

    Example:
        return AtMost(1, rule="Limp") if figure.wounds else None
    """
    return None


@hookspec.contribute
def followers(game: Board, figure: Figure, origin: str) -> list[Figure]:
    """The figures that go along when `figure` leaves `origin` by a Move.

    Asked just before the Move. They arrive where it ends, before anything else happens.

    Example:
        return [other for other in game.figures(origin) if other.kind == "hound"]
    """
    return []


@hookspec.adjust
def neighbours(game: Board, area: str, seat: str | None) -> tuple[AreaId, ...]:
    """The areas that are adjacent to `area` for `seat`, or for no seat. Starts as its links.

    Asked whenever a rule needs adjacency.

    Example:
        return AtLeast(["norsca"], rule="Longships") if seat == "khorne" else None
    """
    return game.area(area).links


@hookspec.adjust
def controller(game: Board, figure: Figure, purpose: str) -> SeatId | None:
    """Who controls a figure for a `purpose`, which each game names. Starts as its owner.

    Asked whenever a rule counts, rolls for or moves a seat's figures.

    Example:
        return Set("slaanesh", rule="Charm") if "charmed" in figure.marks else None
    """
    return figure.owner


@hookspec.contribute
def figure_differences(game: Board, figure: Figure, other: Figure) -> list[str]:
    """In what else two figures differ, that are alike in kind, area, owner, wounds and marks.

    Asked as figures are offered to a player. If there is nothing, only the first is.

    Example:
        return "cargo" if cargo(game, figure) != cargo(game, other) else None
    """
    return []


@hookspec.adjust
def teammates(game: Board, seat: str) -> tuple[SeatId, ...]:
    """A seat's team, itself included. Starts as the seats at the table with the same `team`.

    Asked about piles that a team sees or shares. Those who share a pile must stay the same.

    Example:
        return Set(game.seats[game.seats.index(seat) % 2 :: 2], rule="Partners face each other")
    """
    seats = game.content(SeatKind)
    team = seats[seat].team
    return tuple([other for other in game.seats if seats[other].team == team]) if team else (seat,)


@hookspec.adjust
def starting_marks(game: Board, kind: Annotated[str, Ref("figure")], area: str) -> tuple[str, ...]:
    """The marks that a figure of `kind` arrives with. Starts empty.

    Asked when one is placed from stock, and when a scenario sets one.

    Example:
        return Add(["hidden"], rule="Stealth") if kind == "spy" else None
    """
    return ()


# --------------------------------------------------------------------------------------------------
# Turns and their actions
# --------------------------------------------------------------------------------------------------


@hookspec.adjust
def turn_order(game: Board, phase: Annotated[str, Ref("phase")]) -> tuple[SeatId, ...]:
    """The seats that act in a phase, in order. Starts as `game.seats`.

    Asked as a phase that goes seat by seat begins, and wherever else a game says so.

    Example:
        return Set(game.seats[::-1], rule="Backlash") if phase == "summoning" else None
    """
    return game.seats


@hookspec.adjust
def orders_triggers(game: Board, seat: str) -> bool:
    """Whether a seat chooses the order of its own pieces' answers to one event. Starts false.

    Asked when two or more of its cards, figures or tokens answer an event with steps.

    Example:
        return Set(True, rule="Your choice")
    """
    return False


@hookspec.forbid
def forbid(game: Board, seat: str) -> list[Refusal]:
    """What a seat may not do on its turn, as patterns over the fields of its actions.

    Asked once for each decision of a turn. Prompts inside effects are not subject to it.

    Example:
        return Refusal("The pass is snowed in.", rule="Winter", action="summon", area="norsca")
    """
    return []


@declare("contribute", answers=Cost)
def action_costs(game: Board, seat: str) -> list[Cost]:
    """Changes to the prices of a seat's actions, as patterns. No price falls below 0.

    Asked once for each decision of a turn, and when the action is paid for.

    Example:
        return Cost(Add(1, rule="Toll"), action="summon", area="empire")
    """
    return []


@hookspec.adjust
def winners(game: Board, ending: str, contenders: tuple[SeatId, ...]) -> tuple[SeatId, ...]:
    """Who wins by an ending. Starts as its contenders.

    Asked once, by `game.finish`. Each game names its endings, and says who contends in each.

    Example:
        return Set(contenders, rule="Shared victory")
    """
    return contenders


# --------------------------------------------------------------------------------------------------
# Changing what other rules do
# --------------------------------------------------------------------------------------------------


@declare("replace", answers=Instead)
def intercept(game: Board, event: Event) -> Instead | None:
    """Cancel or replace a change before it lands. `event` is what would be announced.

    Asked by each verb that announces an event about a figure, tokens, a counter or a card. The last
    answer acts first. What its steps change is offered to the other rules, and never to it again.
    The step `proceed(event)` passes the change on.

    Example:
        return Instead(rule="Ward") if event.name == "figure_removed" else None
    """
    return None


@declare("replace", answers=Instead)
def replace_phase(game: Board, phase: str, seat: str | None) -> Instead | None:
    """Skip or replace a named phase.

    Asked as it starts, with `seat` None; and for each seat, if it is run seat by seat. A replaced
    phase loses its parts, but still starts and ends. A skipped one announces nothing.

    Example:
        return Instead(rule="Famine") if (phase, seat) == ("draw", "khorne") else None
    """
    return None


@declare("replace", answers=Instead)
def replace_step(game: Board, step: Step) -> Instead | None:
    """Skip or replace any step, known by `step.name` and `step.arguments`.

    Asked before every step. The last answer acts first. The step itself may be among its
    substitutes, or behind a prompt, and there the next answer acts.

    Example:
        return Instead(warn(), step, rule="Omen") if step.name == "battle" else None
    """
    return None


@declare("suppress", answers=str)
def suppress(game: Board, hook: str, seat: str | None, arguments: Mapping[str, Any]) -> list[str]:
    """Names whose answers to `hook` are dropped: of rules, effects, plugins, cards or figures.

    Asked whenever another hook has answers, with that hook's `arguments` and the `seat` that it
    concerns, if any; and with the hook `resolve` before a one-off effect. It cannot be suppressed.

    Example:
        return "Reach" if seat == "tzeentch" else None
    """
    return []


# --------------------------------------------------------------------------------------------------
# Events: the course of the game
# --------------------------------------------------------------------------------------------------


@hookspec.react()
def any_event(game: Board, event: Event) -> Steps:
    """Every event of every plugin, after the answers to its own hook. `event.name` says which.

    Example:
        return count_omen() if event.area == "kislev" else None
    """


@hookspec.react()
def round_started(game: Board, event: Event) -> Steps:
    """Round number `amount` is about to run its first phase.

    Example:
        return raise_tide() if event.amount > 1 else None
    """


@hookspec.react()
def phase_started(game: Board, event: Event) -> Steps:
    """The phase `what` is about to run; only for `seat`, if there is one.

    Example:
        return ambush() if event.what == "battle" else None
    """


@hookspec.react()
def phase_ended(game: Board, event: Event) -> Steps:
    """The phase `what` has run, with all of its parts.

    Example:
        return offer_sacrifice() if event.what == "summoning" else None
    """


@hookspec.react()
def turn_started(game: Board, event: Event) -> Steps:
    """A turn of `seat` begins. `game.events(this_turn=True)` starts here.

    Example:
        return pay_upkeep(event.seat)
    """


@hookspec.react()
def action_taken(game: Board, event: Event) -> Steps:
    """`seat` has paid `amount` for an action of its turn whose first word is `what`.

    It is announced before the action is carried out. For a secret turn, `what` is empty.

    Example:
        return reward_patience(event.seat) if event.what == "pass" else None
    """


@hookspec.react("{seat} interrupts.")
def interruption_made(game: Board, event: Event) -> Steps:
    """`seat` has paid `amount` for an `Interruption` whose first word is `what`.

    It is announced before that is carried out, and in the place of `action_taken`.

    Example:
        return charge_a_toll(event.seat)
    """


@hookspec.react()
def choice_forced(game: Board, event: Event) -> Steps:
    """A prompt to `seat` had only the option `what`, which is taken at once.

    Example:
        return console(event.seat)
    """


@hookspec.react()
def loop_cut(game: Board, event: Event) -> Steps:
    """The rules that `what` names would set each other off for ever, and have been stopped.

    Example:
        return count_paradox()
    """


@hookspec.react()
def game_ended(game: Board, event: Event) -> Steps:
    """The game is over, for the reason `what`. Its answers are the last steps to run.

    Example:
        return reveal_secret_goals()
    """


# --------------------------------------------------------------------------------------------------
# Events: figures, tokens, counters, cards and the map
# --------------------------------------------------------------------------------------------------


@hookspec.react()
def figure_placed(game: Board, event: Event) -> Steps:
    """`figure` has come from stock into `area`.

    Example:
        return welcome(event.figure) if event.area == "empire" else None
    """


@hookspec.react()
def figure_moved(game: Board, event: Event) -> Steps:
    """`figure` has gone from `origin` to `area`.

    Example:
        return leave_trail(event.origin)
    """


@hookspec.react()
def figure_removed(game: Board, event: Event) -> Steps:
    """`figure` has left `area` for its stock, or for the holder `what`.

    Example:
        return leave_bones(event.area) if event.cause == "battle" else None
    """


@hookspec.react()
def figure_wounded(game: Board, event: Event) -> Steps:
    """`figure` has taken `amount` wounds, or has healed them if that is negative.

    Example:
        return enrage(event.figure) if event.amount > 0 else None
    """


@hookspec.react()
def figure_given(game: Board, event: Event) -> Steps:
    """`figure`, in `area`, now belongs to `owner` for good.

    Example:
        return swear_oath(event.figure)
    """


@hookspec.react()
def tokens_placed(game: Board, event: Event) -> Steps:
    """`amount` tokens of kind `what`, belonging to `owner` if anyone, have come into `area`.

    With no area, `owner` has taken them off the map to hold.

    Example:
        return spread(event.area) if event.what == "warpstone" else None
    """


@hookspec.react()
def tokens_removed(game: Board, event: Event) -> Steps:
    """`amount` tokens of kind `what`, belonging to `owner` if anyone, have left `area`.

    Example:
        return mourn(event.area) if event.what == "peasant" else None
    """


@hookspec.react()
def tokens_moved(game: Board, event: Event) -> Steps:
    """`amount` tokens of kind `what` have gone from `origin` to `area`.

    Example:
        return escort(event.origin, event.area) if event.what == "noble" else None
    """


@hookspec.react()
def scored(game: Board, event: Event) -> Steps:
    """The counter `what` of `seat` has changed by `amount`, through `game.score`.

    It has the `area` and the `cause` of the change, if there are any.

    Example:
        return envy(event.seat) if event.what == "vp" and event.amount >= 5 else None
    """


@hookspec.react()
def cards_drawn(game: Board, event: Event) -> Steps:
    """`seat` has drawn `amount` cards from the pile `what`. Which ones is not announced.

    Example:
        return tax_learning(event.seat) if event.amount > 2 else None
    """


@hookspec.react()
def card_played(game: Board, event: Event) -> Steps:
    """`card` has come into play, in `area` if any. Its one-off effects are still to resolve.

    Example:
        return echo(event.card) if event.area == "kislev" else None
    """


@hookspec.react()
def card_discarded(game: Board, event: Event) -> Steps:
    """A card has gone to the pile `what`, from `area` if it lay in one.

    `card` is None if it was hidden before and still is.

    Example:
        return scavenge(event.card) if event.area else None
    """


@hookspec.react()
def card_given(game: Board, event: Event) -> Steps:
    """A card now belongs to `owner` for good, in the pile `what` or else in play.

    `card` is None if it was hidden before and still is.

    Example:
        return pay_duty(event.owner)
    """


@hookspec.react("{seat} lays a card face down in {area}.")
def card_laid(game: Board, event: Event) -> Steps:
    """`seat` has laid a card face down in `area`. Which one is not announced.

    Example:
        return unsettle(event.area)
    """


@hookspec.react(lambda e: "{what} vanishes from {area}." if e.area else "{what} is placed unseen.")
def piece_hidden(game: Board, event: Event) -> Steps:
    """A piece of kind `what` is now hidden: the `figure` from `area`, or else one from the supply.

    Example:
        return leave_mist(event.area) if event.area else None
    """


@hookspec.react("{what} is revealed in {area}.")
def piece_revealed(game: Board, event: Event) -> Steps:
    """A hidden piece of kind `what` is now on the map in `area`: a token, or else the `figure`.

    Example:
        return raise_alarm(event.area)
    """


@hookspec.react()
def map_changed(game: Board, event: Event) -> Steps:
    """A rule has `added` or `removed` `area`, as `what` says, or `replaced` the whole map.

    Or it has `linked` or `unlinked` `origin` and `area`.

    Example:
        return settle(event.area) if event.what == "added" else None
    """


# --------------------------------------------------------------------------------------------------
# Loading a selection
# --------------------------------------------------------------------------------------------------


@declare("contribute", answers=Phase)
def phases(rules: Rules) -> list[Phase]:
    """The parts of setup, the phases of a round, and whatever else a scenario can `run`.

    Asked once, when the selection is loaded.

    Example:
        return Phase("end.tithe", pay_tithe, before="end.check")
    """
    return []


@hookspec.replace
def board(rules: Rules) -> list[AreaKind]:
    """The map, in order. Starts as all content of kind `area` that is not `spare`.

    Asked once, when the selection is loaded.

    Example:
        return [area for area in rules.content(AreaKind).values() if area.id != "norsca"]
    """
    return [area for area in rules.content(AreaKind).values() if not area.spare]


@declare("contribute", answers=AreaKind)
def spare_areas(rules: Rules) -> list[AreaKind]:
    """The areas that rules may add to the map in play. Starts as all content that is `spare`.

    Asked once, when the selection is loaded.

    Example:
        return [AreaKind(id=f"camp-{number}", title="Camp") for number in range(1, 4)]
    """
    return [area for area in rules.content(AreaKind).values() if area.spare]


@hookspec.adjust
def highest_number(rules: Rules) -> int:
    """The highest value of a `number` field, and so of `ask.number`. Starts at 100.

    Asked once, when the selection is loaded.

    Example:
        return AtLeast(150, rule="High stakes")
    """
    return 100


@hookspec.adjust
def min_players(rules: Rules) -> int:
    """The fewest seats in a game. Starts at 1.

    Asked once, when the selection is loaded.

    Example:
        return Set(2, rule="Duel")
    """
    return 1


@hookspec.adjust
def max_players(rules: Rules) -> int:
    """The most seats in a game. Starts as the number of seats, so a new seat widens it.

    Asked once, when the selection is loaded.

    Example:
        return AtMost(4, rule="Small table")
    """
    return len(rules.content(SeatKind))


@declare("contribute", answers=str)
def seating_problems(rules: Rules, seats: tuple[str, ...]) -> list[str]:
    """Reasons why these seats may not play together. One refuses the table.

    Asked for each new game. Seats that are dealt at random are dealt among the tables that pass.

    Example:
        return "Khorne may not sit" if "khorne" in seats else None
    """
    return []


@hookspec.adjust
def default_seats(rules: Rules) -> tuple[SeatId, ...]:
    """Who plays if nobody is named. Starts as a full table that favours the expansions' seats.

    Asked once, when the selection is loaded.

    Example:
        return Set(["nurgle", "tzeentch", "slaanesh"], rule="First game")
    """
    seats = rules.content(SeatKind)
    wanted = sorted(rules.seats, key=lambda seat: seats[seat].plugin == rules.game)
    return allowed_table(rules, wanted, rules.players[-1]) or ()


@declare("contribute", answers=str)
def selection_problems(rules: Rules) -> list[str]:
    """Reasons why these options and this content cannot be played. One refuses the selection.

    Asked once, when the selection is loaded.

    Example:
        return "sudden-death needs rounds=3 or more" if rules.options["rounds"] < 3 else None
    """
    return []


# --------------------------------------------------------------------------------------------------
# Telling players
# --------------------------------------------------------------------------------------------------


@declare("contribute", answers=Gauge)
def gauges(game: Board) -> list[Gauge]:
    """Numbers and labels to show on areas, links, figures, seats or the table.

    Asked for every view. Each is public, unless it names its `viewer`.

    Example:
        return [Gauge("Tide", game.round % 3, area="norsca")]
    """
    return []


@declare("contribute", answers=Gauge)
def signs(game: Board) -> list[Gauge]:
    """Gauges that only remind people of what they could work out. Agents do not observe them.

    Asked for every view that is for a person.

    Example:
        return [Gauge("Harbour", area="norsca")]
    """
    return []


@declare("contribute", answers=Gauge)
def piece_gauges(game: Board, piece: Figure | Card) -> list[Gauge]:
    """The numbers to show when a player reads a figure or a card in play.

    Asked only then. Any other query of one figure is added by itself, if a rule has changed it.

    Example:
        return Gauge("Cargo", cargo(game, piece), printed=2) if piece.name == "hulk" else None
    """
    return []


@declare("replace", answers=str)
def narrate(rules: Rules, event: Event) -> str | None:
    """An event's line in the log, with its fields in braces; an empty text drops the line.

    Asked when the log is read. `{place}` is where its cause lay, or else its `area`.

    Example:
        return "{seat} banishes {figure}." if event.cause == "banish" else None
    """
    return None


@declare("contribute", answers=str)
def event_remarks(game: Board, event: Event, rolled: tuple[int, ...]) -> list[str]:
    """Sentences to follow an event's line in the log, such as the numbers that decided it.

    Asked when the log is read, with the game as it stood then. They must be public. `rolled` has
    the results of the dice that the event's step has rolled since its last event.

    Example:
        return f"The tide stood at {tide(game)}." if event.cause == "wreck" else None
    """
    return []


@declare("contribute", answers=str)
def step_remarks(game: Board, step: Step) -> list[str]:
    """Lines for the log as a step is about to run, such as why nothing comes of it.

    Asked when the log is read, with the game as it stood then. They must be public.

    Example:
        return "The sea is calm." if step.name == "storm" and not tide(game) else None
    """
    return []


@hookspec.adjust
def face(rules: Rules, entry: Content) -> Face:
    """What is printed for an entry. Starts with its description, and its kind's own fields.

    Asked by `meeplug print`.

    Example:
        return Set(Face(label="Omen", text=entry.describe(rules))) if entry.id == "comet" else None
    """
    return required("packs", "printing").usual_face(entry, rules)  # type: ignore[no-any-return]


# --------------------------------------------------------------------------------------------------
# Bots and the lab
# --------------------------------------------------------------------------------------------------


@hookspec.contribute
def bots(rules: Rules) -> list[Bot]:
    """The `Bot`s that can take a seat, beside the workbench's own.

    Asked when a bot is looked up by name.

    Example:
        return Bot("first", lambda turn: turn.actions[0])
    """
    return []


@hookspec.adjust
def evaluate(game: Board, seat: str) -> float:
    """How good the position is for a seat; higher is better. Starts at 0.

    Asked by bots, on copies in which all that the seat cannot see is dealt again.

    Example:
        return Add(0.5 * game.count(seat, "favour"), rule="Favour")
    """
    return 0.0


@hookspec.adjust
def margin(game: Board, seat: str) -> float:
    """By how much a seat is winning, or losing if negative. Starts at 0.

    Asked by the lab, at a game's end and on the way. It tells more than a win or a loss, so an
    effect shows in fewer games.

    Example:
        return Add(game.count(seat, "favour") / 2, rule="Favour")
    """
    return 0.0


# --------------------------------------------------------------------------------------------------
# Scenarios and positions
# --------------------------------------------------------------------------------------------------


@declare("contribute", answers=ScenarioPath)
def scenario_paths(rules: Rules) -> list[ScenarioPath]:
    """The `ScenarioPath`s that scenarios and positions can `set` and `expect`.

    Asked when one is read. A later path with the same pattern replaces an earlier one.

    Example:
        return ScenarioPath("tide", lambda game: game.slot(Sea).tide)
    """
    return []


@hookspec.react()
def table_cleared(game: Board, event: Event) -> Steps:
    """A scenario or position has taken every figure, token and card off the map.

    Answer with steps that put your own things back, such as hands into decks.

    Example:
        return return_hands()
    """


@hookspec.react()
def map_replaced(game: Board, event: Event) -> Steps:
    """A scenario or position has put its own areas and links in place of the map.

    Answer with steps that forget the old one. `cause` is `position` for a host's.

    Example:
        return forget_doors()
    """


@declare("replace", answers=Instead)
def resume_phase(
    game: Board, phase: str, seat: str | None, acted: tuple[str, ...]
) -> Instead | None:
    """What remains of a phase in which it is `seat`'s turn, and some seats have `acted`.

    Asked for a position that gives either. The turn has begun, so do not announce it again. A phase
    that is run seat by seat needs no answer.

    Example:
        return Instead(ask.turn(seat, "bidding"), bid_on()) if phase == "auction" else None
    """
    return None


@declare("contribute", answers=dict)
def position_defaults(game: Board, stated: frozenset[str]) -> list[dict[str, Any]]:
    """Tables of scenario paths and values, for what follows from a position but is not `stated`.

    Asked before play goes on from it. `stated` has dotted names, such as `counters.clock`,
    `piles.khorne.hand`, `marks.nave`, `state.PLUGIN.FIELD` and `set.PATH`.

    Example:
        return None if "counters.tide" in stated else {"tide": game.round % 3}
    """
    return []


@declare("contribute", answers=str)
def position_problems(game: Board, seat: str | None) -> list[str]:
    """Why no game could reach this position, with `seat` to act. Each begins with the place.

    Asked before play goes on from it.

    Example:
        return "counters.tide: it never passes 3" if game.count(None, "tide") > 3 else None
    """
    return []


def allowed_table(rules: Rules, wanted: Sequence[str], players: int) -> tuple[str, ...] | None:
    """Find that many seats who may play together, as early among the `wanted` as can be."""
    for chosen in itertools.islice(itertools.combinations(wanted, players), _MOST_TABLES):
        seats = tuple([seat for seat in rules.seats if seat in chosen])
        if not seating_problems(rules, seats):
            return seats
    return None
