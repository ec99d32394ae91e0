"""The manual's recipe, in production builds."""

import functools
import http.server
import re
import shutil
import subprocess
import threading
from pathlib import Path

import pytest

MANUAL = Path(__file__).parents[2] / "docs/javascript.md"
BUNDLERS = {
    "vite@8": (
        "vite build",
        '<script type="module" src="/main.js"></script>',
        "index.html",
        "dist",
    ),
    "webpack@5 webpack-cli": (
        "webpack --mode production ./main.js -o public "
        "--output-module --no-optimization-split-chunks",
        '<script type="module" src="main.mjs"></script>',
        "public/index.html",
        "public",
    ),
}


@pytest.mark.long
@pytest.mark.parametrize("start", ["inWorker", "inProcess"])
@pytest.mark.parametrize("packages", BUNDLERS)
def test_a_production_build_starts_a_game(project, tmp_path, packages, start):
    from playwright.sync_api import expect, sync_playwright

    recipe = MANUAL.read_text("utf-8").partition("## With Vite or webpack")[2]
    commands, source, *_ = re.findall(r"```\w+\n(.*?)```", recipe, re.DOTALL)
    build, html, index, built = BUNDLERS[packages]
    (tarball,) = project.folder.glob("*.tgz")
    shell = functools.partial(subprocess.run, shell=True, check=True, cwd=tmp_path)
    (tmp_path / "package.json").write_text("{}")
    shell(f"npm install --silent --prefer-offline {tarball} {packages}")
    shell(commands)
    (tmp_path / "main.js").write_text(source.replace("inWorker", start))
    (tmp_path / index).write_text(f"<!doctype html>{html}")
    shell(f"npx {build}")

    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / built)
    with (
        http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server,
        sync_playwright() as api,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        page = api.chromium.launch(executable_path=path, args=["--no-proxy-server"]).new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        expect(page).to_have_title("magenta is to act", timeout=40_000)
        server.shutdown()
