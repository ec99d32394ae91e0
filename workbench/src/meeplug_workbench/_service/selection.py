"""How a request names rules: by ids and packs' texts, and never by a path."""

from typing import Annotated

from msgspec import Meta, Struct, field

import meeplug

from .offers import Offers

Name = Annotated[str, Meta(max_length=200)]


class Pack(Struct, forbid_unknown_fields=True):
    """A data pack's TOML or CSV, and the file name that its errors mention."""

    text: str
    name: Name = "pack.toml"


class Selection(Struct):
    game: Annotated[Name, Meta(description="An installed game's id.")]
    expansions: Annotated[list[Name], Meta(description="Installed expansions' ids.")] = field(
        default_factory=list
    )
    options: Annotated[dict[str, bool | int | str], Meta(description="Values by option.")] = field(
        default_factory=dict
    )
    packs: Annotated[list[Pack], Meta(description="Data packs.")] = field(default_factory=list)

    def load(self, offers: Offers) -> meeplug.Rules:
        packs = [meeplug.Pack(pack.text, pack.name) for pack in self.packs]
        ids = [_id(name) for name in (self.game, *self.expansions)]
        game, *expansions = (offers.path_of(id, ids[0]) for id in ids)
        return meeplug.load(game, [*expansions, *packs], self.options)


def _id(name: str) -> str:
    """`meeplug.load` would run a path as Python. A slug has no slash or dot, so it is none."""
    if set(name) & set("/\\."):
        raise meeplug.SelectionError(
            f"{name!r} is a path; give an installed plugin's id, or a pack's text in `packs`"
        )
    return meeplug.slug(name)
