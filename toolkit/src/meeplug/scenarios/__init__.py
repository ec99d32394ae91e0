"""Scenarios: a position, some play and the right result, in TOML or from Python."""

from meeplug import ScenarioPath

from ._files import run
from ._picture import picture
from ._schema import schema
from ._table import ScenarioFailedError, Table

__all__ = ["ScenarioFailedError", "ScenarioPath", "Table", "picture", "run", "schema"]
