import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from uv import find_uv_bin

from meeplug import Manifest
from meeplug_workbench.cli import main


@pytest.fixture(scope="session")
def root():
    return Path(__file__).parents[3]


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs `meeplug` in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


@pytest.fixture(scope="session")
def run():
    """Runs a program, which must end with `status`, and returns what it printed."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PYTEST"))}

    def run(*words, cwd=None, status=0, **variables):
        done = subprocess.run(
            words, cwd=cwd, env=inherited | variables, capture_output=True, text=True
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def clean_shell(root, run, tmp_path_factory):
    """Runs a shell script with a new environment, which has only pip and a game to expand."""
    uv, folder = find_uv_bin(), tmp_path_factory.mktemp("clean")
    run(uv, "venv", "--python", sys.executable, "env", cwd=folder)
    ours = [root / "core", root / "toolkit", root / "plugins" / "old_world", root / "workbench"]
    # uv would otherwise reuse wheels built from older source.
    fresh = [
        f"--reinstall-package=meeplug-{name}"
        for name in ("core", "toolkit", "old-world", "workbench")
    ]
    install = ["pip", "install", "--no-sources", "--python", "env", "pip", "pytest"]
    run(uv, *install, *fresh, *ours, cwd=folder)
    path = os.pathsep.join([str(folder / "env" / "bin"), os.defpath])
    return lambda script, cwd: run("sh", "-ec", script, cwd=cwd, PATH=path)


@pytest.fixture
def fan(table, tmp_path):
    """A table with one more expansion, made of these hooks, steps and classes and this `data`.

    `fan.plugin` is the latest of them.
    """

    def lay(*things, data="", game="old-world", seats=None, state=None, also=(), **more):
        file = tmp_path / "fan.toml"
        file.write_text(data)
        files = [str(file)] if data else []
        manifest = Manifest(id="fan", title="Fan", game=game, data=files, state=state)
        lay.plugin = SimpleNamespace(
            manifest=manifest, **{thing.__name__: thing for thing in things}
        )
        usual = ["khorne", "nurgle", "tzeentch"] if game == "old-world" else ["magenta", "stephan"]
        return table(game, seats or usual, [lay.plugin, *also], **more)

    return lay
