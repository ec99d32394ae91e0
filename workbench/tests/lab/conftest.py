import csv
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


@pytest.fixture
def hill():
    return str(HILL)


@pytest.fixture
def lab(hill):
    """Runs `simulate ...` or `compare ...` on the hill, by default with one quick worker."""

    def run(line, status=0):
        command, *words = line.split()
        for option, value in {"--jobs": "1", "--bot": "random"}.items():
            words += [] if option in words else [option, value]
        result = CliRunner().invoke(main, [command, hill, *words], catch_exceptions=False)
        assert result.exit_code == status, result.output
        if status == 2:
            assert not result.stdout
            return result.stderr
        return json.loads(result.stdout) if "--json" in words else " ".join(result.stdout.split())

    return run


@pytest.fixture
def plugin():
    """Writes NAME.py, an expansion for the hill."""

    def write(name, source="", manifest=""):
        Path(f"{name}.py").write_text(
            "import os, pathlib, signal, time\n"
            "from meeplug import *\n"
            f"manifest = Manifest(id='{name}', title='{name}', game='hill', {manifest})\n"
            + textwrap.dedent(source),
            encoding="utf-8",
        )

    return write


@pytest.fixture
def rows():
    def read(name):
        with open(name, encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    return read
