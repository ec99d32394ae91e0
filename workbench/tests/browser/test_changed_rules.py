"""The page tells once that a game's rules have changed, and why it goes back only so far."""

import pytest

RICH = """
from meeplug import Add, Manifest, hookimpl
manifest = Manifest(id="mine", title="Mine", game="old-world")
@hookimpl(rule="Rich")
def power_points(game, seat):
    return Add({more})
"""
BOTS = {"nurgle": "random", "tzeentch": "random"}


@pytest.fixture
def table(own_server, screens, tmp_path):
    """A screen with a game under way, and a function that edits its plugin and restarts."""
    (plugin := tmp_path / "mine.py").write_text(RICH.format(more=1))
    screen = screens(server := own_server("--with", plugin))
    selection = {"game": "old-world", "expansions": ["mine"], "seats": ["khorne", *BOTS]}
    id = screen.call("game.new", **selection, bots=BOTS, seed=7)["id"]
    screen.call("game.note", id=id, text="A slow start")
    screen.call("game.autoplay", id=id, decisions=6, bot="random", revision=0)
    screen.page.goto(f"{server.address}#{id}")
    screen.settled()

    def edit(more):
        server.close()
        plugin.write_text(RICH.format(more=more))
        server.start()

    return screen, edit


def status(screen):
    return screen.call("game.status", id=screen.page.url.partition("#")[2])


def move(screen):
    """Make Khorne's next move behind the page's back, and let the bots reply."""
    now = status(screen)
    screen.call("game.autoplay", id=now["id"], bot="random", revision=now["revision"])
    reload(screen)


def reload(screen):
    screen.page.reload()
    screen.settled()


def test_each_change_of_the_rules_is_told_once(table):
    screen, edit = table
    notice = screen.page.locator(".changes")
    assert not notice.is_visible()
    for more in (20, 300):
        edit(more)
        screen.page.evaluate("dispatchEvent(new Event('focus'))")
        screen.expect(notice).to_contain_text("Mine has been edited")
        move(screen)
        screen.button("Got it").click()
        assert not notice.is_visible()
        move(screen)
        assert not notice.is_visible()


def test_undo_and_replay_say_why_they_go_no_further_back(table):
    screen, edit = table
    page, played, log = screen.page, status(screen)["history"], screen.log.inner_text()
    edit(20)
    reload(screen)
    assert screen.log.inner_text() == log
    screen.button("Undo").click()
    screen.expect(page.locator("#trouble")).to_contain_text("since the rules changed")
    move(screen)
    screen.click(screen.button("Replay"))
    screen.click(screen.button("Back"))
    replay = page.locator(".replay")
    screen.expect(replay).to_contain_text(f"Replay: action {played} of")
    screen.expect(replay).to_contain_text(f"only to action {played}, since the game was played")
    screen.expect(replay).to_contain_text("A slow start")
    assert "undone" not in replay.inner_text()


def test_the_notes_of_a_game_that_cannot_be_opened_are_read_in_the_list(table, own_server, screens):
    id = status(table[0])["id"]
    screen = screens(server := own_server())  # on the same folder, but without the plugin
    screen.page.goto(server.address)
    screen.expect(screen.page.locator(".saved")).to_contain_text("cannot be opened now")
    screen.button(f"Notes of {id}").click()
    screen.expect(screen.note).to_contain_text("A slow start")
