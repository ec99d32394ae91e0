"""`tools/size.py`, which holds the code to its budgets."""

import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[1] / "tools/size.py"
PYTHON = '''"""A docstring
of two lines."""

# A comment.
def one():
    """Another docstring."""
    text = """counts,
    as does this"""
    return text  # so does a line that ends in a comment
'''
SCRIPT_FOR_A_PAGE = """/** A comment
 * of two lines. */
// Another.
const pattern = "/*";

/* Code follows. */ use(pattern);
"""


@pytest.fixture
def size(tmp_path):
    """Runs the script in a project whose core has 4 lines of code, and whose page has 2."""
    free = ["core/tests/test_a.py", "core/.venv/b.py", "core/data.toml", "page/vendor/c.js"]
    files = {"core/src/a.py": PYTHON, "page/a.js": SCRIPT_FOR_A_PAGE} | dict.fromkeys(free, "x = 1")
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)

    def size(core, whole, page="page"):
        (tmp_path / "pyproject.toml").write_text(
            "[tool.size]\n"
            f'core = {{ folders = ["core"], budget = {core} }}\n'
            f'whole = {{ folders = ["core", "{page}"], budget = {whole} }}\n'
        )
        done = subprocess.run(
            [sys.executable, SCRIPT], cwd=tmp_path, capture_output=True, text=True
        )
        return done.returncode, (done.stdout + done.stderr).splitlines()

    return size


def test_only_code_counts_and_a_budget_may_be_met_exactly(size):
    assert size(core=4, whole=6) == (
        0,
        ["core: 4 lines of code, with a budget of 4", "whole: 6 lines of code, with a budget of 6"],
    )


@pytest.mark.parametrize(("core", "whole", "part"), [(3, 6, "core"), (4, 5, "whole")])
def test_one_line_too_many_in_either_fails(size, core, whole, part):
    status, lines = size(core, whole)
    assert status == 1
    assert [line for line in lines if "over" in line] == [f"{part} is over its budget by 1"]


def test_a_folder_that_was_renamed_does_not_count_as_empty(size):
    status, lines = size(4, 6, page="gone")
    assert status == 1
    assert "gone, but there is no such folder" in lines[-1]
