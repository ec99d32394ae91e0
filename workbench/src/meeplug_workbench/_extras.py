"""Commands that install into the environment which meeplug runs in, whatever made that."""

import importlib.metadata
import os
import shlex
import subprocess
import sys


def typed(*words: str | os.PathLike[str]) -> str:
    """Words, such as a path, as they are typed in this system's shell."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(map(str, words))


def install_command(*arguments: str) -> str:
    """A bare `pip` may be another environment's."""
    return typed(sys.executable, "-m", "pip", "install", *arguments)


def extra_command(extra: str) -> str:
    """It names the extra's own libraries, so that it needs no clone of meeplug."""
    needs = [need.partition(";") for need in importlib.metadata.requires("meeplug-workbench") or ()]
    return install_command(*(library for library, _, marker in needs if extra in marker))
