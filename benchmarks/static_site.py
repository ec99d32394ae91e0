"""A static site against native Python: its size, its start, and a game of bots. And `loads`.

It needs Playwright, and `chromium` on the PATH.
"""

import contextlib
import functools
import gzip
import http.server
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

import meeplug
from meeplug_workbench.service import Service

RUNS = 3
NEW = {"game": "old-world", "expansions": ["horned-rat"], "seed": 1}
CALL = """async ([method, params]) =>
  (await import(document.scripts[0].src)).call(method, params)"""
OFFLINE = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def per_move(call: Callable[[str, dict[str, Any]], Any]) -> float:
    """Of a whole game, which is saved after each move."""
    id = call("game.new", NEW)["id"]
    play = {"id": id, "revision": 0, "bot": "greedy", "decisions": 10_000}
    taken = seconds(lambda: call("game.autoplay", play))
    return taken / int(call("game.status", {"id": id})["decisions"])


@contextlib.contextmanager
def opened(folder: Path, runs: int = RUNS) -> Iterator[tuple[Page, float]]:
    """A site's page, and the median of its starts, each in a new profile."""
    files = functools.partial(Files, directory=str(folder))
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server,
        sync_playwright() as driver,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        starts = []
        for _ in range(runs):
            page, start = browser.new_page(), time.perf_counter()
            page.goto(f"http://127.0.0.1:{server.server_port}/")
            page.locator("form[aria-busy=false]").wait_for(timeout=120_000)
            starts.append(time.perf_counter() - start)
        yield page, statistics.median(starts)
        server.shutdown()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = [
            sys.executable,
            "-m",
            "meeplug_workbench",
            "site",
            "old-world",
            "--with=horned-rat",
        ]
        subprocess.run([*command, "--out", folder], check=True, stdout=subprocess.DEVNULL)
        files = [file.read_bytes() for file in Path(folder).rglob("*") if file.is_file()]
        with opened(Path(folder)) as (page, start):
            move = per_move(lambda *given: page.evaluate(CALL, list(given)))
    sizes = [sum(map(len, each)) / 1e6 for each in (files, map(gzip.compress, files))]
    native = per_move(Service(storage := dict[str, str]()).call)
    print(f"size: {sizes[0]:.1f} MB in {len(files)} files, or {sizes[1]:.1f} MB gzipped")
    print(f"start: {start:.1f} s, from the address to the set-up form")
    print(f"a greedy move: {move * 1000:.0f} ms, {move / native:.1f} times native Python's")
    (text,) = storage.values()
    opening = statistics.median(seconds(lambda: meeplug.loads(text)) for _ in range(9))
    checking = statistics.median(seconds(lambda: meeplug.loads(text).earliest) for _ in range(9))
    print(f"loads: {opening * 1000:.0f} ms, {opening / checking:.2f} of that with its replay")


if __name__ == "__main__":
    main()
