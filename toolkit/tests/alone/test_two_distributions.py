"""The core and the toolkit share the package `meeplug`, and the core runs without the toolkit."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
CORE, TOOLKIT = ROOT / "core" / "src", ROOT / "toolkit" / "src"
# Nothing of meeplug that is installed may be found, but its libraries must be.
START = """
import sys, attrs, cattrs, packaging, pluggy, tomli
sys.path[:] = [folder for folder in sys.path if not os.path.isdir(f"{folder}/meeplug")]
sys.path[:0] = sys.argv[1:]
import meeplug
"""


def python(code, *folders):
    command = [sys.executable, "-c", f"import os{START}{code}", *map(str, folders)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    return (done.stdout + done.stderr).strip()


def test_with_the_core_alone_a_game_and_its_expansion_play_save_and_reload():
    code = """
import low_tide, low_tide_seals
game = meeplug.load(low_tide, [low_tide_seals]).new_game(seed=1)
while game.decision:
    game.apply(game.decision.actions[-1])
    if game.decisions == 9:
        game = meeplug.loads(meeplug.dumps(game), plugins=[low_tide, low_tide_seals])
print(len(game.history) == game.decisions, bool(game.log()), hasattr(meeplug, "kit"))
"""
    examples = [ROOT / "examples" / name / "src" for name in ("low_tide", "low_tide_seals")]
    assert python(code, CORE, *examples) == "True True False"


def test_the_core_is_at_most_sixty_modules():
    assert 1 < int(python("print(sum(m.startswith('meeplug') for m in sys.modules))", CORE)) <= 60


def test_with_the_core_alone_an_explanation_is_flat_and_a_redeal_says_what_it_needs():
    code = """
import low_tide
game = meeplug.load(low_tide).new_game(seed=1)
why = game.explain("turn_order", phase="setup")
print(why.value == game.seats, why.parts, game.why_not("fly")[0].rule)
game.redeal(None, 1)
"""
    printed = python(code, CORE, ROOT / "examples" / "low_tide" / "src")
    assert printed.startswith("True () Unknown action")
    assert printed.endswith("a re-deal needs meeplug-toolkit, which is not installed")


def test_with_the_core_alone_a_sheet_is_refused_with_what_it_needs():
    code = "meeplug.Pack.from_bytes(b'kind,id', 'cards.csv')"
    assert "cards.csv: reading a sheet needs meeplug-toolkit" in python(code, CORE)


@pytest.mark.parametrize("folders", [(CORE, TOOLKIT), (TOOLKIT, CORE)], ids=["after", "before"])
def test_the_toolkit_is_found_in_a_folder_of_its_own_and_imported_when_named(folders):
    code = "print('meeplug.scenarios' in sys.modules, meeplug.scenarios.__file__)"
    assert python(code, *folders).startswith(f"False {TOOLKIT}{os.sep}")


def test_a_second_copy_of_meeplug_is_not_mixed_in(tmp_path):
    for source in (CORE, TOOLKIT):
        shutil.copytree(source, tmp_path, dirs_exist_ok=True)
    assert python("print(hasattr(meeplug, 'kit'))", CORE, tmp_path) == "False"
