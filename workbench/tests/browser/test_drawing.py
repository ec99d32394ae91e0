import itertools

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
    """Nothing needs scrolling, and nothing on the map lies over anything else."""
    assert page.locator("html, .map, .tile, .seats").evaluate_all(SCROLLING) == []
    for things in (".tile, .gate, .room-name", ".map button, .top .mark, .gate, .offer"):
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


def test_a_card_of_a_large_hand_grows_without_hiding_the_next_from_the_pointer(screen):
    game = Table(meeplug.load("old-world"), setup=True).game
    with game.editing():
        game.draw("khorne", 20)
    screen.load(game, bots=game.seats[1:])
    first, second = (screen.page.locator(".card").nth(place) for place in range(2))
    first.hover()
    grown = first.bounding_box()
    assert grown["x"] + grown["width"] > second.bounding_box()["x"] + 10
    second.click(position={"x": 8, "y": 8})
    screen.expect(screen.note).to_contain_text(second.locator(".text").text_content())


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
    key = screen.page.locator(".key .entry").evaluate_all("all => all.map(e => e.lastChild.data)")
    assert set(key) == unnamed != set()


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


def test_a_map_with_no_places_is_laid_out_with_every_link(screen):
    grid = list(itertools.product(range(4), range(3)))
    links = [
        [f"r{x}{y}", f"r{u}{v}"]
        for x, y in grid
        for u, v in [(x + 1, y), (x, y + 1)]
        if (u, v) in grid
    ]
    screen.load(Table(meeplug.load("vampire-hunters"), ["magenta"], map=links).game)
    assert_tidy(screen.page)
    drawn, written = (screen.page.locator(each).count() for each in (".road", ".far"))
    assert drawn + written / 2 == len(links)
    assert drawn > 0.8 * len(links)
