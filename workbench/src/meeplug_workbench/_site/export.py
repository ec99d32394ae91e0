"""The browser table as static files. The page is `serve`'s, with another way to the service."""

from __future__ import annotations

import io
import json
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import meeplug
from meeplug import Rules

from .._lab.builds import source_of
from .bundle import bundle, offered_as
from .downloads import PYODIDE, PYODIDE_VERSION, SiteError, fetched

_PAGE = Path(__file__).parent.parent / "_web" / "page"
_OVERLAY = Path(__file__).with_name("page")
_SETTINGS = "site.json"
# Some hosts serve `.mjs` as bytes, which a browser will not import.
_RUNTIME = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    **{name: name for name in ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")},
}
_UNTIL_IT_RUNS = b'<p class="closed">Loading. This page needs a web server, not a folder.</p>'
_NOTICE = f"""\
This folder has Pyodide {PYODIDE_VERSION}, from its npm package, with two files renamed.
It is under the Mozilla Public License 2.0, and includes CPython, under the PSF License.
Its source and licences are at https://github.com/pyodide/pyodide
The licences of meeplug and of the other Python packages are inside ../python.zip
"""


def files_of(rules: Rules, form: dict[str, Any]) -> dict[str, bytes]:
    """`form` is what the set-up form holds at first."""
    sources = {id: source_of(rules, id) for id in rules.plugins}
    by_path = {id: source for id, source in sources.items() if not _is_installed(rules, id)}
    files = {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for folder in (_PAGE, _OVERLAY)
        for file in sorted(folder.rglob("*"))
        if file.is_file()
    }
    del files["js/server.js"]
    files["index.html"] = files["index.html"].replace(
        b"</noscript>", b"</noscript>" + _UNTIL_IT_RUNS
    )
    files |= dict(_pyodide())
    files["python.zip"] = bundle([id for id in rules.plugins if id not in by_path], by_path)
    settings = {
        "meeplug": "site",
        "form": form,
        "offers": [offered_as(id, source) for id, source in by_path.items()],
        "bytes": sum(len(data) for name, data in files.items() if name.endswith((".wasm", ".zip"))),
    }
    return files | {_SETTINGS: json.dumps(settings).encode(), ".nojekyll": b""}


def _is_installed(rules: Rules, id: str) -> bool:
    """One that was given by its path may be another version of an installed one."""
    try:
        return meeplug.manifest_for(id, "") is rules.plugins[id]
    except meeplug.MeeplugError:
        return False


def _pyodide() -> Iterator[tuple[str, bytes]]:
    with tarfile.open(fileobj=io.BytesIO(fetched(PYODIDE))) as package:
        for theirs, ours in _RUNTIME.items():
            file = package.extractfile(f"package/{theirs}")
            assert file is not None
            yield f"pyodide/{ours}", file.read()
    yield "pyodide/NOTICE.txt", _NOTICE.encode()


def write(files: dict[str, bytes], folder: Path) -> None:
    """Other files in the folder, such as a `CNAME`, are left alone."""
    settings = folder / _SETTINGS
    try:
        if not (settings.is_file() and settings.read_bytes().startswith(b'{"meeplug": "site"')):
            for name in files:
                if (folder / name).exists() and name != ".nojekyll":
                    problem = f"{folder} has a {name} that is not a meeplug site's"
                    raise SiteError(f"{problem}; choose another folder")
        for name in sorted(files, key=lambda name: name != _SETTINGS):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(files[name])
    except OSError as error:
        raise SiteError(f"{folder}: cannot write there: {error.strerror}") from None
