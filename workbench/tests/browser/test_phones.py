"""On a phone, every prompt of every game can be answered, and every card in play can be read."""

import random

import pytest

import meeplug

PLAYED = [
    ("old-world", ["horned-rat"], {"cards": "morrslieb"}),
    ("vampire-hunters", ["vh-swarms", "vampire-lord"]),
    ("hedgerow", ["hedgerow-mills", "hedgerow-orchards"]),
    ("market-town",),
    ("low-tide", ["low-tide-seals"]),
    ("old-world",),
    ("old-world", ["horned-rat"]),
    ("old-world", ["drowned-god", "foothold", "shared-victory"]),
    ("vampire-hunters",),
    ("vampire-hunters", ["vh-swarms", "swarms-addon"], {"hunt": "manor"}),
    ("vampire-hunters", ["long-night"], {"hunt": "catacombs"}),
    ("hedgerow",),
    ("low-tide",),
]
IN_VIEW = """all => all.filter(element => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const onTop = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return left >= 0 && right <= innerWidth && bottom <= innerHeight && element.contains(onTop);
}).length"""


def moments(selection, every):
    """A random game at `every` decision, or else at the first of each kind."""
    rules, chance, seen = meeplug.load(*selection), random.Random(1), set()
    game = rules.new_game(players=max(rules.players), seed=1)
    while decision := game.decision:
        kinds = {action.type for action in decision.actions}
        if not decision.moment and (every or not kinds <= seen):
            yield game.copy()
        seen |= kinds
        game.apply(chance.choice(decision.actions))


def check(phone, game):
    page = phone.page
    phone.load(game, bots=set(game.seats) - {game.decision.seat})
    assert page.locator(".prompt :is(.target, .choice)").evaluate_all(IN_VIEW), game.prompt.text
    assert page.locator(".prompt > p, .means").evaluate_all(IN_VIEW) == 2, game.prompt.text
    assert page.locator(".map").bounding_box()["height"] > 150
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def read_cards(phone, game):
    """An area's note has its cards' texts. Each other card is a button of its own."""
    page = phone.page
    for area in filter(game.cards, game.areas):
        phone.area(area).locator(".title").dispatch_event("click")
        for card in game.cards(area):
            phone.expect(phone.note).to_contain_text(game.entry(card).describe(game.rules))
        page.keyboard.press("Escape")
    page.locator("[data-key='drawer:seats']").tap()
    for card in game.cards(None):
        page.locator(f":is(.strip, .seats) [data-key='card:{card.name}']").first.tap()
        if not phone.note.count():
            phone.settled()
        phone.expect(phone.note).to_contain_text(game.entry(card).describe(game.rules))
        page.keyboard.press("Escape")


def name_of(selection):
    return "+".join([selection[0], *selection[1]] if selection[1:] else selection)


@pytest.mark.parametrize("selection", PLAYED[:5], ids=name_of)
def test_each_kind_of_prompt_has_something_to_pick_in_view(screens, server, selection):
    phone = screens(server, 390, 740, touch=True)
    for game in moments(selection, every=False):
        check(phone, game)
    read_cards(phone, game)


@pytest.mark.long
@pytest.mark.parametrize("selection", PLAYED, ids=name_of)
def test_every_prompt_has_something_to_pick_and_every_card_can_be_read(screens, server, selection):
    phone, read = screens(server, 390, 740, touch=True), set()
    for game in moments(selection, every=True):
        check(phone, game)
        cards = {(area, card.name) for area in (None, *game.areas) for card in game.cards(area)}
        if not cards <= read:
            read_cards(phone, game)
        read |= cards
