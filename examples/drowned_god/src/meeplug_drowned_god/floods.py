"""Flood tokens: how they enter the setup, and how they join regions."""

from typing import Annotated

from attrs import frozen

from meeplug import Add, AtLeast, Board, Card, Effect, Ref, Rules, hookimpl
from meeplug_old_world import RegionEffect


@frozen(kw_only=True)
class StartWithFloods(Effect):
    """Floods take the place of `count` starting tokens of the kind `replacing`."""

    replacing: Annotated[str, Ref("token")]
    count: int

    @hookimpl
    def starting_tokens(self, token: str) -> Add | None:
        return {self.replacing: Add(-self.count), "flood": Add(self.count)}.get(token)

    def describe(self, rules: Rules) -> str:
        return f"At setup, Floods replace {self.count} of the {rules.title(self.replacing)} tokens."


@frozen(kw_only=True)
class JoinRegions(RegionEffect):
    """Makes some regions adjacent to each other, for you alone."""

    @hookimpl
    def neighbours(self, source: Card, game: Board, area: str, seat: str | None) -> AtLeast | None:
        if seat != source.owner or not self.regions.include(game, source, area):
            return None
        return AtLeast([other for other in self.regions.find(game, source) if other != area])

    def describe(self, rules: Rules) -> str:
        return f"For you, {self.regions.describe(rules, '', 'each')} borders every other."
