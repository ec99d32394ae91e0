"""Installing as the README says, outside the checkout, with pip."""

import json
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
PACKAGES = ["core", "workbench", *sorted(f"plugins/{p.name}" for p in ROOT.glob("plugins/*/"))]
LEFT_OUT = shutil.ignore_patterns(".*", "__pycache__", "dist", "docs", "examples", "tests")


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


class Environment:
    def __init__(self, folder):
        venv.create(folder)
        self.folder = folder

    def pip(self, *arguments):
        run(sys.executable, "-m", "pip", "--python", self.folder / "bin/python", *arguments)

    def meeplug(self, *arguments):
        return json.loads(run(self.folder / "bin/meeplug", *arguments, "--json", cwd=self.folder))

    def play(self, *selection):
        return self.meeplug("play", *selection, "--seed", "5", "--bot", "random")

    def plugins(self):
        return [plugin["id"] for plugin in self.meeplug("list")]


@pytest.fixture
def clone(tmp_path):
    return shutil.copytree(ROOT, tmp_path / "clone", ignore=LEFT_OUT)


@pytest.fixture
def environment(tmp_path):
    return Environment(tmp_path / "environment")


def test_wheels_work_without_the_checkout_and_an_expansion_comes_and_goes(
    clone, environment, tmp_path
):
    folders = [f"./{package}" for package in PACKAGES]
    build = ("pip", "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path / "dist")
    run(sys.executable, "-m", *build, *folders, cwd=clone)
    shutil.rmtree(clone)
    wheels = sorted(tmp_path.glob("dist/*.whl"))
    (rat,) = [wheel for wheel in wheels if "horned_rat" in wheel.name]

    environment.pip("install", "--no-compile", *(wheel for wheel in wheels if wheel != rat))
    assert environment.plugins() == ["old-world", "vampire-hunters", "vh-swarms"]
    without = environment.play("old-world")

    environment.pip("install", rat)
    assert environment.play("old-world")["digest"] == without["digest"]
    five = environment.play("old-world", "--with", "horned-rat")
    assert five["over"]
    assert len(five["seats"]) == 5

    environment.pip("uninstall", "--yes", "meeplug-horned-rat")
    assert "horned-rat" not in environment.plugins()
    assert environment.play("vampire-hunters", "--with", "vh-swarms")["over"]


@pytest.mark.long
@pytest.mark.parametrize("by", ["path", "git"])
def test_the_root_package_installs_everything(clone, environment, by):
    if by == "git":
        run("git", "init", cwd=clone)
        run("git", "add", ".", cwd=clone)
        run(
            "git", "-c", "user.name=t", "-c", "user.email=t@example.org", "commit", "-mt", cwd=clone
        )
    environment.pip("install", f"git+{clone.as_uri()}" if by == "git" else clone)
    shutil.rmtree(clone)
    assert environment.plugins() == ["horned-rat", "old-world", "vampire-hunters", "vh-swarms"]
    assert environment.play("old-world", "--with", "horned-rat")["over"]
