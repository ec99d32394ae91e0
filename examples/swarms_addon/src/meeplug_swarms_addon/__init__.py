"""Moths and Lanterns: a new Swarm, and an item that lifts Enshroud."""

from attrs import frozen

from meeplug import Add, Adjustment, Card, Effect, Figure, Manifest, Rules, hookimpl

manifest = Manifest(
    id="swarms-addon",
    title="Moths and Lanterns",
    version="0.1.0",
    game="vampire-hunters",
    description="A Swarm of Moths that Follows and Dazzles, and a lantern that lifts Enshroud",
    requires=["vh-swarms"],
    data=["moths.toml"],
)


@frozen(kw_only=True)
class Dazzle(Effect):
    """A Hunter in this creature's Area attacks with `dice` fewer."""

    dice: int = 1

    def describe(self, rules: Rules) -> str:
        dice = "1 die" if self.dice == 1 else f"{self.dice} dice"
        return f"Dazzle: a Hunter in its Area attacks with {dice} fewer."

    @hookimpl
    def attack_dice(self, source: Figure, figure: Figure) -> Adjustment | None:
        dazzled = figure.owner is not None and figure.area == source.area
        return Add(-self.dice) if dazzled else None


@frozen(kw_only=True)
class LiftEnshroud(Effect):
    """Enshroud does not limit your Moves."""

    @hookimpl
    def suppress(self, source: Card, hook: str, seat: str | None) -> str | None:
        return "Enshroud" if hook == "move_limit" and seat == source.owner else None
