import contextlib
import http.client
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from meeplug_workbench import _service


@pytest.fixture(scope="session")
def environment(tmp_path_factory):
    """The variables for a process in which `unruly` is installed."""
    folder = tmp_path_factory.mktemp("site")
    shutil.copy(Path(__file__).with_name("unruly.py"), folder)
    (info := folder / "unruly-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: unruly\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[meeplug]\nunruly = unruly\n")
    return os.environ | {"PYTHONPATH": str(folder), "THINKING": str(folder / "thinking")}


@pytest.fixture
def call():
    """Call a method in this process, as `meeplug rpc` would."""
    store = _service.Store()
    return lambda method, **params: json.loads(_service.call(store, method, params))


JSON = {"Content-Type": "application/json"}


class Server:
    """A real `meeplug serve`. A request carries the host's `token`, unless it names another."""

    def __init__(self, folder, environment, *flags):
        self.folder = folder
        command = [sys.executable, "-m", "meeplug_workbench", "serve", "--port=0", *flags]
        pipes = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
        }
        self.process = subprocess.Popen(
            [*command, "--saves", folder], env=environment, text=True, **pipes
        )
        self.link = line = self.process.stdout.readline().split()[-1]
        self.token = self.link.partition("#token=")[2] or None
        while "127.0.0.1:" not in line:
            line = self.process.stdout.readline()
        self.port = int(line.partition("127.0.0.1:")[2].partition("/")[0])

    def close(self):
        """Returns all else that it printed."""
        self.process.kill()
        return "" if self.process.stdout.closed else self.process.communicate()[0]

    def open(self, verb, path, body=None, headers=JSON, token=...):
        token = self.token if token is ... else token
        link = http.client.HTTPConnection("127.0.0.1", self.port, 30)
        link.request(
            verb, path, body, headers | ({"Authorization": f"Bearer {token}"} if token else {})
        )
        return link, link.getresponse()

    def request(self, *request, **more):
        link, response = self.open(*request, **more)
        with contextlib.closing(link):
            response.body = response.read()
            return response

    @contextlib.contextmanager
    def events(self, id, token):
        """The statuses that are pushed."""
        link, response = self.open("GET", f"/events/{id}", token=token)
        with contextlib.closing(link):
            yield (json.loads(line.removeprefix(b"data: ")) for line in response if line.strip())

    def post(self, method, token=..., **params):
        response = self.request("POST", f"/api/{method}", json.dumps(params), token=token)
        return response.status, json.loads(response.body)

    def call(self, method, token=..., **params):
        status, result = self.post(method, token, **params)
        assert status == 200, result
        return result

    def new(self, **params):
        usual = {"game": "old-world", "seats": ["khorne", "nurgle", "tzeentch"], "seed": 7}
        return self.call("game.new", **usual | params)

    def first_action(self, status):
        """The parameters that take the first legal action."""
        action = self.call("game.actions", id=status["id"])[0]["text"]
        return {"id": status["id"], "revision": status["revision"], "action": action}


@pytest.fixture(scope="session")
def serve(environment):
    return lambda folder, *flags: contextlib.closing(Server(folder, environment, *flags))
