"""Some of the tests again: on the other Python, and with the oldest dependencies allowed."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version
from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
OTHERS = sorted({"3.14", "3.15"} - {"{}.{}".format(*sys.version_info)})
PACKAGES = ["./core", "./toolkit", "./workbench", *sorted(ROOT.glob("plugins/*/"))]
# What leans on Python itself or on a library: imports, annotations, TOML, JSON, the command.
SOME = [
    "core/tests/test_annotations.py",
    "core/tests/test_discovery.py",
    "core/tests/test_packs.py",
    "core/tests/test_saves.py",
    "workbench/tests/commands/test_content.py",
    "workbench/tests/commands/test_site.py::test_syntax_that_the_browsers_python_lacks_is_refused",
    "tests/test_installed.py",
]
EVERYTHING = [
    "core",
    "toolkit/tests/alone",
    "plugins",
    *(f"workbench/tests/{part}" for part in ("commands", "lab", "service")),
    "--ignore=workbench/tests/commands/test_with_examples.py",
    "tests/releases",
    "tests/test_installed.py",
]


def run(*command):
    environment = {key: value for key, value in os.environ.items() if key != "MEEPLUG_EXPECTED"}
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Environment:
    def __init__(self, folder, version):
        find = [find_uv_bin(), "python", "find", version]
        found = subprocess.run(find, capture_output=True, text=True)
        if found.returncode:
            pytest.skip(f"it needs Python {version}")
        run(find_uv_bin(), "venv", "--python", found.stdout.strip(), folder)
        self.folder = folder
        self.pip("install", "--group", "test")

    def pip(self, command, *arguments):
        return run(find_uv_bin(), "pip", command, "--python", self.folder, *arguments)

    def install(self, *arguments):
        self.pip("install", "--no-sources", "--no-build-isolation", *arguments)

    def pytest(self, *arguments):
        python = self.folder / ("Scripts" if os.name == "nt" else "bin") / "python"
        run(python, "-m", "pytest", "-p", "no:cacheprovider", *arguments)


def lower_bounds():
    declared = []
    for package in ("core", "workbench"):
        project = tomllib.loads((ROOT / package / "pyproject.toml").read_text("utf-8"))["project"]
        for needs in (project["dependencies"], *project.get("optional-dependencies", {}).values()):
            declared += map(Requirement, needs)
    return {
        need.name.replace("_", "-"): Version(bound.version)
        for need in declared
        for bound in need.specifier
        if bound.operator == ">="
    }


@pytest.mark.parametrize(
    "tests", [SOME, pytest.param(EVERYTHING, marks=pytest.mark.long)], ids=["some", "all"]
)
@pytest.mark.parametrize("version", OTHERS)
def test_on_another_python(tmp_path, version, tests):
    environment = Environment(tmp_path / "environment", version)
    environment.install(*PACKAGES)
    environment.pytest(*tests)


@pytest.mark.parametrize(
    "tests",
    [
        [
            *SOME,
            "workbench/tests/service/test_serve.py",
            "workbench/tests/adapters/test_openspiel.py::test_chance_deals_the_librarys_game",
            "workbench/tests/adapters/test_pages.py",
            "workbench/tests/printing/test_paper.py::test_a_power_has_its_sheet_dial_tokens_and_rules",
        ],
        pytest.param(
            [
                *EVERYTHING,
                "workbench/tests/adapters",
                "workbench/tests/cluster",
                "workbench/tests/printing",
            ],
            marks=pytest.mark.long,
        ),
    ],
    ids=["some", "all"],
)
def test_with_the_oldest_dependencies(tmp_path, tests):
    environment = Environment(tmp_path / "environment", "3.14")
    environment.pip("install", "--group", "full")
    extras, examples = "./workbench[dask,pettingzoo,openspiel]", ROOT.glob("examples/*/src")
    lowest = ("--upgrade", "--resolution", "lowest-direct")
    environment.install(*lowest, *PACKAGES, extras, *(source.parent for source in examples))
    installed = json.loads(environment.pip("list", "--format", "json"))
    versions = {package["name"]: Version(package["version"]) for package in installed}
    bounds = lower_bounds()
    assert len(bounds) > 8
    assert {name: versions[name] for name in bounds} == bounds
    environment.pytest(*tests)
