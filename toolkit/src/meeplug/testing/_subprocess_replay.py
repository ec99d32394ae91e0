"""Playing recorded games again in a new process, where sets of text have another order."""

import contextlib
import inspect
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Iterator, Sequence

from meeplug import MeeplugError, Rules

from ._playing import MAX_SECONDS, Record
from ._report import Finding

_START = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as child; child.main()"
_REPLY = "meeplug digests: "


def findings(records: Sequence[Record]) -> Iterator[Finding]:
    if not _can_be_imported(records[0].rules) or not (request := _pickled(records)):
        problem = "no game was played again in a new process, as a plugin exists only in this one"
        yield Finding("determinism", problem, severity="note")
        return
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    try:
        child = subprocess.run(
            [sys.executable, "-c", _START, *sys.path],
            input=request,
            capture_output=True,
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            timeout=60 + MAX_SECONDS * len(records),
        )
    except subprocess.TimeoutExpired:
        yield Finding("termination", "the same games do not end in a new process")
        return
    _, found, reply = child.stdout.decode(errors="replace").rpartition(_REPLY)
    if child.returncode or not found:
        last = "".join(child.stderr.decode(errors="replace").strip().splitlines()[-1:])
        problem = f"a new process that played the same games stopped with status {child.returncode}"
        yield Finding("crash", f"{problem}: {last}".removesuffix(": "))
        return
    for record, digest in zip(records, json.loads(reply.partition("\n")[0]), strict=True):
        if record.digest != digest:
            problem = "the same game ends otherwise in a new process"
            advice = "look for a set whose order reaches a result, or for state outside the game"
            yield Finding("determinism", f"{problem}; {advice}", seed=record.seed)
            return


def _pickled(records: Sequence[Record]) -> bytes:
    try:
        return pickle.dumps(records)
    except pickle.PicklingError, TypeError, AttributeError:
        return b""


def _can_be_imported(rules: Rules) -> bool:
    """Whether a new process can find each plugin's code: by its path, or by its modules' names."""
    selection = rules._selection
    by_name = {plugin.id: plugin.root for plugin in selection.plugins if plugin.path is None}
    things = [thing for thing, owner in rules._definitions.owners.items() if owner in by_name]
    things += [
        root if inspect.ismodule(root) or inspect.isclass(root) else type(root)
        for root in by_name.values()
    ]
    names = {getattr(thing, "__module__", None) or thing.__name__ for thing in things}
    return all(_is_on_the_path(name.partition(".")[0]) for name in names)


def _is_on_the_path(name: str) -> bool:
    """`importlib.util.find_spec` would say yes to any module that this process has loaded."""
    own = [finder for finder in sys.meta_path if "pytest" not in type(finder).__module__]
    specs = [finder.find_spec(name, None) for finder in own] if name != "__main__" else []
    loaded = getattr(sys.modules.get(name), "__file__", None)
    return any(spec and loaded in (None, spec.origin) for spec in specs)


def main() -> None:
    with contextlib.redirect_stdout(sys.stderr):
        digests = [_digest(record) for record in pickle.load(sys.stdin.buffer)]
    print(f"\n{_REPLY}{json.dumps(digests)}")


def _digest(record: Record) -> str:
    try:
        game = record.new_game(strict=False)
        for action in record.actions:
            game.apply(action)
    except MeeplugError:
        return ""
    return game.digest
