"""Shared victory: all who meet the winning condition in the same round win."""

from meeplug import Manifest, Set, hookimpl

manifest = Manifest(id="shared-victory", title="Shared victory", version="0.1.0", game="old-world")


@hookimpl(rule="Shared victory")
def winners(contenders: tuple[str, ...]) -> Set:
    return Set(contenders)
