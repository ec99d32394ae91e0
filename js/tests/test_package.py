"""The tarball, installed in an empty folder."""

import json
import re
import sys
import zipfile
from pathlib import Path

import pytest

import meeplug
from meeplug_workbench import bots

PACK = "[patch.figure.leper]\ncost = 2"
GAMES = [
    {"game": "old-world", "expansions": ["horned-rat"], "seed": 7},
    {"game": "vampire-hunters", "expansions": ["vh-swarms"], "seed": 7},
    {
        "game": "old-world",
        "expansions": ["drowned-god"],
        "seats": ["nurgle", "khorne", "drowned-god"],
        "packs": [{"name": "house.toml", "text": PACK}],
        "seed": 8,
    },
]


def native_digest(game, expansions, seed, seats=None, packs=()):
    rules = meeplug.load(game, [*expansions, *(meeplug.Pack(p["text"], p["name"]) for p in packs)])
    played = rules.new_game(seats, seed=seed)
    while played.decision:
        actions, count = played.decision.actions, played.decisions
        played.apply(
            actions[count * 7919 % len(actions)]
            if count % 10
            else bots.get("greedy").decide(played)
        )
    return played.digest


@pytest.mark.parametrize(
    ("transport", "games"),
    [("inProcess", GAMES), ("inWorker", GAMES[1:2]), ("overRpc", GAMES[1:2])],
    ids=["inProcess", "inWorker", "overRpc"],
)
def test_each_transport_plays_the_native_games_and_types_its_errors(
    project, wheel, transport, games
):
    command = [sys.executable, "-m", "meeplug_workbench", "rpc"]
    options = {"command": command} if transport == "overRpc" else {"wheels": [wheel("drowned_god")]}
    seen = project.script("transports.mjs", transport=transport, options=options, games=games)
    assert seen["digests"] == [native_digest(**game) for game in games]
    assert seen["count"] == len(games) + 1
    errors = [seen[name] for name in ("illegal", "unknown", "closed")]
    assert [(e["name"], e.get("kind"), e["typed"]) for e in errors] == [
        ("MeeplugError", "illegal-action", True),
        ("MeeplugError", "unknown-id", True),
        ("EngineError", None, True),
    ]
    assert [refusal["rule"] for refusal in seen["illegal"]["refusals"]] == ["Turn order"]


def test_it_needs_only_pyodide_and_tells_nothing_of_where_it_was_built(project):
    home = project.folder / "node_modules/meeplug"
    assert list(json.loads((home / "package.json").read_text())["dependencies"]) == ["pyodide"]
    with zipfile.ZipFile(home / "dist/python.zip") as archive:
        texts = b"".join(map(archive.read, archive.namelist()))
    assert b"corruption_contribution" in texts
    assert str(Path(__file__).parents[2]).encode() not in texts
    assert sys.prefix.encode() not in texts


@pytest.mark.long
def test_an_engine_that_cannot_start_says_why(project, tmp_path):
    def needing(need):
        with zipfile.ZipFile(file := tmp_path / f"{need[:5]}.whl", "w") as archive:
            archive.writestr("mine-1.dist-info/WHEEL", "Tag: py3-none-any")
            about = f"Metadata-Version: 2.1\nName: mine\nVersion: 1\nRequires-Dist: {need}\n"
            archive.writestr("mine-1.dist-info/METADATA", about)
        return str(file)

    tries = [
        ("overRpc", {"command": ["nonesuch"]}),
        ("overRpc", {"command": [sys.executable, "-c", "print('hello'); input()"]}),
        ("inWorker", {"wheels": [needing("absent")], "pyodideUrl": "./for-a-browser/"}),
        ("inProcess", {"wheels": [__file__]}),
        ("inProcess", {"wheels": [needing("attrs>=999")]}),
    ]
    told = project.script("starting.mjs", tries=tries)
    causes = ["nonesuch cannot be run", "it said: hello", "absent; give its wheel", "not a wheel"]
    causes.append("mine needs attrs>=999, not")
    assert [cause in text for cause, text in zip(causes, told, strict=True)] == [True] * 5, told


CLIENT = """
import { type Engine, inProcess, inWorker, MeeplugError, overRpc, type Position } from "meeplug";

type NoAny<T> = 0 extends 1 & T ? never : T;
const engines: Engine[] = [await inProcess(), await inWorker(), await overRpc()];
for (const engine of engines) {
  const { id } = await engine.call("game.new", { game: "old-world", seed: 7 });
  const view = await engine.call("game.view", { id, seat: "khorne" });
  const hand = view.seats["khorne"]?.piles["hand"]?.cards?.map((card) => card.name);
  const names: NoAny<typeof hand> = hand;
  const { parts } = await engine.call("game.explain", { id, hook: "threat", arguments: {} });
  const label: string | undefined = parts[0]?.parts[0]?.label;
  const position: Position = { game: "old-world", phase: "summoning", "to-act": "khorne" };
  const hosts: Position = { figures: [{ like: "bats", area: "Cellar" }] };
  const games: number = await engine.call("game.count");
  try {
    await engine.call("position.start", { position });
  } catch (error) {
    if (error instanceof MeeplugError && error.data.kind === "stale") error.data.revision.toFixed();
  }
  // @ts-expect-error
  await engine.call("game.view");
  // @ts-expect-error
  await engine.call("game.veiw", { id });
  // @ts-expect-error
  await engine.call("position.start", { position: { figures: [{ kidn: "leper" }] } });
  // @ts-expect-error
  view.areas["norsca"]?.figures[0]?.wonds;
}
"""


def test_a_strict_client_compiles_and_no_type_is_any(project):
    assert project.compile(CLIENT) == ""
    assert "wonds" in project.compile(CLIENT.replace("// @ts-expect-error", ""))
    files = list((project.folder / "node_modules/meeplug/dist").glob("*.d.ts"))
    code = re.sub(r"(?s)/\*.*?\*/", "", "".join(file.read_text() for file in files))
    assert "interface View" in code
    assert not re.search(r"\bany\b", code)


def test_openrpcs_own_tools_make_typescript_that_compiles(project):
    source = project.script("typings.mjs", tools=__file__)
    assert "export type PositionAsk" in source
    assert project.compile(source) == ""
