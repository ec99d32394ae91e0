import itertools
import re

import pytest

import meeplug
from meeplug.scenarios import Table

BOXES = """all => all.map(element => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [element.textContent, left, top, right, bottom];
})"""
SCROLLING = """all => all
    .filter(e => e.scrollHeight > e.clientHeight || e.scrollWidth > e.clientWidth)
    .map(e => e.textContent)"""


def assert_tidy(page):
    """Nothing is cut off or needs scrolling, and nothing on the map lies over anything else."""
    assert page.locator("html, .map, .inside, .seats").evaluate_all(SCROLLING) == []
    for things in (".tile", ".tile button, .top .mark, .offer"):
        boxes = page.locator(things).evaluate_all(BOXES)
        assert boxes
        overlapping = [
            (a[0], b[0])
            for a, b in itertools.combinations(boxes, 2)
            if min(a[3], b[3]) - max(a[1], b[1]) > 1 and min(a[4], b[4]) - max(a[2], b[2]) > 1
        ]
        assert overlapping == []


def test_the_drowned_god_appears_with_its_floods(screen):
    screen.set_up("old-world", "drowned-god")
    screen.start(seed=1)
    game = screen.game
    screen.expect(screen.page.locator(".seat .title").last).to_contain_text("Drowned God")
    flooded = [area for area in game.areas if game.tokens("flood", area)]
    assert flooded
    tiles = screen.page.locator(".tile", has=screen.page.locator(".chip", has_text="Flood"))
    assert tiles.evaluate_all("all => all.map(tile => tile.dataset.area)") == flooded


def test_each_seat_has_a_shape_of_its_own(screen):
    screen.load(meeplug.load("old-world", ["horned-rat"]).new_game(seed=1))
    outlines = screen.page.locator(".seat .title path")
    assert len(set(outlines.evaluate_all("all => all.map(path => path.getAttribute('d'))"))) == 5


def test_each_card_of_a_large_hand_can_be_read(screen):
    game = Table(meeplug.load("old-world"), setup=True).game
    with game.editing():
        game.draw("khorne", 20)
    screen.load(game, bots=game.seats[1:])
    last = screen.page.locator(".card").last
    last.click()
    screen.expect(screen.note).to_contain_text(last.locator(".text").text_content())


def test_a_crowded_old_world_fits_a_laptop(screen):
    rules = meeplug.load("old-world", ["horned-rat"])
    table = Table(rules, setup=True)
    game, areas = table.game, itertools.cycle(rules.areas)
    with game.editing():
        for kind in rules.content(meeplug.FigureKind).values():
            for _ in range(kind.copies):
                game.place(kind.id, next(areas))
        for seat, area in itertools.product(game.seats, rules.areas):
            game.add_tokens("corruption", area, 2, owner=seat)
        for seat, area in zip(itertools.cycle(game.seats), [*rules.areas] * 2):
            game.play(game.pile("deck", seat)[0], area, by=seat)
    assert len(game.figures()) > 50
    screen.load(table.set({"seats.khorne.power": 7}).run("summoning").game, bots=game.seats[1:])
    assert_tidy(screen.page)
    names = screen.page.locator(".map .name")
    unnamed = set(names.filter(visible=False).all_text_contents())
    screen.button("Decks and key").click()
    assert set(screen.note.locator(".key .name").all_text_contents()) >= unnamed != set()


@pytest.mark.parametrize("hunt", ["chapel", "manor", "catacombs"])
def test_a_den_fits_a_laptop_by_day_and_at_its_most_crowded(screen, hunt):
    game = meeplug.load("vampire-hunters", ["vh-swarms"], {"hunt": hunt}).new_game(seed=1)
    moments, chance = [], meeplug.Random(1)
    while game.decision:
        moments.append(game.copy())
        game.apply(chance.choice(game.decision.actions))
    for moment in (moments[1], max(moments, key=lambda each: len(each.figures()))):
        screen.load(moment)
        assert_tidy(screen.page)


def test_a_tile_is_shown_turned_before_it_is_laid_and_after(screen):
    game = meeplug.load("hedgerow").new_game(players=2, seed=1)
    with game.editing():
        game.create_cards([game.rules.content("tile")["corner"]], "hand", game.decision.seat)
    screen.load(game, bots=game.seats[1:])
    screen.page.locator(".card[data-key='card:corner']").click()
    screen.area("c2").click()
    choice = screen.note.get_by_role("button", name="turned 270")
    screen.expect(choice.locator("img")).to_have_css("rotate", "270deg")
    screen.click(choice)
    laid = screen.page.locator(".ground image[transform^='rotate(270 152.0 76.0)']")
    screen.expect(laid).to_have_attribute("href", re.compile("^data:image/svg"))


def test_a_plot_that_is_picked_by_its_name_is_outlined_on_the_map(screens, server):
    game = meeplug.load("hedgerow").new_game(players=2, seed=1)
    with game.editing():
        game.create_cards([game.rules.content("tile")["corner"]], "hand", game.decision.seat)
    phone = screens(server, 390, 740, touch=True)
    phone.load(game, bots=game.seats[1:])
    phone.click(phone.page.locator(".prompt [data-key='card:corner']"))
    phone.click(phone.page.locator(".prompt").get_by_role("button", name="C2"))
    outlined = phone.page.locator(".area.read")
    plot = phone.page.locator(".ground .area").nth(list(game.areas).index("c2"))
    phone.expect(outlined).to_have_attribute("d", plot.get_attribute("d"))


def test_bad_pictures_harm_nothing_and_the_host_is_told(own_server, screens, tmp_path):
    (pictures := tmp_path / "pictures").mkdir()
    script = '<svg xmlns="http://www.w3.org/2000/svg" onload="fetch(`http://127.0.0.1:9/`)"/>'
    (pictures / "kislev.svg").write_text(script)
    (pictures / "battle-cry.png").write_text("not a picture")
    (pictures / "skull.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    )
    (pack := tmp_path / "mine.toml").write_text(
        'patch.chaos-card.battle-cry.wording = "**Roar**: :skull: 2*3*4"'
    )
    screen = screens(own_server("--with", pack))
    table = Table(meeplug.load("old-world", [pack]), setup=True)
    screen.load(table.set({"seats.khorne.hand": ["battle-cry"]}).game, bots=table.game.seats[1:])
    notice, text = screen.page.locator(".changes"), screen.page.locator(".card .text")
    screen.expect(notice).to_contain_text("kislev.svg is not shown: it holds a script")
    screen.expect(notice).to_contain_text("battle-cry.png is not shown: it is damaged")
    screen.expect(text).to_have_text("Roar:  2*3*4")
    screen.expect(text.locator("b")).to_have_text("Roar")
    screen.expect(text.get_by_alt_text("skull")).to_have_js_property("naturalWidth", 9)
