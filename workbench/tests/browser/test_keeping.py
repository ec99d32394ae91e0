"""Keeping games, and the form that starts them."""

import meeplug
from meeplug import saves


def test_a_page_goes_on_through_a_restart(own_server, screens, summoning):
    server = own_server()
    table, form = screens(server), screens(server)
    table.load(summoning(), bots=["nurgle", "tzeentch"])
    table.page.locator(".stock .target").first.click()
    table.put("empire")
    form.set_up("old-world")
    server.close()
    form.page.locator("[data-key='plugin:horned-rat']").check()
    table.expect(form.page.locator("#trouble")).to_contain_text("does not answer")
    server.start()
    before = len(table.game.history)
    table.press("Pass")
    assert len(table.game.history) > before + 1
    table.expect(table.page.locator("#trouble")).to_be_empty()
    form.start(seed=1)
    assert "horned-rat" in form.game.seats


def test_the_form_keeps_a_person_waits_for_its_check_and_remembers(screen):
    page, expect = screen.page, screen.expect
    screen.set_up("old-world", "horned-rat")
    screen.choose("seat:khorne", "Greedy bot")
    expect(page.locator("footer")).to_contain_text("you will only watch")
    screen.choose("seat:horned-rat", "Person")
    screen.upload("Add a data pack…", "mine.toml", b"patch.figure.leper.cost = 2")
    expect(page.locator(".packs")).to_contain_text("mine.toml")
    (rat := page.locator("[data-key='plugin:horned-rat']")).uncheck()
    expect(page.locator("[data-key='seat:khorne']")).to_have_value("(person)")
    page.get_by_label("Seed").fill("x")
    expect(page.locator(".problem")).to_have_text("A seed is up to 15 digits.")
    page.get_by_label("Seed").fill("7 ")
    page.reload()
    screen.checked()
    rat.evaluate("box => (box.click(), box.form.requestSubmit())")
    screen.settled()
    game = screen.game
    assert (game.seed, [*game.rules.packs], game.players["horned-rat"]) == (7, ["mine"], "human")
    page.go_back()
    expect(page.locator(".packs")).to_contain_text("mine.toml")
    screen.upload("Add a data pack…", "huge.toml", b" " * 9_000_000)
    expect(page.locator("#trouble")).to_contain_text("limit of 2 MB")


def test_every_game_can_be_found_and_the_first_expansion_played(own_server, screens, tmp_path):
    source = (
        'from meeplug import *\nmanifest = Manifest(id="shared", title="Ours", game="low-tide")'
    )
    (tmp_path / "shared.py").write_text(source)
    server = own_server("--with", tmp_path / "shared.py")
    for number in range(14):
        game = meeplug.load("vampire-hunters").new_game(["magenta"], seed=number)
        saves.dump(game, server.folder / f"My Game #{number}.json")
    screen = screens(server)
    screen.set_up("low-tide", "shared")
    screen.button("Show more: 2 are older").click()
    screen.page.get_by_role("link").filter(has_text="My Game #0.json").filter(
        has_text="Seed 0"
    ).click()
    screen.expect(screen.page.locator("h1")).to_contain_text("Vampire Hunters")
    screen.page.go_back()
    screen.start(seed=1)
    screen.expect(screen.page.locator("h1")).to_contain_text("+ Ours")


def test_a_position_is_loaded_as_a_save_is(screen):
    screen.page.goto(screen.address)
    position = b'{"game": "old-world", "round": 4, "phase": "summoning", "to-act": "nurgle"}'
    screen.upload("Load a save…", "now.json", position)
    screen.settled()
    assert (screen.game.round, screen.game.decision.seat) == (4, "nurgle")
