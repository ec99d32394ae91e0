"""The adapters' libraries are extras: the core does without them, and says how to get them."""

import shlex
import subprocess
import sys

import pytest
from packaging.requirements import Requirement


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_the_core_pulls_in_none_of_the_adapters_libraries():
    done = python(
        "import sys, meeplug, meeplug.positions, meeplug_workbench;"
        "meeplug.load('old-world', ['horned-rat']).new_game(); print(*sys.modules)"
    )
    loaded = set(done.stdout.split())
    assert "meeplug_horned_rat" in loaded, done.stderr
    heavy = {"numpy", "gymnasium", "pettingzoo", "pyspiel", "open_spiel", "starlette", "msgspec"}
    assert not loaded & heavy


@pytest.mark.parametrize(
    ("adapter", "missing"), [("pettingzoo", "pettingzoo"), ("openspiel", "pyspiel")]
)
def test_a_missing_extra_names_the_command_that_installs_it(adapter, missing):
    done = python(
        f"import sys; sys.modules['{missing}'] = None; import meeplug_workbench.{adapter}"
    )
    advice = shlex.split(done.stderr.rpartition("run: ")[2])
    assert sys.executable in advice
    needed = {Requirement(word).name for word in advice if ">=" in word}
    assert needed == {{"openspiel": "open-spiel"}.get(adapter, adapter)}
