import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

JS = Path(__file__).parent.parent


def run(*command, cwd, env=None):
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=400)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


class Project:
    """A folder in which the tarball is installed."""

    def __init__(self, folder):
        self.folder = folder

    def script(self, name, **given):
        """What one of the scripts here prints, as JSON. It has no program on its PATH."""
        shutil.copy(JS / "tests" / name, self.folder)
        node, env = shutil.which("node"), {"PATH": "", "GIVEN": json.dumps(given)}
        return json.loads(run(node, name, cwd=self.folder, env=env))

    def compile(self, source):
        """The errors of a strict TypeScript program."""
        (self.folder / "client.mts").write_text(source)
        flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"]
        command = ["node", JS / "node_modules/typescript/bin/tsc", *flags, "client.mts"]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True).stdout


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    folder, env = (
        tmp_path_factory.mktemp("project"),
        os.environ | {"MEEPLUG_PYTHON": sys.executable},
    )
    packed = run("npm", "pack", "--silent", "--pack-destination", folder, cwd=JS, env=env)
    (folder / "package.json").write_text("{}")
    run("npm", "install", "--prefer-offline", f"./{packed.strip()}", cwd=folder)
    return Project(folder)


@pytest.fixture(scope="session")
def with_boardgame(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    shutil.copytree(project.folder / "node_modules", folder / "node_modules")
    (folder / "node_modules/boardgame.io").symlink_to(JS / "node_modules/boardgame.io")
    return Project(folder)


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Builds an example's wheel."""

    def build(name):
        folder = tmp_path_factory.mktemp("wheel")
        command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder]
        run(*command, cwd=JS.parent / "examples" / name)
        return str(next(folder.glob("*.whl")))

    return build
