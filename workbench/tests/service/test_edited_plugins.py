"""An installed plugin that is edited while a server runs."""

import os
import sys
import time

import meeplug
from meeplug_workbench._service import offers

SOURCE = """
from meeplug import *
manifest = Manifest(id="edited", title="Edited", game="old-world")

@hookimpl
def power_points():
    return Set({})
"""


def test_the_next_game_has_the_edit(tmp_path, monkeypatch):
    (info := tmp_path / "edited-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: edited\nVersion: 1")
    (info / "entry_points.txt").write_text("[meeplug]\nedited = edited_plugin")
    (file := tmp_path / "edited_plugin.py").write_text(SOURCE.format(1))
    os.utime(file, (0, time.time() - 9))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(offers, "_installed_modules", offers._installed_modules.__wrapped__)
    offered = offers.Offers()
    offered._started -= 5

    def power():
        rules = meeplug.load("old-world", [offered.path_of("edited", "old-world")])
        return rules.new_game().count("khorne", "power")

    try:
        assert power() == 1
        file.write_text(SOURCE.format(2))
        assert power() == 2
    finally:
        del sys.modules["edited_plugin"]
