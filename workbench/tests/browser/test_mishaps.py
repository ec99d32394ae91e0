"""At the table, a broken connection loses nothing, and no hand is left for all to see."""

import json
import random

import pytest

import meeplug

BOTS = ["nurgle", "tzeentch"]


def before_a_last_pass():
    """A game in which a seat's Pass ends the phase, and that seat is the next to decide."""
    for seed in range(50):
        game = meeplug.load("old-world").new_game(["khorne", *BOTS], seed=seed)
        chance = random.Random(seed)
        while game.round < 2 and game.decision:
            before, seat = game.copy(), game.decision.seat
            game.apply(action := chance.choice(game.decision.actions))
            if str(action) == "pass" and game.phase != before.phase and game.decision.seat == seat:
                return before
    raise AssertionError("there is no such game")


def test_the_curtain_drops_while_all_watch_a_phase_end(screen):
    screen.load(before_a_last_pass())
    hand, lift = screen.page.locator(".hand .card"), screen.page.locator(".curtain .primary")
    screen.click(lift)
    assert hand.count()
    screen.press("Pass")
    assert not hand.count()
    screen.press("I am")
    assert hand.count()


def test_a_hand_can_be_hidden_at_will(screen, summoning):
    screen.load(summoning(**{"seats.khorne.hand": ["battle-cry"]}))
    assert not screen.button("Hide hand").count()
    screen.click(screen.button("I am Khorne: show my hand"))
    assert screen.button("Hide hand").count()
    screen.click(screen.button("Hide hand"))
    assert "Battle Cry" not in screen.page.content()
    screen.press("I am Khorne")
    screen.expect(screen.page.locator(".hand .card")).to_contain_text("Battle Cry")


def break_once(page, method, *, arrives):
    """The next such request fails, on its way to the server or on the way back."""

    def broken(route):
        if arrives:
            route.fetch()
        route.abort()

    page.route(f"**/api/{method}", broken, times=1)


@pytest.mark.parametrize("arrives", [False, True])
def test_a_move_whose_request_fails_is_made_once(screen, summoning, arrives):
    screen.load(summoning(), bots=BOTS)
    screen.page.route("**/api/game.autoplay", lambda route: None)
    break_once(screen.page, "game.apply", arrives=arrives)
    revision = screen.page.locator(".table").get_attribute("data-revision")
    screen.page.get_by_role("button", name="Pass").click()
    screen.note.locator(".choice").click()
    screen.expect(screen.page.locator(".table")).not_to_have_attribute("data-revision", revision)
    assert screen.game.history == ("pass",)
    assert "nothing was done" not in screen.page.locator("#trouble").inner_text()


def pin(screen, text):
    screen.button("Note").click()
    screen.page.get_by_label("Your note").fill(text)
    screen.button("Pin the note").click()


@pytest.mark.parametrize("arrives", [False, True])
def test_a_note_whose_request_fails_is_pinned_once(screen, summoning, arrives):
    screen.load(summoning(), bots=BOTS)
    break_once(screen.page, "game.note", arrives=arrives)
    pin(screen, "Too cheap")
    screen.expect(screen.note).to_be_hidden()
    notes = screen.call("game.notes", id=screen.page.url.partition("#")[2])
    assert [note["text"] for note in notes] == ["Too cheap"]


def test_a_refused_note_says_so_and_is_kept_for_its_writer(screen, summoning):
    screen.load(summoning())
    refusal = {"error": {"message": "the disk is full", "data": {"kind": "bad-save"}}}
    screen.page.route("**/api/game.note", lambda route: route.fulfill(status=422, json=refusal))
    screen.click(screen.button("I am Khorne: show my hand"))
    pin(screen, "My hand is poor")
    screen.expect(screen.note).to_contain_text("not pinned")
    for expected in ("", "My hand is poor"):
        screen.page.reload()
        if expected:
            screen.click(screen.button("I am Khorne: show my hand"))
        screen.button("Note").click()
        screen.expect(screen.page.get_by_label("Your note")).to_have_value(expected)


def test_seven_pages_in_one_browser_are_all_answered_and_all_hear_of_a_move(screen, summoning):
    screen.load(summoning())
    id = screen.page.url.partition("#")[2]
    links = screen.call("game.invite", id=id)["links"]
    pages = [screen.page.context.new_page() for _ in range(7)]
    for page, seat in zip(pages, ["khorne", "nurgle", *["spectator"] * 5], strict=True):
        page.goto(links[seat])
        page.locator(".table[aria-busy=false]").wait_for()
    pages[0].get_by_role("button", name="Pass").click()
    pages[0].locator("#note .choice").click()
    for page in pages:
        page.locator(".table[data-revision='1']").wait_for()
    assert screen.game.history == ("pass",)


def test_a_game_that_cannot_be_opened_can_be_downloaded(own_server, screens):
    server = own_server()
    save = json.loads(meeplug.dumps(meeplug.load("old-world").new_game(seed=1)))
    save["plugins"].append({"id": "withdrawn", "version": "1"})
    (file := server.folder / "friday.json").write_text(json.dumps(save))
    screen = screens(server)
    screen.page.goto(server.address)
    screen.page.locator(".saved li").wait_for()
    assert "cannot be opened now" in screen.page.locator(".saved").inner_text()
    screen.button("Download friday").click()
    with screen.page.expect_download() as download:
        screen.button("Download the save").click()
    assert download.value.path().read_bytes() == file.read_bytes()
