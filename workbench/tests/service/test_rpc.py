import io
import json
import subprocess
import sys

import pytest

from meeplug_workbench import _rpc
from meeplug_workbench._service import MAX_MESSAGE, Store

COMMAND = [sys.executable, "-m", "meeplug_workbench", "rpc"]
LIST = {"jsonrpc": "2.0", "method": "game.list"}


def request(method, id=1, /, **params):
    return {"jsonrpc": "2.0", "id": id, "method": method, "params": params}


def line(message):
    return (message if isinstance(message, bytes) else json.dumps(message).encode()) + b"\n"


def replies(*messages):
    output = io.BytesIO()
    _rpc.serve(io.BytesIO(b"".join(map(line, messages))), output, Store())
    return [json.loads(reply) for reply in output.getvalue().splitlines()]


@pytest.mark.parametrize("id", [0, -3, 1.5, 10**30, "", "é\u2028", None])
def test_an_id_comes_back_as_it_was_sent(id):
    assert replies(LIST | {"id": id}) == [{"jsonrpc": "2.0", "id": id, "result": []}]


def test_a_notification_is_carried_out_and_never_answered():
    new = {"jsonrpc": "2.0", "method": "game.new", "params": ["vampire-hunters"]}
    failing = {"jsonrpc": "2.0", "method": "nothing"}
    [reply] = replies(new, failing, [failing, LIST], b"  \r", LIST | {"id": 1})
    assert [game["status"]["game"] for game in reply["result"]] == ["vampire-hunters"]


def test_a_batch_answers_each_request_on_its_own():
    [batch] = replies([LIST | {"id": "a"}, LIST, 1, request("nothing", "b"), [LIST]])
    assert [(reply["id"], reply.get("error", {}).get("code")) for reply in batch] == [
        ("a", None),
        (None, -32600),
        ("b", -32601),
        (None, -32600),
    ]


BAD = {
    "cut off": (b'{"jsonrpc": "2.0", "id": 1', None, -32700),
    "not a number": (b'{"jsonrpc": "2.0", "id": NaN, "method": "game.list"}', None, -32700),
    "not UTF-8": (b'"\xff"', None, -32700),
    "too deep": (b"[" * 200_000, None, -32700),
    "too long": (b'"' + b"x" * 2 * MAX_MESSAGE + b'"', None, -32600),
    "one byte too long": (b" " * MAX_MESSAGE + b"1", None, -32600),
    "empty batch": ([], None, -32600),
    "too large a batch": ([LIST] * 1001, None, -32600),
    "no object": ("game.list", None, -32600),
    "no version": ({"id": 4, "method": "game.list"}, 4, -32600),
    "no method": ({"jsonrpc": "2.0", "method": 1}, None, -32600),
    "bad params": (LIST | {"id": 4, "params": "all"}, 4, -32600),
    "bad id": (LIST | {"id": True}, None, -32600),
    "stray member": (LIST | {"id": 4, "limit": 3}, 4, -32600),
    "unknown method": (request("game.lust", 4), 4, -32601),
    "too many params": (LIST | {"id": 4, "params": [1, 2]}, 4, -32602),
    "unknown game": (request("game.new", 4, game="chess"), 4, 1),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_line_gets_one_error_and_the_games_go_on(case):
    message, id, code = BAD[case]
    new, refused, listed = replies(request("game.new", game="old-world"), message, LIST | {"id": 2})
    assert (refused["id"], refused["error"]["code"]) == (id, code)
    assert "result" not in refused
    assert listed["result"][0]["status"] == new["result"]


def test_a_line_may_fill_the_limit_or_begin_with_a_byte_order_mark():
    text = json.dumps(LIST | {"id": 1}).encode()
    answered = replies(text.ljust(MAX_MESSAGE), b"\xef\xbb\xbf" + text)
    assert [reply["result"] for reply in answered] == [[], []]


def test_no_plugin_corrupts_the_stream_or_ends_the_process(environment):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, env=environment, **pipes) as process:

        def send(method, **params):
            process.stdin.write(line(request(method, **params)))
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        def new(**options):
            selection = {"game": "old-world", "expansions": ["unruly"], "options": options}
            return send("game.new", **selection, seed=1)["result"]["id"]

        noisy, broken = new(), new(on_pass="raise")
        playing = {"bot": "random", "decisions": 10}
        failure = send("game.autoplay", id=broken, **playing)["error"]
        assert failure["data"] == {
            "kind": "plugin-failed",
            "plugin": "unruly",
            "hook": "action_taken",
        }
        assert "result" in send("game.save", id=broken)
        assert "I resign" in send("game.autoplay", id=noisy, bot="quitter")["error"]["message"]
        assert send("game.autoplay", id=noisy, **playing)["result"]["decisions"] == 10
        rest, printed = process.communicate()
    assert (process.returncode, rest) == (0, b"")
    for words in ("printed on import", "written on import", "in a hook", "by a child", "read ''"):
        assert words in printed.decode()


def test_a_client_that_stops_reading_ends_it_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, **pipes) as process:
        process.stdout.close()
        process.stdin.write(line(LIST | {"id": 1}))
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
