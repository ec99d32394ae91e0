"""Cards that leave the Hunters a choice."""

from __future__ import annotations

from collections.abc import Iterator

from attrs import frozen

from meeplug import Card, Effect, Figure, Game, Rules, Steps, ask, resolve


@frozen(kw_only=True)
class Either(Effect):
    """Resolves one of `options`. The item's holder chooses, or for other cards the first seat."""

    options: tuple[Effect, ...]

    def describe(self, rules: Rules) -> str:
        texts = [f"({n}) {option.describe(rules)}" for n, option in enumerate(self.options, 1)]
        return f"Choose one. {' '.join(texts)}"

    def resolve(self, game: Game, source: Card | Figure) -> Steps:
        return ask.number(
            source.owner or game.seats[0],
            f"{game.entry(source).title}: {self.describe(game.rules)}",
            range(1, len(self.options) + 1),
            lambda number: resolve([self.options[number - 1]], source),
        )

    def check(self, rules: Rules) -> Iterator[str]:
        if not 2 <= len(self.options) <= 100 or not all(each.resolves for each in self.options):
            yield "options needs from 2 to 100 effects, each of which happens once"
