"""How card text speaks of the expansion's events."""

from meeplug import hookimpl
from meeplug.kit import Phrase


@hookimpl
def card_phrases() -> list[Phrase]:
    return [
        Phrase("card-stored", "{who} <store> a card from {area}"),
        Phrase("figure-held", "{figure} <be> put on a card {where}"),
    ]
