"""An expansion for the small game, in which a Fog in hand can be used out of turn."""

from typing import ClassVar

from meeplug import Field, Interruption, Manifest

manifest = Manifest(id="heckler", title="Heckler", game="hill")


class Heckle(Interruption):
    text = "heckle {victim}"
    fields: ClassVar = {"victim": Field("seat")}

    def options(self, game, seat, event):
        has_fog = any(card.name == "fog" for card in game.pile("hand", seat))
        return [(other,) for other in game.seats if other != seat and has_fog]

    def perform(self, game, seat, action):
        game.discard(next(card for card in game.pile("hand", seat) if card.name == "fog"), by=seat)
        game.score(action.fields["victim"], -1, "coins", cause="fog")
