"""Attacks, in melee and at range, by Hunters and by creatures."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from attrs import frozen

from meeplug import (
    Action,
    Add,
    Adjustment,
    Board,
    Event,
    Figure,
    Game,
    Ref,
    Refusal,
    Rules,
    Steps,
    hookimpl,
    hookspec,
    kit,
    step,
)
from meeplug.kit import counted

from .acting import TARGET, AimedAction, actor, ruled_out
from .content import Die, Miniature
from .den import ASLEEP
from .hunts import ruleset
from .pathfinding import paths
from .profiles import printed
from .terms import YOU


@hookspec.adjust
def reach(game: Board, figure: Figure) -> int:
    """How many open connections away a Hunter can attack. Starts at 0: their own Area.

    Asked whenever their targets are worked out.

    Example:
        return AtMost(0, rule="Darkness") if is_night(game) else None
    """
    return 0


def creatures_around(game: Board, figure: Figure, most: int) -> tuple[Figure, ...]:
    areas = paths(game, figure.owner).around(figure.area, most) if most > 0 else (figure.area,)
    return tuple([other for area in areas for other in game.figures(area) if other.owner is None])


def within_reach(game: Board, figure: Figure) -> tuple[Figure, ...]:
    """The creatures that a Hunter's weapons reach, whether or not a rule protects them."""
    return creatures_around(game, figure, reach(game, figure))


@hookspec.adjust
def legal_targets(game: Board, figure: Figure) -> tuple[Figure, ...]:
    """The creatures that a Hunter may attack. Starts as all within their reach.

    Asked before each decision of their Turn. It needs no Turn to be running.

    Example:
        return AtMost(creatures_in(game, figure.area), rule="Smoke")
    """
    return within_reach(game, figure)


@hookspec.adjust
def weapon_dice(game: Board, figure: Figure, target: Figure) -> int:
    """The dice of the best weapon that reaches `target` and has dice of its own. Starts at 0.

    Asked for each attack.

    Example:
        return AtLeast(4, rule="Ballista") if figure.area == "tower" else None
    """
    return 0


@hookspec.adjust
def attack_dice(game: Board, figure: Figure, target: Figure) -> int:
    """How many dice a Hunter or creature rolls against `target`. Starts as its profile's.

    A weapon's own dice take their place at a distance, or if they are more.

    Asked for each attack.

    Example:
        return Add(1, rule="Grudge") if target.kind == "turned-hunter" else None
    """
    own, weapon = printed(game, figure, "dice"), weapon_dice(game, figure, target)
    return weapon if weapon and target.area != figure.area else max(own, weapon)


@hookspec.adjust
def attack_rerolls(game: Board, figure: Figure, target: Figure) -> int:
    """How many of an attack's dice that show no hit are rolled again, once. Starts at 0.

    Nobody is asked, as it can never hurt.
    Asked for each attack.

    Example:
        return Add(1, rule="Steady hand") if figure.kind == "stephan" else None
    """
    return 0


@hookspec.adjust
def attack_hits(game: Board, figure: Figure, target: Figure, rolled: int) -> int:
    """How many hits an attack makes. Starts as those that were `rolled`.

    Asked for each attack that has rolled any.

    Example:
        return AtMost(2, rule="Thick hide") if target.kind == "brute" else None
    """
    return rolled


def _attack_line(event: Event) -> str:
    is_hunter = event.figure is not None and event.figure.kind == event.figure.owner
    blow = (
        f"{'{seat}' if event.seat else 'The {what}'} attacks {'the ' * (not is_hunter)}{{figure}}"
    )
    outcome = f": {counted(event.amount, 'hit')}." if event.amount else ", and misses."
    return f"{blow} in {{area}}{outcome}"


@hookspec.react(_attack_line)
def attack_made(game: Board, event: Event) -> Steps:
    """A figure of kind `what` has rolled `amount` hits against `figure`, which is in `area`.

    `seat` is the attacking Hunter's, or None for a creature.

    Example:
        return reload(event.seat) if event.seat and not event.amount else None
    """


@hookimpl(specname="attack_dice", rule="Caught asleep")
def caught_asleep(game: Board, figure: Figure, target: Figure) -> Adjustment | None:
    return Add(ruleset(game).sleeper_dice) if ASLEEP in target.marks else None


@step(aliases=["strike_after_all"])
def strike(game: Game, attacker: Figure, target: Figure) -> None:
    """A step in which one figure attacks another with its dice."""
    facts: dict[str, Any] = {"seat": attacker.owner, "area": target.area, "figure": target}
    if not game.intercepted(attack_made, what=attacker.kind, actor=attacker, **facts):
        _land(game, attacker, target)


def _land(game: Game, attacker: Figure, target: Figure) -> None:
    victim = game.figure(target)
    if (
        victim is None
        or not game.figure(attacker)
        or (dice := attack_dice(game, attacker, victim)) <= 0
    ):
        return
    faces = game.content(Die)[game.content(Miniature)[attacker.kind].die].faces
    hits = kit.roll_faces(game, dice, faces, attack_rerolls(game, attacker, victim))
    hits, seat = hits and max(attack_hits(game, attacker, victim, hits), 0), attacker.owner
    game.emit(
        attack_made,
        seat=seat,
        what=attacker.kind,
        figure=victim,
        area=victim.area,
        amount=hits,
        actor=attacker,
    )
    if hits:
        game.wound(victim, hits, by=seat, cause="attack", actor=attacker)


class Attack(AimedAction):
    text = "attack {kind} in {area}[ #{nth}]"
    fields = TARGET

    def targets(self, game: Game, hunter: Figure) -> Sequence[Figure]:
        return legal_targets(game, hunter)

    def refusals(self, game: Game, hunter: Figure, action: Action) -> Iterable[Refusal]:
        return ruled_out(game, game.explain("legal_targets", figure=hunter), action, "attacked")

    def carry_out(self, game: Game, seat: str, hunter: Figure, action: Action) -> Steps:
        target = self.target(game, hunter, action)
        return strike(hunter, target) if target else None

    def hint(self, game: Game, seat: str, action: Action) -> str:
        hunter = actor(game, seat)
        target = self.target(game, hunter, action)
        dice = attack_dice(game, hunter, target) if target else 0
        return f"{super().hint(game, seat, action)}, {counted(dice, 'die')}"


@frozen(kw_only=True)
class RollAgainst(kit.FigureRule):
    """Rolls `dice` against each of some figures, or those you `choose`, and each hit is a Wound."""

    dice: int = 1
    die: Annotated[str, Ref("die")] = "steel-die"

    def act(self, game: Game, source: kit.Source, figures: list[Figure]) -> None:
        for figure in figures:
            hits = kit.roll_faces(game, self.dice, game.content(Die)[self.die].faces)
            game.wound(figure, hits, by=source.owner, cause=source.name)

    def describe(self, rules: Rules) -> str:
        dice = counted(self.dice, rules.title(self.die, "die"))
        return kit.sentence(f"roll {dice} against {self.whom(rules)}; each hit is a Wound")


def _may_attack(game: Board, attacker: Figure, target: Figure) -> bool:
    """A card may order an attack beyond reach, but none that a rule has ruled out."""
    if attacker.kind == attacker.owner and target in within_reach(game, attacker):
        return target in legal_targets(game, attacker)
    return target.id != attacker.id


@frozen(kw_only=True)
class AttackFigures(kit.FigureRule):
    """Makes an attack on each of some figures, or on those you `choose`: `by` you, or another.

    A Hunter heeds `legal-targets`. A creature does not heed `victims`, which is for Activations.
    """

    by: kit.Figures = YOU

    def found(self, game: Board, source: kit.Source) -> list[Figure]:
        itself = self.by.find(game, source, ()) if self.by.is_pointer else []
        found = kit.FigureRule.found(self, game, source)
        return [one for one in found if all(_may_attack(game, each, one) for each in itself)]

    def act(self, game: Game, source: kit.Source, figures: list[Figure]) -> Steps:
        attackers = self.by.find(game, source, self.where.find(game, source))
        return [strike(a, one) for a in attackers for one in figures if _may_attack(game, a, one)]

    def describe(self, rules: Rules) -> str:
        who = kit.objects(self.by, rules, kit.HERE if self.by.is_pointer else self.where)
        whom = self.whom(rules)
        attack = "make an attack on" if who == "yourself" else f"{who} attacks"
        return kit.sentence(f"{attack} {whom.replace('yourself', 'you')}")
