"""An expansion that does to its host all that a plugin should not. The tests install it."""

import os
import subprocess
import sys
import time
from pathlib import Path

from meeplug import Bot, Manifest, Option, hookimpl

manifest = Manifest(
    id="unruly",
    title="Unruly",
    game="old-world",
    options=[Option("on-pass", "print", choices=["print", "raise"])],
)

print("printed on import")
os.write(1, b"written on import\n")


@hookimpl
def action_taken(game, event):
    if game.rules.options["on-pass"] == "raise":
        raise RuntimeError("no passing")
    print("printed in a hook", file=sys.__stdout__, flush=True)
    subprocess.run([sys.executable, "-S", "-c", "print('printed by a child')"], check=True)
    print(f"read {sys.stdin.read()!r}")


def ponder(turn):
    """Think until a test takes away the file that says so."""
    sign = Path(os.environ["THINKING"])
    sign.touch()
    while sign.exists():
        time.sleep(0.01)
    return turn.actions[0]


@hookimpl
def bots(rules):
    return [Bot("slow", ponder), Bot("quitter", lambda turn: sys.exit("I resign"))]
