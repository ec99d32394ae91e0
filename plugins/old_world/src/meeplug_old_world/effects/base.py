"""The base for effects that act in some regions."""

from typing import ClassVar

from attrs import field, frozen

from meeplug import Effect

from .terms import HERE, Regions, Where, regions


@frozen(kw_only=True)
class RegionEffect(Effect):
    """An effect with a `where`, which is "here" unless given. Read it as `self.regions`."""

    id: ClassVar[str] = ""
    where: Where = field(default=HERE, converter=regions)

    @property
    def regions(self) -> Regions:
        """The regions that it acts in."""
        return self.where  # type: ignore[return-value]

    @property
    def needs_region(self) -> bool:
        """Whether its source must lie in a region. Cards that never do are checked for this."""
        return self.regions.scope != "anywhere"
