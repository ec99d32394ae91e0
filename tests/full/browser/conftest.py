"""A real `meeplug serve`, and a real Chromium that can reach nothing else."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import meeplug
from meeplug import saves

CHROMIUM = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="session")
def chromium():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        own = playwright.chromium.executable_path
        path = next(filter(None, map(shutil.which, (*CHROMIUM, own))), None)
        if path is None:
            pytest.skip("no Chromium is installed; install one to run the browser tests")
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    """Its address, and its folder of saves."""
    folder = tmp_path_factory.mktemp("games")
    command = [sys.executable, "-m", "meeplug_workbench", "serve", "--port=0", "--saves", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        yield process.stdout.readline().split()[-1], folder
        process.kill()


class Screen:
    """One tab, driven as a player would drive it."""

    def __init__(self, page, address, folder):
        from playwright.sync_api import expect

        self.page, self.address, self.folder, self.expect = page, address, folder, expect
        self.note = page.get_by_role("dialog")
        self.prompt = page.get_by_role("status")
        self.log = page.get_by_role("log")

    @property
    def game(self):
        """The game on the screen, from the server's own save of it."""
        return saves.load(Path(self.folder, f"{self.page.url.partition('#')[2]}.json"))

    def call(self, method, **params):
        """Call the server behind the page's back."""
        response = self.page.request.post(f"{self.address}api/{method}", data=params)
        assert response.ok, response.text()
        return response.json()

    def settled(self):
        """Wait until a person is to act, or the game is over."""
        self.page.locator(".table[aria-busy=false]").wait_for()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def area(self, id):
        return self.page.locator(f"[data-area='{id}']")

    def set_up(self, game, *expansions):
        self.page.goto(self.address)
        for id in (game, *expansions):
            self.page.locator(f"[data-key='plugin:{id}']").check()
            self.checked()

    def checked(self):
        self.page.locator("form[aria-busy=false]").wait_for()

    def choose(self, key, label):
        self.page.locator(f"[data-key='{key}']").select_option(label=label)
        self.checked()

    def start(self, seed):
        self.page.get_by_label("Seed").fill(str(seed))
        self.button("Start the game").click()
        self.settled()

    def upload(self, button, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.button(button).click()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})

    def load(self, game, bots=()):
        """Hand the server a game, and open it."""
        game.players = {seat: "random" if seat in bots else "human" for seat in game.seats}
        status = self.call("game.load", save=meeplug.dumps(game))
        self.page.goto(f"{self.address}#{status['id']}")
        self.page.locator(f".table[data-game='{status['id']}'][aria-busy=false]").wait_for()

    def click(self, locator):
        locator.click()
        self.settled()

    def play(self, seed, clicks=2000):
        """Click on highlights at random, until the game ends or that many clicks are made."""
        chance, page = random.Random(seed), self.page
        for _ in range(clicks):
            if self.prompt.get_by_role("link", name="New game").count():
                return
            within = self.note if self.note.is_visible() else page.locator(".table")
            targets = within.locator("button.target, button.choice")
            self.click(targets.nth(chance.randrange(targets.count())))


@pytest.fixture
def screen(chromium, server):
    """A laptop's screen, with instant bots. A script error or an outside request fails it."""
    address, folder = server
    stored = {"origin": address.rstrip("/"), "localStorage": [{"name": "pace", "value": "Instant"}]}
    context = chromium.new_context(
        viewport={"width": 1366, "height": 768},
        reduced_motion="reduce",
        storage_state={"origins": [stored]},
    )
    problems = []
    context.on("weberror", lambda error: problems.append(error.error))
    context.on("request", lambda r: r.url.startswith(address) or problems.append(r.url))
    context.on(
        "console", lambda line: "Security Policy" in line.text and problems.append(line.text)
    )
    yield Screen(context.new_page(), address, folder)
    context.close()
    assert problems == []
