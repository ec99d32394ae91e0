"""`meeplug site`, with stand-ins for the two files that it fetches."""

import base64
import errno
import hashlib
import io
import json
import shutil
import subprocess
import sys
import tarfile
import textwrap
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from meeplug_workbench._site import bundle, downloads, export


def published(name, data):
    Path(name).write_bytes(data)
    digest = base64.b64encode(hashlib.sha256(data).digest()).decode()
    return downloads.Download(Path(name).absolute().as_uri(), f"sha256-{digest}")


@pytest.fixture(autouse=True)
def stand_ins(in_empty_folder, monkeypatch):
    with tarfile.open(fileobj=(package := io.BytesIO()), mode="w") as tar:
        for name in export._RUNTIME:
            tar.addfile(tarfile.TarInfo(f"package/{name}"))
    with zipfile.ZipFile(wheel := io.BytesIO(), "w") as archive:
        archive.writestr("msgspec/__init__.py", "")
    monkeypatch.setenv("MEEPLUG_DOWNLOADS", "kept")
    monkeypatch.setattr(export, "PYODIDE", published("pyodide.tgz", package.getvalue()))
    monkeypatch.setattr(bundle, "MSGSPEC", published("msgspec-0.23-py3.whl", wheel.getvalue()))


def packed(folder="out"):
    (file,) = Path(folder).glob("python*.zip")
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tree(folder="out"):
    files = filter(Path.is_file, Path(folder).rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def everything(folder="out"):
    """All that can be read there, in archives and workbooks too."""
    found = list(tree(folder).values())
    for data in found:
        if data.startswith(b"PK\3\4"):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                found += map(archive.read, archive.namelist())
    return b"".join(found)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(textwrap.dedent(text))


def package(folder, body="", more=""):
    manifest = f"Manifest(id={Path(folder).name!r}, title='Mine', game='hill', {more})"
    head = f"from pathlib import Path\nfrom meeplug import *\nmanifest = {manifest}\n"
    write({f"{folder}/__init__.py": head + textwrap.dedent(body)})


@pytest.fixture
def install(monkeypatch):
    """Makes the package `lib/NAME` an installed one, as its wheel or `pip install -e` would."""
    names = []

    def install(name, about="", editable=False, plugin=True):
        info = f"lib/{name}-1.0.dist-info"
        write({f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{about}"})
        if plugin:
            write({f"{info}/entry_points.txt": f"[meeplug]\n{name} = {name}"})
        write({f"lib/{name}.pth": ""})
        own = [f"{name}.pth"] if editable else [f"{name}/{each}" for each in tree(f"lib/{name}")]
        record = [*own, *(f"{Path(info).name}/{each}" for each in tree(info))]
        write({f"{info}/RECORD": "".join(f"{each},,\n" for each in record)})
        monkeypatch.syspath_prepend(Path("lib").absolute())
        names.append(name)

    yield install
    for name in names:
        sys.modules.pop(name, None)


def test_a_site_has_its_selection_and_nothing_else(cli, plugin):
    plugin("mine")
    Path("diary.txt").write_text("private")
    cli("site HILL --with mine.py --out out")
    settings, names = json.loads(Path("out/site.json").read_text()), packed()
    assert (settings["form"]["game"], settings["form"]["ticked"]) == ("hill", ["mine"])
    assert all(any(name.startswith(offer) for name in names) for offer in settings["offers"])
    assert "meeplug/__init__.py" in names
    assert not [name for name in names if any(w in name for w in ("diary", "old_world", "_lab"))]


def test_an_installed_game_goes_in_with_its_entry_point(cli):
    cli("site old-world --out out")
    assert "meeplug_old_world/battle.py" in packed()
    assert sum(name.endswith("entry_points.txt") and "old_world" in name for name in packed()) == 1


def test_a_second_run_fetches_nothing_and_keeps_other_files(cli):
    cli("site HILL --out out")
    Path("pyodide.tgz").unlink()
    Path("out/CNAME").write_text("example.org")
    cli("site HILL --out out")
    assert Path("out/CNAME").read_text() == "example.org"


def test_another_site_is_not_written_over(cli):
    Path("out").mkdir()
    Path("out/index.html").write_text("mine")
    assert "choose another folder" in cli("site HILL --out out", status=2)
    assert [(file.name, file.read_text()) for file in Path("out").iterdir()] == [
        ("index.html", "mine")
    ]


@pytest.mark.parametrize(("data", "cause"), [(None, "cannot fetch"), (b"other", "wrong checksum")])
def test_a_failed_download_says_where_to_put_the_file(cli, data, cause):
    Path("pyodide.tgz").write_bytes(data) if data else Path("pyodide.tgz").unlink()
    error = cli("site HILL --out out", status=2)
    assert cause in error
    assert "put it in kept" in error
    assert not Path("out").exists()


def test_an_import_that_a_site_lacks_is_named(cli, plugin):
    plugin("mine", "import click")
    assert "imports click" in cli("site HILL --with mine.py --out out", status=2)


TRICK = "[add.trick.feint]\ncost = 1"


@pytest.mark.parametrize("way", ["path", "wheel", "editable"])
def test_only_code_declared_data_and_pictures_are_published_and_they_are_listed(cli, install, way):
    package("lib/mine", more="data=['data/*.toml']")
    wanted = {"rules/more.py": "", "data/cards.toml": TRICK, "pictures/feint.svg": "<svg/>"}
    private = ["secrets.env", "game.json", "data/ideas.txt", "next.toml", "pictures/prices.txt"]
    write({f"lib/mine/{name}": text for name, text in wanted.items()})
    write({f"lib/mine/{name}": "# SWORDFISH" for name in [*private, "scan.png", "tests/a.py"]})
    write({"diary.txt": "SWORDFISH"})
    for link in ("notes.txt", "pictures/back.png"):
        Path("lib/mine", link).symlink_to(Path("diary.txt").absolute())
    if way != "path":
        install("mine", "\nA README with SWORDFISH in it", editable=way == "editable")
    said = cli(f"site HILL --with {'lib/mine' if way == 'path' else 'mine'} --out out")
    assert b"SWORDFISH" not in everything()
    own = {name.partition("mine/")[2] for name in packed() if "mine/" in name}
    assert own == {"__init__.py", *wanted}
    assert all(name in said for name in own)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_a_photo_is_published_upright_and_without_what_its_camera_noted(cli, suffix):
    package("mine", more="data=['*.toml']")
    write({"mine/cards.toml": TRICK, "mine/pictures/odd.svg": "<svg/>"})
    notes = Image.Exif()
    notes.update({0x013B: "SWORDFISH", 0x0112: 6})  # its artist, and that it lies on its side
    Image.new("RGB", (60, 40)).save(f"mine/pictures/feint.{suffix}", exif=notes, xmp=b"SWORDFISH")
    cli("site HILL --with ./mine --out out")
    assert b"SWORDFISH" not in everything()
    photo = packed()[f"offered-plugins/mine/pictures/feint.{suffix}"]
    assert Image.open(io.BytesIO(photo)).size == (40, 60)


@pytest.mark.parametrize(("pattern", "is_published"), [("keys.py", False), ("mine", True)])
def test_a_module_that_git_ignores_in_a_package_is_left_out(cli, pattern, is_published):
    package("mine")
    write({"mine/deep/keys.py": "import private_library  # SWORDFISH", ".gitignore": pattern})
    if is_published:
        write({"mine/deep/keys.py": "# SWORDFISH"})
    subprocess.run(["git", "init", "-q"], check=True)
    cli("site HILL --with ./mine --out out")
    assert (b"SWORDFISH" in everything()) == is_published


def test_an_ignored_module_that_the_rules_need_is_published_only_if_it_is_declared(cli):
    package("mine", "from . import made")
    write({"mine/made.py": "", ".gitignore": "made.py"})
    subprocess.run(["git", "init", "-q"], check=True)
    assert "made" in cli("site HILL --with ./mine --out out", status=2)
    package("mine", "from . import made", more="files=['made.py']")
    cli("site HILL --with ./mine --out out")


@pytest.mark.parametrize(
    ("link", "target"), [("more.py", "far/__init__.py"), ("more", "far"), ("a.toml", "far/a.toml")]
)
def test_code_or_data_that_is_a_link_out_of_the_package_is_refused(cli, link, target):
    package("mine", more="data=['*.toml']")
    write({"far/__init__.py": "", "far/a.toml": "[add.trick.far]", "mine/b.toml": TRICK})
    Path("mine", link).symlink_to(Path(target).absolute())
    assert "leads out of" in cli("site HILL --with ./mine --out out", status=2)
    assert not Path("out").exists()


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("way", ["./mine", "mine/cards.{}"])
def test_only_the_content_of_a_sheet_is_published(cli, way, suffix):
    package("mine", more=f"data=['cards.{suffix}']")
    rows = [["kind", "title", "cost", "notes"], ["trick", "backflip", 1, "SWORDFISH"]]
    if suffix == "csv":
        write({"mine/cards.csv": "\n".join(",".join(map(str, row)) for row in rows)})
    else:
        book = pytest.importorskip("openpyxl").Workbook()
        for row in rows:
            book.active.append(row)
        book.create_sheet("Notes").append(["SWORDFISH"])
        book.save("mine/cards.xlsx")
    cli(f"site HILL --with {way.format(suffix)} --out out")
    assert b"backflip" in everything()
    assert b"SWORDFISH" not in everything()


def test_a_site_inside_the_package_does_not_take_itself_in(cli):
    package("mine")
    cli("site HILL --with ./mine --out mine/site")
    first = tree("mine/site")
    cli("site HILL --with ./mine --out mine/site")
    assert tree("mine/site") == first


def test_a_declared_file_is_published_but_no_pattern_takes_in_the_site(cli):
    package("mine", "Path(__file__).with_name('a.json').read_text()", "files=['**/*.json']")
    write({"mine/a.json": "{}"})
    for _ in range(2):
        cli("site HILL --with ./mine --out mine/site")
    assert [name for name in packed("mine/site") if name.endswith(".json")] == [
        "offered-plugins/mine/a.json"
    ]


def test_a_full_disk_leaves_the_earlier_site_whole(cli, plugin, monkeypatch):
    plugin("mine")
    cli("site HILL --out out")
    before, plain = tree(), Path.write_bytes
    for room in range(2):
        written = []

        def write_bytes(file, data, room=room, written=written):
            if file.absolute().is_relative_to(Path("out").absolute()):
                written.append(file)
                if len(written) > room:
                    plain(file, data[:10])
                    raise OSError(errno.ENOSPC, "No space left on device")
            return plain(file, data)

        monkeypatch.setattr(Path, "write_bytes", write_bytes)
        assert "No space left" in cli("site HILL --with mine.py --out out", status=2)
        assert tree() == before


@pytest.mark.parametrize("second", ["old-world", "HILL --with other.py", "HILL"])
def test_the_site_of_another_game_or_expansion_is_not_written_over(cli, plugin, second):
    plugin("mine")
    plugin("other")
    cli("site HILL --with mine.py --out out")
    before = tree()
    assert "has the site of hill + mine" in cli(f"site {second} --out out", status=2)
    assert tree() == before


def test_a_site_that_only_shares_an_expansion_is_another_site(cli, plugin):
    for name in ("both", "mine", "other"):
        plugin(name)
    cli("site HILL --with both.py --with mine.py --out out")
    assert "has the site" in cli("site HILL --with both.py --with other.py --out out", status=2)


def test_a_seed_that_the_form_would_not_take_is_refused(cli):
    assert "15 digits" in cli("site HILL --seed 9007199254740993 --out out", status=2)


def test_a_file_that_was_edited_is_not_written_over(cli):
    cli("site HILL --out out")
    write({"out/index.html": "my own page"})
    assert "index.html is not as meeplug wrote it" in cli("site HILL --out out", status=2)
    assert Path("out/index.html").read_text() == "my own page"


def test_changed_files_get_new_names_and_only_our_stale_ones_go(cli, plugin, monkeypatch):
    plugin("mine")
    cli("site HILL --with mine.py --out out")
    before = tree()
    (script,) = [name for name in before if name.endswith("js/table.js")]
    theirs = {"python-notes.zip": "mine", script.replace("table", "counter"): "mine"}
    write({f"out/{name}": text for name, text in theirs.items()})
    plugin("mine", "EDITED = True")
    shutil.copytree(export._OVERLAY, "overlay")
    write({"overlay/js/shelf.js": "// of a later release"})
    monkeypatch.setattr(export, "_OVERLAY", Path("overlay"))
    cli("site HILL --with mine.py --out out")
    after = tree()
    changed = {name for name in before.keys() & after if before[name] != after[name]}
    assert changed == {"index.html", "site.json"}
    cli("site HILL --with mine.py --out fresh")
    assert after == tree("fresh") | dict.fromkeys(theirs, b"mine")


def test_a_site_of_release_0_2_is_brought_up_to_date(cli):
    form = {"game": "hill", "ticked": [], "packs": []}
    old = {"site.json": json.dumps({"meeplug": "site", "form": form}), "python.zip": "SWORDFISH"}
    old["js/service.js"] = "edited by hand"
    write({f"out/{name}": text for name, text in old.items()})
    Path("out/index.html").write_bytes(Path(__file__).with_name("index-0.2.html").read_bytes())
    cli("site HILL --out out")
    cli("site HILL --out fresh")
    assert tree() == tree("fresh") | {"js/service.js": b"edited by hand"}


def test_a_pack_with_no_suffix_is_in_the_site(cli):
    write({"house": TRICK})
    cli("site HILL --with ./house --out out")
    (pack,) = json.loads(Path("out/site.json").read_text())["form"]["packs"]
    assert "feint" in pack["text"]


ADDS = "\n@hookimpl\ndef strength(): return Add(BONUS)"
UNFIT = {
    "a file beside it": ("Path(__file__).with_name('bonus.txt').read_text()", "bonus.txt"),
    "a file that a rare rule reads": ("def rare(): return open('bonus.txt')", "bonus.txt"),
    "a file whose name is worked out": ("Path('bonus' + '.txt').read_text()", "bonus.txt"),
    "a file elsewhere": ("open('{here}/bonus' + '.txt').close()", "not in the site"),
    "files that may be absent": (
        "BONUS = len([*Path(__file__).parent.glob('*.txt')])" + ADDS,
        "its games differ",
    ),
    "a standard module": ("import venv", "venv"),
    "a standard module in a rare rule": ("def rare(): import tkinter", "imports tkinter"),
    "a library in a rare rule": ("def rare(): from rich import box", "imports rich"),
    "a module by its name": ("__import__('venv')", "venv"),
    "a part of the workbench": ("import meeplug_workbench.cli", "meeplug_workbench.cli"),
    "a thread": ("import threading; threading.Thread().start()", "no threads"),
}


@pytest.mark.parametrize("need", UNFIT)
def test_a_plugin_that_needs_what_a_site_lacks_is_refused(cli, plugin, need):
    code, cause = UNFIT[need]
    write({"bonus.txt": "1"})
    plugin("mine", "from pathlib import Path\n" + code.format(here=Path.cwd().as_posix()))
    assert cause in cli("site HILL --with mine.py --out out", status=2)
    assert not Path("out").exists()


def test_an_import_that_a_plugin_can_do_without_is_no_obstacle(cli, plugin):
    optional = "try: import rich\nexcept ImportError: pass\nif __name__ == '__main__': import click"
    plugin("mine", f"{optional}\nprint('loaded', end='')")
    cli("site HILL --with mine.py --out out")
    assert any(name.endswith("/mine.py") for name in packed())


@pytest.mark.parametrize(
    ("about", "cause"),
    [
        ("Requires-Dist: attrs>=999", "mine needs attrs>=999"),
        ("Requires-Dist: msgspec>=999", "mine needs msgspec>=999"),
        ("Requires-Python: <3.13", "mine needs Python<3.13"),
    ],
)
def test_a_plugin_that_needs_another_version_is_refused(cli, install, about, cause):
    package("lib/mine")
    install("mine", about)
    assert cause in cli("site HILL --with mine --out out", status=2)


@pytest.mark.parametrize("code", ["lazy import json", "[*x for x in []]", "{**x for x in []}"])
def test_syntax_that_the_browsers_python_lacks_is_refused(cli, plugin, code):
    plugin("mine", code)
    cause = "newer than a site's Python" if sys.version_info >= (3, 15) else "SyntaxError"
    assert cause in cli("site HILL --with mine.py --out out", status=2)


def test_compiled_code_is_refused_unless_its_source_lies_beside_it(cli, install):
    write({"lib/quick/__init__.py": "", "lib/quick/sums.abi3.so": ""})
    package("lib/mine", "import quick")
    install("quick", plugin=False)
    install("mine", "Requires-Dist: quick")
    assert "quick has compiled code" in cli("site HILL --with mine --out out", status=2)
    write({"lib/quick/sums.py": ""})
    install("quick", plugin=False)
    cli("site HILL --with mine --out out")
    assert [name for name in packed() if name.startswith("quick/s")] == ["quick/sums.py"]


def test_a_public_library_goes_in_whole_and_ones_own_as_code(cli, install):
    write({"lib/words/__init__.py": "", "lib/words/list.txt": "", "lib/own/__init__.py": ""})
    write({"lib/own/secrets.env": "SWORDFISH", "lib/own-1.0.dist-info/direct_url.json": "{}"})
    package("lib/mine", "import words, own")
    install("words", plugin=False)
    install("own", plugin=False)
    install("mine", "Requires-Dist: words\nRequires-Dist: own")
    cli("site HILL --with mine --out out")
    assert {"words/list.txt", "own/__init__.py"} <= packed().keys()
    assert b"SWORDFISH" not in everything()
