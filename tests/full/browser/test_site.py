"""`meeplug site`, under a sub-path of a plain file server."""

import contextlib
import functools
import http.server
import subprocess
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

import meeplug

ADDON = Path(__file__).parents[3] / "examples/swarms_addon"
RACE = """async ([method, params, when]) => {
  const { call } = await import("./js/api.js");
  await new Promise((go) => setTimeout(go, Math.max(when - Date.now(), 0)));
  return call(method, params).catch((error) => error.kind);
}"""


class Files(http.server.SimpleHTTPRequestHandler):
    def log_request(self, code, size=None):
        self.server.asked.append((self.command, self.path, int(code)))

    def log_error(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("pages")
    (pack := root / "house.toml").write_text('[patch.figure.ghoul]\ntitle = "Grave <b>Eater"')
    words = ["site", "vampire-hunters", "--with=vh-swarms", f"--with={ADDON}", f"--with={pack}"]
    words += ["--seats=magenta,stephan", "--out", root / "fan/game"]
    subprocess.run([sys.executable, "-m", "meeplug_workbench", *words], check=True)
    files = functools.partial(Files, directory=root)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        server.asked, address = [], f"http://127.0.0.1:{server.server_port}/fan/game/"
        threading.Thread(target=server.serve_forever).start()
        yield SimpleNamespace(address=address, folder=root / "fan/game", asked=server.asked)
        server.shutdown()


def call(page, method, **params):
    return page.evaluate(RACE, [method, params, 0])


def saved(page):
    return meeplug.loads(call(page, "game.save", id=page.url.partition("#")[2]))


def started(screens, site):
    screen = screens(site)
    screen.page.set_default_timeout(90_000)
    screen.page.goto(site.address, wait_until="commit")
    screen.page.get_by_role("progressbar").wait_for()
    screen.checked()
    screen.start(seed=3)
    return screen


def test_a_game_is_finished_with_a_reload_on_the_way(screens, site):
    screen = started(screens, site)
    screen.play(seed=1, clicks=8)
    screen.page.keyboard.press("Escape")
    screen.page.keyboard.press("Escape")
    before, picture = saved(screen.page), screen.page.locator(".table").inner_text()
    assert before.decisions > 0
    assert before.result is None
    assert not screen.button("Invite").count()

    screen.page.reload()
    screen.settled()
    assert screen.page.locator(".table").inner_text() == picture

    screen.play(seed=2)
    game = saved(screen.page)
    assert [*game.rules.plugins, *game.rules.packs][1:] == ["vh-swarms", "swarms-addon", "house"]
    assert game.players == {"magenta": "human", "stephan": "greedy"}
    assert game.history[: before.decisions] == before.history
    screen.expect(screen.prompt).to_contain_text(game.result.reason)
    assert {(verb, status) for verb, _, status in site.asked} <= {("GET", 200), ("GET", 304)}
    assert all(path.startswith("/fan/game/") for _, path, _ in site.asked)


@pytest.mark.long
def test_two_tabs_lose_neither_a_game_nor_a_move(screens, site):
    one = started(screens, site).page
    two, id = one.context.new_page(), one.url.partition("#")[2]
    two.goto(site.address)
    two.locator(".saved a").wait_for(timeout=90_000)

    def together(method, **params):
        when = time.time() * 1000 + 500
        for tab in (one, two):
            tab.evaluate(f"(given) => void (window.race = ({RACE})(given))", [method, params, when])
        return [tab.evaluate("window.race") for tab in (one, two)]

    for _ in range(4):
        status = call(two, "game.status", id=id)
        answers = together("game.autoplay", id=id, revision=status["revision"], bot="greedy")
        assert answers.count("stale") == 1
        assert [call(t, "game.status", id=id)["decisions"] for t in (one, two)] == [
            status["decisions"] + 1
        ] * 2
    new = {status["id"] for status in together("game.new", game="vampire-hunters")}
    call(two, "game.close", id=id)
    assert {listed["id"] for listed in call(one, "game.list")} == new
    assert len(new) == 2


@pytest.mark.long
def test_a_browser_that_keeps_nothing_is_told_so_and_plays(screens, site):
    screen = screens(site)
    page = screen.page
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage"])
          Object.defineProperty(window, name, { get() { throw Error(); }, configurable: true });"""
    )
    worker = (site.folder / "js/worker.js").read_text() + "\nindexedDB.open = undefined;"
    page.context.route(
        "**/worker.js", lambda r: r.fulfill(body=worker, content_type="text/javascript")
    )
    page.goto(site.address)
    page.locator("form[aria-busy=false]").wait_for(timeout=90_000)
    screen.expect(page.locator(".saved")).to_contain_text("keep nothing")
    screen.start(seed=3)
    assert saved(page).round == 1


def test_a_missing_file_is_named(screens, site):
    screen, hidden = screens(site), site.folder / "python.zip.gone"
    with contextlib.ExitStack() as stack:
        (site.folder / "python.zip").rename(hidden)
        stack.callback(hidden.rename, site.folder / "python.zip")
        stack.callback(site.asked.clear)
        screen.page.goto(site.address)
        screen.expect(screen.page.get_by_role("alert").first).to_contain_text(
            "python.zip is missing"
        )
