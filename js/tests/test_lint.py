import subprocess
from pathlib import Path


def test_the_linter_finds_nothing(project):
    """Making the project has built the package, and so has checked its types."""
    subprocess.run(["npm", "run", "lint"], cwd=Path(__file__).parents[1], check=True)


def test_the_tables_page_is_linted_typed_and_built_from_todays_source(project):
    subprocess.run(
        ["npm", "run", "page", "--", "--check"], cwd=Path(__file__).parents[1], check=True
    )
