"""A status says how a game's rules have changed, and how far back the game can still go."""

import pytest

RICH = """
from meeplug import Add, Manifest, hookimpl
manifest = Manifest(id="mine", title="Mine", version="{version}", game="old-world")
@hookimpl(rule="Rich")
def power_points(game, seat):
    return Add({more})
"""


@pytest.fixture
def serving(serve, tmp_path):
    """Starts a server with the plugin at a version, in which it gives so many more points."""

    def start(version, more):
        (plugin := tmp_path / "mine.py").write_text(RICH.format(version=version, more=more))
        return serve(tmp_path / "games", "--with", plugin)

    return start


def test_a_status_tells_of_changed_rules_and_a_move_from_before_them_is_stale(serving):
    with serving("1.0", 1) as server:
        status = server.new(expansions=["mine"])
        for _ in range(6):
            status = server.call("game.apply", **server.first_action(status))
        id, move = status["id"], server.first_action(status)

    with serving("2.0", 20) as server:
        assert server.post("game.apply", **move)[0] == 409
        changed = server.call("game.status", id=id)
        [sentence] = changed["changes"]
        assert "Mine 1.0" in sentence
        assert "Mine 2.0" in sentence
        assert (changed["history"], changed["earliest"]) == (6, 6)
        later = server.call("game.apply", **server.first_action(changed))
        assert (later["changes"], later["changed_at"]) == ([sentence], changed["revision"])

    with serving("2.0", 20) as server:
        again = server.call("game.status", id=id)
        assert (again["changes"], again["earliest"]) == ([], 6)
        assert again["revision"] == later["revision"]


def test_a_game_under_the_same_rules_has_no_changes(call):
    id = call("game.new", game="old-world", seed=1)["id"]
    call("game.autoplay", id=id, decisions=5, bot="random")
    status = call("game.load", save=call("game.save", id=id))
    assert (status["changes"], status["earliest"], status["history"]) == ([], 0, 5)


def test_a_note_keeps_its_move_through_an_edit_and_so_does_the_history(serving):
    with serving("1.0", 1) as server:
        status = server.new(expansions=["mine"])
        id = status["id"]
        for _ in range(6):
            status = server.call("game.apply", **server.first_action(status))
        server.call("game.note", id=id, text="Before")
        log = server.call("game.log", id=id)
    with serving("1.0", 20) as server:
        server.call("game.note", id=id, text="After")
    for more in (20, 1):
        with serving("1.0", more) as server:
            notes = [(n["text"], n["at"], n["undone"]) for n in server.call("game.notes", id=id)]
            assert notes == [("Before", 6, False), ("After", 6, False)]
            assert server.call("game.log", id=id) == log
            assert server.call("game.status", id=id)["earliest"] == (0 if more == 1 else 6)
