"""Each seat at a screen of its own."""

import random

import pytest

from meeplug import saves

SHORT = b"[patch.numbers.standard]\nold-world-cards = { 3 = 1, 4 = 1, 5 = 1 }"
PEOPLE = {"khorne": "Khorne", "nurgle": "Nurgle", "tzeentch": "Tzeentch"}


def links_from(host):
    host.button("Invite").click()
    host.button("Make the links").click()
    opens = {
        seat: host.page.get_by_role("region", name=f"Link for {name}")
        for seat, name in PEOPLE.items()
    }
    return {
        seat: each.get_by_role("link", name="Open").get_attribute("href")
        for seat, each in opens.items()
    }


@pytest.mark.parametrize(
    "pack", [SHORT, pytest.param(b"", marks=pytest.mark.long)], ids=["short", "whole"]
)
@pytest.mark.long
def test_three_browsers_and_a_bot_finish_a_game_though_the_server_is_killed_twice(
    own_server, screens, pack
):
    server = own_server("--host=127.0.0.1")
    host = screens(server)
    host.page.goto(server.link)
    host.checked()
    assert "token" not in host.page.url
    host.set_up("old-world")
    if pack:
        host.upload("Add a data pack…", "short.toml", pack)
        host.expect(host.page.locator(".packs")).to_contain_text("short.toml")
    for seat in PEOPLE:
        host.choose(f"seat:{seat}", "Person")
    host.start(seed=3)
    guests = dict(
        zip(
            PEOPLE,
            [screens(server), screens(server, 1024, 700), screens(server, 390, 740, touch=True)],
            strict=True,
        )
    )
    for seat, link in links_from(host).items():
        guests[seat].page.goto(link)
    host.expect(host.page.locator(".curtain, .card")).to_have_count(0)
    chance, kills, seen = random.Random(1), [4, 9], ()
    while (game := host.game).decision:
        assert game.history[: len(seen)] == seen
        seen = game.history
        if kills and len(seen) >= kills[0]:
            del kills[0]
            server.close()
            for guest in guests.values():
                guest.expect(guest.page.locator("#trouble")).to_contain_text("does not answer")
            server.start()
            for guest in guests.values():
                guest.expect(guest.page.locator("#trouble")).to_be_empty()
        if (guest := guests.get(game.decision.seat)) is None:
            host.page.wait_for_timeout(20)
            continue
        revision = game.extras["revision"][0]
        for seat, each in guests.items():
            each.page.locator(f".table[data-revision='{revision}'][aria-busy=false]").wait_for()
            cards = each.page.locator(".hand .card").evaluate_all(
                "all => all.map(c => c.dataset.key)"
            )
            assert set(cards) <= {f"card:{card.name}" for card in game.pile("hand", seat)}
            assert bool(cards) == bool(game.pile("hand", seat))
            turn = "● Your turn" if each is guest else f"{PEOPLE[game.decision.seat]}\u2019s turn"
            assert each.page.title().startswith(turn)
        while guest.page.locator(".table").get_attribute("data-revision") == str(revision):
            guest.play(chance.random(), clicks=1)
    assert not kills
    for each in (host, *guests.values()):
        each.expect(each.prompt).to_contain_text("The game ends")
    assert not saves.replay(next(server.folder.glob("*.json"))).divergence


def test_consent_notes_a_code_a_renewed_link_and_a_bot(screen, screens, server, summoning):
    screen.load(summoning(**{"seats.khorne.hand": ["battle-cry"]}))
    links = links_from(screen)
    khorne, nurgle = screens(server), screens(server)
    for guest, seat in ((khorne, "khorne"), (nurgle, "nurgle")):
        guest.page.goto(links[seat])
        guest.settled()
    expect, tzeentch = screen.expect, screen.page.get_by_role("region", name="Link for Tzeentch")
    tzeentch.get_by_role("button", name="QR code").click()
    expect(tzeentch.get_by_role("img", name="Tzeentch\u2019s link")).to_be_visible()
    tzeentch.get_by_role("combobox").select_option("random")
    assert screen.game.players["tzeentch"] == "human"  # an arrow key alone hands no seat over
    tzeentch.get_by_role("button", name="Hand the seat").press("Enter")
    expect(khorne.page.get_by_role("region", name="Tzeentch")).to_contain_text("random bot")
    expect(khorne.button("Save")).to_have_count(0)

    khorne.page.locator(".card").click()
    khorne.put("kislev")
    expect(nurgle.log).to_contain_text("Battle Cry")
    nurgle.button("Note").click()
    nurgle.page.get_by_label("Your note").fill("<i>Too cheap</i>")
    nurgle.button("Pin the note").click()
    expect(nurgle.note).to_be_hidden()
    khorne.press("Undo")
    request = nurgle.page.locator(".notice")
    expect(request).to_contain_text("Khorne asks to take back: Khorne plays Battle Cry")
    expect(nurgle.prompt).to_contain_text("Nurgle: Summon")  # it keeps nobody from acting
    nurgle.button("Refuse").click()
    expect(khorne.page.locator(".notice")).to_have_text("Nurgle refused Khorne's request to undo.")
    khorne.press("Undo")
    nurgle.press("Agree")
    expect(khorne.page.locator(".card")).to_contain_text("Battle Cry")
    expect(request).to_contain_text("was granted")
    khorne.press("Pass")

    screen.page.get_by_role("region", name="Link for Nurgle").get_by_text("Renew").click()
    expect(screen.note).to_contain_text("will stop working")
    screen.agree()
    expect(screen.note).to_contain_text("Nurgle has a new link")
    expect(nurgle.page.locator(".closed")).to_contain_text("ask the host for a new one")
    expect(nurgle.page.locator(".card")).to_have_count(0)
    screen.page.keyboard.press("Escape")
    screen.button("Replay").click()
    expect(screen.page.locator(".remarks")).to_have_text("Show 1 more, which may tell of a hand")
    screen.press("Show 1 more")
    expect(screen.page.locator(".remarks")).to_contain_text("since undone Nurgle: <i>Too cheap</i>")


def test_behind_a_proxy_that_holds_the_stream_a_guest_sees_moves_and_hears_their_turn(
    screen, summoning
):
    screen.load(summoning())
    page, id = screen.page, screen.page.url.partition("#")[2]
    page.context.route("**/events/*", lambda route: None)
    page.goto(screen.call("game.invite", id=id)["links"]["nurgle"])
    page.get_by_label("Alert me").check()
    page.evaluate(
        """() => {
          window.chimes = 0;
          Object.assign(OscillatorNode.prototype, { start: () => chimes++, stop() {} });
        }"""
    )
    screen.call("game.apply", id=id, revision=0, action="pass")
    screen.expect(screen.prompt).to_contain_text("Nurgle: Summon")
    assert page.evaluate("chimes") == 1
