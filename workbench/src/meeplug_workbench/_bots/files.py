"""A bot in a Python file. Only the command line may name one: never a save, or a request."""

import functools
import hashlib
import re
import runpy
from pathlib import Path

from meeplug import Bot, SelectionError

# Its id has a checksum, so that a run of the lab is never resumed with an edited bot.
NAME = re.compile(r"(.+\.py)(?: \(([0-9a-f]{8})\))?")


def bot_in(path: str, wanted: str | None) -> Bot:
    """The bot that a file's function `choose` makes. It must have the checksum `wanted`, if any."""
    try:
        checksum = hashlib.sha256(Path(path).read_bytes()).hexdigest()[:8]
    except OSError as error:
        raise SelectionError(f"{path}: cannot read the bot: {error.strerror}") from None
    if wanted not in (None, checksum):
        raise SelectionError(f"{path} has been edited since this run began; start it again")
    return _loaded(path, checksum)


@functools.cache
def _loaded(path: str, checksum: str) -> Bot:
    try:
        choose = runpy.run_path(str(Path(path).resolve())).get("choose")
    except Exception as error:
        raise SelectionError(f"{path}: the bot cannot be loaded: {error!r}") from error
    if not callable(choose):
        raise SelectionError(f"{path}: a bot's file needs a function `choose(situation)`")
    return Bot(f"{path} ({checksum})", choose)
