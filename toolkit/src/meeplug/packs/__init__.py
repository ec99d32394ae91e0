"""Data packs: TOML files that add, patch, replace or remove content."""

from meeplug import Pack
from meeplug._internal import content_of

# The core calls these four, which are not public.
from ._advice import syntax_advice as syntax_advice
from ._advice import with_advice as with_advice
from ._catalogue import catalogue, export, stored
from ._faces import printed_face
from ._faces import usual_face as usual_face
from ._schema import schema
from ._zips import unzipped
from ._zips import zipped_pack as zipped_pack

__all__ = [
    "Pack",
    "catalogue",
    "content_of",
    "export",
    "printed_face",
    "schema",
    "stored",
    "unzipped",
]
