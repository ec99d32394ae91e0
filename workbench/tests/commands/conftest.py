import json
import tempfile
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

from meeplug_workbench.cli import main

HILL = Path(__file__).parents[3] / "core" / "tests" / "hill"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setenv("COLUMNS", "120")


@pytest.fixture
def hill():
    return str(HILL)


@pytest.fixture
def cli(hill):
    """Runs a command line, in which HILL is the small game of the core's tests.

    Returns the error if the status is 2, else the JSON value or the text that was printed.
    """

    def run(line, *more, status=0, typed=()):
        words = [hill if word == "HILL" else word for word in line.split()] + list(more)
        stdin = "".join(f"{entry}\n" for entry in typed)
        result = CliRunner().invoke(main, words, stdin, catch_exceptions=False)
        assert result.exit_code == status, result.output
        if status == 2:
            return result.stderr
        return json.loads(result.stdout) if "--json" in words else result.stdout

    return run


@pytest.fixture
def plugin():
    """Writes NAME.py, an expansion for the small game."""

    def write(name, body=""):
        manifest = f"Manifest(id={name!r}, title={name.title()!r}, game='hill')"
        Path(f"{name}.py").write_text(
            f"from meeplug import *\nmanifest = {manifest}\n{textwrap.dedent(body)}"
        )

    return write
