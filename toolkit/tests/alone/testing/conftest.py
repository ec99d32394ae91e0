import textwrap
from pathlib import Path

import pytest

HEADER = """\
import functools, random
from typing import ClassVar
from attrs import define, field, frozen
from meeplug import *

def plugin(**more):
    return Manifest(id={name!r}, title={name!r}, game="hill", **more)

manifest = plugin()
"""


@pytest.fixture
def hill_folder():
    return Path(__file__).parents[4] / "core" / "tests" / "hill"


@pytest.fixture
def write_plugin(tmp_path):
    """Writes an expansion for the Hill as a file, and returns its path."""

    def write(name, source=""):
        path = tmp_path / f"{name.replace('-', '_')}.py"
        path.write_text(HEADER.format(name=name) + textwrap.dedent(source))
        return str(path)

    return write
