"""The browser table as static files. The page is `serve`'s, with the service in a worker.

Files are named by their content, so that a visitor's cache cannot hold an old one.
"""

import io
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import meeplug
from meeplug import Rules

from .._folders import source_of
from . import trial
from .bundle import Bundle
from .downloads import LACKING, PYODIDE, PYODIDE_VERSION, SiteError, fetched
from .folder import Folder, digest

_PAGE = Path(__file__).parent.parent / "_web" / "page"
_OVERLAY = Path(__file__).with_name("page")
_PYODIDE = f"pyodide-{PYODIDE_VERSION}"
# Some hosts serve `.mjs` as bytes, which a browser will not import.
_RUNTIME = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    **{name: name for name in ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")},
}
# index.html cannot be renamed, so a copy that came from a cache loads itself again.
_UNTIL_IT_RUNS = """<p class="closed">Loading. This page needs a web server, not a folder.</p>
<script type="module">
  const { page } = await (await fetch("site.json", { cache: "no-store" })).json();
  const [visit] = performance.getEntriesByType("navigation");
  if (page !== "PAGE" && visit.type !== "reload") location.reload();
</script>"""
_NOTICE = f"""\
This folder has Pyodide {PYODIDE_VERSION}, from its npm package, with two files renamed.
It is under the Mozilla Public License 2.0, and includes CPython, under the PSF License.
Its source and licences are at https://github.com/pyodide/pyodide
The licences of meeplug and of the other Python packages are inside ../python-*.zip
"""


def export(rules: Rules, form: dict[str, Any], out: Path) -> tuple[Bundle, int]:
    """Write a site whose set-up form holds `form` at first. Returns its Python, and its size."""
    folder = Folder(out)
    folder.check(form)
    by_path = {id: source_of(rules, id) for id in rules.plugins if not _is_installed(rules, id)}
    try:
        bundle = Bundle(rules.plugins.keys() - by_path, by_path, skip=folder.own)
        settings: dict[str, Any] = {"meeplug": "site", "form": form, "offers": bundle.offers}
        problem = trial.problem(rules, bundle.files, settings, LACKING)
    except OSError as error:
        raise SiteError(f"cannot put the site together: {error}") from None
    if problem:
        advice = "A site has only code, and the files that manifests list in `data` and `files`."
        raise SiteError(f"the site would not work, so it is not written: {problem}\n{advice}")
    page, files = _page()
    archive = bundle.archive()
    python = f"python-{digest(archive)}.zip"
    files |= {python: archive, ".nojekyll": b"", **dict(_pyodide())}
    counted = sum(len(data) for name, data in files.items() if name.endswith((".wasm", ".zip")))
    settings |= {"page": page, "python": python, "pyodide": _PYODIDE, "bytes": counted}
    folder.write(files, settings)
    return bundle, sum(map(len, files.values()))


def _is_installed(rules: Rules, id: str) -> bool:
    """One that was given by its path may be another version of an installed one."""
    try:
        root: Any = rules.plugin_manager.get_plugin(id)
        return meeplug.manifest_for(id, "") is root.manifest
    except meeplug.MeeplugError:
        return False


def _page() -> tuple[str, dict[str, bytes]]:
    """The name of the folder for the scripts and styles, and all of the page's files."""
    files = {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for folder in (_PAGE, _OVERLAY)
        for file in sorted(folder.rglob("[!.]*"))
        if file.is_file()
    }
    page = f"page-{digest(repr(files).encode())}"
    index = re.sub('"(css|js)/', rf'"{page}/\1/', files["index.html"].decode())
    index = index.replace("</noscript>", "</noscript>" + _UNTIL_IT_RUNS.replace("PAGE", page))
    files["index.html"] = index.replace("<title>", '<meta name="meeplug-site" /><title>').encode()
    return page, {f"{page}/{name}" if "/" in name else name: data for name, data in files.items()}


def _pyodide() -> Iterator[tuple[str, bytes]]:
    with tarfile.open(fileobj=io.BytesIO(fetched(PYODIDE))) as package:
        for theirs, ours in _RUNTIME.items():
            file = package.extractfile(f"package/{theirs}")
            assert file is not None
            yield f"{_PYODIDE}/{ours}", file.read()
    yield f"{_PYODIDE}/NOTICE.txt", _NOTICE.encode()
