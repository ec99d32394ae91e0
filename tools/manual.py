"""Build the manual as a site that can be searched, in build/manual: `python tools/manual.py`.

It fails on a dead link, and on a page that zensical.toml's navigation leaves out. The code is read
and never imported, so only the dependency group `docs` need be installed.
"""

import argparse
import contextlib
import functools
import http.server
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SITE = ROOT / "build" / "manual"
SOURCE = ROOT / "build" / "manual-source"
PAGES, CODE = SOURCE / "pages", SOURCE / "code"
SOURCE_FOLDERS = ("core/src", "toolkit/src", "workbench/src", "plugins/*/src")
# Hooks have a reference of their own, and the others hold nothing to call.
WITHOUT_SIGNATURES = (".hooks", ".hookspecs", ".cli", ".openspiel", "meeplug_workbench")
# Code is matched first, so that what only looks like a link in it is left alone.
CODE_OR_LINK = re.compile(r"```.*?```|`[^`\n]*`|(?<=\]\()(?!https?:)(?P<path>[^)#\s]+)", re.DOTALL)
UNSEARCHED = "---\nsearch:\n  exclude: true\n---\n"
LANGUAGES = {".py": "python", ".toml": "toml", ".js": "js", ".mjs": "js", ".json": "json"}


def write(page: Path, text: str) -> None:
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(text, "utf-8")


def add(path: Path) -> str:
    """Put a file or folder of the project into the site, with all that it links to.

    Each keeps its place in the project, so links work both in a clone and in the site. Code and
    folders become pages.

    Returns:
        What a link to the path needs at its end, in the site.
    """
    name = path.relative_to(ROOT).as_posix()
    if (path / "README.md").exists():
        return "/README.md" + add(path / "README.md")
    ending = "" if path.suffix in (".md", ".png", ".svg") else ".md"
    page = PAGES / (name + ending)
    if page.exists() or not path.exists():  # Zensical reports the dead link, with its place
        return ending
    write(page, "")  # at once, since pages link to each other
    if path.suffix == ".md":
        text = path.read_text("utf-8")
        write(page, CODE_OR_LINK.sub(lambda found: followed(found, path.parent), text))
    elif path.is_dir():
        files = [file for file in sorted(path.rglob("*")) if file.suffix in LANGUAGES]
        parts = [f"## `{file.relative_to(path).as_posix()}`\n\n{listing(file)}" for file in files]
        write(page, "\n".join([f"{UNSEARCHED}# `{name}`\n", *parts]))
    elif ending:
        write(page, f"{UNSEARCHED}# `{name}`\n\n{listing(path)}")
    else:
        shutil.copyfile(path, page)
    return ending


def followed(found: re.Match[str], folder: Path) -> str:
    """A link's path in the site, once its target has been added."""
    if not found["path"]:
        return found[0]
    return found["path"].rstrip("/") + add((folder / found["path"]).resolve())


def listing(file: Path) -> str:
    return f"````{LANGUAGES.get(file.suffix, 'text')}\n{file.read_text('utf-8')}````\n"


def add_signatures() -> None:
    """Write a page for each public module."""
    # mkdocstrings looks for a package in one folder, but the toolkit adds to `meeplug`.
    for pattern in SOURCE_FOLDERS:
        for folder in ROOT.glob(pattern):
            shutil.copytree(folder, CODE, dirs_exist_ok=True)
    for file in CODE.rglob("*.py"):
        module = ".".join(file.relative_to(CODE).with_suffix("").parts).removesuffix(".__init__")
        public = "._" not in module and "\n__all__" in file.read_text("utf-8")
        if public and not module.endswith(WITHOUT_SIGNATURES):
            text = f"# `{module}`\n\n::: {module}\n"
            if module == "meeplug":  # `Game` has its verbs from private classes
                text += "    options:\n      inherited_members: true\n"
            write(PAGES / "signatures" / f"{module}.md", text)


def navigation_problems() -> list[str]:
    """The pages that the navigation lacks or names in vain. Zensical allows both."""
    listed = set(re.findall(r'"([^"]+\.md)"', (ROOT / "zensical.toml").read_text("utf-8")))
    wanted = {page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md")}
    wanted |= {f"signatures/{page.name}" for page in PAGES.glob("signatures/*.md")}
    problems = [f"add {name} to `nav`" for name in sorted(wanted - listed)]
    problems += [f"there is no {name}" for name in sorted(listed) if not (PAGES / name).exists()]
    return [f"zensical.toml: {problem}" for problem in problems]


def serve() -> None:
    """Browsers let a page search only if it comes from a server, and not from a file."""
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=SITE)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        print(f"The manual is at http://127.0.0.1:{server.server_port}/", flush=True)
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--serve", action="store_true", help="then serve it, on this computer")
    given = parser.parse_args()
    shutil.rmtree(SOURCE, ignore_errors=True)
    for page in [ROOT / "README.md", *ROOT.glob("docs/**/*.md")]:
        add(page)
    add_signatures()
    if problems := navigation_problems():
        sys.exit("\n".join(problems))
    command = [sys.executable, "-m", "zensical", "build", "--clean", "--strict"]
    if failed := subprocess.run(command, cwd=ROOT).returncode:
        sys.exit(failed)
    if given.serve:
        serve()


if __name__ == "__main__":
    main()
