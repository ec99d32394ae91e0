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
    screen.click(screen.area("b"))
    expect(screen.area("b")).to_contain_text("Mist")
    expect(screen.area("a")).not_to_contain_text("Mist")
    expect(screen.log).to_contain_text("The Mist")

    screen.area("c").click()
    expect(screen.note.locator(".refused").first).to_contain_text("Enshroud, from Swarms: ")
    assert screen.game.history == ("move to b",)

    screen.page.get_by_role("button", name="Move limit").click()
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
