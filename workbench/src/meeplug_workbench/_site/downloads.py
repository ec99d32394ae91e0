"""The two files that meeplug does not make itself. Each is fetched once, checked and kept."""

import base64
import hashlib
import http.client
import os
import sys
import urllib.request
from pathlib import Path

import click
from attrs import frozen

import meeplug
from meeplug.files import write_atomically

PYODIDE_VERSION = "314.0.8"
PYTHON_VERSION = "3.14.2"  # that Pyodide's
# The standard modules that it cannot import.
LACKING = frozenset(
    """curses dbm ensurepip grp idlelib msvcrt nt profiling pwd pydoc_data readline resource syslog
    tkinter turtle turtledemo venv winreg winsound""".split()  # noqa: SIM905
)
_MOST_BYTES = 50_000_000
_SECONDS = 60


class SiteError(meeplug.MeeplugError):
    """Something cannot be fetched, or cannot run in a browser."""


@frozen
class Download:
    """`integrity` is the name of a hash and its base64, as npm writes them."""

    url: str
    integrity: str

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]

    def is_in(self, data: bytes) -> bool:
        algorithm, _, digest = self.integrity.partition("-")
        return hashlib.new(algorithm, data).digest() == base64.b64decode(digest)


PYODIDE = Download(
    f"https://registry.npmjs.org/pyodide/-/pyodide-{PYODIDE_VERSION}.tgz",
    "sha512-74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
)
# The one compiled dependency, as built for that Pyodide.
MSGSPEC = Download(
    "https://files.pythonhosted.org/packages/fa/33/"
    "67509d508c2ba46e7ddf00237259e4164dcebabc4650930bc432ccf57946/"
    "msgspec-0.23.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl",
    "sha256-GDb1Cth+fFZgC2SKG3XDu8zmKDXLH0iUNfxf7o0GiDE=",
)


def fetched(download: Download) -> bytes:
    cache = os.environ.get("MEEPLUG_DOWNLOADS") or Path(click.get_app_dir("meeplug"), "downloads")
    file = Path(cache, download.name)
    if file.is_file() and download.is_in(data := file.read_bytes()):
        return data
    print(f"Fetching {download.url}", file=sys.stderr)
    way_out = f"fetch it yourself, and put it in {file.parent}"
    try:
        with urllib.request.urlopen(download.url, timeout=_SECONDS) as response:
            data = bytes(response.read(_MOST_BYTES))
    except (OSError, http.client.HTTPException) as error:
        raise SiteError(f"cannot fetch {download.url} ({error}); {way_out}") from None
    if not download.is_in(data):
        raise SiteError(f"what came from {download.url} has the wrong checksum; {way_out}")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, data)
    except OSError as error:
        print(f"It is not kept for next time: {file}: {error.strerror}", file=sys.stderr)
    return data
