"""Phones, tablets, small laptops and the keyboard; and clicks that must do what they seem to."""

import itertools

import meeplug
from meeplug.scenarios import Table

SIZES = "all => all.map(e => e.getBoundingClientRect()).map(box => Math.min(box.width, box.height))"
OVERFLOW = "e => Math.max(e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight)"


def nave(**paths):
    """Magenta's Turn in the Nave of the Chapel."""
    table = Table(meeplug.load("vampire-hunters"), ["magenta"])
    table.set({"areas.font.figures.magenta": 1} | paths)
    return table.run("hunters.turn", "magenta")


def test_on_a_phone_the_map_pans_and_zooms_and_a_tap_only_reads(screens, server, summoning):
    phone = screens(server, 390, 740, touch=True)
    page, game = phone.page, summoning()
    phone.load(game, bots=game.seats[1:])
    assert page.locator("html").evaluate(OVERFLOW) == 0
    assert min(page.locator(".picks button, .choice").evaluate_all(SIZES)) >= 40

    def width():
        return page.locator(".stage").bounding_box()["width"]

    def touch(*steps):
        session, box = page.context.new_cdp_session(page), page.locator(".map").bounding_box()
        kinds = ["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"]
        for kind, xs in zip(kinds, [*steps, ()], strict=True):
            points = [{"x": x, "y": box["y"] + 99, "id": n} for n, x in enumerate(xs)]
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch(*([x] for x in range(300, 90, -20)))
    page.wait_for_function("() => document.querySelector('.map').scrollLeft > 99")
    usual = width()
    touch(*([180 - n, 200 + n] for n in range(20, 60, 5)))
    assert width() > 1.3 * usual
    phone.button("Fit the map").tap()
    assert page.locator(".map").evaluate(OVERFLOW) == 0

    page.locator("[data-key='drawer:tray']").tap()
    page.locator(".stock .target").first.tap()
    phone.expect(page.locator(".tray")).to_be_hidden()
    phone.area("norsca").locator(".title").tap()
    box = phone.note.bounding_box() if phone.note.wait_for() is None else None
    assert 0 <= box["x"] <= 390 - box["width"]
    assert not phone.game.history
    phone.note.locator(".choice").tap()
    phone.settled()
    assert phone.game.history[0] == "summon bloodsworn to norsca"


def test_on_a_tablet_seven_cards_keep_their_titles_and_a_tap_takes_no_upgrade(screens, server):
    table = Table(meeplug.load("old-world"), ["khorne", "nurgle", "tzeentch"], setup=True)
    cards = [c.id for c in table.game.rules.content("chaos-card").values() if c.owner == "khorne"]
    table.set({"seats.khorne": {"hand": cards, "power": 3}}).run("summoning")
    for size in ((820, 1100), (1100, 800)):
        tablet = screens(server, *size, touch=True)
        tablet.load(table.game, bots=["nurgle", "tzeentch"])
        if (tab := tablet.page.locator("[data-key='drawer:tray']")).is_visible():
            tab.tap()
        titles = tablet.page.locator(".card .heading")
        assert min(titles.evaluate_all("all => all.map(e => e.clientWidth / e.scrollWidth)")) > 0.7
        assert titles.count() == 7
    table.set({"seats.khorne": {"dial": 1, "counters": 1}}).run("end.dials")
    tablet.load(table.game, bots=["nurgle", "tzeentch"])
    tablet.page.locator(".offers .card").first.tap()
    tablet.expect(tablet.note.locator(".choice")).to_be_visible()
    assert not tablet.game.history


def test_every_shipped_map_fits_a_small_laptop(screens, server):
    laptop = screens(server, 1366, 650)
    selections = [
        ("vampire-hunters", ["vh-swarms"], {"hunt": h}) for h in ("chapel", "manor", "catacombs")
    ]
    selections += [
        ("old-world", ["horned-rat"]),
        ("vampire-hunters", ["long-night"]),
        ("low-tide",),
        ("market-town",),
    ]
    for selection in selections:
        game = meeplug.load(*selection).new_game(seed=1)
        laptop.load(game, bots=set(game.seats) - {game.decision.seat})
        assert laptop.page.locator("html, .map").evaluate_all(f"all => all.map({OVERFLOW})") == [
            0,
            0,
        ]
        assert float(laptop.page.locator(".stage").evaluate("e => e.style.scale")) > 0.7


def test_of_two_vampires_the_chosen_one_is_attacked(screen):
    table = nave(**{"areas.font.figures.vampire": 2})
    first, second = (figure for figure in table.game.figures("font") if figure.kind == "vampire")
    with table.game.editing():
        table.game.wound(first, 1)
    screen.load(table.game)
    for chip, action in ((1, "attack vampire in font #2"), (0, "attack vampire in font")):
        screen.load(table.game)
        screen.page.locator("[data-key='piece:vampire@font']").nth(chip).press("Enter")
        screen.expect(screen.note).to_be_focused()
        screen.page.keyboard.press("ArrowDown")
        screen.page.keyboard.press("Enter")
        screen.settled()
        assert screen.game.history == (action,)
        assert screen.page.evaluate("document.activeElement !== document.body")
    assert second.wounds == 0


def test_a_door_opens_and_a_tag_explains_itself(screen):
    game = meeplug.load("vampire-hunters").new_game(["magenta"], seed=1)
    game.apply("move to porch")
    with game.editing():
        game.mark_area("graves", "daylight")
    screen.load(game)
    screen.click(screen.area("graves").locator(".mark"))
    screen.expect(screen.note).to_contain_text("burn in it")
    screen.page.keyboard.press("Escape")
    screen.click(screen.page.locator(".gate[title*=Porch]"))
    screen.agree()
    assert [action.split()[0] for action in screen.game.history] == ["open"]


def test_the_keyboard_keeps_its_place_when_its_button_goes(screen):
    screen.load(meeplug.load("vampire-hunters").new_game(["magenta", "stephan"], seed=1))
    for _ in range(3):
        screen.prompt.locator(".choice").last.press("Enter")
        screen.agree()
        assert screen.page.evaluate("document.activeElement.closest('.table') !== null")
    screen.set_up("old-world")
    screen.upload("Add a data pack…", "mine.toml", b"patch.figure.leper.cost = 2")
    screen.button("Remove mine.toml").press("Enter")
    screen.checked()
    assert screen.page.evaluate("document.activeElement.closest('form') !== null")


def test_the_log_follows_the_game_though_the_seats_grow_unless_its_reader_scrolls_up(screen):
    game = meeplug.load("old-world").new_game(seed=1)
    while game.round < 3 or not game.decision.menu:
        game.apply(game.decision.actions[0])
    screen.load(game, bots=set(game.seats) - {game.decision.seat})
    below = "log => log.scrollHeight - log.clientHeight - log.scrollTop"
    screen.page.locator(".seat").first.evaluate("seat => seat.style.minHeight = '160px'")
    screen.press("Pass")
    assert screen.log.evaluate(below) < 2
    screen.log.evaluate("log => new Promise(done => (log.onscroll = done, log.scrollTo(0, 0)))")
    screen.play(seed=1, clicks=4)
    assert screen.log.evaluate("log => log.scrollTop") == 0


def test_the_end_of_a_round_is_told_a_few_lines_at_a_time_live_and_in_a_replay(screens, server):
    game, chance = meeplug.load("old-world").new_game(seed=0), meeplug.Random(2)
    while True:
        after = game.copy()
        actions = game.decision.actions
        after.apply(
            action := "pass"
            if "pass" in actions and chance.choice([1, 0])
            else chance.choice(actions)
        )
        if action == "pass" and len(after.log()) - len(game.log()) > 24:
            break
        game = after
    screen = screens(server, pace="Paused")
    screen.load(game, bots=set(game.seats) - {game.decision.seat})
    lines = screen.log.locator("p")

    def growth(first, then):
        counts = [lines.count()]
        screen.press(first)
        while counts.append(lines.count()) or then():
            pass
        return [b - a for a, b in itertools.pairwise(counts)]

    def go_on():
        return screen.button("Go on").count() and not screen.click(screen.button("Go on"))

    live = growth("Pass", go_on)
    assert len(live) > 3
    assert max(live) <= 8
    screen.click(screen.button("Replay"))
    screen.page.get_by_label("Actions played").fill(str(len(game.history)))
    screen.settled()
    left = iter(live[1:])
    assert (
        growth("Forward", lambda: next(left, 0) and not screen.click(screen.button("Forward")))
        == live
    )
