"""Count lines of code, and fail if a budget under `tool.size` in pyproject.toml is passed.

Run it in the project's root. Comments, docstrings, blank lines, tests and others' code are free.
"""

import ast
import os
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

SUFFIXES = {".py", ".js", ".mjs", ".jsx", ".ts", ".tsx", ".css", ".typ"}
FREE_FOLDERS = {"tests", "vendor", "node_modules"}


def python_lines(text: str) -> int:
    """The lines of Python that are not blank, a comment or part of a docstring."""
    lines = text.splitlines()
    for node in ast.walk(ast.parse(text)):
        match node:
            case ast.Expr(value=ast.Constant(value=str()), lineno=first, end_lineno=int(last)):
                lines[first - 1 : last] = [""] * (last - first + 1)
    return sum(1 for line in map(str.strip, lines) if line and not line.startswith("#"))


def other_lines(text: str) -> int:
    """The lines of code in a language whose comments are `//` and `/* */`."""
    count, in_comment = 0, False
    for line in map(str.strip, text.splitlines()):
        # Only at the start of a line is `/*` sure to be a comment, and not part of a string.
        if in_comment or line.startswith("/*"):
            _, end, rest = line.partition("*/")
            line, in_comment = rest.strip(), not end
        if line and not line.startswith("//"):
            count += 1
    return count


def sources(folder: str) -> Iterator[Path]:
    """The files of a folder that count. Hidden folders, such as `.venv`, hold none."""
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name not in FREE_FOLDERS and name[0] != "."]
        yield from (Path(parent, name) for name in names if Path(name).suffix in SUFFIXES)


def size(folder: str) -> int:
    """The lines of code in a folder."""
    if not os.path.isdir(folder):
        sys.exit(f"pyproject.toml has a budget for {folder}, but there is no such folder")
    total = 0
    for file in sources(folder):
        count = python_lines if file.suffix == ".py" else other_lines
        total += count(file.read_text("utf-8"))
    return total


def main() -> int:
    """Print each size beside its budget, and return the exit status."""
    budgets = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["tool"]["size"]
    status = 0
    for name, part in budgets.items():
        lines, budget = sum(map(size, part["folders"])), part["budget"]
        print(f"{name}: {lines:,} lines of code, with a budget of {budget:,}")
        if lines > budget:
            print(f"{name} is over its budget by {lines - budget:,}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
