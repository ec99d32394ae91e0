import io

import openpyxl
import pytest

import meeplug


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
    addon.get_by_role("checkbox").click()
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


def test_single_cards_are_left_out_and_the_setup_travels_as_a_pack(screens, server):
    first, second = screens(server), screens(server)
    first.set_up("old-world", "horned-rat")
    first.page.get_by_label("May waste hits").check()
    first.upload("Add a data pack…", "mine.toml", b"patch.figure.leper.cost = 2")
    first.page.get_by_text("Leave out single cards").click()
    first.page.get_by_text("Khorne · Chaos card").click()
    first.page.get_by_label("Battle Cry").uncheck()
    first.checked()
    with first.page.expect_download() as download:
        first.button("Keep this setup as a pack").click()
    first.start(seed=1)
    second.set_up("low-tide")
    second.upload("Add a data pack…", "setup.toml", download.value.path().read_bytes())
    second.expect(second.page.locator(".packs")).to_contain_text("setup.toml")
    second.start(seed=1)
    for rules in (first.game.rules, second.game.rules):
        assert "battle-cry" not in rules.content("chaos-card")
        assert (rules.content("figure")["leper"].cost, rules.options["may-waste-hits"]) == (2, True)
        assert list(rules.plugins) == ["old-world", "horned-rat"]


def test_an_expansion_says_what_it_changes_or_what_it_clashes_with(screen):
    screen.set_up("old-world", "horned-rat")
    screen.button("What The Horned Rat changes").click()
    for words in ("He loses every tie in Threat", "Adds: seat (1 different)"):
        screen.expect(screen.note).to_contain_text(words)
    screen.page.keyboard.press("Escape")
    screen.button("What The Drowned God changes").click()
    screen.expect(screen.note).to_contain_text("It clashes with your selection")


def test_a_game_says_how_to_win_how_long_it_is_and_why_it_ended(screen):
    game = meeplug.load("market-town").new_game(seed=1)
    while game.phase != "trading":
        game.apply(game.decision.actions[-1])
    screen.load(game, bots=set(game.seats) - {game.decision.seat})
    screen.expect(screen.page.locator(".strip")).to_contain_text("Round 1 of 6")
    screen.expect(screen.page.get_by_role("region", name="Market")).to_contain_text("Price")
    screen.expect(screen.page.get_by_role("region", name="Smith")).to_contain_text("Anvil")
    screen.button("Rules").click()
    screen.expect(screen.note).to_contain_text("most renown between them wins")
    while game.decision:
        game.apply(game.decision.actions[-1])
    screen.load(game)
    anvil = game.count("smith", "renown") + game.count("cooper", "renown")
    screen.expect(screen.prompt).to_contain_text(f"Anvil {anvil}")
