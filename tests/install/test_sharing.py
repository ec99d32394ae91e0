"""From `meeplug new` on one computer to a game on another."""

import json
import re
import shlex
import shutil

import pytest

pytestmark = pytest.mark.long
COMMIT = "git init -q && git add . && git -c user.name=t -c user.email=t@t.test commit -qm t"
WAYS = {
    "venv": "uv venv {home}/env && uv pip install --python {home}/env git+{url}",
    "pip": "uv venv --seed {home}/env && pip install git+{url}",
    "uv tool": "uv tool install git+{url}",
    "pipx": "pipx install --backend pip git+{url}",
}


@pytest.fixture(scope="module")
def url(tmp_path_factory, new_shell):
    shell = new_shell(tmp_path_factory.mktemp("published"), "meeplug")
    shell.run(COMMIT)
    return shell.folder.as_uri()


@pytest.fixture
def computer(tmp_path_factory, new_shell, url):
    """A shell in an empty folder, with meeplug from the git URL."""

    def make(way):
        shell = new_shell(tmp_path_factory.mktemp("home"), "empty")
        shutil.rmtree(shell.folder)
        shell.folder.mkdir()
        shell.run(WAYS[way].format(home=shlex.quote(str(shell.home)), url=url))
        return shell

    return make


def ids(shell):
    return {
        each["id"]: each.get("version") for each in json.loads(shell.run("meeplug list --json"))
    }


@pytest.mark.parametrize(
    ("authors", "players"), [("pip", "uv tool"), ("uv tool", "pipx"), ("pipx", "venv")]
)
def test_new_tox_build_install_and_play(computer, url, authors, players):
    author, player = computer(authors), computer(players)
    author.run("meeplug new night-fog --game old-world")
    author.folder /= "night-fog"
    assert f'"git+{url}@' in (author.folder / ".github/workflows/tests.yml").read_text()
    printed = author.run("uv tool run tox")
    assert re.findall(r"(?m)^  ([\w-]+): OK", printed) == ["alone", "with-horned-rat", "types"]
    assert printed.count("horned-rat ok") == 2
    author.run(f"uv build && {COMMIT}")

    (wheel,) = author.folder.glob("dist/*.whl")
    for source in (wheel, author.folder, author.folder.as_uri()):
        assert "is code" in player.run(f"meeplug install {source}")
        assert "Fog" in player.run("meeplug play old-world --with night-fog --bot random --seed 1")
        player.run("meeplug uninstall night-fog")
        assert "night-fog" not in ids(player)


def test_a_new_game_passes_its_tox_and_plays(computer):
    shell = computer("venv")
    shell.run("meeplug new rangers --base-game && cd rangers && uv tool run tox")
    assert "Installed rangers, rangers-winds" in shell.run("meeplug install -e ./rangers")
    assert "winter comes" in shell.run("meeplug play rangers --with rangers-winds")
    shell.run("meeplug verify rangers --combinations --strict")


FAULTS = {
    "does not import": ("src/meeplug_mine/fog.py", "from meeplug", "1 / 0 #", "ZeroDivisionError"),
    "crashes": ("src/meeplug_mine/fog.py", "    return drift_fog()", "    1 / 0", "line"),
    "lacks its game": ("src/meeplug_mine/__init__.py", '"old-world"', '"chess"', "'chess'"),
    "does not build": ("pyproject.toml", "[project]", "[project", "at line 5"),
    "pins an old core": ("pyproject.toml", "= []", '= ["meeplug-core==0.1.0+src"]', "meeplug-core"),
    "pins an old library": ("pyproject.toml", "= []", '= ["attrs<21"]', "attrs"),
    "is no plugin": (
        "pyproject.toml",
        "entry-points.meeplug",
        "entry-points.other",
        "no entry point",
    ),
    "overwrites us": (
        "pyproject.toml",
        "[tool.pytest",
        'force-include = { "README.md" = "meeplug/hooks.py" }\n[tool.pytest',
        "would overwrite",
    ),
}


def test_a_failed_install_leaves_all_as_it_was(computer):
    shell = computer("uv tool")
    shell.run("meeplug new mine --game old-world && meeplug install ./mine")
    before = ids(shell)
    for name, (path, old, new, words) in FAULTS.items():
        file = shell.folder / "mine" / path
        good = file.read_text()
        file.write_text(good.replace(old, new, 1))
        assert words in shell.run("meeplug install ./mine", status=2), name
        file.write_text(good)
    assert "give a folder" in shell.run("meeplug install horned-rat", status=2)
    assert ids(shell) == before
    shell.run("meeplug play old-world --with mine --bot random")

    shell.run("meeplug new twin --game old-world")
    with (shell.folder / "twin/src/meeplug_twin/content.toml").open("a") as file:
        file.write("[add.token.mine-fog]\n")
    assert "cannot be played with 'mine'" in shell.run("meeplug install ./twin")

    shell.run("meeplug new third --game old-world")
    project, before = shell.folder / "third/pyproject.toml", ids(shell)
    good = project.read_text()
    for name in ("mine", "toolkit"):
        project.write_text(good.replace('name = "meeplug-third"', f'name = "meeplug-{name}"'))
        assert "would take the place of" in shell.run("meeplug install ./third", status=2)
    assert ids(shell) == before
