"""The set-up form starts a game with all that it shows, from today's files, or says why not."""

import json
import os
import zipfile

import pytest

import meeplug

LEPER = "patch.figure.leper.cost = {}"
SHARED = 'from meeplug import *\nmanifest = Manifest(id="shared", title="Ours", game="{}")'
FORWARDING = """onmessage = async ({ data: { id, method, params } }) => {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(params);
  const reply = await fetch(`/api/${method}`, { method: "POST", headers, body });
  postMessage(reply.ok ? { id, result: await reply.json() } : { id, ...(await reply.json()) });
};"""


def edit(path, text):
    """As some time later, since a browser knows an edit by the file's time."""
    path.parent.mkdir(exist_ok=True)
    later = path.stat().st_mtime + 5 if path.exists() else None
    path.write_text(text)
    if later:
        os.utime(path, (later, later))
    return path


def add(screen, path):
    with screen.page.expect_file_chooser() as chooser:
        screen.button("Add a data pack…").click()
    with screen.page.expect_response("**/api/rules.describe"):
        chooser.value.set_files(path)
    screen.checked()


def cost(screen, figure="leper"):
    return screen.game.rules.content("figure")[figure].cost


def box(screen, id):
    return screen.page.locator(f"[data-key='plugin:{id}']")


def test_what_serve_was_given_starts_ticked_with_its_game(own_server, screens, tmp_path):
    plugin = edit(tmp_path / "shared.py", SHARED.format("vampire-hunters"))
    screen = screens(server := own_server("--with", plugin, "--with", "vh-swarms"))
    screen.page.goto(server.address)
    screen.checked()
    screen.start(seed=1)
    [listed] = screen.call("game.list")
    assert sorted(listed["status"]["expansions"]) == ["shared", "vh-swarms"]


def test_an_offered_pack_keeps_its_tick_through_a_typo(own_server, screens, tmp_path):
    pack = edit(tmp_path / "house.toml", LEPER.format(2))
    screen = screens(own_server("--with", pack))
    page, expect = screen.page, screen.expect
    screen.set_up("old-world", "house")
    edit(pack, LEPER.format("three"))
    screen.button("Start the game").click()
    expect(page.locator(".problem")).to_contain_text("house.toml")
    page.reload()
    screen.checked()
    assert screen.button("Start the game").is_disabled()
    expect(box(screen, "house")).to_be_checked()
    edit(pack, LEPER.format(3))
    page.evaluate("dispatchEvent(new Event('focus'))")
    screen.start(seed=1)
    assert cost(screen) == 3

    page.go_back()
    box(screen, "house").uncheck()
    screen.checked()
    page.reload()
    screen.start(seed=1)
    assert not screen.game.rules.packs


def test_two_packs_with_one_name_are_both_played(screen, tmp_path):
    screen.set_up("old-world")
    add(screen, edit(tmp_path / "a/cards.toml", LEPER.format(2)))
    add(screen, edit(tmp_path / "b/cards.toml", "patch.figure.bloodsworn.cost = 3"))
    add(screen, tmp_path / "b/cards.toml")
    screen.start(seed=1)
    assert (cost(screen), cost(screen, "bloodsworn"), len(screen.game.rules.packs)) == (2, 3, 2)


def test_a_look_at_another_game_loses_no_choice(screen, tmp_path):
    screen.set_up("old-world", "horned-rat")
    add(screen, edit(tmp_path / "cards.toml", LEPER.format(2)))
    for game in ("vampire-hunters", "old-world"):
        box(screen, game).check()
        screen.checked()
    screen.start(seed=1)
    assert (cost(screen), "horned-rat" in screen.game.seats) == (2, True)


def test_a_pack_that_was_edited_on_disk_is_not_played_from_its_old_copy(screen, tmp_path):
    screen.set_up("old-world")
    add(screen, pack := edit(tmp_path / "cards.toml", LEPER.format(2)))
    screen.start(seed=1)
    screen.page.go_back()
    screen.checked()
    edit(pack, LEPER.format(3))
    screen.button("Start the game").click()
    screen.page.locator(".table, .problem:not(:empty)").wait_for()
    assert "cards.toml has changed on disk" in screen.page.locator("#app").inner_text()
    add(screen, pack)
    screen.start(seed=1)
    assert (cost(screen), len(screen.game.rules.packs)) == (3, 1)

    screen.page.go_back()
    screen.page.reload()
    screen.expect(screen.page.locator(".packs")).to_contain_text("as it was when added")
    screen.page.once("dialog", lambda question: question.accept())
    add(screen, edit(pack, LEPER.format(4)))
    screen.start(seed=1)
    assert (cost(screen), len(screen.game.rules.packs)) == (4, 1)


@pytest.mark.parametrize("is_read", [True, False])
def test_the_start_waits_for_a_pack_that_is_being_read(screen, is_read):
    page, held = screen.page, []
    screen.set_up("old-world")
    page.route("**/api/pack.read", lambda route: held.append(route))
    with page.expect_request("**/api/pack.read"):
        screen.upload("Add a data pack…", "slow.toml", LEPER.format(2).encode())
    screen.button("Start the game").click()
    screen.call("game.count")
    if is_read:
        held[0].continue_()
        screen.settled()
        assert cost(screen) == 2
    else:
        refusal = {"message": "it is damaged", "data": {"kind": "bad-pack"}}
        held[0].fulfill(status=422, json={"error": refusal})
        page.locator(".table, .problem:not(:empty)").wait_for()
        assert not page.locator(".table").count()


def as_a_site(screen, leper, **more):
    """Open the page as a site has it, but with the server in the place of Pyodide."""
    packs = [{"name": "house.toml", "text": LEPER.format(leper)}]
    form = {"game": "old-world", "ticked": [], "options": {}, "packs": packs, "players": {}}
    ready = json.dumps({"form": form | {"seats": [], "seed": ""} | more, "keeps": True})
    worker = f"postMessage({{ready: {ready}}}); {FORWARDING}"
    context, index = screen.page.context, screen.page.request.get(screen.address).text()
    index = index.replace("<title>", '<meta name="meeplug-site"><title>')
    context.route(screen.address, lambda r: r.fulfill(body=index, content_type="text/html"))
    context.route("**/worker.js", lambda r: r.fulfill(body=worker, content_type="text/javascript"))
    screen.page.goto(screen.address)
    screen.page.reload()
    screen.checked()


def test_a_returning_visitor_gets_the_sites_expansion_as_it_is_today(screen):
    as_a_site(screen, leper=2)
    screen.choose("seat:nurgle", "Random bot")
    as_a_site(screen, leper=3, ticked=["horned-rat"], options={"may-waste-hits": True})
    screen.start(seed=1)
    game = screen.game
    assert (cost(screen), game.rules.options["may-waste-hits"]) == (3, True)
    assert (game.players["nurgle"], "horned-rat" in game.seats) == ("random", True)


def test_a_sites_own_pack_can_be_left_out_and_had_back(screen):
    as_a_site(screen, leper=2)
    assert not screen.button("Remove house.toml").count()
    box(screen, "house.toml").uncheck()
    screen.start(seed=1)
    assert not screen.game.rules.packs
    as_a_site(screen, leper=2)
    box(screen, "house.toml").check()
    screen.start(seed=1)
    assert cost(screen) == 2


def test_a_form_that_release_0_2_remembered_opens_without_the_sites_old_pack(screen):
    packs = {"house.toml": LEPER.format(2), "mine.toml": "patch.figure.bloodsworn.cost = 3"}
    kept = {
        "game": "old-world",
        "options": {"may-waste-hits": True},
        "packs": [{"name": name, "text": text} for name, text in packs.items()],
        "players": {"nurgle": "random"},
        "ticked": ["horned-rat"],
        "seed": "12",
    }
    screen.page.add_init_script(f"sessionStorage['setup /'] ??= {json.dumps(json.dumps(kept))}")
    as_a_site(screen, leper=4)
    screen.click(screen.button("Start the game"))
    game = screen.game
    assert (cost(screen), cost(screen, "bloodsworn"), game.seed) == (4, 3, 12)
    assert (game.players["nurgle"], "horned-rat" in game.seats) == ("random", True)
    assert game.rules.options["may-waste-hits"]


def test_a_file_in_an_ambiguous_encoding_is_refused_and_not_garbled(screen):
    game = meeplug.load("old-world").new_game(seed=1)
    game.extras["place"] = "Żniwo łez"
    text = json.dumps(json.loads(meeplug.dumps(game)), ensure_ascii=False)
    screen.page.goto(screen.address)
    screen.upload("Load a save…", "mine.json", text.encode("cp1250"))
    screen.page.locator(".table, #trouble span").wait_for()
    assert "UTF-8" in screen.page.locator("#trouble").inner_text()


def test_a_visitor_is_not_told_to_install_anything(own_server, screens):
    server = own_server()
    pack = meeplug.Pack("[add.chaos-card.bat]\nowner = 'khorne'\ncost = 1", "mine.toml")
    save = json.loads(meeplug.dumps(meeplug.load("old-world", [pack]).new_game(seed=1)))
    (server.folder / "friday.json").write_text(json.dumps(save | {"packs": []}))
    as_a_site(screen := screens(server), leper=2)
    screen.expect(listed := screen.page.locator(".saved")).to_contain_text("'bat'")
    assert "Install" not in listed.inner_text()


def test_a_zip_is_added_as_the_pack_within_it(own_server, screens, tmp_path):
    with zipfile.ZipFile(tmp_path / "gift.zip", "w") as archive:
        archive.writestr("gift/lepers.csv", "kind,id,change,cost\nfigure,leper,patch,4")
        archive.writestr("gift/pictures/leper.png", os.urandom(3_000_000))
    screen = screens(server := own_server("--with", "horned-rat"))
    screen.page.goto(server.address)
    screen.checked()
    add(screen, tmp_path / "gift.zip")
    screen.start(seed=1)
    assert cost(screen) == 4


def test_two_options_of_one_name_are_set_apart(own_server, screens, tmp_path):
    source = SHARED.format("old-world").replace('"Ours"', '"Ours", options=[Option("level", 1)]')
    files = [edit(tmp_path / f"{name}.py", source.replace("shared", name)) for name in "ab"]
    screen = screens(server := own_server("--with", files[0], "--with", files[1]))
    screen.page.goto(server.address)
    screen.checked()
    screen.page.locator("[data-key='option:b-level']").fill("5")
    screen.start(seed=1)
    [listed] = screen.call("game.list")
    assert listed["options"] == {"b-level": 5}


def test_a_site_of_a_new_power_seats_its_visitor_in_it(screen):
    as_a_site(screen, leper=2, ticked=["drowned-god"])
    screen.expect(screen.page.locator("[data-key='seat:drowned-god']")).to_have_value("(person)")
    screen.expect(screen.page.locator("[data-key='seat:khorne']")).to_have_value("greedy")
