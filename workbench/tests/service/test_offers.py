"""`serve --with`, and the folder of saves."""

from click.testing import CliRunner

import meeplug
from meeplug import saves
from meeplug_workbench.cli import main

PLUGIN = """
from meeplug import Add, Manifest, hookimpl
manifest = Manifest(id="bonus", title="Bonus", game="old-world")
@hookimpl
def domination(): return Add({})
"""


def test_uninstalled_plugins_and_packs_are_offered_and_an_edit_counts_from_the_next_game(
    serve, tmp_path
):
    plugin, pack = tmp_path / "bonus.py", tmp_path / "cheap.csv"
    plugin.write_text(PLUGIN.format(1))
    pack.write_text("kind,id,cost\nfigure,leper,0")
    flags = (tmp_path / "games", "--with", plugin, "--with", pack)

    def bonus(server, id):
        asked = {"hook": "domination", "arguments": {"area": "kislev", "seat": "khorne"}}
        return server.call("game.explain", id=id, **asked)["value"]

    with serve(*flags) as server:
        offered = [
            (p["id"], p["game"])
            for p in server.call("plugins.list")
            if p["id"] in ("bonus", "cheap")
        ]
        assert offered == [("bonus", "old-world"), ("cheap", "old-world")]
        old = server.new(expansions=["bonus", "cheap"])["id"]
        plugin.write_text(PLUGIN.format(2))
        pack.write_text("kind,id,cost\nfigure,leper,5")
        new = server.new(expansions=["bonus", "cheap"])["id"]
        assert [bonus(server, id) for id in (old, new)] == [1, 2]
        contents = (server.call("game.rules", id=id)["content"] for id in (old, new))
        assert [e["values"]["cost"] for c in contents for e in c if e["id"] == "leper"] == [0, 5]
        plugin.write_text("def (")
        assert any("SyntaxError" in (p["error"] or "") for p in server.call("plugins.list"))
        assert (
            "SyntaxError"
            in server.post("game.new", game="old-world", expansions=["bonus"])[1]["error"][
                "message"
            ]
        )
        server.new()
        plugin.write_text(PLUGIN.format(2))
    with serve(*flags) as server:
        assert bonus(server, new) == 2
    told = CliRunner().invoke(main, ["resume", str(tmp_path / "games" / f"{new}.json")]).stderr
    assert "needs the plugin 'bonus'; install that, or give its file" in told


def test_what_cannot_be_offered_or_listened_on_is_refused_at_once(tmp_path):
    for flag, problem in {
        "--with=absent.py": "absent.py is no plugin",
        "--public-url=example.org": "is an address such as",
        "--host=192.0.2.1": "no address of this computer",
    }.items():
        result = CliRunner().invoke(main, ["serve", "--port=0", f"--saves={tmp_path}", flag])
        assert (result.exit_code, problem in result.stderr) == (2, True), result.output


def test_saves_of_any_name_are_listed_with_what_tells_them_apart(serve, tmp_path):
    rules = meeplug.load(
        "vampire-hunters", [meeplug.Pack("pack.title = 'Mine'")], {"hunt": "manor"}
    )
    saves.dump(rules.new_game(["magenta"], seed=5), tmp_path / "My Game.json")
    saves.dump(rules.new_game(seed=6), tmp_path / "friday_night.json")
    with serve(tmp_path) as server:
        listed = {each["id"]: each for each in server.call("game.list")}
        assert server.call("game.count") == len(listed) == 2
        assert server.call("game.status", id="My Game")["seats"] == ["magenta"]
        assert "did you mean" not in server.post("game.status", id="My Gam")[1]["error"]["message"]
    alone, several = listed["My Game"], listed["friday_night"]
    assert (alone["seed"], several["seed"]) == ("5", None)
    assert (alone["options"], alone["titles"]["pack"]) == ({"hunt": "manor"}, "Mine")
    assert alone["changed"] == int((tmp_path / "My Game.json").stat().st_mtime)
