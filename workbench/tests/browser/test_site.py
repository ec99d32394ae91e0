"""`meeplug site`, under a sub-path of a plain file server."""

import contextlib
import functools
import http.server
import json
import os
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
  const { call } = await import(document.scripts[0].src);
  await new Promise((go) => setTimeout(go, Math.max(when - Date.now(), 0)));
  return call(method, params).catch((error) => error.kind);
}"""


class Files(http.server.SimpleHTTPRequestHandler):
    def log_request(self, code, size=None):
        self.server.asked.append((self.command, self.path, int(code)))

    def log_error(self, *_):
        pass


def export(folder, *words):
    command = [sys.executable, "-m", "meeplug_workbench", "site", *words, "--out", folder]
    subprocess.run(command, check=True)


@contextlib.contextmanager
def served(root):
    files = functools.partial(Files, directory=root)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        server.asked, address = [], f"http://127.0.0.1:{server.server_port}/fan/game/"
        threading.Thread(target=server.serve_forever).start()
        try:
            yield SimpleNamespace(address=address, folder=root / "fan/game", asked=server.asked)
        finally:
            server.shutdown()


@pytest.fixture
def own_site(tmp_path):
    """An empty folder that is being served."""
    with served(tmp_path) as site:
        yield site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = tmp_path_factory.mktemp("pages")
    (pack := root / "house.toml").write_text('[patch.figure.ghoul]\ntitle = "Grave <b>Eater"')
    words = ["vampire-hunters", "--with=vh-swarms", f"--with={ADDON}", f"--with={pack}"]
    export(root / "fan/game", *words, "--seats=magenta,stephan")
    with served(root) as site:
        yield site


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


@pytest.mark.long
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
    worker = next(site.folder.rglob("worker.js")).read_text() + "\nindexedDB.open = undefined;"
    page.context.route(
        "**/worker.js", lambda r: r.fulfill(body=worker, content_type="text/javascript")
    )
    page.goto(site.address)
    page.locator("form[aria-busy=false]").wait_for(timeout=90_000)
    screen.expect(page.locator(".saved")).to_contain_text("keep nothing")
    screen.start(seed=3)
    assert saved(page).round == 1


def test_a_visitor_is_told_that_a_browser_may_clear_its_games(screens, site):
    screen = screens(site)
    screen.page.goto(site.address)
    screen.page.locator("form[aria-busy=false]").wait_for(timeout=90_000)
    screen.expect(screen.page.locator(".saved")).to_contain_text("7 days without a visit")


def test_a_missing_file_is_named(screens, site):
    screen, hidden = screens(site), site.folder / "gone"
    (archive,) = site.folder.glob("python*.zip")
    with contextlib.ExitStack() as stack:
        archive.rename(hidden)
        stack.callback(hidden.rename, archive)
        stack.callback(site.asked.clear)
        screen.page.goto(site.address)
        screen.expect(screen.page.get_by_role("alert").first).to_contain_text(
            f"{archive.name} is missing"
        )


def expansion(folder, title="Mine", body=""):
    manifest = f"Manifest(id='mine', title={title!r}, game='vampire-hunters')"
    (file := folder / "mine.py").write_text(
        f"import sys\nfrom meeplug import Manifest\nmanifest = {manifest}\n{body}"
    )
    return f"--with={file}"


@pytest.mark.long
def test_a_returning_visitor_gets_the_new_expansion_and_keeps_their_game(
    screens, own_site, tmp_path
):
    export(own_site.folder, "vampire-hunters", expansion(tmp_path, "First draft"))
    for file in own_site.folder.rglob("*"):  # a browser trusts its copy of an old file for longer
        os.utime(file, (time.time() - 30 * 86400,) * 2)
    page = started(screens, own_site).page
    id, before = page.url.partition("#")[2], call(page, "game.list")[0]["status"]
    page.goto("about:blank")

    export(own_site.folder, "vampire-hunters", expansion(tmp_path, "Second draft"))
    page.goto(own_site.address)
    page.locator(".saved a").wait_for()
    assert "Second draft" in page.locator("form").inner_text()
    after = call(page, "game.status", id=id)
    assert after["changes"] == ["Second draft has been edited since this game was saved."]
    assert {key for key in before if after[key] != before[key]} == {
        "changes",
        "changed_at",
        "revision",
    }


STORE_AS_0_2_DID = """(text) => new Promise((done) => {
  const opening = indexedDB.open("meeplug /fan/game/", 1);
  const stores = ["stamps", "saves"];
  opening.onupgradeneeded = () => stores.map((name) => opening.result.createObjectStore(name));
  opening.onsuccess = () => {
    const transaction = opening.result.transaction(stores, "readwrite");
    transaction.objectStore("stamps").put(0.5, "vampire-hunters-7461e925");
    transaction.objectStore("saves").put(text, "vampire-hunters-7461e925");
    transaction.oncomplete = done;
  };
})"""


def test_a_game_that_a_site_of_release_0_2_stored_goes_on(screens, site):
    screen = screens(site)
    screen.page.goto(f"{site.address}meeple.svg")
    screen.page.evaluate(
        STORE_AS_0_2_DID, Path(__file__).with_name("stored-by-0.2.json").read_text()
    )
    screen.page.goto(site.address)
    screen.page.locator(".saved a").click(timeout=90_000)
    screen.settled()
    id = screen.page.url.partition("#")[2]
    revision = call(screen.page, "game.status", id=id)["revision"]
    call(screen.page, "game.autoplay", id=id, revision=revision, bot="random")
    game = saved(screen.page)
    assert (game.decisions, len(game.history)) == (9, 9)
    assert "Grave Eater" in [entry.title for entry in game.rules.entries()]


@pytest.mark.long
def test_a_visitor_whose_card_was_renamed_gets_plain_words_and_the_save(
    screens, own_site, tmp_path
):
    def publish(card):
        (tmp_path / "cards.toml").write_text(f"[add.chaos-card.{card}]\nowner = 'khorne'\ncost = 1")
        manifest = "Manifest(id='mine', title='Mine', game='old-world', data=['cards.toml'])"
        (tmp_path / "mine.py").write_text(f"from meeplug import Manifest\nmanifest = {manifest}")
        export(own_site.folder, "old-world", f"--with={tmp_path / 'mine.py'}")

    publish("red-rain")
    screen = started(screens, own_site)
    page, id = screen.page, screen.page.url.partition("#")[2]
    before = json.loads(call(page, "game.save", id=id))
    page.goto("about:blank")
    publish("red-hail")
    page.goto(own_site.address)
    listed = page.locator(".saved li", has_text=id)
    screen.expect(listed).to_contain_text("red-rain", timeout=90_000)
    assert "Its save is kept" in listed.inner_text()
    screen.button(f"Download {id}").click()
    with page.expect_download() as download:
        screen.button("Download the save").click()
    assert json.loads(Path(download.value.path()).read_bytes()).items() >= before.items()


@pytest.mark.long
def test_a_cached_page_of_an_earlier_release_loads_itself_again(screens, own_site, tmp_path):
    export(own_site.folder, "vampire-hunters")
    index = own_site.folder / "index.html"
    new = index.read_text()
    index.write_text(new.replace("page-", "page-gone-"))
    os.utime(index, (time.time() - 30 * 86400,) * 2)
    page = screens(own_site).page
    page.goto(own_site.address)
    page.wait_for_function("performance.getEntriesByType('navigation')[0].type === 'reload'")
    page.goto("about:blank")
    index.write_text(new)
    page.goto(own_site.address)
    page.locator("form[aria-busy=false]").wait_for(timeout=90_000)


@pytest.mark.long
def test_a_visitor_is_told_if_the_expansion_fails_in_the_browser(screens, own_site, tmp_path):
    fails = "assert sys.platform != 'emscripten', 'not in a browser'"
    export(own_site.folder, "vampire-hunters", expansion(tmp_path, body=fails))
    page = screens(own_site).page
    page.goto(own_site.address)
    page.locator("form, p.closed[role=alert]").wait_for(timeout=90_000)
    assert not page.locator("form").count()
    assert "not in a browser" in page.get_by_role("alert").first.inner_text()


@pytest.mark.long
def test_the_browser_and_the_export_agree_on_the_standard_library(screens, own_site, tmp_path):
    from meeplug_workbench._site.downloads import LACKING, PYTHON_VERSION

    names = {name for name in sys.stdlib_module_names | LACKING if name[0] != "_"}
    probe = f"""
if sys.platform == "emscripten":
    lacking = []
    for name in {sorted(names - {"antigravity", "this"})}:
        try:
            __import__(name)
        except ImportError:
            lacking.append(name)
    manifest = Manifest(id="mine", title=sys.version, game="vampire-hunters", conflicts=lacking)
"""
    export(own_site.folder, "vampire-hunters", expansion(tmp_path, body=probe))
    page = screens(own_site).page
    page.goto(own_site.address)
    page.locator("form[aria-busy=false]").wait_for(timeout=90_000)
    (mine,) = [plugin for plugin in call(page, "plugins.list") if plugin["id"] == "mine"]
    assert mine["title"].split()[0] == PYTHON_VERSION
    assert set(mine["conflicts"]) == set(map(meeplug.slug, LACKING))
