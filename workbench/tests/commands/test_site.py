"""`meeplug site`, with stand-ins for the two files that it fetches."""

import base64
import hashlib
import io
import json
import tarfile
import zipfile
from pathlib import Path

import pytest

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
    monkeypatch.setattr(bundle, "MSGSPEC", published("msgspec.whl", wheel.getvalue()))


def packed(folder="out"):
    with zipfile.ZipFile(f"{folder}/python.zip") as archive:
        return archive.namelist()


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
    assert "'mine' imports click" in cli("site HILL --with mine.py --out out", status=2)
