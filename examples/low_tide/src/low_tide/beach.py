"""The kinds of content that beach.toml adds to the core's."""

from typing import Annotated, ClassVar

from attrs import frozen

from meeplug import AreaKind, Between, CardKind, Rules


@frozen(kw_only=True)
class Shore(AreaKind):
    """An area that gains `shells` each round, and is dry up to a tide of its `height`."""

    height: Annotated[int, Between(-99, 99)] = 0
    shells: int = 0


@frozen(kw_only=True)
class Tide(CardKind):
    """A card that changes the tide by `rise`."""

    kind: ClassVar[str] = "tide"
    rise: Annotated[int, Between(-9, 9)] = 0

    def describe(self, rules: Rules) -> str:
        return f"Tide {self.rise:+}."
