import pytest

import meeplug
from meeplug.scenarios import Table

POWERS = ["khorne", "nurgle", "tzeentch"]


@pytest.mark.parametrize(
    ("selection", "person"),
    [
        pytest.param(("old-world", "horned-rat"), "horned-rat", marks=pytest.mark.long),
        (("vampire-hunters", "vh-swarms"), "stephan"),
    ],
    ids=["old-world", "hunt"],
)
def test_a_game_is_set_up_and_finished_by_clicking_with_a_reload(screen, selection, person):
    screen.set_up(*selection)
    first = meeplug.load(selection[0]).seats[0]
    screen.choose(f"seat:{first}", "Random bot")
    screen.choose(f"seat:{person}", "Person")
    screen.start(seed=3)
    screen.play(seed=1, clicks=12)
    screen.page.keyboard.press("Escape")
    screen.page.keyboard.press("Escape")
    before, picture = screen.game, screen.page.locator(".table").inner_text()
    assert before.decisions > 0
    assert before.result is None

    screen.page.reload()
    screen.settled()
    assert screen.page.locator(".table").inner_text() == picture

    screen.play(seed=2)
    game = screen.game
    assert tuple(game.rules.plugins) == selection
    screen.expect(screen.prompt).to_contain_text(game.result.reason)
    assert screen.page.locator(".seat .state").count() == len(game.result.winners)


def test_a_piece_or_card_then_an_area_is_an_action(screen, summoning):
    screen.load(summoning(), bots=POWERS[1:])
    page = screen.page
    screen.expect(page.locator(".choice")).to_contain_text(["Pass"])
    page.locator(".tray").get_by_text("Bloodletter").click()
    screen.click(screen.area("norsca").locator(".choice"))
    assert screen.game.history[0] == "summon bloodletter to norsca"

    screen.area("norsca").get_by_text("Bloodletter").click()
    lit = page.locator(".tile.target").evaluate_all("all => all.map(tile => tile.dataset.area)")
    moves = [a for a in screen.game.decision.actions if a.startswith("summon bloodletter from")]
    assert lit == [action.fields["area"] for action in moves]
    screen.area("kislev").click()
    screen.expect(screen.note).to_contain_text(
        "You cannot summon Bloodletter from Norsca to Kislev"
    )

    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    played = len(screen.game.history)
    card = page.locator(".card.target").first
    name = card.get_attribute("data-key").removeprefix("card:")
    card.click()
    screen.click(page.locator(".tile .choice").last)
    assert screen.game.history[played].startswith(f"play {name} to ")


def clicks_for(action, game):
    """The piece or card that an action names, then its areas; or else its button."""
    keys, values = [], dict(action.fields)
    for name, field in action.type.fields.items():
        if field.type in ("figure", "token", "card"):
            area = values.pop(field.at) if field.at else game.decision.area
            what = "card" if field.type == "card" else "piece"
            keys.append(f"{what}:{values[name]}" + (f"@{area}" if area else ""))
    keys += [f"area:{v}" for name, v in values.items() if action.type.fields[name].type == "area"]
    return keys or [f"action:{action}"]


@pytest.mark.long
@pytest.mark.parametrize(
    "selection", [("old-world", "horned-rat"), ("vampire-hunters", "vh-swarms")], ids=" ".join
)
def test_every_type_of_action_that_comes_up_can_be_clicked(screen, selection):
    rules, chance, examples = meeplug.load(selection[0], selection[1:]), meeplug.Random(1), {}
    for game in (rules.new_game(seed=seed) for seed in range(30)):
        while decision := game.decision:
            action = chance.choice(decision.actions)
            if action.type not in examples:
                examples[action.type] = game.copy(), action
            game.apply(action)
    assert len(examples) > 8
    for game, action in examples.values():
        screen.load(game, bots=set(game.seats) - {game.decision.seat})
        for key in clicks_for(action, game):
            if not screen.page.locator(f"[data-key='{key}'].picked").count():
                screen.click(screen.page.locator(f"[data-key='{key}']:is(.target, .choice)").last)
        if screen.game.decisions == game.decisions:  # a note asks which is meant
            exact = screen.note.locator(f"[data-key='action:{action}']")
            screen.click(exact if exact.count() else screen.note.locator(".primary"))
        assert screen.game.history[len(game.history)] == action


def test_the_keyboard_alone_plays(screen, summoning):
    screen.load(summoning(), bots=POWERS[1:])
    for key in ("ArrowRight", "Enter") * 3:  # the first arrow skips Pass
        screen.page.keyboard.press(key)
        screen.settled()
    assert screen.game.history[0] == "summon bloodsworn to norsca"


def lone_hunter():
    return meeplug.load("vampire-hunters").new_game(["magenta"], seed=1)


def test_a_stale_tab_cannot_act(screen):
    screen.load(lone_hunter())
    screen.call("game.apply", id=screen.page.url.partition("#")[2], revision=0, action="end turn")
    screen.press("End turn")
    screen.expect(screen.page.locator("#trouble")).to_contain_text("nothing was done")
    screen.expect(screen.log).to_contain_text("Round 2")
    assert screen.game.history == ("end turn",)


def test_people_who_share_the_screen_are_sent_only_their_own_hands(screen, summoning):
    page, shown = screen.page, []

    def note_hands(response):
        if response.url.endswith("game.view"):
            seats = response.json()["seats"]
            shown.extend(s for s in seats if seats[s]["piles"]["hand"]["cards"] is not None)

    page.on("response", note_hands)
    screen.load(summoning())
    for number, (seat, name) in enumerate([("khorne", "Khorne"), ("nurgle", "Nurgle")]):
        screen.expect(page.locator(".card")).to_have_count(0)
        assert shown == POWERS[:number]
        screen.press(f"I am {name}")
        cards = page.locator(".card").evaluate_all("all => all.map(card => card.dataset.key)")
        assert set(cards) == {f"card:{card.name}" for card in screen.game.pile("hand", seat)}
        screen.press("Pass")


def test_a_private_gauge_is_covered_even_in_a_game_with_no_hands(screen):
    def with_a_secret(route):
        view = route.fetch().json()
        view["gauges"] += [{"label": "Secret goal", "value": 1}] * bool(view["viewer"])
        route.fulfill(json=view)

    game = meeplug.load("vampire-hunters").new_game(["magenta", "stephan"], seed=1)
    screen.load(game)
    screen.expect(screen.page.locator(".curtain")).to_have_count(0)
    screen.page.route("**/game.view", with_a_secret)
    screen.load(game)
    screen.expect(screen.page.get_by_text("Secret goal")).to_have_count(0)
    screen.click(screen.page.locator(".curtain .primary"))
    screen.expect(screen.page.get_by_text("Secret goal")).to_be_visible()


def test_bots_are_followed_move_by_move_and_undo_takes_back_their_replies(screen, summoning):
    screen.load(summoning(), bots=POWERS[1:])
    screen.page.get_by_label("Pace").select_option("Paused")
    screen.settled()
    screen.page.locator(".stock .target").first.click()
    screen.put("empire")
    screen.expect(screen.prompt).to_contain_text("to The Empire. Nurgle is to act.")
    screen.click(screen.button("Next move"))
    assert screen.game.decisions == 2
    played = screen.game.digest
    screen.click(screen.button("Undo"))
    screen.expect(screen.note).to_contain_text("Khorne summons Bloodsworn to The Empire")
    assert screen.game.digest == played
    screen.click(screen.button("Take it back"))
    assert screen.game.digest == summoning().digest
    screen.expect(screen.log).not_to_contain_text("summons")
    screen.expect(screen.page.locator(".notice")).to_contain_text("Taken back: Khorne summons")
    screen.click(screen.button("Redo"))
    assert screen.game.digest == played


def test_undo_goes_back_to_any_line(screen):
    game = lone_hunter()
    for action in ("move to porch", "move to graves", "move to old-yew"):
        game.apply(action)
    screen.load(game)
    screen.click(screen.log.locator("p", has_text="Porch to Graves").get_by_label("Why?"))
    screen.press("Go back to before this")
    assert screen.game.history == ("move to porch",)


def test_a_replay_steps_through_the_game_and_changes_nothing(screen):
    game = lone_hunter()
    for action in ("move to porch", "move to graves"):
        game.apply(action)
    screen.load(game)
    screen.click(screen.button("Replay"))
    for button, area in [("Forward", "porch"), ("Forward", "graves"), ("Back", "porch")]:
        screen.click(screen.button(button))
        screen.expect(screen.area(area)).to_contain_text("Magenta")
    screen.expect(screen.page.locator(".target")).to_have_count(0)
    screen.click(screen.button("Return to the game"))
    screen.expect(screen.area("graves")).to_contain_text("Magenta")
    assert screen.game.digest == game.digest


def test_a_save_is_sent_only_when_asked_for_twice_and_loads_again(screen, summoning):
    asked = []
    screen.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    screen.load(summoning())
    screen.button("Save").click()
    screen.expect(screen.note).to_contain_text("holds everything")
    assert "game.save" not in asked
    with screen.page.expect_download() as download:
        screen.button("Download the save").click()
    with screen.page.expect_navigation():
        screen.upload("Load", "game.json", download.value.path().read_bytes())
    assert screen.game.digest == summoning().digest


def test_a_game_is_found_again_on_the_front_page_and_can_be_deleted(screen, summoning):
    screen.load(summoning())
    address = screen.page.url
    screen.page.get_by_role("link", name="New game").click()
    latest = screen.page.locator(".saved li").first
    screen.expect(latest.get_by_role("link")).to_have_js_property("href", address)
    latest.get_by_role("button").click()
    with screen.page.expect_response("**/game.list"):
        screen.button("Delete the game").click()
    assert not list(screen.folder.glob(f"{address.partition('#')[2]}*"))


def test_a_sealed_bid_a_growing_map_and_a_partners_hand(screen):
    game = meeplug.load("market-town").new_game(seed=1)
    screen.load(game, bots=("smith", "baker", "cooper"))
    screen.page.get_by_label("Number").select_option("150")
    screen.page.keyboard.press("Escape")
    screen.page.set_viewport_size({"width": 700, "height": 900})
    screen.page.set_viewport_size({"width": 1366, "height": 768})
    screen.click(screen.button("Choose 150"))
    screen.expect(screen.log).to_contain_text("Miller bids 150 for the Green.")
    while "green" not in screen.game.areas:
        screen.play(seed=1, clicks=1)
    screen.expect(screen.area("green")).to_contain_text("Stall")
    screen.page.get_by_role("region", name="Baker").get_by_role("button", name="Baker").click()
    for card in screen.game.pile("hand", "baker"):
        screen.expect(screen.note).to_contain_text(game.entry(card).title)


def test_a_card_offers_only_what_can_be_done_with_it_where_it_lies(screen):
    table = Table(meeplug.load("market-town"), setup=True)
    ware = table.game.pile("market")[0]
    table.set({"piles.miller.hand": [ware.name], "seats.miller.coins": 90})
    table.set({"seats.miller.actions": 2}).run("trading", "miller")
    screen.load(table.game, bots=("smith", "baker", "cooper"))
    title = table.game.entry(ware).title
    for pile, verbs in (("Hand", ["Play", "Store"]), ("Market", ["Buy"])):
        shelf = screen.page.get_by_role("region", name=pile)
        screen.click(shelf.get_by_role("button", name=title))
        choices = screen.note.locator(".choice").all_inner_texts()
        assert [choice.split()[0] for choice in choices] == verbs
        screen.page.keyboard.press("Escape")


def test_a_stored_listed_or_played_card_is_never_taken_for_its_namesake_in_the_hand(screen):
    table = Table(meeplug.load("market-town"), setup=True)
    table.set({f"piles.miller.{pile}": ["turnips"] for pile in ("storeroom", "discard")})
    table.set({"piles.miller.hand": ["turnips", "charter"], "seats.miller.actions": 2})
    with table.game.editing():
        charter = table.game.rules.content("ware")["charter"]
        table.game.create_cards([charter], "deck", "miller")
        lasting = next(c for c in table.game.pile("deck", "miller") if c.name == "charter")
        table.game.play(lasting, None, by="miller")
    screen.load(table.run("trading", "miller").game, bots=("smith", "baker", "cooper"))
    seat = screen.page.get_by_role("region", name="Miller")
    screen.click(seat.get_by_role("button", name="Charter"))
    screen.expect(screen.note).to_contain_text("Each of your stalls")
    assert not screen.note.locator(".choice").count()
    screen.page.keyboard.press("Escape")
    screen.click(seat.get_by_role("button", name="Miller"))
    screen.click(screen.note.get_by_role("button", name="Turnips").last)
    screen.expect(screen.note).to_contain_text("Gain 10 coins.")
    assert not screen.note.locator(".choice").count()
    screen.page.keyboard.press("Escape")
    shelf = screen.page.get_by_role("region", name="Storeroom")
    screen.click(shelf.get_by_role("button", name="Turnips"))
    screen.agree()
    assert "play stored turnips" in screen.game.history
    assert screen.game.pile("hand", "miller") == table.game.pile("hand", "miller")


def test_a_note_is_deleted_only_after_a_warning(screen, summoning):
    screen.load(summoning(), bots=["nurgle", "tzeentch"])
    id = screen.page.url.partition("#")[2]
    screen.call("game.note", id=id, text="Too slow.")
    screen.click(screen.button("Note"))
    screen.button("Delete").press("Enter")
    screen.expect(screen.note).to_contain_text("“Too slow.” will be lost.")
    assert len(screen.call("game.notes", id=id)) == 1
    with screen.page.expect_response("**/game.unpin"):
        screen.button("Delete").press("Enter")
    assert screen.call("game.notes", id=id) == []


def test_the_key_tells_of_a_figure_and_does_not_pick_it_up(screen, summoning):
    screen.load(summoning(**{"areas.kislev.figures.bloodsworn": 1}))
    screen.click(screen.button("Decks and key"))
    screen.click(screen.note.get_by_role("button", name="Bloodsworn"))
    screen.expect(screen.note).to_contain_text("Cultist")
    screen.expect(screen.button("Cancel")).to_have_count(0)


def test_a_campaign_draws_its_next_den(screen):
    table = Table(meeplug.load("vampire-hunters", ["long-night"]), ["greta"], setup=True)
    table.set({f"areas.{area}.unexplored": False for area in table.game.areas})
    table.set({"areas.lychgate.figures.ghoul": 1}).run("round")
    screen.load(table.game)
    screen.click(screen.area("lychgate").get_by_role("button", name="Ghoul"))
    screen.click(screen.note.get_by_role("button", name="Harpoon"))
    screen.expect(screen.area("gate")).to_contain_text("Greta")
    screen.expect(screen.area("lychgate")).to_have_count(0)
