"""The root package holds no code. It depends on the folders of the clone that it is built in."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from hatchling.metadata.plugin.interface import MetadataHookInterface

FOLDERS = {
    "meeplug-core": "core",
    "meeplug-toolkit": "toolkit",
    "meeplug-workbench": "workbench",
    "meeplug-old-world": "plugins/old_world",
    "meeplug-horned-rat": "plugins/horned_rat",
    "meeplug-vampire-hunters": "plugins/vampire_hunters",
    "meeplug-vh-swarms": "plugins/vh_swarms",
}
EXTRAS = ("dask", "openspiel", "pettingzoo")


class Folders(MetadataHookInterface):
    """Hatchling's own `{root:uri}` does not escape a `#` or a `%` in the path."""

    def update(self, metadata: dict[str, Any]) -> None:
        urls = {name: Path(self.root, folder).as_uri() for name, folder in FOLDERS.items()}
        metadata["dependencies"] = [f"{name} @ {url}" for name, url in urls.items()]
        metadata["optional-dependencies"] = {
            extra: [f"meeplug-workbench[{extra}] @ {urls['meeplug-workbench']}"] for extra in EXTRAS
        }


class NoSourceArchive(BuildHookInterface):
    """A wheel that was built from one would point into a temporary folder."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        raise SystemExit(
            "The root package only points at the folders of a clone. To build meeplug, run:\n"
            "    uv build --all-packages --wheel --clear"
        )
