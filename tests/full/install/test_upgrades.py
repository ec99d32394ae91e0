"""Release 0.1 upgrades as the docs say, and what was written for it goes on working."""

import io
import json
import shutil
import subprocess
import sys
import tarfile
import venv
from pathlib import Path

import pytest
from uv import find_uv_bin

import meeplug

ROOT = Path(__file__).parents[3]
PACKAGES = [
    "core",
    "toolkit",
    "workbench",
    *sorted(f"plugins/{p.name}" for p in ROOT.glob("plugins/*/")),
]
LEFT_OUT = shutil.ignore_patterns(
    ".*", "__pycache__", "dist", "docs", "examples", "node_modules", "tests"
)
pytestmark = [pytest.mark.long, pytest.mark.needs("git")]


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Environment:
    def __init__(self, folder):
        self.folder = folder

    def pip(self, *arguments):
        run(sys.executable, "-m", "pip", "--python", self.folder / "bin/python", *arguments)

    def meeplug(self, *arguments):
        return json.loads(run(self.folder / "bin/meeplug", *arguments, "--json", cwd=self.folder))

    def play(self, *selection):
        return self.meeplug("play", *selection, "--seed", "5", "--bot", "random")


@pytest.fixture
def clone(tmp_path):
    return shutil.copytree(ROOT, tmp_path / "clone", ignore=LEFT_OUT)


@pytest.fixture
def release_1(tmp_path):
    archive = subprocess.run(["git", "archive", "c22c009"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this copy lacks the history that holds release 1")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(tmp_path / "release-1", filter="data")
    return tmp_path / "release-1"


def source(folder, by):
    """What to give `pip install`, for a copy of the project."""
    if by == "git":
        run("git", "init", cwd=folder)
        run("git", "add", ".", cwd=folder)
        run(
            "git",
            "-c",
            "user.name=t",
            "-c",
            "user.email=t@example.org",
            "commit",
            "-mt",
            cwd=folder,
        )
        return [f"git+{folder.as_uri()}"]
    if by == "wheels":
        build = ("pip", "wheel", "--no-deps", "--no-build-isolation", "-w", "dist")
        run(
            sys.executable,
            "-m",
            *build,
            *[f"./{package}" for package in PACKAGES if (folder / package).exists()],
            cwd=folder,
        )
        return sorted(folder.glob("dist/*.whl"))
    return [folder]


@pytest.fixture
def environment(tmp_path):
    venv.create(tmp_path / "environment")
    return Environment(tmp_path / "environment")


def test_the_examples_of_release_1_install_and_pass_unchanged(release_1, clone, environment):
    examples = [file.parent for file in release_1.glob("examples/*/pyproject.toml")]
    ours, python = [clone / package for package in PACKAGES], environment.folder / "bin/python"
    run(find_uv_bin(), "pip", "install", "--no-sources", "-p", python, "pytest", *ours, *examples)
    assert len(examples) == 6
    assert " passed" in run(python, "-m", "pytest", "examples", cwd=release_1)
    run(python, release_1 / "examples/host/host.py")


@pytest.mark.parametrize("by", ["path", "git", "wheels"])
def test_release_1_upgrades_and_keeps_its_expansions(release_1, clone, environment, tmp_path, by):
    command, python = (environment.folder / "bin" / name for name in ("meeplug", "python"))
    environment.pip("install", *source(release_1, by))
    run(command, "new", "relic", "--game", "old-world", cwd=tmp_path)
    environment.pip("install", tmp_path / "relic")
    assert "0.1.0" in run(command, "--version")

    environment.pip("install", *["--force-reinstall"] * (by == "wheels"), *source(clone, by))
    environment.pip("check")
    assert run(command, "--version").split()[-1] == meeplug.__version__
    versions = {plugin["id"]: plugin["version"] for plugin in environment.meeplug("list")}
    assert versions.pop("relic") == "0.1.0"
    assert set(versions.values()) == {meeplug.__version__}
    run(python, "-c", "import meeplug; meeplug.load('old-world').plugin_manager")
    environment.pip("install", tmp_path / "relic")
    assert environment.play("old-world", "--with", "relic", "--with", "horned-rat")["over"]
