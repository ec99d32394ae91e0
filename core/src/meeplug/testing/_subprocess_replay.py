"""Playing recorded games again in a new process, where sets of text have another order."""

from __future__ import annotations

import contextlib
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence

from .._model.errors import MeeplugError
from ._playing import Record

_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as child; child.main()"


def diverging(records: Sequence[Record]) -> Record | None:
    """The first game that ends otherwise there. None too, if its plugins exist only here."""
    games = [Record(r.rules, r.seed, r.seats, r.players, False, r.actions) for r in records]
    try:
        request = pickle.dumps(games)
    except (pickle.PicklingError, TypeError, AttributeError):
        return None
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    child = subprocess.run(
        [sys.executable, "-c", _START, *sys.path],
        input=request,
        capture_output=True,
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
    )
    if child.returncode:
        return None
    digests = json.loads(child.stdout.splitlines()[-1])
    return next((r for r, digest in zip(records, digests, strict=True) if r.digest != digest), None)


def main() -> None:
    with contextlib.redirect_stdout(sys.stderr):
        digests = [_digest(record) for record in pickle.load(sys.stdin.buffer)]
    print(f"\n{json.dumps(digests)}")


def _digest(record: Record) -> str:
    try:
        game = record.new_game()
        for action in record.actions:
            game.apply(action)
    except MeeplugError:
        return ""
    return game.digest
