"""A save keeps its history, log and state, whatever happens to the rules before it is opened."""

import json
import pickle
import random
import textwrap

import pytest

import meeplug
from meeplug import Pack, PluginError, QuestionError, SaveError, saves

SOURCE = """
from attrs import define
from meeplug import Add, Cost, Manifest, hookimpl, step

@define
class Tally:
    {field}: {kind} = {kind}()

def migrate(state, saved_version):
    return {migration}

manifest = Manifest(
    id="mine", title="Mine", version="{version}", game="hill", state=Tally, {migrate}
)

@step
def reward(game, seat):
    game.slot(Tally).{field} += {kind}(1)
    game.score(seat, {reward})

@hookimpl(rule="{rule}")
def turn_started(event):
    return reward(event.seat)

@hookimpl
def action_costs():
    return Cost(Add({toll}), area="wood")
"""
USUAL = {"field": "turns", "kind": "int", "version": "1.0", "reward": 1, "rule": "Rich", "toll": 0}
RENAMING = "{'%s': next(iter(state.values()))}"


@pytest.fixture
def mine(hill, tmp_path):
    """Writes the plugin again with some edits, and gives what a save needs to open."""

    def write(migration=None, **edits):
        migrate = "migrate=migrate" if migration else ""
        words = USUAL | edits | {"migration": migration, "migrate": migrate}
        (tmp_path / "mine.py").write_text(textwrap.dedent(SOURCE).format(**words))
        return [hill, tmp_path / "mine.py"]

    return write


def new_game(plugins, seed=1):
    return meeplug.load(plugins[0], plugins[1:], {"rounds": 8}).new_game(["red", "blue"], seed=seed)


def reopened(game, plugins):
    return meeplug.loads(meeplug.dumps(game), plugins=plugins)


def record(game):
    return [(line.index, line.text, line.cause) for line in game.log(bookkeeping=True)]


def as_in_the_last_release(game):
    save = json.loads(meeplug.dumps(game))
    save.pop("record", None), save.pop("sources", None), save["history"].pop("anchors", None)
    del save["undeclared"]
    return json.dumps(save)


@pytest.mark.parametrize("write", [meeplug.dumps, as_in_the_last_release])
def test_with_an_edit_taken_back_every_move_replays(mine, play_on, tmp_path, write):
    game = play_on(new_game(mine()), 12)
    text, told = write(game), record(game)
    edited = meeplug.loads(text, plugins=mine(reward=2))
    assert (edited.history, edited.earliest, len(edited.changes)) == (game.history, 12, 1)
    assert [line.event for line in edited.log()] == [line.event for line in game.log()]
    saves.dump(edited, tmp_path / "game.json")

    replay = saves.replay(tmp_path / "game.json", plugins=mine())
    assert (replay.replayed, replay.divergence) == (12, "")
    back = saves.load(tmp_path / "game.json", plugins=mine())
    assert (record(back), back.earliest) == (told, 0)
    back.undo(12)
    assert back.digest == new_game(mine()).digest


@pytest.mark.parametrize(
    ("edits", "told"),
    [
        ({}, ()),
        (
            {"toll": 1},
            ("Mine has been edited since this game was saved (version 1.0, then and now).",),
        ),
        ({"version": "2.0"}, ("This game was saved with Mine 1.0, and goes on with Mine 2.0.",)),
    ],
)
def test_a_change_is_told_once(mine, play_on, edits, told):
    text = meeplug.dumps(play_on(new_game(mine()), 5))
    game = meeplug.loads(text, plugins=mine(**edits))
    assert (game.changes, game.copy().changes) == (told, told)
    assert reopened(game, mine(**edits)).changes == ()


def test_an_edited_pack_is_told_of_but_not_an_edited_comment(hill, play_on):
    def pack(cost, comment=""):
        return Pack(f"{comment}\n[patch.trick.fog]\ncost = {cost}", "house.toml")

    game = play_on(new_game([hill, pack(0)]), 5)
    assert reopened(game, [hill, pack(0, "# cheaper")]).changes == ()
    assert reopened(game, [hill, pack(2)]).changes == (
        "House has been edited since this game was saved.",
    )


def test_a_line_from_other_rules_is_not_explained_by_todays(mine, play_on):
    game = play_on(new_game(mine()), 8)
    game, line = reopened(game, mine(toll=1, reward=2)), game.log()[-3]
    assert "Cause" in str(game.explain("line", index=line.index))
    for look_back in (lambda: game.at_line(line.index), lambda: game.at(3)):
        with pytest.raises(QuestionError):
            look_back()


def test_a_plugin_migrates_its_state(mine, play_on):
    game = play_on(new_game(mine()), 6)
    text, turns = meeplug.dumps(game), json.loads(meeplug.dumps(game))["state"]["slots"]["mine"]
    migration = "{'seen': state['turns'] * (saved_version == '1.0')}"
    game = meeplug.loads(text, plugins=mine(migration, field="seen", version="2.0"))
    assert json.loads(meeplug.dumps(game))["state"]["slots"]["mine"] == {"seen": turns["turns"]}
    assert turns["turns"] > 0
    assert game.earliest == 0


@pytest.mark.parametrize(
    ("migration", "edits", "error", "words"),
    [
        (None, {"field": "seen", "version": "2.0"}, SaveError, "'mine' 1.0.*key 'turns'.*2.0"),
        (None, {"field": "seen"}, SaveError, "key 'turns'"),
        (None, {"kind": "str"}, SaveError, "value at 'turns'"),
        ("state", {"field": "seen", "version": "2.0"}, SaveError, "key 'turns'"),
        ("state['sen']", {"version": "2.0"}, PluginError, "migrate, from version 1.0.*sen"),
        ("None", {"version": "2.0"}, PluginError, "must return the state"),
    ],
)
def test_state_that_would_be_lost_is_refused(mine, play_on, migration, edits, error, words):
    text = meeplug.dumps(play_on(new_game(mine()), 6))
    with pytest.raises(error, match=words):
        meeplug.loads(text, plugins=mine(migration, **edits))


def test_undo_refuses_to_drop_a_change_that_no_step_made(mine, play_on):
    game = new_game(mine())
    game.slot(game.rules.plugins["mine"].state).turns = 50
    play_on(game, 1)
    with pytest.raises(QuestionError, match=r"editing\(\)"):
        game.undo()


def test_a_save_too_large_to_open_is_not_written(mine, play_on, tmp_path, monkeypatch):
    game, path = new_game(mine()), tmp_path / "game.json"
    saves.dump(game, path)
    monkeypatch.setattr(saves, "MAX_BYTES", path.stat().st_size + 100)
    with pytest.raises(SaveError, match="too large"):
        saves.dump(play_on(game), path)
    assert saves.load(path, plugins=mine()).history == ()


@pytest.mark.parametrize("seed", range(12))
def test_no_series_of_edits_loses_anything(mine, play_on, seed):
    chance = random.Random(seed)

    def rules(edits):
        house = Pack(f"[patch.trick.fog]\ncost = {edits['cost']}", "house.toml")
        return [*mine(RENAMING % edits["field"], **edits), house]

    edits = first = {"field": "turns", "cost": 0}
    game, digests, taken = new_game(rules(edits), seed), [], ()
    game.extras["notes"] = ["Too cheap?"]
    for sitting in range(5):
        for _ in range(chance.randrange(6)):
            digests += [game.digest] * (sitting == 0)
            play_on(game, 1)
        if sitting and game.earliest < len(game.history) and chance.random() < 0.3:
            game.undo()
            taken, digests = taken[: len(game.history)], digests[: len(game.history)]
        assert game.history[: len(taken)] == taken
        taken, told, text = game.history, record(game), meeplug.dumps(game)
        counts = [game.count(seat, "vp") for seat in game.seats]
        edit = chance.choice(
            [
                {},
                {"reward": chance.randrange(4)},
                {"toll": chance.randrange(3)},
                {"rule": f"Rule {sitting}"},
                {"cost": chance.randrange(3)},
                {"field": f"turns_{sitting}", "version": f"2.{sitting}"},
            ]
        )
        changed, edits = USUAL | edits != USUAL | edits | edit, edits | edit
        game = meeplug.loads(text, plugins=rules(edits))
        assert bool(game.changes) == changed
        game = pickle.loads(pickle.dumps(game)) if sitting == 2 else game
        assert (game.history, record(game), game.extras) == (taken, told, {"notes": ["Too cheap?"]})
        assert [game.count(seat, "vp") for seat in game.seats] == counts
    game = reopened(game, rules(first))
    assert [game.at(number).digest for number in range(len(digests))] == digests


EXTRAS = """
[add]
counter.fame = {}
pile.vault = {}
mark.muddy = {}
area.cave = { links = ["camp"] }
"""


@pytest.mark.parametrize("name", ["fame", "vault", "muddy", "cave"])
def test_what_an_edit_has_renamed_is_not_lost_in_silence(hill, name):
    game = new_game([hill, Pack(EXTRAS)])
    with game.editing():
        game.score("red", 3, "fame")
        game.put(game.pile("hand", "red")[0], "vault", "red")
        game.mark(game.place("hound", "camp"), "muddy")
    text = meeplug.dumps(game)
    with pytest.raises(SaveError, match=f"edited since: unknown \\w+ '{name}'"):
        meeplug.loads(text, plugins=[hill, Pack(EXTRAS.replace(name, "other"))])
    assert meeplug.loads(text, plugins=[hill]).digest == game.digest


def test_a_renamed_phase_is_refused_as_the_save_opens(hill, tmp_path):
    source = "from meeplug import *\nmanifest = Manifest(id='mine', title='Mine', game='hill')\n"
    source += "@hookimpl\ndef phases():\n    return Phase('feast')\n"
    (file := tmp_path / "mine.py").write_text(source)
    text = meeplug.dumps(new_game([hill, file]))
    file.write_text(source.replace("feast", "fast"))
    with pytest.raises(SaveError, match="edited since: unknown phase 'feast'"):
        meeplug.loads(text, plugins=[hill, file])


def test_a_strangers_later_namesake_takes_over_no_saved_card_or_option(hill, tmp_path):
    def write(name, more=""):
        manifest = f"Manifest(id='{name}', title='{name}', game='hill', {more})"
        (file := tmp_path / f"{name}.py").write_text(
            f"from meeplug import *\nmanifest = {manifest}"
        )
        return file

    option = "options=[Option('bonus', 1)]"
    plugins = [hill, write("alpha", option), write("beta")]
    pack = Pack("[add.trick.smoke]\ncost = 7\ncopies = 2")
    game = meeplug.load(hill, [*plugins[1:], pack], {"bonus": 2}).new_game(seed=1)
    text = meeplug.dumps(game)
    write("beta", option)
    assert meeplug.loads(text, plugins=plugins).rules.options["alpha-bonus"] == 2
    (tmp_path / "beta.toml").write_text("[add.trick.smoke]\ncost = 0")
    write("beta", "data=['beta.toml']")
    with pytest.raises(SaveError, match="trick 'smoke' now has a stranger's namesake"):
        meeplug.loads(text, plugins=plugins)
