"""What a cell of a spreadsheet means, which depends on the type of its field."""

from __future__ import annotations

import re
import typing
from typing import Any

from .._model.errors import PackError
from .._model.names import quoted
from .toml import parsed

UNREADABLE = "\x00"  # begins a cell that holds no usable value, and is followed by the reason
# What spreadsheets show for a formula that fails, in any language: #NAME?, #BEZUG!, #N/A, Err:502.
FAILED = re.compile(r"#[¡¿]?(?:[^\W\da-z]|[/0.])+[!?]|#N[/.]?[ABDV]|Err:\d{3}|#{3,}")
# Other names for a key. A kind that has a field of that very name keeps it.
USUAL_HEADINGS = {
    **dict.fromkeys(["name", "card-name"], "title"),
    **dict.fromkeys(["qty", "quantity", "count", "of-copies", "number-of-copies"], "copies"),
    **dict.fromkeys(["flavor", "flavor-text", "flavour-text"], "flavour"),
    **dict.fromkeys(["description", "rules", "rules-text", "card-text"], "text"),
    "color": "colour",
    "defense": "defence",
}
# A row need not know whether its id is new. These add the entry if it is, and otherwise do this.
UNLESS_NEW = {"set": "replace", "row": "patch"}
# With this section, such a row must show that it means the entry which has its id. The section
# lists, as KIND.ID, the rows whose ids were only made from their titles.
GUARDS = "guards"
SUFFIXES = (".csv", ".tsv", ".xlsx")
CURLY = str.maketrans("\u201c\u201d\u201e\u2018\u2019\xa0", '"""\'\' ')
_WHOLE = re.compile(r"([-+\u2212]?\d+)[.,](00?|0{4,})")  # 1.000 may be a thousand
_EXPONENT = re.compile(r"[-+]?\d(\.\d+)?E\+0?\d")  # as a spreadsheet's scientific format has it


class Cell(str):
    """Text from a spreadsheet. Unlike TOML, it does not say whether it is a number or a list."""

    def as_a(self, kind: Any, where: str) -> Any:
        if kind in (str, str | None):
            return str(self)
        if self.startswith(("[", "{")):
            return self.as_toml(where)
        if typing.get_origin(kind) is tuple:
            return [Cell(item.strip()) for item in re.split("[,;\n]", self) if item.strip()]
        if kind is float:
            return self.replace(",", ".")
        bare = self.translate(CURLY).strip("\"' ")
        if whole := _WHOLE.fullmatch(bare):
            return whole[1]
        if _EXPONENT.fullmatch(bare) and float(bare).is_integer():
            return int(float(bare))
        return self if bare == self else Cell(bare)

    def as_toml(self, where: str) -> Any:
        """Curly quotes are first tried as they are, since they may be inside a text."""
        for text in dict.fromkeys([str(self), self.translate(CURLY)]):
            try:
                return parsed(f"value = {text}".replace("\n", " "), where, PackError)["value"]
            except PackError:
                continue
        example = '{ effect = "NAME", amount = 2 }'
        raise PackError(f"{where}: {quoted(self)} is no list or table in TOML, such as {example}")
