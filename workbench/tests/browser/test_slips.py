"""Repeated, late and stray clicks and keys make no move."""

import random

import pytest

import meeplug

SIZES = {"phone": (390, 740, True), "tablet": (1180, 740, True), "laptop": (1366, 768, False)}
SELECTIONS = {
    "phone": ("hedgerow", ["hedgerow-mills"]),
    "tablet": ("old-world", ["horned-rat"]),
    "laptop": ("vampire-hunters", ["vh-swarms"]),
}
# A click on a button that has stood there, ready and labelled, is no slip.
IS_ON_A_CHOICE = """([x, y]) => [[0, 0], [-14, 0], [14, 0], [0, -14], [0, 14]]
  .map(([dx, dy]) => document.elementFromPoint(x + dx, y + dy))
  .some((each) => each?.closest(".choice:not([aria-disabled=true]), .bar, a, select"))"""


class Clumsy:
    """A player whose hand does more than they mean. `meant` has the actions that they chose."""

    def __init__(self, screen, seed, is_touch):
        self.screen, self.page, self.chance = screen, screen.page, random.Random(seed)
        self.hit = self.page.touchscreen.tap if is_touch else self.page.mouse.click
        self.meant, self.sent = [], []
        self.page.on("request", self._note)

    def _note(self, request):
        if request.url.endswith(("apply", "undo", "interrupt")):
            self.sent.append(request.post_data_json.get("action"))

    def stray(self):
        size = self.page.viewport_size
        point = [self.chance.randrange(size["width"]), self.chance.randrange(size["height"])]
        if not self.page.evaluate(IS_ON_A_CHOICE, point):
            self.hit(*point)
            self.screen.settled()
            for _ in range(self.chance.randrange(3)):
                self.page.keyboard.press(self.chance.choice(["Enter", "Space"]))
                self.screen.settled()

    def tidy(self):
        self.page.keyboard.press("Escape")
        self.page.keyboard.press("Escape")
        if (tab := self.page.locator(".tabs [aria-expanded=true]")).count():
            tab.press("Enter")
        self.screen.settled()

    def move(self):
        """Go on until an action is chosen, and then do the last thing once or twice too often."""
        action = None
        while True:
            within = self.screen.note if self.screen.note.count() else self.page.locator(".table")
            targets = within.locator("button.target, button.choice").filter(visible=True)
            if not targets.count():
                self.tidy()
                continue
            target = targets.nth(self.chance.randrange(targets.count()))
            if (key := target.get_attribute("data-key") or "").startswith("action:"):
                action = key.removeprefix("action:")
            before, repeat = len(self.sent), self._use(target)
            self.screen.settled()
            if len(self.sent) > before:
                self.meant.append(action)
                return repeat()

    def _use(self, target):
        """Press it somehow, and return how to do so again."""
        if "choice" not in target.get_attribute("class") or self.chance.random() < 0.3:
            target.press("Enter")
            return lambda: [self.page.keyboard.press("Enter") for _ in range(2)]
        target.click(trial=True)
        box = target.bounding_box()
        point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.hit(*point)

        def again():
            self.page.wait_for_timeout(self.chance.choice([0, 200, 700]))
            self.hit(*point)

        return again


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("seed", [1, *(pytest.param(n, marks=pytest.mark.long) for n in (2, 3, 4))])
def test_a_clumsy_player_makes_only_the_moves_that_they_mean(screens, server, size, seed):
    width, height, is_touch = SIZES[size]
    screen = screens(server, width, height, touch=is_touch)
    game = meeplug.load(*SELECTIONS[size if seed == 1 else [*SIZES][seed % 3]]).new_game(seed=seed)
    screen.load(game, bots=set(game.seats) - {game.decision.seat})
    player = Clumsy(screen, seed, is_touch)
    for _ in range(6 if seed == 1 else 25):
        if screen.game.result:
            break
        for _ in range(4):
            player.stray()
        player.tidy()
        assert player.sent == player.meant
        player.move()
        screen.settled()
        assert player.sent == player.meant
    assert len(player.meant) >= 6


def hunter(screen):
    game = meeplug.load("vampire-hunters").new_game(["magenta"], seed=1)
    screen.load(game)
    return screen.page.get_by_role("button", name="End turn")


def test_giving_something_up_says_so_first(screen):
    hunter(screen).dblclick()
    screen.expect(screen.note).to_contain_text("Gives up 3 AP.")
    assert not screen.game.history
    screen.click(screen.note.locator(".choice"))
    assert screen.game.history == ("end turn",)


def test_a_button_that_has_just_come_takes_no_click(screen):
    game = meeplug.load("vampire-hunters").new_game(["magenta", "stephan"], seed=1)
    screen.page.clock.install()
    screen.page.clock.pause_at("2100-01-01")
    screen.load(game)
    screen.button("Choose Stephan").click(force=True)
    screen.page.keyboard.press("Enter")
    screen.settled()
    assert not screen.game.history
    screen.page.clock.resume()
    screen.page.mouse.move(0, 0)
    screen.click(screen.button("Choose Stephan"))
    assert screen.game.history == ("choose seat stephan",)


def test_a_lost_connection_names_the_move_that_waits_and_then_sends_it(screen):
    button = hunter(screen)
    screen.page.route("**/api/game.apply", lambda route: route.abort())
    button.click()
    screen.note.locator(".choice").click()
    screen.expect(screen.page.locator("#trouble")).to_contain_text("“End turn”, is not sent yet")
    screen.page.unroute("**/api/game.apply")
    screen.settled()
    assert screen.game.history == ("end turn",)
