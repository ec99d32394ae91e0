import subprocess
from pathlib import Path


def test_the_linter_finds_nothing(project):
    """Making the project has built the package, and so has checked its types."""
    subprocess.run(["npm", "run", "lint"], cwd=Path(__file__).parents[1], check=True)
