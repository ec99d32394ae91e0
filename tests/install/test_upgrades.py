"""Release 0.2 upgrades as the docs say, and what was written for it goes on working."""

import io
import json
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

import meeplug

pytestmark = [pytest.mark.long, pytest.mark.needs("git")]

ROOT = Path(__file__).parents[2]
LAST_RELEASE = "71f996a"
COMMIT = "git add -A && git -c user.name=t -c user.email=t@t.test commit -qmt"
EVERYTHING = [
    "core",
    "toolkit",
    "workbench",
    *(f"plugins/{p.name}" for p in ROOT.glob("plugins/*/")),
]
ONE_GAME = ["core", "toolkit", "workbench", "plugins/old_world"]
OLD_BUILD = "pip wheel --no-deps -w dist ./core ./workbench ./plugins/*"
BUILD = "uv build --all-packages --wheel --clear"
# For each way: what installed release 0.2, what added a fan's package, and what upgrades.
WAYS = {
    # The extras are gone, but a user's requirements may still name them.
    "path": ('pip install ".[sheets,print]"', "pip install", 'pip install ".[sheets,print]"'),
    "git": ("pip install git+URL", "pip install", "pip install git+URL"),
    "wheels": (
        f"{OLD_BUILD} && pip install dist/*.whl",
        "pip install",
        f"{BUILD} && pip install dist/*.whl",
    ),
    "wheels by uv": (
        "uv build --all-packages --wheel && rm -f dist/meeplug-0* && uv pip install dist/*.whl",
        "uv pip install",
        f"{BUILD} && uv pip install dist/*.whl",
    ),
}


def unpack_last_release(folder):
    archive = subprocess.run(["git", "archive", LAST_RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("this copy lacks the history that holds release 0.2")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(folder, filter="data")


def drop_pins(package):
    """The changelog's upgrade step for a fan's package."""
    file = package / "pyproject.toml"
    text, count = re.subn(r'"meeplug-[\w-]+==0\.1\.0\+src",?\s*', "", file.read_text("utf-8"))
    assert count
    file.write_text(text, "utf-8")


@pytest.fixture
def user(tmp_path, new_shell):
    """A shell in a clone of release 0.2, with an empty environment."""
    shell = new_shell(tmp_path, "clone")
    shutil.rmtree(shell.folder)
    unpack_last_release(shell.folder)
    shell.run(f"git init -q && {COMMIT} && uv venv --seed ../env")
    # `uv pip` installs into this Python, so it must not be the machine's own.
    shell.environment["UV_PYTHON"] = str(tmp_path / "env/bin/python")
    return shell


def pull(user):
    """As `git pull` would, this leaves whatever git ignores, such as old wheels."""
    user.run("git rm -rq . ':!.gitignore'")
    user.copy_project()
    user.run(COMMIT)


def write_relic(user):
    """A fan's package, as release 0.2 wrote it."""
    assert "0.2.0" in user.run("meeplug --version")
    user.run("cd .. && meeplug new relic --game old-world")


def files(folder, pattern):
    return {
        file.relative_to(folder): file.read_bytes()
        for package in folder.glob(pattern)
        for file in package.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts
    }


def assert_is_todays(user, environment, packages):
    """Each of these packages is whole, and nothing is left of release 0.2."""
    (site,) = (user.home / environment).glob("lib/python*/site-packages")
    expected = {}
    for package in packages:
        expected |= files(user.folder / package / "src", "*")
    installed = {}
    for name in {path.parts[0] for path in expected}:
        installed |= files(site, name)
        compiled = (site / name).rglob("*.pyc")
        sources = [file.parent.with_name(f"{file.name.split('.')[0]}.py") for file in compiled]
        assert [source for source in sources if not source.exists()] == []
    assert installed.keys() == expected.keys()
    assert [path for path in expected if installed[path] != expected[path]] == []

    records = [record.stem for record in site.glob("meeplug*.dist-info")]
    versions = {record.split("-")[1] for record in records if "relic" not in record}
    assert versions == {f"{meeplug.__version__}+src"}
    assert user.run("meeplug --version").split()[-1] == meeplug.__version__


def plays(user, selection):
    return json.loads(user.run(f"meeplug play {selection} --seed 5 --bot random --json"))["over"]


@pytest.mark.parametrize("way", WAYS)
def test_an_upgrade_needs_no_force_and_keeps_a_fans_package(user, way):
    install, add, upgrade = (command.replace("URL", user.folder.as_uri()) for command in WAYS[way])
    user.run(install)
    write_relic(user)
    user.run(f"{add} ../relic")

    pull(user)
    user.run(upgrade)
    assert_is_todays(user, "env", EVERYTHING)
    shutil.rmtree(user.folder)
    user.folder.mkdir()
    assert plays(user, "old-world --with relic --with horned-rat")

    # With its old pins it cannot be installed again, and the attempt harms nothing.
    assert "0.1.0+src" in user.run(f"{add} ../relic", status=1)
    drop_pins(user.home / "relic")
    user.run(f"{add} ../relic")
    user.run("pip check")
    assert plays(user, "old-world --with relic")


def test_a_uv_tool_is_upgraded_once_a_fans_package_has_no_pins(user):
    command = 'uv tool install ".[sheets,print]"'
    user.run(command)
    write_relic(user)
    user.run(f"{command} --with ../relic")

    pull(user)
    assert "0.1.0+src" in user.run(f"{command} --with ../relic", status=1)
    assert "0.2.0" in user.run("meeplug --version")
    drop_pins(user.home / "relic")
    user.run(f"{command} --with ../relic")
    assert_is_todays(user, "tools/meeplug", EVERYTHING)
    assert plays(user, "old-world --with relic --with horned-rat")


def test_pipx_is_upgraded_once_a_fans_package_has_no_pins(user):
    user.run("pipx install --backend pip .")
    write_relic(user)
    user.run("pipx inject meeplug ../relic")

    pull(user)
    assert "0.1.0+src" in user.run("pipx upgrade meeplug", status=1)
    assert plays(user, "old-world --with relic")
    drop_pins(user.home / "relic")
    user.run("pipx inject --force meeplug ../relic && pipx upgrade meeplug")
    assert_is_todays(user, "pipx/venvs/meeplug", EVERYTHING)
    assert plays(user, "old-world --with relic --with horned-rat")


def test_one_game_is_upgraded_once_the_toolkit_is_named(user):
    command = "pip install ./core ./workbench ./plugins/old_world"
    user.run(command)

    pull(user)
    assert "meeplug-toolkit" in user.run(command, status=1)
    assert "0.2.0" in user.run("meeplug --version")
    user.run(f"{command} ./toolkit")
    assert_is_todays(user, "env", ONE_GAME)
    assert plays(user, "old-world")


def test_uv_run_follows_the_clone(user):
    assert "0.2.0" in user.run("uv run meeplug --version")
    pull(user)
    assert user.run("uv run meeplug --version").split()[-1] == meeplug.__version__
    assert "The game ends" in user.run("uv run meeplug play old-world --bot random --seed 5")


@pytest.fixture(scope="module")
def old_examples(tmp_path_factory, new_shell):
    """A shell in release 0.2's folder. It has today's meeplug, and that release's examples."""
    shell = new_shell(home := tmp_path_factory.mktemp("home"), "clone")
    unpack_last_release(old := home / "old")
    examples = [file.parent for file in old.glob("examples/*/pyproject.toml")]
    assert len(examples) == 8
    for example in examples:
        drop_pins(example)
    shell.run("uv venv ../env")
    folders = [f"./{folder}" for folder in EVERYTHING]
    folders += [f"../old/examples/{example.name}" for example in examples]
    shell.run(f"uv pip install --no-sources -p ../env pytest {' '.join(folders)}")
    shell.folder = old
    return shell


def test_the_tests_of_the_last_releases_examples_pass(old_examples):
    assert re.search(r"^\d+ passed", old_examples.run("pytest examples"), re.MULTILINE)


@pytest.mark.parametrize("plugins", ["", "vh-swarms horned-rat"])
def test_the_last_releases_host_prints_what_todays_does(old_examples, plugins):
    today = [sys.executable, ROOT / "examples/host/host.py", *plugins.split()]
    expected = subprocess.run(today, capture_output=True, text=True, check=True).stdout
    assert old_examples.run(f"python examples/host/host.py {plugins}") == expected != ""


@pytest.mark.needs("node")
def test_the_last_releases_node_client_plays(old_examples):
    client = f"'{shutil.which('node')}' examples/node_client/play.mjs"
    old_examples.run(f"{client} old-world horned-rat --seed 7 --save game.json")
    assert meeplug.loads((old_examples.folder / "game.json").read_text("utf-8")).result
