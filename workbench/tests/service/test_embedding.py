"""`Service`, with a host's own storage; and forwarding a player's requests."""

import dbm.dumb
import json
import threading

import pytest

import meeplug
from meeplug_workbench.service import Service, ServiceError

NEW = {"game": "old-world", "seats": ["khorne", "nurgle", "tzeentch"], "seed": 7}


def refused(service, method, **params):
    with pytest.raises(ServiceError) as caught:
        service.call(method, params)
    return caught.value


def step(service, id):
    action = service.call("game.actions", [id])[0]["text"]
    return service.call("game.apply", [id, action])


@pytest.fixture(params=["dict", "dbm"])
def storage(request, tmp_path):
    with dbm.dumb.open(str(tmp_path / "games")) as bytes_only:
        yield {} if request.param == "dict" else bytes_only


def test_two_services_on_one_storage_share_its_games(storage):
    one, two = Service(storage), Service(storage)
    first, second = (one.call("game.new", NEW)["id"] for _ in range(2))
    assert step(one, first)["revision"] == 1
    assert step(two, first)["revision"] == 2
    assert refused(one, "game.undo", id=first, revision=1).data == {"kind": "stale", "revision": 2}
    assert meeplug.loads(storage[first]).decisions == 2
    assert [listed["id"] for listed in Service(storage).call("game.list")] == [first, second]
    two.call("game.close", [first])
    assert refused(one, "game.status", id=first).kind == "unknown-id"
    assert len(storage) == 1


def test_a_failed_write_changes_nothing():
    class Full(dict):
        is_full = False

        def __setitem__(self, id, text):
            if self.is_full:
                raise OSError("no room")
            super().__setitem__(id, text)

    service = Service(storage := Full())
    id = service.call("game.new", NEW)["id"]
    storage.is_full = True
    error = refused(service, "game.autoplay", id=id, bot="random")
    assert (error.kind, error.code, error.status) == ("bad-save", 3, 422)
    assert "no room" in str(error)
    assert service.call("game.status", [id])["decisions"] == 0


def test_the_hosts_lock_is_held_while_a_game_is_written():
    lock, held = threading.Lock(), []

    class Watched(dict):
        def __setitem__(self, id, text):
            held.append(lock.locked())
            super().__setitem__(id, text)

    service = Service(Watched(), lock=lock)
    step(service, service.call("game.new", NEW)["id"])
    assert held[1:] == [True]


def test_it_answers_json_rpc_and_offers_a_plugin_by_its_path(tmp_path):
    source = "from meeplug import *\nmanifest = Manifest(id='mine', title='Mine', game='old-world')"
    (path := tmp_path / "mine.py").write_text(source)
    request = {"jsonrpc": "2.0", "id": 4, "method": "game.new", "params": ["old-world", ["mine"]]}
    reply = json.loads(Service(plugins=[path]).answer(json.dumps(request)))
    assert (reply["id"], reply["result"]["expansions"]) == (4, ["mine"])
    assert json.loads(Service().answer("{"))["error"]["code"] == -32700


def test_a_seat_out_of_turn_learns_nothing_and_changes_nothing():
    service = Service()
    status = service.call("game.new", NEW)
    id, other = status["id"], next(seat for seat in NEW["seats"] if seat != status["to_act"])
    legal = service.call("game.actions", {"id": id, "seat": status["to_act"]})
    assert legal == service.call("game.actions", [id]) != []
    asked = {"id": id, "seat": other}
    assert (service.call("game.actions", asked), service.call("game.prompt", asked)) == ([], None)
    for action in (legal[0]["text"], "play blood-frenzy to norsca", "nonsense"):
        refusals = service.call("game.why_not", asked | {"action": action})
        assert [refusal["rule"] for refusal in refusals] == ["Turn order"]
        assert refused(service, "game.apply", **asked, action=action).data["refusals"] == refusals
    assert refused(service, "game.actions", id=id, seat="").kind == "bad-selection"
    assert service.call("game.apply", [id, legal[0]["text"], 0, status["to_act"]])["decisions"] == 1


def test_a_forwarded_request_is_not_told_the_seed_when_a_plugin_fails(tmp_path, capsys):
    (path := tmp_path / "frail.py").write_text(
        "from meeplug import *\nmanifest = Manifest(id='frail', title='Frail', game='old-world')\n"
        "@hookimpl\ndef action_taken(): raise ValueError('a secret')"
    )
    service = Service(plugins=[path])
    id = service.call("game.new", NEW | {"expansions": ["frail"]})["id"]
    while not any(each["text"] == "pass" for each in service.call("game.actions", [id])):
        step(service, id)
    asked = {"id": id, "action": "pass"}
    assert "a secret" in str(refused(service, "game.apply", **asked))
    error = refused(service, "game.apply", **asked, seat="khorne")
    assert error.data == {"kind": "plugin-failed"}
    assert "a secret" not in str(error)
    assert "a secret" in capsys.readouterr().err


def test_a_position_is_asked_about_in_the_released_order_and_in_the_described_one():
    position, arguments = (
        {"set": {"areas.kislev.figures.leper": 2}},
        {"area": "kislev", "seat": "nurgle"},
    )
    released = ["old-world", [], {}, [], position, "domination", arguments]
    described = ["old-world", position, "domination", [], {}, [], arguments]
    assert [Service().call("position.ask", given)["value"] for given in (released, described)] == [
        2,
        2,
    ]
