"""What an author sees when a plugin raises an error."""

from pathlib import Path

import pytest

CRASH = """
def bonus(table, seat):
    return table[seat]

@hookimpl
def turn_order(game):
    return Set([bonus({}, "treasure")]) if game.round or game.count("red", "coins") else None
"""
RULING = "title = 'x'\ngame = 'hill'\nseats = 'red,blue'\n[[steps]]\nrun = 'round'"
COMMANDS = {"play HILL": 2, "check ruling.toml --with HILL": 1, "verify HILL": 1}


@pytest.mark.parametrize(("line", "status"), COMMANDS.items())
def test_only_the_plugins_own_frames_are_shown(cli, plugin, line, status):
    plugin("crash", CRASH)
    Path("ruling.toml").write_text(RULING)
    frames = [x for x in cli(f"{line} --with crash.py", status=status).splitlines() if "File " in x]
    assert [frame.rpartition(" ")[2] for frame in frames] == ["turn_order", "bonus"]


@pytest.mark.parametrize(("line", "status"), [*COMMANDS.items(), ("resume g.json --with HILL", 2)])
def test_pdb_opens_where_the_plugin_raised(cli, plugin, monkeypatch, line, status):
    plugin("crash")
    cli("play HILL --with crash.py --stop-after 1 --save g.json")
    plugin(
        "crash", CRASH.replace("table[seat]", "Random(1).choice([])")
    )  # our code raises, below theirs
    Path("ruling.toml").write_text(RULING)
    opened = []

    def post_mortem(link):
        while link.tb_next:
            link = link.tb_next
        opened.append(link.tb_frame.f_locals["seat"])

    monkeypatch.setattr("pdb.post_mortem", post_mortem)
    cli(f"{line} --with crash.py", status=status)
    assert opened == []
    cli(f"{line} --with crash.py --pdb", status=status)
    assert opened == ["treasure"]
