"""The service touches only its own games, plays only today's files, and reads JSON as meant."""

import base64
import json
import mimetypes
import shutil
from pathlib import Path

import pytest

import meeplug
from meeplug import saves
from meeplug_workbench import _service, _web
from meeplug_workbench.service import Service, ServiceError

NEW = {"game": "old-world", "seats": ["khorne", "nurgle", "tzeentch"], "seed": 7}
PLUGIN = "from meeplug import *\nmanifest = Manifest(id={!r}, title='Mine', game='old-world')\n"
CARD = "[add.chaos-card.{}]\nowner = 'khorne'\ncost = {}\ncopies = 20"
FOREIGN = {
    "budget-20261231": '{"rent": 900}',
    "old-world-0badf00d": "[1, 2",
    "backups": '{"kept": [{"meeplug": "save", "format": 1}]}',
    "empty-00000000": "",
}


def on(folder, *offers):
    """Calls the service of a server that keeps its games in this folder."""
    store = _service.Store(_service.Folder(folder), offers=_service.Offers([*map(str, offers)]))
    return lambda method, **params: json.loads(_service.call(store, method, params))


def test_a_file_that_is_no_save_is_neither_listed_nor_deleted_whatever_its_name(tmp_path):
    call = on(tmp_path)
    for name, text in FOREIGN.items():
        (tmp_path / f"{name}.json").write_text(text)
    (tmp_path / "folder-12345678.json").mkdir()
    assert (call("game.list"), call("game.count")) == ([], 0)
    for name, text in FOREIGN.items():
        for method in ("game.close", "game.save"):
            with pytest.raises(_service.FaultError, match="unknown game id"):
                call(method, id=name)
        assert (tmp_path / f"{name}.json").read_text() == text


def test_a_storages_other_entries_are_neither_listed_nor_deleted():
    service = Service(storage := dict(FOREIGN))
    assert service.call("game.list") == []
    with pytest.raises(ServiceError, match="unknown game id"):
        service.call("game.close", ["budget-20261231"])
    assert storage == FOREIGN


def test_a_save_is_still_ours_when_it_is_sorted_encoded_anew_or_cut_short(tmp_path):
    text = meeplug.dumps(meeplug.load("old-world").new_game(seed=1))
    again = json.dumps(json.loads(text), sort_keys=True, indent=2)
    (tmp_path / "sorted.json").write_text(again, encoding="utf-16")
    (tmp_path / "cut.json").write_text(text[:500])
    listed = {each["id"]: each["error"] for each in on(tmp_path)("game.list")}
    assert listed["sorted"] is None
    assert "damaged" in listed["cut"]


@pytest.mark.parametrize("successor", [None, '{"rent": 900}'], ids=["deleted", "replaced"])
def test_a_game_that_one_server_deletes_is_not_written_again_by_another(tmp_path, successor):
    one, other = on(tmp_path), on(tmp_path)
    id = one("game.new", **NEW)["id"]
    action = other("game.actions", id=id)[0]["text"]
    one("game.close", id=id)
    if successor:
        (tmp_path / f"{id}.json").write_text(successor)
    for method, more in {"game.apply": {"action": action}, "game.note": {"text": "Hm."}}.items():
        with pytest.raises(_service.FaultError, match="deleted"):
            other(method, id=id, **more)
    assert [file.read_text() for file in tmp_path.glob("*.json")] == [*filter(None, [successor])]


@pytest.mark.parametrize("storage", ["folder", "mapping"])
def test_a_game_that_cannot_be_opened_gets_plain_words_and_its_save_can_be_had(tmp_path, storage):
    (plugin := tmp_path / "mine.py").write_text(PLUGIN.format("mine"))
    text = meeplug.dumps(meeplug.load("old-world", [plugin]).new_game(seed=1))
    (tmp_path / "friday.json").write_text(text)
    service = Service({"friday": text})
    call = on(tmp_path) if storage == "folder" else lambda name, **given: service.call(name, given)
    assert call("game.save", id="friday") == text
    [listed] = call("game.list")
    assert listed["error"].startswith("This game cannot be opened now.")
    assert "needs the plugin 'mine'" in listed["error"]


@pytest.mark.parametrize(
    "edited", [CARD.format("rain", 3), CARD.format("hail", 1)], ids=["a cost", "a name"]
)
def test_notes_are_read_as_they_were_after_any_edit_of_the_plugin(tmp_path, edited):
    manifest = PLUGIN.format("mine").replace("title=", "data=['cards.toml'], title=")
    (plugin := tmp_path / "mine.py").write_text(manifest)
    (cards := tmp_path / "cards.toml").write_text(CARD.format("rain", 1))
    call = on(tmp_path, plugin)
    id = call("game.new", **NEW, expansions=["mine"])["id"]
    for text in ("Rain is too cheap", "Drop it"):
        call("game.autoplay", id=id, decisions=20, bot="random")
        call("game.note", id=id, text=text)
    call("game.undo", id=id, actions=1)
    notes = call("game.notes", id=id)
    assert [(note["at"], note["undone"]) for note in notes] == [(20, False), (39, True)]
    cards.write_text(edited)
    assert on(tmp_path, plugin)("game.notes", id=id) == notes


def test_a_guest_reads_only_their_own_notes_of_a_game_that_cannot_be_opened(serve, tmp_path):
    (plugin := tmp_path / "mine.py").write_text(PLUGIN.format("mine"))
    with serve(tmp_path, "--with", plugin) as server:
        id = server.new(expansions=["mine"])["id"]
        tokens = server.call("game.invite", id=id)["tokens"]
        for seat in ("khorne", "nurgle"):
            server.call("game.note", tokens[seat], id=id, text=f"The hand of {seat}")
    with serve(tmp_path) as server:
        assert [note["by"] for note in server.call("game.notes", id=id)] == ["khorne", "nurgle"]
        assert [n["by"] for n in server.call("game.notes", tokens["nurgle"], id=id)] == ["nurgle"]


def test_an_offer_that_breaks_keeps_its_id_and_its_game(tmp_path):
    pack = tmp_path / "house.toml"
    pack.write_text(good := "pack.id = 'our-rules'\npatch.figure.leper.cost = 2")
    call = on(tmp_path, pack)
    for text, is_unreadable in [("[[", True), (good.replace("leper", "lepper"), False)]:
        pack.write_text(text)
        listed = [p for p in call("plugins.list") if p["id"] in ("our-rules", "house")]
        assert [(p["id"], p["game"], bool(p["error"])) for p in listed] == [
            ("our-rules", "old-world", is_unreadable)
        ]
        assert listed[0]["offered"]
        with pytest.raises(_service.FaultError, match=r"house\.toml"):
            call("game.new", **NEW, expansions=["our-rules"])


@pytest.mark.parametrize("id", ["unruly", "mine"], ids=["installed too", "only offered"])
def test_a_broken_offer_gives_its_own_error_and_nothing_stands_in_for_it(serve, tmp_path, id):
    (plugin := tmp_path / "draft.py").write_text(PLUGIN.format(id))
    with serve(tmp_path, "--with", plugin) as server:
        save = server.call("game.save", id=server.new(expansions=[id])["id"])
        plugin.write_text("def (")
        answers = [server.post("game.new", **NEW, expansions=[id])[1]]
        answers.append(server.post("game.load", save=save)[1])
    for answer in answers:
        assert "SyntaxError" in answer.get("error", {}).get("message", "")


def test_two_offers_with_one_id_are_not_taken_for_one(tmp_path):
    for folder, figure in {"a": "leper", "b": "bloodsworn"}.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "cards.toml").write_text(f"patch.figure.{figure}.cost = 2")
    call = on(tmp_path, tmp_path / "a/cards.toml", tmp_path / "b/cards.toml")
    with pytest.raises(_service.FaultError, match="have the same id, 'cards'; rename one"):
        call("game.new", **NEW, expansions=["cards"])


def test_an_installed_plugin_that_with_names_is_offered(serve, tmp_path):
    with serve(tmp_path, "--with", "unruly") as server:
        assert [p["id"] for p in server.call("plugins.list") if p.get("offered")] == ["unruly"]


def asked(service, method, params):
    request = {"jsonrpc": "2.0", "id": 5, "method": method, "params": params}
    return json.loads(service.answer(json.dumps(request)))


def test_a_whole_number_may_be_written_with_a_point():
    service = Service()
    id = asked(service, "game.new", NEW | {"seed": 7.0})["result"]["id"]
    assert meeplug.loads(service.call("game.save", [id])).seed == 7
    assert asked(service, "game.autoplay", [id, 2e0, "random", 0.0])["result"]["decisions"] == 2
    assert asked(service, "game.new", NEW | {"seed": 7.5})["error"]["code"] == -32602
    for number in ("NaN", "1e999"):
        reply = service.answer(f'{{"jsonrpc": "2.0", "id": {number}, "method": "game.count"}}')
        assert json.loads(reply)["error"]["code"] == -32700


def test_half_an_emoji_is_answered_under_the_requests_id():
    service = Service({})
    id = service.call("game.new", NEW)["id"]
    reply = asked(service, "game.note", {"id": id, "text": "Fun \U0001f600\ud83d"})
    assert (reply["id"], reply.get("result", "none")) == (5, None)
    assert service.call("game.notes", [id])[0]["text"] == "Fun \U0001f600\ufffd"
    for method, params in [("game.\ud83d", {}), ("game.status", {"\ud83d": "\ude00"})]:
        assert asked(service, method, params)["id"] == 5


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_files_bytes_are_opened_as_a_save_or_a_position(call, encoding):
    def opened(data):
        text = json.dumps(data, ensure_ascii=False)
        return call("game.open", data=base64.b64encode(text.encode(encoding)).decode())

    game = meeplug.load("old-world").new_game(seed=1)
    game.extras["place"] = "Łódź"
    id = opened(json.loads(meeplug.dumps(game)))["id"]
    assert saves.loads(call("game.save", id=id)).extras["place"] == "Łódź"
    assert opened({"game": "old-world", "round": 4, "phase": "summoning"})["round"] == 4


def test_the_types_of_the_pages_files_do_not_come_from_the_system(tmp_path, monkeypatch):
    right = {
        ".css": "text/css",
        ".js": "text/javascript",
        ".html": "text/html",
        ".svg": "image/svg+xml",
    }
    mimetypes.init()
    for suffix in right:  # as a Windows registry may have them
        monkeypatch.setitem(mimetypes.types_map, suffix, "text/plain")
    _web.application(tmp_path)
    assert {suffix: mimetypes.guess_type(f"a{suffix}")[0] for suffix in right} == right


def test_a_table_that_release_0_2_served_goes_on_with_its_links_and_notes(serve, tmp_path):
    shutil.copytree(Path(__file__).with_name("release-0.2"), tmp_path, dirs_exist_ok=True)
    links = json.loads((tmp_path / "links").rename(tmp_path / ".meeplug-links").read_text())
    [(id, tokens)] = links["games"].items()
    with serve(tmp_path, "--public-url=http://127.0.0.1/") as server:
        assert server.token == links["host"]
        invitation = server.call("game.invite", id=id)
        assert (invitation["tokens"], invitation["pause"]) == (tokens, 800)
        [note] = server.call("game.notes", tokens["nurgle"], id=id)
        assert (note["text"], note["at"], note["undone"]) == ("Too cheap", 2, False)
        revision = server.call("game.status", tokens["spectator"], id=id)["revision"]
        action = server.call("game.actions", tokens["tzeentch"], id=id)[0]["text"]
        after = server.call(
            "game.apply", tokens["tzeentch"], id=id, action=action, revision=revision
        )
        assert after["history"] == 4


def test_an_undo_can_be_redone_through_another_server_on_the_same_folder(tmp_path):
    first, second = on(tmp_path), on(tmp_path)
    id = first("game.new", **NEW)["id"]
    for _ in range(2):
        first("game.apply", id=id, action=first("game.actions", id=id)[0]["text"])
    history = saves.load(tmp_path / f"{id}.json").history
    first("game.undo", id=id)
    assert second("game.undo", id=id)["redo"] == [None]
    first("game.redo", id=id)
    assert second("game.redo", id=id)["redo"] == []
    assert saves.load(tmp_path / f"{id}.json").history == history
