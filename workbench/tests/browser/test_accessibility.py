"""axe-core finds nothing serious on any screen."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

import meeplug

LOCK = Path(__file__).parents[3] / "js/package-lock.json"
AUDIT = """async () => (await axe.run()).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map((node) => [id, node.html, node.failureSummary]))"""


@pytest.fixture(scope="module")
def axe(tmp_path_factory):
    if not (npm := shutil.which("npm")):
        pytest.skip("it needs npm")
    version = json.loads(LOCK.read_text())["packages"]["node_modules/axe-core"]["version"]
    folder = tmp_path_factory.mktemp("axe")
    subprocess.run(
        [npm, "install", "--silent", f"--prefix={folder}", f"axe-core@{version}"], check=True
    )
    return (folder / "node_modules/axe-core/axe.min.js").read_text("utf-8")


@pytest.mark.parametrize("size", [(1366, 768, False), (390, 740, True)], ids=["laptop", "phone"])
def test_the_form_the_tables_and_their_notes(screens, server, axe, size):
    screen = screens(server, *size)
    page = screen.page

    def audit():
        screen.expect(page.locator("[aria-disabled=true]")).to_have_count(0)
        page.evaluate(f"() => {{ {axe} }}")
        assert not (found := page.evaluate(AUDIT)), found

    screen.set_up("old-world", "horned-rat")
    audit()
    for selection in [("old-world", ["horned-rat"]), ("vampire-hunters",), ("hedgerow",)]:
        game = meeplug.load(*selection).new_game(seed=1)
        while game.decisions < 9 or not game.decision.menu:
            game.apply(game.decision.actions[0])
        screen.load(game, bots=set(game.seats) - {game.decision.seat})
        audit()
        page.locator(".tile .title").first.press("Enter")
        screen.settled()
        audit()
    screen.button("Rules").press("Enter")
    audit()
