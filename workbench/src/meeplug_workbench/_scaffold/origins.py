"""Where the installed meeplug came from, so that a new package's tests can get it there too.

meeplug is on no index, and its name there could be a stranger's. An installer notes the folder,
wheel or URL of whatever it installs, in `direct_url.json`.
"""

import itertools
import json
import re
import subprocess
from importlib import metadata
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

import meeplug

_FRAMEWORK = ("meeplug-core", "meeplug-toolkit", "meeplug-workbench")
_MOST_FOR_ALL_SUBSETS = 3


def template_values(game: str | None) -> dict[str, str]:
    """Return what the templates of `tox.ini` and of the workflow need, for an installed game."""
    packages = {meeplug.slug(e.name): e.dist for e in metadata.entry_points(group="meeplug")}
    manifests = {each.id: each.manifest for each in meeplug.installed() if each.manifest}
    others = [name for name, m in manifests.items() if game and m.game == game and name in packages]
    clone, source = _clone()

    def lines(*distributions: Any) -> str:
        unique = dict.fromkeys(_requirement(each, clone) for each in distributions if each)
        return "\n".join(f"    {line}".replace("#", "\\#") for line in unique)

    sizes = range(1, len(others) + 1) if len(others) <= _MOST_FOR_ALL_SUBSETS else (1, len(others))
    sections = {}
    for ids in (ids for size in sizes for ids in itertools.combinations(others, size)):
        needed = [need for name in ids for need in manifests[name].requires if need in others]
        name = "all" if len(ids) > _MOST_FOR_ALL_SUBSETS else "-".join(["with", *ids])
        deps = lines(*(packages[each] for each in (*ids, *needed)))
        sections[name] = f"\n[testenv:{name}]\ndeps =\n    {{[testenv]deps}}\n{deps}\n"
    return {
        "source": source.replace("#", "\\#"),
        "public_source": _public(source),
        "deps": lines(*map(metadata.distribution, _FRAMEWORK), packages.get(game or "")),
        "environments": "\n".join(f"    {name}" for name in ("alone", *sections, "types")),
        "sections": "".join(sections.values()),
    }


def _url_of(package: metadata.Distribution) -> str:
    noted = json.loads(package.read_text("direct_url.json") or '{"url": ""}')
    if vcs := noted.get("vcs_info"):
        url = f"{vcs['vcs']}+{noted['url']}@{vcs['commit_id']}"
        return f"{url}#subdirectory={noted['subdirectory']}" if "subdirectory" in noted else url
    return str(noted["url"])


def _clone() -> tuple[str, str]:
    """Return how the URL of each of our folders begins: as it was noted, and where it is now."""
    core = _url_of(metadata.distribution("meeplug-core"))
    if not core.endswith(("/core", "=core")):  # it came as a wheel
        return "", ""
    clone = core.removesuffix("core")
    # pip installs a git URL through a clone that it then deletes. Only the root knows the URL.
    root = next((_url_of(each) for each in metadata.distributions(name="meeplug")), "")
    return clone, f"{root}#subdirectory=" if root.startswith("git+") else clone


def _requirement(package: metadata.Distribution, clone: str) -> str:
    name, version, url = package.name, package.version, _url_of(package)
    if clone and url.startswith(clone):
        return f"{name} @ {{[meeplug]source}}{url.removeprefix(clone)}"
    if not url and "+" in version:  # such a version is on no index, so it came by --find-links
        url = f"{{env:MEEPLUG_WHEELS}}/{name.replace('-', '_')}-{version}-py3-none-any.whl"
    return f"{name} @ {url}" if url else f"{name}=={version}"


def _public(source: str) -> str:
    """Return a source that another computer can reach: for a clone, the one that it was made of."""
    if not source.startswith("file:"):
        return source
    git = ["git", "-C", url2pathname(urlsplit(source).path)]
    try:
        remote, commit = (
            subprocess.run(
                [*git, *words], capture_output=True, text=True, check=True
            ).stdout.strip()
            for words in (["remote", "get-url", "origin"], ["merge-base", "HEAD", "origin/HEAD"])
        )
    except OSError, subprocess.CalledProcessError:
        return ""
    # Any name and password before the host are left out.
    found = re.fullmatch(r"(?:https?://|ssh://|git@)(?:[^/]*@)?([^/:]+)[/:](.+)", remote)
    return f"git+https://{found[1]}/{found[2]}@{commit}#subdirectory=" if found else ""
