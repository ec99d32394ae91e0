import io

import openpyxl
import pytest


def test_requirements_and_conflicts_are_shown_before_the_start(screen):
    screen.set_up("old-world", "horned-rat", "drowned-god")
    page, expect = screen.page, screen.expect
    expect(page.locator(".plugin", has_text="Conflicts with The Drowned God")).to_contain_text(
        "Rat"
    )
    expect(page.locator(".problem")).to_contain_text("conflicts with 'horned-rat'")
    expect(screen.button("Start the game")).to_be_disabled()

    screen.set_up("vampire-hunters")
    addon = page.locator(".plugin", has_text="Requires Swarms")
    addon.click()
    expect(page.locator(".problem")).to_contain_text("requires 'vh-swarms'")
    page.locator("[data-key='plugin:vh-swarms']").check()
    expect(screen.button("Start the game")).to_be_enabled()


def test_seats_options_and_the_seed_reach_the_game(screen):
    screen.set_up("old-world")
    for seat in ("khorne", "nurgle"):
        screen.choose(f"seat:{seat}", "Empty")
    screen.expect(screen.page.locator(".problem")).to_have_text("This takes 3 to 4 players, not 2.")
    screen.choose("seat:nurgle", "Person")
    screen.choose("seat:slaanesh", "Random bot")
    screen.page.get_by_label("May waste hits").check()
    screen.checked()
    screen.start(seed=12)
    game = screen.game
    assert game.players == {"nurgle": "human", "tzeentch": "greedy", "slaanesh": "random"}
    assert (game.rules.options["may-waste-hits"], game.seed) == (True, 12)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_packs_words_stay_text(screen, encoding):
    name = "<img src=x onerror=alert(1)>é"
    pack = f"""
        [patch.area.kislev]
        title = "{name}"
        [patch.seat.khorne]
        title = "<b>{name}"
    """
    screen.set_up("old-world")
    screen.upload("Add a data pack…", "<i>mine.toml", pack.encode(encoding))
    screen.expect(screen.page.locator(".packs")).to_contain_text("<i>mine.toml")
    screen.start(seed=1)
    screen.expect(screen.area("kislev").locator(".title")).to_have_text(name)
    screen.expect(screen.log).to_contain_text(f"<b>{name}")
    assert screen.page.locator(".table img").count() == 1  # the logo


def test_a_workbook_is_a_pack(screen):
    book = openpyxl.Workbook()
    book.active.append(["kind", "id", "title"])
    book.active.append(["area", "kislev", "The Steppe"])
    book.save(file := io.BytesIO())
    screen.set_up("old-world")
    screen.upload("Add a data pack…", "mine.xlsx", file.getvalue())
    screen.expect(screen.page.locator(".packs")).to_contain_text("mine.xlsx")
    screen.start(seed=1)
    screen.expect(screen.area("kislev").locator(".title")).to_have_text("The Steppe")


def test_a_bad_file_gets_a_message(screen):
    screen.set_up("old-world")
    page, expect = screen.page, screen.expect
    screen.upload("Add a data pack…", "mine.toml", b"[patch.figure.lepper]\ncost = 2")
    expect(page.locator(".problem")).to_contain_text("did you mean 'leper'")
    screen.button("Remove mine.toml").click()
    expect(screen.button("Start the game")).to_be_enabled()
    screen.upload("Load a save…", "notes.json", b"[]")
    expect(page.locator("#trouble")).to_contain_text("not a meeplug save")
    screen.upload("Load a save…", "huge.json", b" " * 6_000_001)
    expect(page.locator("#trouble")).to_contain_text("larger than the limit of 6 MB")
    page.goto(f"{screen.address}#no-such-game")
    expect(page.locator("#trouble")).to_contain_text("unknown game id")
    expect(screen.button("Start the game")).to_be_visible()
