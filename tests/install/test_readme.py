"""Each command that the README prints, typed into a shell in a copy of the project."""

import json
import re
import shlex
import shutil
import signal
import subprocess
import urllib.request
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
README = (ROOT / "README.md").read_text("utf-8")
PRINTED = [
    command.partition("  #")[0].strip()
    for command in re.findall(r"(?:^|`)((?:meeplug|uvx?|pipx?) [^`\n]+)", README, re.MULTILINE)
]
USES = [
    command.removeprefix("uv run ")
    for command in PRINTED
    if re.match("(uv run )?meeplug (?!(un)?install)", command)
]
SHIPPED = {"old-world", "horned-rat", "vampire-hunters", "vh-swarms"}
long = pytest.mark.long
# The commands of each way to install, and the plugins that they leave.
INSTALLS = {
    "pip": (["pip install .", "meeplug uninstall horned-rat"], SHIPPED - {"horned-rat"}),
    "tool": (["uv tool install .", "meeplug install ./mine"], SHIPPED | {"foothold"}),
    "wheels": (["uv build --all-packages --wheel --clear", "pip install dist/*.whl"], SHIPPED),
    "pipx": (
        ["pipx install --backend pip .", "meeplug install ./mine"],
        SHIPPED | {"foothold"},
    ),
    "git": (["pip install git+URL"], SHIPPED),
    "extras": (['pip install ".[dask,pettingzoo,openspiel]"'], SHIPPED),
    "one game": (
        [
            "pip install ./core ./toolkit ./workbench ./plugins/old_world",
            "meeplug install ./plugins/horned_rat",
        ],
        {"old-world", "horned-rat"},
    ),
    "editable": (
        [
            "pip install uv",
            "pip install -e ./core -e ./toolkit -e ./workbench -e ./plugins/old_world",
        ],
        {"old-world"},
    ),
}


def first_block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)[1]


def test_every_command_is_among_those_below():
    installs = {command for commands, _ in INSTALLS.values() for command in commands}
    others = {command for command in PRINTED if command.removeprefix("uv run ") not in USES}
    assert others - installs == {"uv run", "uvx tox -p 2", "uvx tox -e docs -- --serve"}
    assert installs <= others
    assert (ROOT / ".ci/run").read_text("utf-8").endswith("\nuvx tox -p 2\n")


@pytest.mark.parametrize(
    "way",
    [way if way == "pip" else pytest.param(way, marks=long) for way in INSTALLS],
)
def test_it_installs_and_then_needs_no_clone(tmp_path, new_shell, way):
    commands, plugins = INSTALLS[way]
    shell = new_shell(tmp_path)
    shutil.copytree(ROOT / "examples/foothold", shell.folder / "mine")
    shell.run(f"uv venv --seed {shlex.quote(str(tmp_path / 'env'))}")
    if way == "git":
        shell.run("git init && git add . && git -c user.name=t -c user.email=t@t.test commit -mt")
        shell.folder = shell.folder.rename(tmp_path / "repository")
    for command in commands:
        shell.run(command.replace("URL", shell.folder.as_uri()))
    if way != "editable":
        shutil.rmtree(shell.folder)
    shell.folder = tmp_path

    assert {plugin["id"] for plugin in json.loads(shell.run("meeplug list --json"))} == plugins
    shell.run("meeplug content old-world --owner khorne --export a.xlsx")
    shell.run("meeplug print old-world --with a.xlsx --owner khorne --pdf a.pdf")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    if way == "extras":
        imports = "distributed, meeplug_workbench.pettingzoo, meeplug_workbench.openspiel"
        shell.run(f"python -c 'import {imports}'")


@pytest.fixture(scope="module")
def clone(tmp_path_factory, new_shell):
    """Where `uv run` is used, with the files that the README's commands name."""
    shell = new_shell(tmp_path_factory.mktemp("home"))
    shell.run("uv run meeplug --version")
    for name, page, language in [
        ("shared.py", "README.md", "python"),
        ("now.json", "docs/positions.md", "json"),
        ("house-rules.toml", "docs/packs.md", "toml"),
    ]:
        (shell.folder / name).write_text(first_block(page, language), "utf-8")
    return shell


def test_uv_build_makes_no_wheel_that_points_nowhere(clone):
    printed = clone.run("uv build", status=None)
    assert not list(clone.folder.glob("dist/*.whl"))
    assert "uv build --all-packages --wheel --clear" in printed


@pytest.mark.parametrize("command", [use for use in USES if " serve" in use])
def test_a_table_is_served(clone, command):
    # On this computer alone, on a free port, and with no game of the tester's own.
    command = command.replace("0.0.0.0", "127.0.0.1") + " --port 0 --saves games"
    server = clone.start(f"exec uv run {command}", stdout=subprocess.PIPE)
    try:
        address = server.stdout.readline().split()[-1]
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(address) as page:
            assert b"<title>" in page.read()
    finally:
        server.send_signal(signal.SIGTERM)
        server.communicate()


SAYS = {
    "play": "The game ends",
    "advise": "Nurgle has",
    "new": "Next:",
    "content": "Wrote khorne.xlsx",
    "print": "Wrote khorne.pdf",
    "site": "Wrote",
    "verify": "Passed",
    "compare": "Decisions",
    "impact": "The Horned Rat",
    "tune": "Wrote rat.toml",
}
FEWER_GAMES = {"compare": " --games 2", "impact": " --games 2", "verify": " --games 1"}
FEWER_GAMES["tune"] = " --games 60 --bot random"


@pytest.mark.parametrize(
    ("command", "quicker"),
    [(use, FEWER_GAMES.get(use.split()[1], "")) for use in USES if " serve" not in use]
    + [pytest.param(use, "", marks=long) for use in USES if use.split()[1] in FEWER_GAMES],
)
def test_a_command_works(clone, command, quicker):
    name = command.split()[1]
    if name == "site" and not (clone.folder / "my-expansion").exists():
        clone.run("uv run meeplug new my-expansion --game old-world")
    if name in ("compare", "impact", "tune"):
        quicker += f" --journal {name}{len(quicker)}.db"  # not in the tester's own folder
    assert SAYS[name] in clone.run(f"uv run {command}{quicker}", typed="1\n" * 2000)


def test_the_advice_on_installing_works_under_uv_run(clone):
    advice = clone.run("uv run meeplug new night-market --game old-world").partition("Next:\n")[2]
    install, test, play = advice.splitlines()
    clone.run(f"uv run {install.strip()}")
    assert "horned-rat ok" in clone.run(f"uv run {test.strip()}")
    assert "Fog" in clone.run(f"uv run {play} --seed 1")

    refusal = clone.run("uv run python -c 'import meeplug_workbench.pettingzoo'", status=1)
    clone.run(refusal.rpartition("run: ")[2])
    clone.run("uv run python -c 'import meeplug_workbench.pettingzoo'")
