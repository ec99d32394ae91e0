import random
import re

import pytest

import meeplug
from meeplug.scenarios import Table


def test_a_mist_follows_and_enshroud_refuses_a_second_move(screen):
    rules = meeplug.load("vampire-hunters", ["vh-swarms"])
    table = Table(rules, ["magenta"], map=[["a", "b"], ["b", "c"], ["c", "d"]])
    table.set({"areas.a.figures": {"magenta": 1, "mist": 1}}).run("hunters.turn", "magenta")
    screen.load(table.game)
    expect = screen.expect
    expect(screen.area("a")).to_contain_text("Mist")

    screen.area("a").get_by_text("Magenta").click()
    screen.click(screen.area("b").locator(".choice"))
    expect(screen.area("b")).to_contain_text("Mist")
    expect(screen.area("a")).not_to_contain_text("Mist")
    expect(screen.log).to_contain_text("The Mist")

    screen.area("c").click()
    expect(screen.note.locator(".refused").first).to_contain_text("Enshroud, from Swarms: ")
    assert screen.game.history == ("move to b",)

    screen.page.locator(".seats").get_by_role("button", name="Move limit").click()
    expect(screen.note.get_by_role("row", name="Enshroud, from Swarms")).to_contain_text(
        "at most 1"
    )


def test_a_number_shows_each_plugins_part(screen):
    table = Table(meeplug.load("old-world", ["horned-rat"]))
    screen.load(table.set({"areas.empire.tokens.skaven": 2}).game)
    screen.area("empire").get_by_role("button", name="Resistance").click()
    answer = table.game.explain("resistance", area="empire")
    values = [str(answer.base), "\u22122", "3"]
    screen.expect(screen.note.get_by_role("cell")).to_contain_text(values)
    for part in answer.answers:
        screen.expect(screen.note).to_contain_text(f"{part.rule}, from {part.plugin_title}")


def test_cards_show_their_text_and_provenance(screen):
    rules = meeplug.load("old-world", ["horned-rat"])
    game = Table(rules, setup=True).game
    screen.load(game, bots=game.seats[:-1])
    hand = game.pile("hand", "horned-rat")
    assert hand
    for entry in map(game.entry, hand):
        face = screen.page.locator(f".card[data-key='card:{entry.id}']")
        screen.expect(face).to_contain_text(entry.describe(rules))
        screen.expect(face).to_contain_text(entry.provenance.weakest)


def midgame(selection, seed, wanted):
    """A random game at the first turn that is as `wanted`, with one person, who is to act."""
    game, chance = meeplug.load(*selection).new_game(seed=seed), random.Random(seed)
    while not (game.decision.menu and wanted(game)):
        game.apply(chance.choice(game.decision.actions))
    return game, [seat for seat in game.seats if seat != game.decision.seat]


def in_the_thick_of_it(game):
    cards = sum(len(game.cards(area)) for area in game.areas)
    return game.round >= 3 and cards > 5 and game.pile("hand", game.decision.seat)


MIDGAMES = {
    "old-world": (("old-world", ["horned-rat"], {"cards": "morrslieb"}), 11, in_the_thick_of_it),
    "hunt": (
        ("vampire-hunters", ["vh-swarms"], {"hunt": "manor", "swarm-encounters": 6}),
        3,
        lambda game: game.explain("nightfall").value <= game.count(None, "clock"),
    ),
}
KINDS = """all => all.map(element => {
    const [what, name] = element.dataset.key.split("@")[0].split(":");
    const place = element.closest(".map, .seats, .strip, .tray").classList[0];
    return [place, what, name, element.dataset.key];
})"""


@pytest.mark.parametrize("name", MIDGAMES)
@pytest.mark.long
def test_every_kind_of_piece_card_token_and_number_can_be_read(screen, name):
    game, bots = midgame(*MIDGAMES[name])
    screen.load(game, bots)
    page, entries = screen.page, {}
    for entry in meeplug.packs.catalogue(game.rules):
        entries.setdefault(entry["id"], []).append(entry["description"])
    things = page.locator(
        ":is(.map, .seats, .strip, .tray) button[data-key]:not(.tile .title, .choice)"
    )
    kinds = {tuple(kind): key for *kind, key in things.evaluate_all(KINDS)}
    assert {"piece", "card", "gauge", "counter", "seat"} <= {what for _, what, _ in kinds}

    for kind, key in kinds.items():
        place, what, id = kind
        for _ in range(2):  # the first click may only pick it up
            if not screen.note.is_visible():
                page.locator(f".{place} [data-key='{key}']").first.dispatch_event("click")
                screen.settled()
        text = screen.note.text_content()
        assert screen.note.is_visible(), kind
        assert not re.search(r"\w#\d|Unknown action|undefined|\[object", text), (kind, text)
        if what in ("gauge", "counter"):
            assert "In all" in text, kind
        elif what in ("piece", "card", "mark"):
            assert any(description in text for description in entries[id]), kind
        page.keyboard.press("Escape")
    assert not any(page.get_by_role("alert").all_text_contents())
    assert screen.game.history == game.history


def test_a_score_adds_up_and_each_line_unfolds_as_things_stood(screen):
    game, bots = midgame(*MIDGAMES["old-world"])
    screen.load(game, bots)
    seat = max(game.seats, key=lambda seat: game.count(seat, "vp"))
    screen.click(screen.page.locator(f".seats [data-key='counter:vp@{seat}']"))
    *changes, total = map(int, screen.note.get_by_role("cell").all_text_contents())
    assert sum(changes) == total == game.count(seat, "vp") > 0

    line = screen.log.locator("p", has_text="has", has=screen.page.get_by_text(" dominates ")).last
    screen.click(line.get_by_role("button", name="Why?"))
    screen.expect(screen.note).to_contain_text(": domination")
    screen.expect(screen.note).to_contain_text(": resistance")

    played = next(line for line in reversed(game.log()) if line.event.name == "card_played")
    entry = game.entry(played.event.card)
    screen.page.keyboard.press("Escape")
    screen.log.get_by_role("link", name=entry.title, exact=True).last.click()
    screen.expect(screen.note).to_contain_text(entry.describe(game.rules))


def test_each_region_shows_its_price_and_a_piece_its_numbers(screen):
    table = Table(meeplug.load("old-world"))
    table.set({"areas.kislev": {"cards": ["temporal-stasis"], "figures.bloodletter": 1}})
    table.set({"seats.khorne.upgrades": ["bloodsworn"], "areas.norsca.figures.bloodsworn": 1})
    screen.load(table.run("summoning", "khorne").game, bots=["nurgle", "tzeentch", "slaanesh"])
    screen.page.locator("[data-key='piece:bloodsworn']").click()
    for area in ("kislev", "norsca"):
        price = table.game.offer(f"summon bloodsworn to {area}").price
        screen.expect(screen.area(area).locator(".price")).to_have_text(price)
    screen.click(screen.area("kislev").locator(".price"))
    screen.expect(screen.note).to_contain_text("Temporal Stasis")

    screen.page.keyboard.press("Escape")
    screen.page.keyboard.press("Escape")
    for _ in range(2):
        screen.click(screen.page.locator("[data-key='piece:bloodsworn@norsca']"))
    screen.expect(screen.note).to_contain_text("Attack1(printed 0)")


def test_a_cache_offers_a_search_and_a_move_warns_of_follow(screen):
    rules = meeplug.load("vampire-hunters", ["vh-swarms"])
    table = Table(rules, ["magenta"], map=[["a", "b"], ["b", "c"]])
    table.set({"areas.a": {"figures.magenta": 1, "tokens.cache": 1}})
    screen.load(table.run("hunters.turn", "magenta").game)
    screen.click(screen.area("a").get_by_text("Cache"))
    screen.click(screen.note.get_by_role("button", name="Search"))
    assert screen.game.history == ("search",)
    screen.load(table.set({"areas.a.figures.bats": 1}).game)
    screen.expect(screen.area("b")).to_contain_text("Swarm of Bats will go along (Follow)")
