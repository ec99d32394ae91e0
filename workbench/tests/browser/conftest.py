"""A real `meeplug serve`, and a real Chromium that can reach nothing else."""

import contextlib
import random
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import meeplug
from meeplug import saves
from meeplug.scenarios import Table

# The first is Chromium without its windows, which take much of the time.
CHROMIUM = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
PATIENCE = 30_000  # milliseconds
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",  # slow, and for each window
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="session")
def chromium():
    api = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    api.expect.set_options(timeout=PATIENCE)
    with api.sync_playwright() as playwright:
        own = playwright.chromium.executable_path
        path = next(filter(None, map(shutil.which, (*CHROMIUM, own))), None)
        if path is None:
            pytest.skip("it needs Chromium")
        browser = playwright.chromium.launch(executable_path=path, args=OFFLINE)
        yield browser
        browser.close()


class Server:
    """It can be killed, and started again at the same address. `link` is the host's."""

    def __init__(self, folder, *flags):
        self.folder, self.flags, self.port = folder, flags, 0
        self.start()

    def start(self):
        command = [sys.executable, "-m", "meeplug_workbench", "serve", f"--port={self.port}"]
        command += ["--saves", self.folder, *self.flags]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.link = self.process.stdout.readline().split()[-1]
        self.address = self.link.partition("#")[0]
        self.port = urlsplit(self.address).port

    def close(self):
        self.process.kill()
        self.process.communicate()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with contextlib.closing(Server(tmp_path_factory.mktemp("games"))) as server:
        yield server


@pytest.fixture
def own_server(tmp_path):
    """Starts one that no other test uses."""
    with contextlib.ExitStack() as stack:
        yield lambda *flags: stack.enter_context(
            contextlib.closing(Server(tmp_path / "games", *flags))
        )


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

    def press(self, name):
        """Press a button by its key, which is never taken for a slip, and agree if it asks."""
        self.page.get_by_role("button", name=name).first.press("Enter")
        self.agree()

    def put(self, area):
        """Click an area, and take the action that its note offers."""
        self.area(area).locator(".title").click()
        self.agree()

    def agree(self):
        """Take the first choice of the note, if one is open."""
        self.settled()
        if (choice := self.note.locator(".choice")).count():
            choice.first.press("Enter")
            self.settled()

    def play(self, seed, clicks=2000):
        """Press highlights at random, until the game ends or that many presses are made."""
        chance, page = random.Random(seed), self.page
        for _ in range(clicks):
            if self.prompt.get_by_role("link", name="New game").count():
                return
            within = (
                self.note.locator(".choices") if self.note.is_visible() else page.locator(".table")
            )
            within = within if within.count() else self.note
            targets = within.locator("button.target, button.choice:not(.link)").filter(visible=True)
            targets.nth(chance.randrange(targets.count())).press("Enter")
            self.settled()


@pytest.fixture
def screens(chromium):
    """Opens a browser of its own, with instant bots. A script error or an outside request fails."""
    contexts, problems = [], []

    def open(server, width=1366, height=768, touch=False, pace="Instant"):
        address = server.address
        stored = {"origin": address.rstrip("/"), "localStorage": [{"name": "pace", "value": pace}]}
        context = chromium.new_context(
            viewport={"width": width, "height": height},
            has_touch=touch,
            is_mobile=touch,
            reduced_motion="reduce",
            storage_state={"origins": [stored]},
        )
        context.set_default_timeout(PATIENCE)
        contexts.append(context)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("request", lambda r: r.url.startswith(address) or problems.append(r.url))
        context.on("request", lambda r: "mp_" in r.url.partition("#")[0] and problems.append(r.url))
        context.on(
            "console", lambda line: "Security Policy" in line.text and problems.append(line.text)
        )
        return Screen(context.new_page(), address, server.folder)

    yield open
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def screen(screens, server):
    """A laptop's."""
    return screens(server)


@pytest.fixture
def summoning():
    """Makes a game of three powers, in which Khorne is to summon."""

    def make(**paths):
        powers = ["khorne", "nurgle", "tzeentch"]
        table = Table(meeplug.load("old-world"), powers, setup=True)
        table.set({f"seats.{seat}.power": 6 for seat in powers} | paths)
        return table.run("summoning").game

    return make
