"""The code in the manual."""

import functools
import http.server
import re
import shutil
import socket
import subprocess
import threading
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[2] / "docs/javascript.md").read_text("utf-8")
FIRST, IN_A_BROWSER, _, _, SERVER, CLIENT = re.findall(r"```js\n(.*?)```", MANUAL, re.DOTALL)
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


def test_the_server_and_three_clients_finish_a_game(with_boardgame):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    source = SERVER.replace("run(8000)", f'run({{ port: {{ port: {port}, host: "127.0.0.1" }} }})')
    client = re.sub(
        r'import (.*) from ("boardgame.*");',
        r"const \1 = createRequire(import.meta.url)(\2);",
        CLIENT,
    )
    client = client.replace("localhost:8000", f"127.0.0.1:{port}")
    client = re.sub(r"import (.*) from (.*);", r"const \1 = await import(\2);", client)
    end = "client.subscribe((state) => state?.ctx.gameover && process.exit(0));"
    source += "".join("{" + client.replace('"0"', repr(id)) + end + "}" for id in "012")
    (with_boardgame.folder / "match.mjs").write_text(f"process.exitCode = 3;\n{source}")
    subprocess.run(["node", "match.mjs"], cwd=with_boardgame.folder, check=True, timeout=200)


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
