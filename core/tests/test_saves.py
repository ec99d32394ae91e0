import contextlib
import json
import os
import re

import pytest
from attrs import define, field, frozen
from hypothesis import given, settings
from hypothesis import strategies as st

import meeplug
from meeplug import Add, Cost, Effect, MeeplugError, SaveError, ask, saves, step
from meeplug._engine.serialize import checksum

CHEAP = "[patch.trick.war-cry]\ncost = 0"


@pytest.fixture(scope="module")
def text(load, play_on):
    return meeplug.dumps(play_on(load(CHEAP, rounds=4).new_game(seed=2**64 - 1), 9))


def edited(text, **changes):
    return json.dumps(json.loads(text) | changes)


def test_a_save_holds_its_selection_packs_and_history(hill, text):
    game = meeplug.loads(text, plugins=[hill])
    assert (game.rules.options["rounds"], game.content(hill.Trick)["war-cry"].cost) == (4, 0)
    assert (game.seed, len(game.history)) == (2**64 - 1, 9)
    assert meeplug.dumps(game) == text


def test_a_save_keeps_players_slots_and_every_kind_of_argument(hill, start, plugin, find):
    @define
    class Ledger:
        debts: dict[int, tuple[str, ...]] = field(factory=dict)
        seen: set[str] = field(factory=set)

    @frozen(kw_only=True)
    class Fine(Effect):
        amount: int = 1

    got = []

    @step
    def take(game, things):
        got.append(things)

    ledgers = plugin("ledgers", Fine, take, state=Ledger)
    game = start(ledgers)
    game.players["red"] = "human"
    game.slot(Ledger).debts[3] = ("red",)
    game.slot(Ledger).seen |= {"b", "a"}
    with game.editing():
        pieces = (game.place("hound", "camp"), find(game, "red", "fog"), game.events()[-1])
    things = (None, True, 1.5, ("x", 2), *pieces, Fine(amount=4), game.parse("rest"), take(1))
    game.run(ask.yes_no("red", "Now?", take(things)))
    opened = meeplug.loads(meeplug.dumps(game), plugins=[hill, ledgers])
    opened.apply("yes")
    assert got == [things]
    assert (opened.slot(Ledger), opened.players) == (game.slot(Ledger), {"red": "human"})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_has_rewritten_opens(hill, text, encoding):
    rewritten = json.dumps(json.loads(text), indent=1).replace("\n", "\r\n").encode(encoding)
    assert meeplug.dumps(meeplug.loads(rewritten, plugins=[hill])) == text


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:-50], "not JSON.*earlier copy"),
        (lambda text: "", "not JSON"),
        (lambda text: "[" * 100_000, "not JSON"),
        (lambda text: "[]", "not a meeplug save"),
        (lambda text: " " * 32_000_001, "limit of 32 MB"),
        (lambda text: edited(text, format=2), "format 2.*upgrade meeplug"),
        (lambda text: edited(text, format=0), "format is unknown"),
        (lambda text: text.replace('"decisions":9', '"decisions":8'), "does not match its digest"),
        (lambda text: text.replace('"history"', '"story"'), "'history' is missing"),
        (lambda text: edited(text, options={"rounds": 0}), "option rounds"),
        (
            lambda text: edited(text, packs=[{"name": "p", "text": "remove.trick = ['fog']"}]),
            "unknown trick 'fog'",
        ),
    ],
)
def test_a_damaged_or_newer_save_is_refused(hill, text, damage, message):
    with pytest.raises(SaveError, match=message):
        meeplug.loads(damage(text), plugins=[hill])


def places(data):
    children = data.items() if isinstance(data, dict) else enumerate(data[:3])
    for key, child in children:
        yield data, key
        if isinstance(child, (dict, list)):
            yield from places(child)


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.data(), st.sampled_from([None, -1, "", "x", [], [[]], {}, {"x": 1}, float("inf")]))
def test_any_wrong_value_gives_a_working_game_or_a_message(
    hill, text, play_on, tmp_path_factory, data, value
):
    save = json.loads(text)
    outside = [place for place in places(save | {"state": 0}) if place[1] not in save]
    parent, key = outside[data.draw(st.integers(0, len(outside) - 1))]
    parent[key] = value
    file = tmp_path_factory.getbasetemp() / "mutated.json"
    file.write_text(json.dumps(save))
    with contextlib.suppress(MeeplugError):
        saves.replay(file, plugins=[hill])
    with contextlib.suppress(SaveError):
        game = saves.load(file, plugins=[hill])
        assert play_on(game).log()[-1].text == "The game ends: night falls."


def test_a_save_cannot_point_at_code(hill, text, tmp_path):
    trap = tmp_path / "trap.py"
    trap.write_text("raise AssertionError('it ran')")
    with pytest.raises(SaveError, match=r"needs the plugin .*trap.*install that"):
        meeplug.loads(edited(text, plugins=[{"id": str(trap), "version": "1"}]))


def test_a_failed_write_leaves_the_old_save_and_no_litter(start, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    file, game = tmp_path / "game.json", start()
    saves.dump(game, file)
    old = file.read_text()
    game.apply("rest")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(SaveError, match="No space left"):
        saves.dump(game, file)
    assert (file.read_text(), list(tmp_path.iterdir())) == (old, [file])


@pytest.mark.parametrize("name", [".", "absent/game.json", "x" * 300], ids=lambda name: name[:9])
def test_a_bad_path_is_refused(start, tmp_path, name):
    with pytest.raises(SaveError, match="choose another path"):
        saves.dump(start(), tmp_path / name)
    with pytest.raises(SaveError, match="check the path"):
        saves.load(tmp_path / name)


@pytest.fixture
def saved(start, plugin, tmp_path):
    """A file of three actions, played with a plugin `tolls` that did nothing at the time."""
    game = start(plugin("tolls"))
    for action in ("muster in camp", "rest", "muster in wood"):
        game.apply(action)
    saves.dump(game, tmp_path / "game.json")
    return tmp_path / "game.json"


def test_under_the_same_rules_a_save_replays_and_can_be_undone(hill, plugin, saved):
    plugins = [hill, plugin("tolls")]
    replay, game = saves.replay(saved, plugins=plugins), saves.load(saved, plugins=plugins)
    assert (replay.divergence, replay.replayed, replay.game.digest) == ("", 3, game.digest)
    game.undo(3)
    assert game.figures() == ()


@pytest.mark.parametrize(
    ("toll", "divergence"), [(1, "after action 3, 'muster in wood'"), (9, "at action 3.*refused")]
)
def test_under_changed_rules_a_save_opens_and_its_replay_says_where_it_diverges(
    hill, plugin, saved, toll, divergence
):
    def action_costs():
        return Cost(Add(toll), area="wood")

    plugins = [hill, plugin("tolls", action_costs, version="2")]
    game = saves.load(saved, plugins=plugins)
    assert (len(game.figures()), game.count("blue", "coins"), len(game.history)) == (2, 2, 3)
    assert re.match(divergence, saves.replay(saved, plugins=plugins).divergence)


@pytest.mark.parametrize(("was_in", "alias"), [("extra", "old_name"), ("hill", "hill:old_name")])
def test_a_renamed_or_moved_step_opens_under_its_alias(hill, plugin, was_in, alias):
    @meeplug.step(aliases=[alias])
    def new_name(game, seat):
        game.score(seat, 7)

    extra = plugin("extra", new_name)
    game = meeplug.load(hill, [extra]).new_game(seed=1)
    game.run(meeplug.ask.yes_no("red", "Now?", new_name("red")))
    save = json.loads(meeplug.dumps(game).replace("extra:new_name", f"{was_in}:old_name"))
    save["digest"] = checksum(save["state"])
    opened = meeplug.loads(json.dumps(save), plugins=[hill, extra])
    assert opened.digest == game.digest
    opened.apply("yes")
    assert opened.count("red", "vp") == 7


def test_a_programs_extras_go_with_a_game_and_change_no_digest(start, hill):
    game = start()
    plain, game.extras["mine"] = game.digest, {"score": [1, 2]}
    kept = [game.copy(), game.at(0), meeplug.loads(meeplug.dumps(game), plugins=[hill])]
    assert [(each.extras, each.digest) for each in kept] == [(game.extras, plain)] * 3
    kept[0].extras.clear()
    assert game.extras


def test_a_save_is_opened_played_on_and_saved_without_a_replay(hill, plugin, saved):
    heard = []

    def action_taken(event):
        heard.append(event.what)

    game = saves.load(saved, plugins=[hill, plugin("tolls", action_taken)])
    game.apply("rest")
    assert len(json.loads(meeplug.dumps(game))["history"]["actions"]) == 4
    assert len(game.history) == len(game.copy().history) == 4
    assert game.log()
    assert heard == ["rest", "rest"]  # played, and played again for its page of the log
    assert game.earliest == game.copy().earliest == 0
    assert len(heard) == 2 + 3  # the one replay, which copies share


@pytest.mark.parametrize("reopened", [False, True])
def test_under_changed_rules_only_the_actions_since_opening_can_be_undone(
    hill, plugin, saved, reopened
):
    def action_costs():
        return Cost(Add(1), area="wood")

    plugins = [hill, plugin("tolls", action_costs, version="2")]
    game = saves.load(saved, plugins=plugins)
    opened = game.digest
    game.apply("rest")
    game = meeplug.loads(meeplug.dumps(game), plugins=plugins) if reopened else game
    assert (len(game.history), game.earliest) == (4, 3)
    with pytest.raises(meeplug.QuestionError, match=r"before action 3.*other rules"):
        game.undo(2)
    game.undo()
    assert game.digest == opened
