"""The test command needs one Python and no npm, and says what it skips for want of more."""

import configparser
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_every_environment_has_the_oldest_python_that_the_packages_allow():
    tox = configparser.ConfigParser(interpolation=None)
    tox.read(ROOT / "tox.ini", "utf-8")
    asked = [
        (name, key, keys[key]) for name, keys in tox.items() for key in keys if "python" in key
    ]
    assert asked == [("testenv", "base_python_file", ".python-version")]
    oldest = (ROOT / ".python-version").read_text().strip()
    files = [*ROOT.glob("*/pyproject.toml"), *ROOT.glob("[pe]*/*/pyproject.toml")]
    needs = {tomllib.loads(f.read_text("utf-8"))["project"]["requires-python"] for f in files}
    assert needs == {f">={oldest}"}


@pytest.mark.skipif(os.name != "posix", reason="Windows lists its Pythons in the registry")
def test_what_needs_npm_or_another_python_is_skipped_and_named(tmp_path):
    def run(*words, **more):
        bare = {"PATH": str(tmp_path), "HOME": str(tmp_path)} | more
        command = [sys.executable, *words]
        return subprocess.run(command, cwd=ROOT, env=bare, capture_output=True, text=True)

    tests = ["js/tests", "tests/pythons/test_other_environments.py::test_on_another_python"]
    done = run("-m", "pytest", "-p", "no:cacheprovider", f"--junit-xml={tmp_path}/a.xml", *tests)
    assert done.returncode == 0, done.stdout
    report = (tmp_path / "a.xml").read_bytes()
    for strict, status in [("", 0), ("1", 1)]:
        (tmp_path / "a.xml").write_bytes(report)
        told = run("tools/skipped.py", tmp_path, MEEPLUG_SKIP_NOTHING=strict)
        assert told.returncode == status
        assert "it needs npm" in told.stdout
        assert told.stdout.count("it needs Python 3.") == 1
