"""The code in the manual."""

import functools
import http.server
import re
import shutil
import subprocess
import threading
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs/javascript.md").read_text("utf-8")
FIRST, IN_A_BROWSER, *_ = re.findall(r"```js\n(.*?)```", MANUAL, re.DOTALL)
OFFLINE = [
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
pytestmark = pytest.mark.long


def test_the_first_example_runs(project):
    (project.folder / "first.mjs").write_text(FIRST)
    done = subprocess.run(["node", "first.mjs"], cwd=project.folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.splitlines()[-1].startswith("illegal-action ")


@pytest.mark.parametrize("transport", ["inWorker", "inProcess"])
def test_it_runs_in_a_browser_from_its_own_files(project, wheel, transport):
    from playwright.sync_api import sync_playwright

    shutil.copy(wheel("drowned_god"), project.folder / "fan.whl")
    start = IN_A_BROWSER.replace("inWorker", transport).replace("({ ", '({ wheels: ["fan.whl"], ')
    new = 'engine.call("game.new", { game: "old-world", expansions: ["drowned-god"] })'
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=project.folder)
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server,
        sync_playwright() as driver,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=OFFLINE
        ).new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        assert "drowned-god" in page.evaluate(f"async () => {{ {start} return {new}; }}")["seats"]
        server.shutdown()
