"""Playing a site's very archive before it is published, to see that it plays as the rules do here.

The trial runs this file as a script beside the unpacked archive, so its imports are absolute.
"""

import hashlib
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import msgspec

import meeplug
from meeplug.packs import catalogue
from meeplug_workbench._service import Offers
from meeplug_workbench._service.selection import Selection

_GAMES = 3
_DECISIONS = 300  # at most, in each
_DIFFERS = (
    "its games differ from those here. Either a plugin reads a file that is not in its manifest's "
    "`files`, or one seed does not always give it the same game, which `meeplug verify` would show"
)
_NO_BROWSER_CAN = ("subprocess.Popen", "os.fork", "os.system", "socket.connect")


def problem(
    rules: meeplug.Rules,
    files: Mapping[str, bytes],
    settings: Mapping[str, Any],
    lacking: Collection[str],
) -> str:
    """Why these files, with no module of `lacking`, do not play as `rules` do; empty if they do."""
    expected = _outcome(rules)
    with tempfile.TemporaryDirectory() as name:
        home = Path(name).resolve()
        for inner, data in files.items():
            (home / inner).parent.mkdir(parents=True, exist_ok=True)
            (home / inner).write_bytes(data)
        # The archive's msgspec is compiled for a browser.
        shutil.copytree(Path(msgspec.__file__).parent, home / "msgspec", dirs_exist_ok=True)
        script = shutil.copy(__file__, home / "site-trial.py")
        (empty := home / "working-folder").mkdir()
        done = subprocess.run(
            [sys.executable, "-B", "-E", "-S", "-X", "utf8", script, *lacking],
            input=json.dumps(settings),
            capture_output=True,
            cwd=empty,
            encoding="utf-8",
            errors="replace",
        )
    if done.returncode:
        return done.stderr.strip().replace(f"{home}{os.sep}", "") or "Python stopped"
    return "" if done.stdout.split()[-1:] == [expected] else _DIFFERS


def _outcome(rules: meeplug.Rules) -> str:
    """A digest of the content, and of all that the players see in a few games of random moves."""
    seen: list[object] = [catalogue(rules)]
    for seed in range(_GAMES):
        game, chance = rules.new_game(players=max(rules.players), seed=seed), random.Random(seed)
        seen += map(game.view, game.seats)
        while game.decision and game.decisions < _DECISIONS:
            game.apply(chance.choice(game.decision.actions))
        seen += [game.digest, [line.text for line in game.log()], *map(game.view, game.seats)]
    return hashlib.sha256(json.dumps(seen, sort_keys=True, default=str).encode()).hexdigest()


def _as_in_a_browser(lacking: Collection[str]) -> None:
    """From now on this process has no more than a browser would give it."""
    reachable = tuple(map(os.path.abspath, sys.path))

    def refuse(*_: object) -> None:
        raise OSError("a browser has no threads, processes or sockets")

    def audit(event: str, args: tuple[Any, ...]) -> None:
        if event in _NO_BROWSER_CAN:
            refuse()
        is_read = event == "open" and not args[2] & (os.O_WRONLY | os.O_RDWR)
        if (is_read or event in ("os.listdir", "os.scandir")) and not isinstance(args[0], int):
            path = os.path.abspath(os.fsdecode(args[0] or "."))
            if not path.startswith(reachable):
                raise FileNotFoundError(f"{path} is on this computer, and not in the site")

    os.environ.clear()
    threading.Thread.start = refuse  # type: ignore[assignment, method-assign]
    sys.modules.update(dict.fromkeys(lacking))  # type: ignore[arg-type]  # None stops an import
    sys.addaudithook(audit)


def _main() -> None:
    settings = json.load(sys.stdin)
    form = settings["form"]
    offers = [str(Path(__file__).parent / offer) for offer in settings["offers"]]
    _as_in_a_browser(sys.argv[1:])
    chosen = {"expansions": form["ticked"], **{k: form[k] for k in ("game", "options", "packs")}}
    try:
        for offer in offers:  # the service would only say that it has no such plugin
            meeplug.manifest_for(offer, "")
        print("\n", _outcome(msgspec.convert(chosen, Selection).load(Offers(offers))))
    except meeplug.MeeplugError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    _main()
