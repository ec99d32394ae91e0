"""Interrupting, and holding ready."""

import meeplug
from meeplug.scenarios import Table

BOO = """
from meeplug import Interruption, Manifest
manifest = Manifest(id="boo", title="Boo", game="old-world")

class Boo(Interruption):
    text = "boo"
    pays = "power"

    def seats(self, game, event):
        return ["khorne"]

    def perform(self, game, seat, action):
        game.score(seat, 1)
"""


def test_a_person_interrupts_and_then_holds_ready(screens, own_server, tmp_path):
    (file := tmp_path / "boo.py").write_text(BOO)
    powers = ["khorne", "nurgle", "tzeentch"]
    table = Table(meeplug.load("old-world", [file]), powers, setup=True)
    game = table.set({"seats.khorne.power": 6}).run("summoning").game
    screen = screens(own_server("--with", str(file)))
    screen.load(game, bots=powers[1:])
    screen.click(screen.button("Interrupt: Boo 1 PP"))
    screen.expect(screen.log).to_contain_text("Khorne interrupts.")

    screen.button("Hold ready").click()
    screen.note.get_by_label("Ask me after an action").check()
    screen.settled()
    screen.page.keyboard.press("Escape")
    screen.press("Pass")
    screen.expect(screen.prompt).to_contain_text("You may interrupt after an action.")
    screen.expect(screen.button("Do not interrupt")).to_be_visible()
