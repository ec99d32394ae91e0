"""Bold, italics and icons in an author's words: `**bold**`, `*italic*` and `:icon:`."""

import re
from collections.abc import Container
from typing import Literal, TypedDict

from meeplug import slug

# A mark counts only around words, so that `2*3*4` and `12:30:15` stay as they were typed.
_MARKED = re.compile(
    r"(?<![\w*])\*\*(?P<bold>[^*\s](?:[^*]*[^*\s])?)\*\*(?![\w*])"
    r"|(?<![\w*])\*(?P<italic>[^*\s](?:[^*]*[^*\s])?)\*(?![\w*])"
    r"|:(?P<icon>[^\W\d_][\w-]*):"
)


class Run(TypedDict):
    """A stretch of text in one style. An icon's `text` is the name of its picture."""

    text: str
    style: Literal["plain", "bold", "italic", "icon"]


def runs(text: str, icons: Container[str]) -> list[Run]:
    """Split a text into runs. Only the names in `icons` are icons; any other stays as typed."""
    found, end = list[Run](), 0
    for match in _MARKED.finditer(text):
        icon = match["icon"] and slug(match["icon"])
        if icon and (icon not in icons or match["icon"] != match["icon"].lower()):
            continue
        found.append(Run(text=text[end : match.start()], style="plain"))
        if icon:
            found.append(Run(text=icon, style="icon"))
        else:
            style: Literal["bold", "italic"] = "bold" if match["bold"] else "italic"
            found.append(Run(text=match[style], style=style))
        end = match.end()
    found.append(Run(text=text[end:], style="plain"))
    return [run for run in found if run["text"]]
