import contextlib
import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from click.testing import CliRunner

import meeplug
from meeplug import saves
from meeplug_workbench import _web
from meeplug_workbench._service import MAX_MESSAGE
from meeplug_workbench.cli import main

SEATS = ["khorne", "nurgle", "tzeentch"]
JSON = {"Content-Type": "application/json"}
# Windows cannot send SIGINT to another process, so the server raises it in itself.
CTRL_C = """
import signal
from meeplug import Manifest, hookimpl
manifest = Manifest(id="ctrl-c", title="Ctrl-C", game="old-world")
@hookimpl
def bots():
    signal.raise_signal(signal.SIGINT)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory, serve):
    with serve(tmp_path_factory.mktemp("games")) as server:
        yield server


@pytest.fixture
def thinking(environment):
    """Have a slow bot start to think. Gives the game's status and the request's future."""
    sign = Path(environment["THINKING"])

    def start(server):
        status = server.new(expansions=["unruly"], bots=dict.fromkeys(SEATS, "slow"))
        future = pool.submit(server.post, "game.autoplay", id=status["id"], revision=0)
        while not sign.exists():
            assert not future.done(), future.result()
            time.sleep(0.01)
        return status, future

    start.finish = lambda: sign.unlink(missing_ok=True)
    with ThreadPoolExecutor() as pool:
        yield start
        start.finish()


def test_http_offers_the_operations_of_rpc(server, call):
    assert json.loads(server.request("GET", "/api").body) == call("rpc.discover")
    assert server.call("rules.describe", game="old-world") == call(
        "rules.describe", game="old-world"
    )
    status, answer = server.post("game.new", game="chess")
    assert (status, answer["error"]["code"]) == (422, 1)


def test_it_listens_on_loopback_only():
    with _web.listening(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_the_page_may_load_only_from_here(server):
    response = server.request("GET", "/")
    assert b'src="js/table.js"' in response.body
    policy = [part.split() for part in response.headers["Content-Security-Policy"].split(";")]
    assert ["default-src", "'none'"] in policy
    assert {source for _, *sources in policy for source in sources} == {
        "'none'",
        "'self'",
        "data:",
        "'script'",
    }


@pytest.mark.parametrize(
    "header",
    [
        {"Host": "elsewhere.invalid"},
        {"Host": "localhost.elsewhere.invalid:8000"},
        {"Host": "localhost:80@elsewhere.invalid"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(server, header):
    for verb, path in (("GET", "/"), ("GET", "/api"), ("POST", "/api/game.list")):
        assert server.request(verb, path, headers=header).status == 403


def test_its_own_page_is_answered_under_either_name(server):
    for host in (f"localhost:{server.port}", f"127.0.0.1:{server.port}"):
        headers = {"Host": host, "Origin": f"http://{host}"}
        assert server.request("POST", "/api/game.list", headers=headers).status == 200


@pytest.mark.parametrize(
    ("verb", "path", "body", "headers", "status"),
    [
        ("GET", "/api/game.list", None, {}, 405),
        ("POST", "/api/game.lust", "{}", JSON, 404),
        ("POST", "/api/game.list", "{", JSON, 400),
        ("POST", "/api/game.list", "7", JSON, 400),
        ("POST", "/api/game.list", "{}", {"Content-Type": "text/plain"}, 415),
        ("POST", "/api/game.load", None, JSON | {"Content-Length": MAX_MESSAGE + 1}, 413),
        ("POST", "/api/game.load", [b" " * MAX_MESSAGE, b" "], JSON, 413),
        ("GET", "/../app.py", None, {}, 404),
    ],
    ids=["get", "method", "json", "params", "form", "announced", "chunked", "outside"],
)
def test_a_bad_request_gets_an_error_as_json(server, verb, path, body, headers, status):
    response = server.request(verb, path, body, headers)
    assert response.status == status
    assert json.loads(response.body)["error"]["message"]


def test_only_the_person_to_act_has_a_view(server):
    status = server.new()
    for _ in range(4):
        id, seat = status["id"], status["to_act"]
        hands = server.call("game.view", id=id, seat=seat)["seats"]
        assert [s for s in SEATS if hands[s]["piles"]["hand"]["cards"] is not None] == [seat]
        for other in set(SEATS) - {seat}:
            assert server.post("game.view", id=id, seat=other)[0] == 403
            assert server.post("game.view", id=id, seat=other, at=0)[0] == 403
            assert server.post("game.explain", id=id, seat=other, hook="forbid")[0] == 403
        status = server.call("game.apply", **server.first_action(status))


def test_a_bots_hand_cannot_be_seen_or_probed(server):
    status = server.new(bots=dict.fromkeys(SEATS, "random"))
    id, probe = status["id"], "pass"
    assert server.post("game.view", id=id, seat=status["to_act"])[0] == 403
    assert server.post("game.actions", id=id)[0] == 403
    assert server.post("game.why_not", id=id, action=probe)[0] == 403
    assert server.post("game.apply", id=id, action=probe, revision=0)[0] == 403
    seats = server.call("game.view", id=id)["seats"].values()
    assert [seat["piles"]["hand"]["cards"] for seat in seats] == [None] * 3


def test_of_several_requests_for_one_revision_one_acts(server):
    params = server.first_action(server.new())
    with ThreadPoolExecutor(6) as pool:
        outcomes = sorted(pool.map(lambda _: server.post("game.apply", **params)[0], range(6)))
    assert outcomes == [200] + [409] * 5
    assert server.post("game.apply", **params | {"revision": None})[0] == 400
    assert server.call("game.undo", id=params["id"], revision=1)["decisions"] == 0
    assert server.post("game.apply", **params)[0] == 409


def test_a_killed_server_loses_nothing(serve, tmp_path):
    with serve(tmp_path) as first:
        stale = first.first_action(first.new())
        status = first.call("game.apply", **stale)
        view = first.call("game.view", id=status["id"], seat=status["to_act"])
    with serve(tmp_path) as second:
        [listed] = second.call("game.list")
        assert listed["status"] == status
        assert second.call("game.view", id=status["id"], seat=status["to_act"]) == view
        assert second.post("game.apply", **stale)[0] == 409
        second.call("game.undo", id=status["id"], revision=listed["status"]["revision"])
    assert saves.load(tmp_path / f"{status['id']}.json").decisions == 0


def test_a_save_that_changes_on_disk_is_read_again_or_listed_with_its_error(server):
    id = server.new()["id"]
    file = server.folder / f"{id}.json"
    game = saves.load(file)
    game.apply(game.decision.actions[0])
    saves.dump(game, file)
    assert server.call("game.status", id=id)["decisions"] == 1
    file.write_text("{")
    listed = {each["id"]: each for each in server.call("game.list")}
    assert "damaged" in listed[id]["error"]
    server.call("game.close", id=id)
    assert not file.exists()


def test_an_id_is_no_path(server):
    outside = server.folder.parent / "outside.json"
    saves.dump(meeplug.load("old-world").new_game(), outside)
    for method in ("game.save", "game.close"):
        assert server.post(method, id="../outside")[0] == 404
    assert outside.exists()


def test_an_action_that_cannot_be_saved_is_not_taken(server):
    params = server.first_action(server.new())
    away = server.folder.rename(server.folder.with_name("away"))
    try:
        status, answer = server.post("game.apply", **params)
    finally:
        away.rename(server.folder)
    assert (status, answer["error"]["data"]["kind"]) == (422, "bad-save")
    assert server.call("game.status", id=params["id"])["decisions"] == 0


def test_a_slow_bot_blocks_no_game(server, thinking):
    slow, future = thinking(server)
    assert server.call("game.apply", **server.first_action(server.new()))["decisions"] == 1
    assert server.call("game.status", id=slow["id"]) == slow
    assert not future.done()
    thinking.finish()
    assert future.result()[1]["decisions"] == 1


def test_ctrl_c_does_not_wait_for_a_slow_bot(serve, tmp_path, thinking):
    (plugin := tmp_path / "ctrl_c.py").write_text(CTRL_C)
    with serve(tmp_path, "--with", plugin) as server:
        _, future = thinking(server)
        server.post("rules.describe", game="old-world", expansions=["ctrl-c"])
        assert server.process.wait(30) == 130
    assert future.result()[0] == 503


def test_a_taken_port_and_a_bad_folder_each_name_the_way_out(tmp_path):
    def refusal(*arguments):
        result = CliRunner().invoke(main, ["serve", *arguments])
        assert result.exit_code == 2
        return result.stderr

    (tmp_path / "file").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "choose another with --port" in refusal(f"--port={port}", f"--saves={tmp_path}")
    assert "another folder with --saves" in refusal("--port=0", f"--saves={tmp_path}/file/games")


def test_a_folders_other_files_are_neither_listed_nor_deleted(server):
    other = server.folder / "package.json"
    other.write_text('{"name": "mine"}')
    assert "package" not in [each["id"] for each in server.call("game.list")]
    assert server.post("game.close", id="package")[0] == 404
    assert other.exists()


def test_two_servers_on_one_folder_lose_no_move(server, serve):
    id = server.new()["id"]

    def moves(through):
        tries = (through.first_action(through.call("game.status", id=id)) for _ in range(15))
        return sum(through.post("game.apply", **params)[0] == 200 for params in tries)

    with (
        serve(server.folder) as other,
        ThreadPoolExecutor() as pool,
    ):
        accepted = sum(pool.map(moves, [server, other]))
    assert saves.load(server.folder / f"{id}.json").decisions == accepted >= 15


def test_stopping_with_a_listener_prints_no_error(tmp_path):
    command = [sys.executable, "-m", "meeplug_workbench", "serve", "--port=0", "--saves", tmp_path]
    with contextlib.ExitStack() as stack:
        server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        stack.callback(server.kill)
        address = server.stdout.readline().split()[-1].decode()
        client = stack.enter_context(httpx.Client(base_url=address, trust_env=False))
        id = client.post("api/game.new", json={"game": "old-world"}).json()["id"]
        lines = stack.enter_context(client.stream("GET", f"events/{id}")).iter_lines()
        assert next(lines).startswith("data:")
        server.terminate()  # which it takes as it does Ctrl-C
        assert b"ERROR" not in server.communicate(timeout=20)[1]
