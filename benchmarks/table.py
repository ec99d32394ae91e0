"""How soon a move reaches the others at a busy server: python benchmarks/table.py

Each game has four people and a spectator, who all listen. In one more game, bots think all along.
"""

import argparse
import asyncio
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from typing import Any
from urllib.parse import urlsplit

SLOW = "search:2000"


class Client:
    """One token's connections. It is bare HTTP, so that the client's own time counts for little."""

    def __init__(self, port: int, token: str) -> None:
        self._port, self._token = port, token

    async def _send(
        self, line: str, body: bytes
    ) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self._port)
        head = [f"{line} HTTP/1.0", "Host: 127.0.0.1", f"Authorization: Bearer {self._token}"]
        head += ["Content-Type: application/json", f"Content-Length: {len(body)}"]
        writer.write("\r\n".join([*head, "", ""]).encode() + body)
        answer = await reader.readuntil(b"\r\n\r\n")
        assert b" 200 " in answer[:15], answer + await reader.read()
        return reader, writer

    async def call(self, method: str, **params: Any) -> Any:
        reader, writer = await self._send(f"POST /api/{method}", json.dumps(params).encode())
        try:
            return json.loads(await reader.read())
        finally:
            writer.close()

    async def listen(self, id: str, heard: asyncio.Queue[tuple[Client, float, float]]) -> None:
        """Note when each status comes, and when the view and the log are there, as for a page."""
        reader, writer = await self._send(f"GET /events/{id}", b"")
        try:
            revision, start = None, 0
            async for line in reader:
                status = json.loads(line[6:]) if line.startswith(b"data: ") else None
                if status and status["revision"] != revision:
                    revision, told = status["revision"], time.perf_counter()
                    view, log = (
                        self.call("game.view", id=id),
                        self.call("game.log", id=id, start=start),
                    )
                    lines, _ = await asyncio.gather(log, view)
                    start = lines[-1]["index"] + 1 if lines else start
                    heard.put_nowait((self, told, time.perf_counter()))
        finally:
            writer.close()


class Table:
    def __init__(self, host: Client, port: int, seed: int) -> None:
        self._host, self._port, self._seed, self._chance = host, port, seed, random.Random(seed)
        self._heard = asyncio.Queue[tuple[Client, float, float]]()

    async def open(self) -> None:
        self._status = await self._host.call("game.new", game="old-world", seed=self._seed)
        id = self._status["id"]
        tokens = (await self._host.call("game.invite", id=id))["tokens"]
        self._clients = {seat: Client(self._port, token) for seat, token in tokens.items()}
        self.listeners = [
            asyncio.create_task(c.listen(id, self._heard)) for c in self._clients.values()
        ]
        for _ in self._clients:
            await self._heard.get()

    async def play(self, seconds: float, between: float) -> list[tuple[float, float]]:
        """For each move and each other listener, how long until it is told, and has all to draw."""
        delays, end = [], time.perf_counter() + seconds
        while time.perf_counter() + (pause := self._chance.expovariate(1 / between)) < end:
            await asyncio.sleep(pause)
            if self._status["over"]:
                break
            mover, id = self._clients[self._status["to_act"]], self._status["id"]
            action = self._chance.choice(await mover.call("game.actions", id=id))["text"]
            revision, sent = self._status["revision"], time.perf_counter()
            self._status = await mover.call("game.apply", id=id, action=action, revision=revision)
            for _ in self._clients:
                client, told, drawn = await self._heard.get()
                delays += [(told - sent, drawn - sent)] * (client is not mover)
        return delays


async def measure(link: str, games: int, seconds: float, between: float) -> None:
    port = urlsplit(link).port or 0
    host = Client(port, link.partition("#token=")[2])
    tables = [Table(host, port, seed) for seed in range(games)]
    for table in tables:
        await table.open()
    listeners = sum(len(table.listeners) for table in tables)
    print(f"{games} games and {listeners} listeners; each game has a move every {between:g} s.\n")
    heads = ("Told: median", "95th percentile", "With view and log: median", "95th percentile")
    print(f"| Meanwhile | Moves | {' | '.join(heads)} |")
    print("|---|---|---|---|---|---|")
    for meanwhile in ("Nothing", f"`{SLOW}` thinks in another game"):
        slow = None
        if meanwhile != "Nothing":
            bots = dict.fromkeys(("khorne", "nurgle", "tzeentch", "slaanesh"), SLOW)
            slow = (await host.call("game.new", game="old-world", seed=1, bots=bots))["id"]
            await host.call("game.invite", id=slow)
        played = await asyncio.gather(*(table.play(seconds, between) for table in tables))
        delays = [delay for each in played for delay in each]
        if slow:
            status = await host.call("game.status", id=slow)
            assert not any((status["over"], status["trouble"])), "the slow bots stopped early"
        cuts = (statistics.quantiles(each, n=20) for each in zip(*delays, strict=True))
        cells = [f"{1000 * each[at]:.0f} ms" for each in cuts for at in (9, 18)]
        print(f"| {meanwhile} | {len(delays) // 4:,} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=60, help="for each row")
    parser.add_argument(
        "--between", type=float, default=10, help="mean seconds between a game's moves"
    )
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        command = [
            sys.executable,
            "-m",
            "meeplug_workbench",
            "serve",
            "--host=127.0.0.1",
            "--port=0",
        ]
        with subprocess.Popen(
            [*command, "--saves", folder], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout is not None
                link = server.stdout.readline().split()[-1]
                asyncio.run(measure(link, given.games, given.seconds, given.between))
            finally:
                server.kill()


if __name__ == "__main__":
    main()
