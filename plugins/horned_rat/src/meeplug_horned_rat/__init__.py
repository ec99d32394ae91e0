"""The Horned Rat, an expansion for Chaos in the Old World, unofficially."""

from meeplug import Manifest, Option

from . import hooks

manifest = Manifest(
    id="horned-rat",
    title="The Horned Rat",
    version="0.3.0",
    game="old-world",
    description="A fifth power, the Morrslieb set of cards, and expert Old World cards.",
    options=[
        Option(
            "cards",
            "base",
            "Everyone's Chaos cards and upgrades. The Rat's are always Morrslieb.",
            choices=["base", "morrslieb"],
        ),
        Option(
            "old-world-deck",
            "base",
            "Deal it from the base cards, from those and the expert cards, or from those alone.",
            choices=["base", "mixed", "realm-of-chaos"],
        ),
    ],
    data=["data/*.toml"],
)

__all__ = ["hooks", "manifest"]
