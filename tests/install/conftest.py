import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
LEFT_OUT = shutil.ignore_patterns(
    ".*", "__pycache__", "dist", "docs", "examples", "node_modules", "tests"
)


class Shell:
    """A user's shell in a fresh clone. Its PATH has uv and pipx, but no meeplug."""

    def __init__(self, home, clone="C# 100%25/meeplug"):
        self.home = home
        self.folder = home / clone
        self.copy_project()
        (tools := home / "bin").mkdir()
        (tools / "uv").symlink_to(find_uv_bin())
        (tools / "pipx").symlink_to(Path(sysconfig.get_path("scripts"), "pipx"))
        folders = [home / "env/bin", tools, os.defpath]
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("VIRTUAL_ENV", "PYTHON", "PYTEST"))
        } | {
            "PATH": os.pathsep.join(map(str, folders)),
            "UV_PYTHON": os.path.realpath(sys.executable),
            "UV_TOOL_DIR": str(home / "tools"),
            "UV_TOOL_BIN_DIR": str(tools),
            "PIPX_HOME": str(home / "pipx"),
            "PIPX_MAN_DIR": str(home / "man"),
            "PIPX_BIN_DIR": str(tools),
            "PIP_COMPILE": "0",
        }

    def copy_project(self):
        shutil.copytree(ROOT, self.folder, ignore=LEFT_OUT, dirs_exist_ok=True)

    def start(self, command, **streams):
        return subprocess.Popen(
            command, shell=True, cwd=self.folder, env=self.environment, text=True, **streams
        )

    def run(self, command, typed="y\n", status=0):
        pipe = subprocess.PIPE
        process = self.start(command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT)
        printed = process.communicate(typed)[0]
        if process.returncode and "cannot fetch" in printed:
            pytest.skip("it needs to download Pyodide")
        assert status in (None, process.returncode), printed
        return printed


@pytest.fixture(scope="session")
def new_shell():
    return Shell
