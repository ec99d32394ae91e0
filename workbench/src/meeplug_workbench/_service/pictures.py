"""The operations that draw a game."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

import meeplug
from meeplug import Rules

from .._board.drawing import Drawing, drawing_of
from .._board.pictures import Gallery
from .._board.rendering import as_svg, as_text
from .._emphasis import Run, runs
from .faults import Fault
from .games import Id
from .operations import operation
from .read_operations import At, Line, Seat, as_it_was
from .seating import Caller
from .selection import Name
from .store import Store


class Art(Struct):
    """The `names` of a game's pictures, and for its host, the `problems` with any others.

    `emphasis` splits each description and flavour that has bold, italics or icons into runs.
    """

    names: list[str]
    problems: list[str]
    emphasis: dict[str, list[Run]]


def _gallery(store: Store, rules: Rules) -> Gallery:
    offered = (store.offers.path_of(pack, rules.game) for pack in rules.packs)
    return Gallery(rules, [Path(path) for path in offered if path not in rules.packs])


@operation("game.board", for_guests=True)
def board(caller: Caller, id: Id, seat: Seat = None, at: At = None, line: Line = None) -> Drawing:
    """The map as SVG elements, with each area's outline and the box for its pieces."""
    session = caller.store.get(id)
    game = as_it_was(session.game, at, line)
    view = game.view(caller.viewer(session, seat))
    return drawing_of(game.rules, view, _gallery(caller.store, game.rules))


@operation("game.art", for_guests=True)
def art(caller: Caller, id: Id) -> Art:
    """Which pictures a game has, and the emphasis in its texts."""
    rules = caller.store.get(id).game.rules
    gallery = _gallery(caller.store, rules)
    texts = {text for entry in rules.entries() for text in (entry.describe(rules), entry.flavour)}
    split = {text: runs(text, gallery.files) for text in texts}
    marked = {
        text: some for text, some in split.items() if any(r["style"] != "plain" for r in some)
    }
    return Art(list(gallery.files), [] if caller.guest else gallery.problems, marked)


@operation("game.picture", Fault.BAD_QUESTION, for_guests=True)
def picture(
    store: Store, id: Id, name: Annotated[Name, Meta(description="One of `game.art`'s names.")]
) -> str:
    """A picture, as a `data:` URL."""
    gallery = _gallery(store, store.get(id).game.rules)
    if name not in gallery.files:
        raise meeplug.QuestionError(meeplug.unknown("picture", name, gallery.files))
    return gallery.address(name)


@operation("game.render", for_guests=True)
def render(
    caller: Caller,
    id: Id,
    format: Annotated[Literal["text", "svg"], Meta(description="Lines, or a picture.")] = "text",
    seat: Seat = None,
    at: At = None,
) -> str:
    """The game as a seat sees it, ready to post in a chat."""
    session = caller.store.get(id)
    game, viewer = as_it_was(session.game, at), caller.viewer(session, seat)
    if format == "svg":
        return as_svg(game, viewer, _gallery(caller.store, game.rules))
    return as_text(game, viewer)
